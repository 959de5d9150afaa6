"""A user's formula, from `curvebench new formula` to a stored result."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from curvebench import bench, curves, image, paths, plugins, rtl
from curvebench.bench.models import BenchRequest
from curvebench.compiler import Builder, EngineInfo
from curvebench.curves import reference
from curvebench.errors import CurveBenchError
from curvebench.programs import ProgramChoice
from curvebench.sweep import plan
from curvebench.sweep.models import SweepSpec
from support import tiny
from support.command import ENGINE, curvebench, run
from support.programs import multiplication

PAGES = "".join((paths.ROOT / "docs" / name).read_text("utf-8") for name in ("formulas.md", "tutorial.md"))
STARTER = (paths.ROOT / "examples/plugins/starter/formula.py").read_text()
P256 = curves.named("P-256")
AFFINE = """
def lift(curve, x, y, z): return x, y
def homogeneous(curve, x, y): return x, y, 1
def third(slope, x1, y1, x2):
    x3 = slope**2 - x1 - x2
    return x3, slope * (x1 - x3) - y1
def double(curve, x, y): return third((3 * x**2 + curve.a) / 2 * y**-1, x, y, x)
def add(curve, x1, y1, x2, y2): return third((y2 - y1) * (1 / (x2 - x1)), x1, y1, x2)
"""
MODIFIED = (
    STARTER
    + """
jacobian = lift, homogeneous, double, add
def with_t(curve, X, Y, Z): return X, Y, Z, curve.a * Z**4
def lift(curve, *P): return with_t(curve, *jacobian[0](curve, *P))
def homogeneous(curve, X, Y, Z, T): return jacobian[1](curve, X, Y, Z)
def add(curve, *P): return with_t(curve, *jacobian[3](curve, *P[:3], *P[4:7]))
def double(curve, X, Y, Z, T):
    M, S = 3 * X**2 + T, 4 * X * Y**2
    return M**2 - 2 * S, M * (3 * S - M**2) - 8 * Y**4, 2 * Y * Z, 16 * Y**4 * T
"""
)


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGES, re.DOTALL)[1]


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes the formula `mine`."""
    (tmp_path / "mine").mkdir()
    monkeypatch.setenv(plugins.VARIABLE, str(tmp_path / "mine"))
    monkeypatch.setenv("CURVEBENCH_HOME", str(tmp_path / "home"))
    file = tmp_path / "mine" / plugins.FORMULA
    return lambda text: file.write_bytes(text if isinstance(text, bytes) else text.encode())


def edited(old, new, text=STARTER):
    assert text.count(old) == 1
    return text.replace(old, new)


def line_of(words, text):
    return text[: text.index(words)].count("\n") + 1


def request(**settings):
    return BenchRequest(kind="engine", design=ENGINE, coords="mine", flow="none", **settings)


def test_the_steps_of_the_page_store_a_result(tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "CURVEBENCH_HOME": str(tmp_path / "home")}
    done = subprocess.run(
        ["sh", "-ec", block("sh")], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "agrees with the oracle" in done.stdout
    assert re.search(r"Formula's hash +[0-9a-f]{64}", done.stdout)
    assert re.match(rf"1 +{ENGINE} +mul P-256 mine ", done.stdout.splitlines()[-1])


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (STARTER + block("python"), ["--method", "window"]),
        (STARTER, ["--protect"]),
        (MODIFIED, ["--method", "double-add"]),
        (AFFINE, ["--method", "window"]),
    ],
    ids=["precomputed", "protected", "four coordinates", "affine"],
)
def test_the_hardware_agrees_with_the_oracle(write, text, options):
    write(text)
    scalars = [1, P256.n - 2, 0xDEADBEEF << 200]
    ran = run("mul", [{"k": k} for k in scalars], "--coords", "Mine", *options)
    assert ran.answers == [reference.multiply(P256, k, P256.generator) for k in scalars]


@pytest.mark.parametrize(
    ("text", "function", "remark"),
    [
        (edited("8 * Y1**4", "4 * Y1**4"), "double", "came from lift"),
        (edited("Z1 * Z2 * H", "Z1 * H"), "add", "the second from lift"),
        (edited("X * Z, Y, Z**3", "X, Y, Z**3"), "lift", "homogeneous is at fault"),
        (edited("Z3 = 2 * (Y1 * Z1)", "Z3 = 2 * Y1 * Z1 * X1 / X1"), "double", "divides by 0"),
        (edited("16 * Y**4 * T", "8 * Y**4 * T", MODIFIED), "double", "came from double"),
        (
            edited("Z**2, Z**3\n", "Z**2, Z**3, Y\n", STARTER + block("python"))
            .replace("ZZZ2):", "ZZZ2, kept):")
            .replace("U1, Y2 *", "U1, kept *"),
            "add",
            "was negated",
        ),
    ],
    ids=["a constant", "mixed addition", "conversion", "x = 0", "an unread coordinate", "a kept sign"],
)
def test_a_slip_is_the_formulas_and_stores_nothing(write, text, function, remark):
    write(text)
    line = text[: text.rindex(f"def {function}(")].count("\n") + 1
    ran = curvebench("bench", "--engine", ENGINE, "--coords", "mine", "--flow", "none")
    assert ran.status == 2
    assert re.search(
        rf"line {line}: {function} is wrong on P-256, in software: given \(0x.*{remark}", ran.err
    )
    assert "[wrong-formula]" in ran.err and ENGINE not in ran.err
    assert json.loads(curvebench("results", "--json").out) == []
    assert curvebench("check", "mine").status == 1


@pytest.mark.parametrize("curve", tiny.CURVES, ids=lambda curve: curve.name)
def test_the_trial_meets_no_exceptional_case_on_a_tiny_curve_and_still_finds_a_slip(write, curve):
    write(STARTER)
    assert ProgramChoice("mine").own_system(curve).verified > 1000
    write(edited("8 * Y1**4", "4 * Y1**4"))
    with pytest.raises(CurveBenchError, match="double is wrong"):
        ProgramChoice("mine").own_system(curve)


def test_the_operands_named_show_the_slip(write):
    write(edited("8 * Y1**4", "4 * Y1**4"))
    with pytest.raises(CurveBenchError) as refused:
        bench.check(request())
    twice = reference.multiply(P256, 2, P256.generator)
    assert f"given ({P256.gx:#x}, {P256.gy:#x}, 0x1)" in refused.value.message
    assert f"the oracle has the point ({twice[0]:#x}, {twice[1]:#x})" in refused.value.message
    assert run("mul", [{"k": 5}], "--coords", "mine").answers == ["wrong-formula"]


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("V = U1 H**2", "SyntaxError"),
        ("V = U9 * H**2", "NameError: name 'U9'"),
        ("V = U1 * H^2", "write ** for a power"),
        ("V = U1 * H**2 % curve.p", "leave out %"),
        ("V = U1 * H**2 * (2 / 2)", "not float"),
        ("V = U1 if H == 0 else H", "cannot test a coordinate"),
        ("V = sum(H for _ in iter(int, 1))", "at most 1,000 operations"),
        ("raise SystemExit(3)", "SystemExit"),
    ],
)
def test_an_error_in_the_file_names_its_line(write, new, cause):
    write(text := edited("V = U1 * H**2", new))
    ran = curvebench("check", "mine")
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert f"formula.py, line {line_of(new, text)}: " in ran.err and cause in ran.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (edited("def double", "def dbl"), "lacks the function double"),
        (edited("return X * Z, Y, Z**3", "return X, Y"), "homogeneous must return 3 values, and returns 2"),
        (edited("return X * Z, Y, Z**3", "pass"), "homogeneous must return a tuple"),
        (edited("(curve, X1, Y1, Z1):", "(X1, Y1, Z1):"), "double() takes 3 positional arguments but 4"),
        (STARTER.encode("utf-16"), "is not text in UTF-8"),
        (STARTER + "#" * 2**20, "over the limit of 1 MiB"),
    ],
    ids=["missing", "too few", "nothing", "no curve", "UTF-16", "huge"],
)
def test_a_file_of_the_wrong_shape_is_refused(write, text, cause):
    write(text)
    ran = curvebench("check", "mine")
    assert ran.status == 2 and cause in ran.err


def test_what_a_formula_prints_stays_out_of_the_results(write):
    write(STARTER + "print('noise')")
    ran = curvebench("check", "mine")
    assert ran.status == 0 and "noise" in ran.err and "noise" not in ran.out


def test_a_sweep_leaves_out_what_a_formula_cannot_do(write):
    write(AFFINE + "def accepts(curve): return curve.a == 0")
    spec = SweepSpec(engines=[ENGINE], curves=["P-256", "secp256k1"], coords=["mine"], protect=[False, True])
    planned = plan(spec)
    assert [(job.curve, job.protect) for job in planned.jobs] == [("secp256k1", False)]
    assert {each.reason.message for each in planned.impossible} == {
        "the formula mine does not accept P-256",
        "the formula mine cannot be randomised or protected: its lift ignores the scale",
    }


def test_an_edit_is_new_work_and_a_way_of_saving_is_not(write):
    def identity(text):
        write(text)
        return bench.content_key(request(method="double-add")), ProgramChoice("mine").formula.digest

    first = identity(STARTER)
    assert identity(b"\xef\xbb\xbf" + STARTER.replace("\n", "\r\n").encode()) == first
    assert not set(identity(STARTER + "# A remark\n")) & set(first)
    write(edited("8 * Y1**4", "4 * Y1**4"))
    with pytest.raises(CurveBenchError, match="double is wrong"):
        multiplication(P256, ProgramChoice("mine", "double-add"), engine())


def test_an_export_runs_the_formula(write, tmp_path):
    write(STARTER)
    ran = curvebench("export", "--engine", ENGINE, "--coords", "mine", "--out", tmp_path / "out")
    assert ran.status == 0, ran.err
    labels = image.read(tmp_path / "out/mul.cbi").labels
    assert (labels["coords"], labels["formula_hash"]) == ("mine", ProgramChoice("mine").formula.digest)


def test_only_a_listed_name_is_loaded(write, tmp_path, monkeypatch):
    write(f"open({str(tmp_path / 'ran')!r}, 'w')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv(plugins.VARIABLE)
    for name in ("mine", "./mine", str(tmp_path / "mine")):
        with pytest.raises(CurveBenchError, match="unknown coords"):
            ProgramChoice(name)
    assert not (tmp_path / "ran").exists()


def test_a_formula_cannot_take_one_of_our_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert curvebench("new", "formula", "jacobian").status == 2
    (tmp_path / "jacobian").mkdir()
    (tmp_path / "jacobian" / plugins.FORMULA).write_text(STARTER)
    monkeypatch.setenv(plugins.VARIABLE, "jacobian")
    assert ProgramChoice("Jacobian").formula is None
    assert "rename the folder" in curvebench("check", "jacobian").err


def engine():
    return EngineInfo.parse(rtl.design_rtl(rtl.engine(ENGINE)).descriptions[0])


def test_a_power_is_the_products_that_one_would_write():
    b = Builder(engine(), P256.p)
    (z,) = b.take_inputs(1)
    assert (z**0, z**1, z**2, z**3, (-z) ** 4) == (b.constant(1), z, z * z, z * z * z, z * z * (z * z))
    assert (b.constant(6) ** 5 / 3).known == 2592
