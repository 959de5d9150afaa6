"""When a job has ended, nothing in the design depends on its secrets."""

import random

import pytest

from curvebench import curves, rtl
from curvebench.attacks.probe import Probe, build
from curvebench.bench import cases
from curvebench.ops import batch
from curvebench.programs import ProgramChoice

DRAIN = 6
MORE = (
    "leanest-256",
    "stream-x1-256",
    "ssmm-word-x1-256",
    "redundant3-x1-256",
    "qpipe-x1-256",
    "redundant1-x4-256",
    "rns-x1-256",
    "lut8-x3-256",
    "ssmm-csa-x1-256",
    "mmm-x1-256",
)
ENGINES = [
    "redundant2-x1-256",
    "fastest-256",
    "smallest-521",
    *(pytest.param(name, marks=pytest.mark.full) for name in MORE),
]


def state_after(model, op: str, protect: bool, seed: int) -> dict[str, list[int]]:
    """From power-up, so that even the counters and tags of two runs agree."""
    rng = random.Random(seed)
    case = next(cases.of(op, curves.named("P-256"), ProgramChoice(protect=protect, rng=rng), seed))
    with Probe(model, rng=rng) as probe:
        (done,) = batch.run(probe.device, [batch.Request(case.steps(), case.modulus)])
        assert done.value == case.oracle()
        # The simulator stops the clock when the engine is free, with the wipe's last write on its way.
        probe.order("save")
        probe.order("trace", 0, DRAIN)
        return probe.dump()


def differing(first: dict[str, list[int]], second: dict[str, list[int]]) -> list[str]:
    return [name for name in first if first[name] != second[name]]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("op", "protect"), [("sign", False), ("ecdh", False), ("ecdh", True)])
def test_two_secrets_leave_the_same_state(engine, op, protect):
    model = build(rtl.engine(engine))
    assert differing(*(state_after(model, op, protect, seed) for seed in (1, 2))) == []


def test_the_dump_shows_what_a_job_does_leave():
    model = build(rtl.engine(ENGINES[0]))
    names = differing(*(state_after(model, op, False, 1) for op in ("sign", "ecdh")))
    for part in ("_file.cells", "words_lower.cells", "receiver_secrets"):
        assert any(name.endswith(part) for name in names)
