"""`curvebench bench --op` and `--protect`."""

import shlex
from dataclasses import replace
from itertools import product

import pytest

from curvebench import bench, curves, rtl
from curvebench.bench import cases, cluster
from curvebench.bench.models import BenchRequest
from curvebench.compiler import EngineInfo
from curvebench.device import Device
from curvebench.errors import MisfitError
from curvebench.jobs import table
from curvebench.operations import ALL, MEASURED
from curvebench.programs import ProgramChoice, kernel
from curvebench.store import Store, checks
from support import tiny
from support.command import curvebench
from support.programs import described, multiplication

ENGINE = "redundant2-x1-256"
CURVE = "secp160r1"


@pytest.fixture(autouse=True)
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("CURVEBENCH_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("CURVEBENCH_LINK_COMMAND", raising=False)


def run(op, *options, engine=ENGINE, curve=CURVE):
    design = "--cluster" if "*" in engine else "--engine"
    return curvebench(
        "bench", design, engine, "--op", op, "--curve", curve, "--flow", "none", "--json", *options
    )


def stored():
    with Store.open() as store:
        return [store.result(row.id) for row in store.rows()]


def measured(op, *options, **where):
    ran = run(op, *options, **where)
    assert ran.status == 0, ran.err
    result = stored()[-1]
    assert checks.contradiction(result) is None
    assert sum(phase.cycles for phase in result.detail.phases) == pytest.approx(result.cycles)
    return result


def engine_info(name=ENGINE):
    return EngineInfo.parse(rtl.design_rtl(rtl.engine(name)).descriptions[0])


def first_kernel(op):
    return next(next(cases.of(op, curves.named(CURVE), ProgramChoice(protect=False), 1)).steps())[0].kernel


def test_every_operation_but_the_field_ones_can_be_measured():
    assert set(MEASURED) == {op for op in ALL if not op.startswith("field-")}


def test_every_declared_operation_has_its_reader_and_its_cases():
    assert list(table.OPERATIONS) == list(ALL.values())
    assert list(cases.MAKERS) == list(MEASURED.values())


@pytest.mark.parametrize(
    ("op", "protect"),
    [
        *((op, False) for op in MEASURED if op not in ("mul", "x448")),
        ("sign", True),
        *(
            pytest.param(op, True, marks=pytest.mark.full)
            for op in MEASURED
            if op != "sign" and MEASURED[op].secret
        ),
        pytest.param("x448", False, marks=pytest.mark.full),
    ],
)
def test_an_operation_runs_exactly_the_programs_that_its_hash_covers(op, protect, monkeypatch):
    engine = "qpipe-x1-521" if op == "x448" else ENGINE
    kernels = _watch_kernels(monkeypatch)
    result = measured(op, *(["--protect"] if protect else []), engine=engine)
    assert (result.op, result.protect, result.fell_back) == (op, protect, False)
    assert result.curve == result.curve_id == (MEASURED[op].curve or CURVE)
    assert result.constant_time or not MEASURED[op].secret
    (fit,) = cluster._workload(result.request, [engine_info(engine)]).fits.values()
    assert kernels == {task.kernel for task in fit.tasks}
    assert bench.program_hash(result.request) == result.provenance.program_hash


@pytest.mark.parametrize("op", ["ecdh", "sign", "verify"])
def test_an_operation_that_falls_back_says_so_and_sums_its_jobs(op, monkeypatch):
    whole = measured(op)
    single, fastest = first_kernel(op), kernel._fastest
    misfit = MisfitError("program-too-large", "it does not fit")
    monkeypatch.setattr(
        kernel, "_fastest", lambda each, engine: misfit if each == single else fastest(each, engine)
    )
    kernels = _watch_kernels(monkeypatch)
    parts = measured(op)
    assert (whole.fell_back, parts.fell_back) == (False, True)
    assert op == "ecdh" or parts.cycles > 1.2 * whole.cycles
    (fit,) = cluster._workload(parts.request, [engine_info()]).fits.values()
    assert kernels - {single} == {task.kernel for task in fit.tasks}


def test_cycles_are_those_of_one_job_alone_and_the_interval_that_of_all_contexts():
    request = BenchRequest(kind="engine", design="fastest-256", curve="secp160r1", flow="none")
    result = bench.measure(request)
    program = multiplication(curves.named("secp160r1"), ProgramChoice(), described("fastest-256"))
    assert (result.cycles, result.interleaved, result.verified) == (program.cycles(), 64, 65)
    assert program.work <= result.interval < 0.7 * result.cycles


def test_a_table_is_reported_with_the_time_that_it_takes_to_load():
    keygen, engine = measured("keygen"), engine_info()
    program = first_kernel("keygen").compile(engine)
    assert keygen.table_registers == program.resident > 0
    assert keygen.table_bytes == pytest.approx(program.resident * engine.element_bits / 8, abs=1)
    words = 2 * len(program.encoded) + len(program.constants) * -(-engine.element_bits // 32)
    assert words < keygen.load_cycles < 4 * words
    assert measured("add").table_registers is None


def test_the_stored_command_repeats_a_protected_run():
    first = measured("ecdh", "--protect")
    assert curvebench(*shlex.split(first.provenance.command)[1:]).status == 0
    again = stored()[-1]
    assert (again.request, again.cycles, again.interval) == (first.request, first.cycles, first.interval)
    assert again.provenance == first.provenance


def test_the_content_key_tells_operations_and_protection_apart():
    request = BenchRequest(kind="engine", design=ENGINE, curve=CURVE, flow="none")

    def key(op, **changes):
        return bench.content_key(request.model_copy(update={"op": op, **changes}))

    assert len({key("mul"), key("ecdh"), key("ecdh", protect=True), key("sign")}) == 4
    assert key("ecdh", protect=True) == key(" ECDH", protect=True)
    assert key("verify") == key("verify", protect=True, coords="coz")


def test_a_setting_with_no_bearing_is_named_and_left_out():
    ran = run("ed25519-verify", "--protect", "--coords", "coz", curve="no such curve")
    assert "ignores --curve, --coords, --protect" in ran.err
    assert stored()[0].request == BenchRequest(kind="engine", design=ENGINE, op="ed25519-verify", flow="none")


@pytest.mark.parametrize(
    ("op", "status"),
    [*product(("validate", "verify"), (set(), {"off-curve"})), ("ed25519-verify", {"off-curve"})],
    ids=str,
)
def test_an_engine_that_always_answers_alike_fails_the_run(op, status, tmp_path, monkeypatch):
    """Ed25519's job never sees R, so it has no way to say "valid" but to compute it."""
    _alter(monkeypatch, lambda outcome: replace(outcome, status=frozenset(status)))
    ran = run(op, curve=tiny.write(tiny.BY_NAME["zero"], tmp_path))
    assert (ran.status, stored()) == (2, [])
    assert "[mismatch]" in ran.err


@pytest.mark.parametrize("op", ["validate", "verify", "ed25519-verify"])
def test_a_verdict_is_timed_on_valid_input_and_judged_on_invalid_input_too(op):
    result = measured(op)
    assert result.cycles == first_kernel(op).compile(engine_info()).cycles()
    work = cluster._workload(result.request, [engine_info()])
    assert [case.oracle() for _, case in (*work.ops, *work.rejections)] == [True] * len(work.ops) + [False]
    assert result.verified == len(work.ops) + bool(result.interleaved) + 1


@pytest.mark.parametrize("op", ["add", "keygen", "ecdh", "sign", "x25519", "ed25519-sign"])
def test_one_wrong_bit_fails_the_run(op, monkeypatch):
    _alter(monkeypatch, lambda outcome: replace(outcome, values=(outcome.values[0] ^ 1, *outcome.values[1:])))
    ran = run(op)
    assert (ran.status, stored()) == (2, [])
    assert "[mismatch]" in ran.err


@pytest.mark.parametrize(
    ("op", "options", "cause"),
    [
        ("field-mul", (), "cannot measure the op"),
        ("x448", (), "Curve448 needs 448 bits"),
        ("sign", ("--protect", "--method", "window"), "cannot be protected"),
    ],
)
def test_an_impossible_operation_is_refused_with_its_cause(op, options, cause):
    ran = run(op, *options)
    assert (ran.status, stored()) == (2, [])
    assert cause in ran.err


def test_a_bare_multiplier_has_no_operation():
    assert "no operation" in curvebench("bench", "--multiplier", "ssmm", "--bits", 256, "--op", "sign").err


def _watch_kernels(monkeypatch):
    kernels, real = set(), Device.run

    def watched(device, tasks, *arguments, **options):
        kernels.update(task.kernel for task in tasks)
        return real(device, tasks, *arguments, **options)

    monkeypatch.setattr(Device, "run", watched)
    return kernels


def _alter(monkeypatch, change):
    real = Device.run
    monkeypatch.setattr(Device, "run", lambda *a, **options: [change(each) for each in real(*a, **options)])
