"""`curvebench faults`."""

import math
import random
import re
from dataclasses import replace
from itertools import islice

import pytest

from curvebench import curves, programs, rtl
from curvebench.attacks.places import PLACES, Flip, inside
from curvebench.attacks.probe import Probe, build
from curvebench.attacks.trials import REFUSED, RIGHT, WRONG, Subject
from curvebench.bench import cases
from curvebench.errors import CurveBenchError
from curvebench.ops import batch
from support.command import curvebench
from support.programs import described

ENGINE = "leanest-256"
full = pytest.mark.full


def campaign(op: str, trials: int, *options: object) -> dict:
    ran = curvebench("faults", "--engine", ENGINE, "--op", op, "--trials", trials, "--json", *options)
    assert ran.status == 0, ran.err
    (found,) = ran.rows
    assert found["right"] + found["refused"] + found["wrong"] == found["trials"] == trials
    assert sum(place["trials"] for place in found["by_place"].values()) == trials
    return found


@pytest.mark.parametrize(
    ("op", "trials"), [("sign", 48), *(pytest.param(op, 667, marks=full) for op in ("mul", "ecdh", "sign"))]
)
def test_no_flip_on_the_link_gives_a_wrong_value_or_harms_the_next_job(op, trials):
    found = campaign(op, trials, "--where", "link", "--alone", "--no-protect")
    assert (found["wrong"], found["hangs"], found["next_job"]["right"]) == (0, 0, trials)
    # Over half of the messages must be refused: see the next test. Chance takes off up to four deviations.
    assert found["refused"] >= trials / 2 - 4 * math.sqrt(trials / 4)


def test_a_flip_on_the_link_is_refused_unless_it_hits_the_answer_to_a_load():
    """Those answers carry nothing, and an engine whose load failed refuses the job itself."""
    masks = random.Random(1)
    with Probe(build(rtl.engine(ENGINE)), rng=masks) as probe:
        tried = subject(probe, "sign", masks)
        flips = [Flip("", [(way, words[-1], 1)]) for way, words in tried.survey.messages]
        loads = len(flips) // 2 - 1
        assert loads >= 2  # The constants, and the instructions.
        assert list(map(tried.trial, flips)) == [*[REFUSED] * (loads + 1), *[RIGHT] * loads, REFUSED]


@pytest.mark.parametrize(
    ("op", "trials", "options"),
    [
        ("sign", 48, []),
        pytest.param("sign", 5000, ["--no-protect"], marks=full),
        *(
            pytest.param(op, 1000, [], marks=full)
            for op in ("mul", "keygen", "ecdh", "sign", "x25519", "ed25519-sign")
        ),
    ],
)
def test_no_flip_anywhere_gives_a_wrong_value(op, trials, options):
    found = campaign(op, trials, *options)
    assert found["wrong_flips"] == found["hung_flips"] == []
    assert tuple(found["by_place"]) == PLACES
    assert all(place["trials"] for place in found["by_place"].values())
    assert found["right"] and found["refused"]


def test_a_damaged_multiple_cannot_mislead_a_signature_and_its_check_alike():
    """It adds one error to every product that reads it, and so to both copies if they enter alike."""
    masks = random.Random(1)
    with Probe(build(rtl.engine("lookup-x1-256")), rng=masks) as probe:
        tried = subject(probe, "sign", masks, protect=True)
        table = [each for each in tried.survey.words["tables"] if "multiples_tables_1_6" in each[0].name]
        while_k_is_inverted = tried.survey.cycles - 1200
        verdicts = [tried.trial(inside(store, word, 20, while_k_is_inverted)) for store, word in table]
    assert set(verdicts) == {RIGHT, REFUSED}


def test_a_trial_has_a_job_in_every_context_and_counts_as_the_worst(monkeypatch):
    sizes = []

    def last_is_wrong(_device, requests):
        sizes.append(len(requests))
        *others, last = run(_device, requests)
        # The first two runs are those without a flip.
        return [
            *others,
            replace(last, value=None) if len(sizes) > 2 and isinstance(last, batch.Done) else last,
        ]

    run = batch.run
    monkeypatch.setattr(batch, "run", last_is_wrong)
    masks = random.Random(1)
    with Probe(build(rtl.engine(ENGINE)), rng=masks) as probe:
        assert subject(probe, "validate", masks, count=2).trial(Flip("")) == WRONG
    monkeypatch.setattr(batch, "run", lambda *given: sizes.append(len(given[1])) or run(*given))
    for options, size in (((), described(ENGINE).shape.contexts), (("--alone",), 1)):
        sizes.clear()
        campaign("validate", 1, *options)
        assert set(sizes) == {size}


@pytest.mark.parametrize("where", ["link", "all"])
def test_without_the_checks_some_do(where):
    assert campaign("sign", 24, "--unchecked", "--alone", "--no-protect", "--where", where)["wrong"]


def test_a_seed_repeats_a_protected_campaign():
    first, second = (campaign("keygen", 8, "--alone", "--unchecked", "--seed", 5) for _ in range(2))
    assert first == second


def test_the_table_has_a_row_for_each_place():
    ran = curvebench("faults", "--engine", ENGINE, "--op", "sign", "--trials", 2, "--alone")
    assert all(re.search(rf"^{place} +\d", ran.out, re.MULTILINE) for place in (*PLACES, "all"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--op", "field-mul", "--trials", 1], "unknown-op"),
        (["--op", "sign", "--curve", "P-384", "--trials", 1], "too-wide"),
        (["--op", "sign"], "--where all needs --trials"),
    ],
)
def test_what_cannot_run_is_refused(options, cause):
    ran = curvebench("faults", "--engine", ENGINE, *options)
    assert ran.status == 2 and cause in ran.err


def test_the_probe_finds_every_register_of_the_verilog():
    design = rtl.engine(ENGINE)
    texts = [file.read_text() for file in rtl.design_rtl(design).files]
    declared = {name for text in texts for name in re.findall(r"// register (\w+)", text)}
    with Probe(build(design)) as probe:
        assert {store.name.rpartition(".")[2] for store in probe.stores} == declared | {"cells", "READ_DATA"}


def subject(
    probe: Probe, op: str, masks: random.Random, *, protect: bool = False, count: int = 1, **options: bool
) -> Subject:
    choice = programs.ProgramChoice(protect=protect, rng=masks)
    return Subject(
        probe, list(islice(cases.of(op, curves.named("P-256"), choice, 1), count)), masks, **options
    )


def overheard(probe: Probe) -> list:
    """From now on, the orders and answers since the latest start."""
    heard, ask = [], probe.ask

    def noting(line):
        if line == "restore":
            heard.clear()
        heard.append((line, ask(line)))
        return heard[-1][1]

    probe.ask = noting
    return heard


def test_a_trial_that_repeats_another_is_hardly_simulated():
    masks = random.Random(1)
    with Probe(build(rtl.engine(ENGINE)), rng=masks) as probe:
        tried = subject(probe, "sign", masks)
        (digest,) = (store for store in probe.stores if store.name.endswith("runner_digests"))
        work = [int(probe.order("simulated"))]
        for _ in range(2):
            assert tried.trial(Flip("", inside=(5000, digest.index, 0, 0))) == REFUSED
            work.append(int(probe.order("simulated")))
    assert work[2] - work[1] <= 512 < work[1] - work[0]


@pytest.mark.parametrize(
    ("op", "protect", "checked", "trials"),
    [
        ("sign", False, True, 60),
        ("sign", False, False, 24),
        pytest.param("ecdh", True, True, 120, marks=full),
        pytest.param("sign", True, True, 24, marks=full),
    ],
)
def test_leaping_changes_nothing_but_the_work(op, protect, checked, trials):
    """Each trial's verdict, cycles, words and last state, against those of simulating every cycle."""
    seen, work = {}, {}
    for leaping in (False, True):
        rng, masks = random.Random(1), random.Random(2)
        with Probe(build(rtl.engine(ENGINE)), checked=checked, rng=masks) as probe:
            tried = subject(probe, op, masks, protect=protect, checked=checked, leaping=leaping)
            seen[leaping], heard = [], overheard(probe)
            flips = [tried.survey.draw(PLACES[i % len(PLACES)], rng, checked=checked) for i in range(trials)]
            # Some come twice, and one bit at several times, so that trials meet earlier ones.
            for flip in [*flips, *flips[: len(PLACES)], *tried.survey.sweep()[:8]]:
                verdict = tried.trial(flip)
                left = probe.wire.hung, heard.copy(), probe.order("cycles"), probe.order("dump")
                seen[leaping].append((verdict, *left))
            work[leaping] = int(probe.order("simulated"))
    assert seen[True] == seen[False]
    assert len({verdict for verdict, *_ in seen[True]}) > 1
    assert work[True] < work[False] / 2


def test_a_run_that_is_too_long_has_hung():
    curve = curves.named("P-256")
    with Probe(build(rtl.engine(ENGINE))) as probe:
        probe.begin(100)
        (refusal,) = probe.device.run([programs.validate(curve, *curve.generator)])
        assert isinstance(refusal, CurveBenchError) and probe.wire.hung
        assert int(probe.order("cycles")) == 100


def test_a_design_that_stops_has_hung_but_not_one_that_raises_its_alarm():
    masks = random.Random(1)
    with Probe(build(rtl.engine(ENGINE)), rng=masks) as probe:
        tried = subject(probe, "sign", masks)
        (choosing,) = (store for store in probe.stores if store.name.endswith("responses_choosing"))
        assert tried.trial(Flip("", inside=(5000, choosing.index, 0, 0))) == REFUSED and not probe.wire.hung
        probe.restart()
        probe.wire.send([0])  # Half a head, for whose rest the router waits.
        with pytest.raises(CurveBenchError, match="has stopped"):
            probe.wire.await_bytes(4, 0)
        assert probe.wire.hung
        assert tried.trial(Flip("")) == RIGHT and not probe.wire.hung


def test_a_cleared_modulus_does_not_move_signing_on_to_another_nonce():
    """It turns every product into 0, which looks like the r = 0 of an unlucky nonce."""
    case = next(cases.of("sign", curves.named("P-256"), programs.ProgramChoice(), 1))
    (task,) = next(case.steps())
    with Probe(build(rtl.engine(ENGINE))) as probe:
        (load,) = (store for store in probe.stores if store.name.endswith("loadsLanes"))
        outcomes = []
        for cycle in range(5000, 5040, 5):
            probe.device.prepare(task)
            probe.begin()
            probe.order("flip", cycle, load.index, 0, 0)
            outcomes += batch.run(probe.device, [batch.Request(case.steps(), case.modulus)])
    # The modulus is lost in the middle of the comb each time, so no job can pass its check.
    assert [getattr(outcome, "code", outcome) for outcome in outcomes] == ["engine-fault"] * 8
