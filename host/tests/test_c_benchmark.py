"""`export --board zedboard_ubuntu`: its settings, and the C benchmark against the simulated cluster."""

import json
import math
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from curvebench import paths
from curvebench.bench.host_work import OPERANDS
from curvebench.export.board.clock import MARGIN
from curvebench.reference import plan, record
from curvebench.store import Store
from support import tiny
from support.command import ENGINE, curvebench
from support.records import made_up_route

CROSS = "arm-linux-gnueabihf-gcc"
CURVEBENCH = (sys.executable, "-m", "curvebench.cli")
SIMULATOR = (*CURVEBENCH, "bridge", "--engine", ENGINE)
STRICT = "CFLAGS=-O1 -Werror -pedantic"


def export(folder, *options):
    return curvebench("export", "--board", "zedboard_ubuntu", "--out", folder, *options)


def flags(folder):
    return tomllib.loads((folder / "settings.toml").read_text())["CONNECTALFLAGS"]


def make(folder, *settings):
    subprocess.run(
        ["make", "-f", "driver.mk", STRICT, *settings], cwd=folder, check=True, capture_output=True
    )


def benchmark(folder, *arguments, under=()):
    return subprocess.run([*under, folder / "benchmark", *arguments], capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("zedboard")
    assert export(made, "--engine", ENGINE, "--period", "6.2").status == 0
    make(made)
    return made


def imported(ran, tmp_path):
    assert ran.returncode == 0, ran.stderr
    (tmp_path / "host.json").write_text(ran.stdout)
    assert "Added 1" in curvebench("results", "import", tmp_path / "host.json").out
    with Store.open() as store:
        return store.host_results()[0]


def test_the_settings_name_what_the_folder_holds_and_a_whole_period(folder):
    settings = tomllib.loads((folder / "settings.toml").read_text())
    folders = [
        flag.partition("=")[2] for flag in flags(folder) if flag.startswith(("--verilog=", "--cinclude"))
    ]
    for path in (*settings["BSVFILES"], *settings["CPPFILES"], *settings["CPPFILES2"], *folders):
        assert (folder / path).exists()
    top = json.loads((folder / "design.json").read_text())["top"]
    assert {"--mainclockperiod=7", "--bsvdefine=CLUSTER_PERIOD=7", f"--bsvdefine=CLUSTER={top}"} <= {
        *flags(folder)
    }


def test_the_period_is_the_routed_one_of_this_very_verilog_or_else_asked_for(tmp_path, monkeypatch):
    name = "redundant2-x1-256"
    build = made_up_route(plan.job(name), period_ns=7.3)
    monkeypatch.setattr(record, "read", lambda: record.Record(builds={build.subject: build}))
    assert export(tmp_path, "--engine", name).status == 0
    assert f"--mainclockperiod={math.ceil(MARGIN * build.outcome.period_ns)}" in flags(tmp_path)

    build.verilog_hash = "of an earlier version"
    refused = export(tmp_path / "other", "--engine", name)
    assert refused.status == 2 and "no routed clock on the XC7Z020" in refused.err


def test_the_readme_runs_and_its_json_is_imported(folder):
    (snippet,) = re.findall(r"```sh\n(.*?)```", (folder / "README.md").read_text(), re.DOTALL)
    script = snippet.replace("curvebench ", f"{shlex.join(CURVEBENCH)} ")
    ran = subprocess.run(["sh", "-ec", script], cwd=folder, capture_output=True, text=True)
    assert "Added 1" in ran.stdout, ran.stderr
    with Store.open() as store:
        result = store.host_results()[0]
    (batch,) = result.batches
    assert (result.design, result.curve, result.link, result.verified) == (ENGINE, "P-256", "simulated", 4)
    assert batch.host_share + batch.link_share + batch.engine_share == pytest.approx(1)
    assert batch.engine_share > 0.5 and batch.median_ms <= batch.p99_ms <= 4000 / batch.ops_per_s


def test_a_mix_of_every_op_gives_a_row_for_each_batch_size(folder, tmp_path):
    ops = list(OPERANDS)
    result = imported(
        benchmark(folder, "--op", ",".join(ops), "--jobs", "8", "--batches", "1,3", *SIMULATOR), tmp_path
    )
    assert (result.host, result.ops, result.protected, result.verified) == ("c", ops, True, 16)
    assert result.curve == "P-256, Curve25519, Edwards25519"
    assert [batch.batch for batch in result.batches] == [1, 3]
    for batch in result.batches:
        assert 0 < batch.sent_words_per_op < batch.words_per_op and batch.bus_accesses_per_word is None
        assert 0.5 < batch.busy_share < 1 and batch.host_cpu_us_per_op > 0


@pytest.mark.full
@pytest.mark.parametrize(("design", "jobs"), [("busiest-256", 192), ("6*fastest-256", 384)])
def test_it_keeps_a_cluster_busy(design, jobs, tmp_path):
    assert export(tmp_path, "--cluster", design, "--period", "8").status == 0
    make(tmp_path)
    for ops in ("verify", "sign", "keygen,ecdh,sign,verify"):
        ran = benchmark(tmp_path, "--op", ops, *CURVEBENCH, "bridge", "--cluster", design)
        (batch,) = json.loads(ran.stdout)["host_results"][0]["batches"]
        assert batch["jobs"] == jobs
        assert batch["busy_share"] >= 0.9 and batch["load_words"] == 0, ops


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("valgrind"), reason="valgrind is not installed")
def test_the_driver_s_calls_keep_to_their_budgets_of_instructions():
    subprocess.run([sys.executable, paths.ROOT / "scripts" / "benchmark-driver"], check=True)


@pytest.mark.skipif(
    not (shutil.which(CROSS) and shutil.which("qemu-arm")), reason=f"{CROSS} or qemu-arm is not installed"
)
def test_it_runs_on_armv7(folder, tmp_path):
    arm = shutil.copytree(folder, tmp_path / "arm")
    make(arm, f"CC={CROSS}", "LDFLAGS=-static")
    result = imported(benchmark(arm, "--jobs", "2", *SIMULATOR, under=["qemu-arm"]), tmp_path)
    assert (result.verified, result.provenance.flags["machine"]) == (2, "armv7l")


@pytest.mark.full
def test_a_curves_name_stays_text_and_a_wrong_result_gives_no_figure(tmp_path):
    name = 'a "b" \\ ??! é'
    curve = tmp_path / f"{name}.json"
    curve.write_text(json.dumps(tiny.parameters(tiny.ROOMY)))
    assert export(tmp_path, "--engine", ENGINE, "--period", "8", "--curve", curve).status == 0
    make(tmp_path, "CFLAGS=-fsanitize=address,undefined")
    assert imported(benchmark(tmp_path, "--jobs", "130", *SIMULATOR), tmp_path).curve == name

    source = Path(tmp_path, "driver/benchmark/workload.c")
    source.write_text(re.sub(r"(cases_0\[[^}]*)0x..,\n}", r"\g<1>0xff,\n}", source.read_text()))
    make(tmp_path, "CFLAGS=")
    wrong = benchmark(tmp_path, *SIMULATOR)
    assert (wrong.returncode, wrong.stdout) == (1, "") and "differs from the reference" in wrong.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ((), 2, "usage"),
        (("--jobs", "0", "true"), 2, "usage"),
        (("--jobs", "2x", "true"), 2, "usage"),
        (("--op", "sign,,verify", "true"), 2, "cannot take --op sign,,verify"),
        (("--op", "add", "true"), 2, "The ops of this build: mul keygen"),
        (("--batches", "1,200", "true"), 2, "a batch of 200 is more than the 128 jobs"),
        (("--jobs",), 2, "cannot take --jobs alone"),
        (("true",), 1, "ended, or stayed silent"),
        (("echo", "Welcome to Ubuntu"), 1, "does not speak"),
        (("printf", r"CBLK\0\0\0\0"), 1, "link-failed"),
        ((*CURVEBENCH, "bridge", "--engine", "redundant2-x1-256"), 1, "wrong-engine"),
    ],
)
def test_a_failure_names_its_cause_and_prints_no_json(folder, arguments, status, said):
    ran = benchmark(folder, *arguments)
    assert (ran.returncode, ran.stdout) == (status, "") and said in ran.stderr
