"""The C driver believes no damaged or faulty answer, and serves the next job."""

import random
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from curvebench import image
from curvebench.curves import reference
from curvebench.device import protocol
from curvebench.device.checks import tag_word
from curvebench.device.protocol import Error, Kind, Response
from curvebench.programs import ProgramChoice
from support import tiny
from support.command import ENGINE
from support.console import Console, OnCurve, stored
from support.programs import ecdsa

CURVE = tiny.ROOMY
G, PRODUCT = CURVE.generator, reference.multiply(CURVE, 5, CURVE.generator)


@pytest.fixture
def console():
    with Console(ENGINE) as opened:
        opened.start(CURVE, "ecdh", "keygen")
        yield opened


def flipping(word, bit):
    places = count()
    return lambda words: [each ^ (next(places) == word) << bit for each in words]


def altering_a_job(change):
    """The next Job's response, as a faulty engine would send it: with sound checks."""
    unaltered = iter([True])

    def alter(words):
        response = Response.parse(words[0], words[1] & 0xFFFF, words[2:-1])
        return change(response).words() if response.kind == Kind.JOB and next(unaltered, False) else words

    return alter


def xor(changes):
    return lambda r: replace(r, payload=[word ^ changes.get(i, 0) for i, word in enumerate(r.payload)])


@pytest.mark.parametrize("stride", [300, pytest.param(23, marks=pytest.mark.full)])
@pytest.mark.parametrize("stream", ["requests", "responses"])
def test_a_flipped_bit_costs_at_most_one_job(console, stream, stride):
    """From the greeting on, through the load. Of the program's many words, a sample."""
    rng, driver, lengths = random.Random(1), OnCurve(console, CURVE), []
    setattr(console, stream, lambda words: lengths.append(len(words)) or words)
    console.start(CURVE, "ecdh")
    greeting = sum(lengths)
    assert driver.ecdh(5, G) == PRODUCT[:1]
    total = sum(lengths)
    edges = {*range(6), *range(greeting - 2, greeting + 3), *range(total - 2, total)}
    for word in edges | {*range(0, total, stride), *range(total - 45, total, stride // 30 + 1)}:
        setattr(console, stream, flipping(word, rng.randrange(32)))
        console.start(CURVE, "ecdh")
        refusal = "engine-damaged" if stream == "requests" else "link-damaged"
        assert driver.ecdh(5, G) == (PRODUCT[:1] if word < greeting else refusal), word
        assert driver.ecdh(5, G) == PRODUCT[:1], word


def faults():
    program = image.parse(stored(ENGINE, "ecdh", CURVE)).program
    bits, flag = program.engine.element_bits, {name: bit for name, bit, _ in program.reports}
    size = -(-bits // 32)

    def giving(*numbers):
        return lambda r: replace(
            r, payload=[*r.payload[:3], *protocol.split(map(program.pack, numbers), bits)]
        )

    return {
        "complement": xor({0: 1 << 30}),
        "cycles": xor({1: 1}),
        "digits": xor({2: 1 << 31}),
        "first copy": xor({3 + size: 1}),
        "second copy": xor({2 + 4 * size: 1 << 31}),
        "unreduced x": giving(*(PRODUCT[0] + CURVE.p, PRODUCT[1]) * 2),
        "unreduced y": giving(*(PRODUCT[0], PRODUCT[1] + CURVE.p) * 2),
        "zeros": giving(0, 0, 0, 0),
        **{name: xor({0: 0x10001 << flag[name]}) for name in ("infinity", "fault", "out-of-range")},
        "short": lambda r: replace(r, payload=r.payload[:-1]),
        "long": lambda r: replace(r, payload=[*r.payload, 0]),
        "unknown error": lambda r: replace(r, error=10, payload=()),
        "unused bits": lambda r: replace(r, error=16),
    }


def test_a_faulty_engine_s_answer_is_withheld_and_the_program_loaded_again(console):
    driver = OnCurve(console, CURVE)
    strays = {"tag": lambda r: replace(r, tag=r.tag ^ 3), "kind": lambda r: replace(r, kind=Kind.RESET)}
    for name, change in (faults() | strays).items():
        console.responses = altering_a_job(change)
        assert driver.ecdh(5, G) == ("link-damaged" if name in strays else "fault"), name
        console.sent.clear()
        assert driver.ecdh(5, G) == PRODUCT[:1], name
        assert console.sent[0] >> 28 == Kind.REGISTERS, name
    console.sent.clear()
    assert driver.ecdh(5, G) == PRODUCT[:1]
    assert console.sent[0] >> 28 == Kind.JOB


@pytest.mark.parametrize("op", ["verify", "validate"])
def test_no_flag_and_no_number_decides_a_verdict_alone(console, op):
    """Each answer is altered as one flip in the engine would, with the flags' complement and both copies."""
    console.start(CURVE, op)
    driver, program = OnCurve(console, CURVE), image.parse(stored(ENGINE, op, CURVE)).program
    r, s = ecdsa(CURVE, 0x55 >> 1, 5, 3)
    if op == "verify":
        good, bad = (partial(driver.verify, PRODUCT, b"\x55", (r, each)) for each in (s, s + 1))
    else:
        good, bad = (partial(driver.validate, point) for point in (G, (G[0], G[1] + 1)))
    rejection = bad()
    assert (good(), rejection) == ("ok", "bad-signature" if op == "verify" else "off-curve")

    for flag in {report.flag for report in program.reports}:
        # A rejection may have two flags for its cause.
        for call, verdict, allowed in ((good, "ok", {"fault"}), (bad, rejection, {"fault", rejection})):
            console.responses = altering_a_job(xor({0: 0x10001 << flag}))
            assert call() in allowed and call() == verdict, flag
    size, results = -(-program.engine.element_bits // 32), program.outputs // 2
    word, bit = divmod(program.shift, 32)
    for place in range(results):
        console.responses = altering_a_job(
            xor({3 + i * size + word: 1 << bit for i in (place, results + place)})
        )
        assert [good(), good()] == ["fault", "ok"], place

    console.sent.clear()
    assert bad() == rejection
    assert len(console.sent) > 2 * len(program.encoded), "a rejection is confirmed on a program loaded afresh"


def test_each_of_the_engine_s_errors_is_returned(console):
    driver = OnCurve(console, CURVE)
    for error in list(Error)[1:]:
        console.responses = altering_a_job(lambda r, error=error: replace(r, error=error, payload=()))
        assert driver.keygen(5) == f"engine-{error.name.lower().replace('_', '-')}"
        assert driver.keygen(5) == PRODUCT


def test_an_engine_that_fails_its_own_check_says_so_and_recovers(console):
    sound = image.parse(stored(ENGINE, "keygen", CURVE))
    first, *rest = sound.program.encoded
    broken = replace(sound, program=replace(sound.program, encoded=(first ^ 1, *rest)))
    assert console.load(image.making.encode(broken)) == "ok"
    assert OnCurve(console, CURVE).keygen(5) == "engine-check-failed"
    assert OnCurve(console, CURVE).ecdh(5, G) == PRODUCT[:1]


@pytest.mark.parametrize(("protect", "s"), [(False, 0), (True, 0), (True, CURVE.n)])
def test_a_signature_out_of_range_is_withheld(console, protect, s):
    choice, driver = ProgramChoice(protect=protect), OnCurve(console, CURVE)
    console.start(CURVE, "sign", choice=choice)
    r, right = driver.sign(3, b"\x55", 5)
    program = image.parse(stored(ENGINE, "sign", CURVE, choice)).program
    wrong = protocol.split(map(program.pack, (r, s) * 2), program.engine.element_bits)
    console.responses = altering_a_job(lambda sound: replace(sound, payload=[*sound.payload[:3], *wrong]))
    assert [driver.sign(3, b"\x55", 5) for _ in range(2)] == ["fault", (r, right)]


@pytest.mark.parametrize(
    "responses", [lambda _: None, lambda _: [0xDEADBEEF] * 20_000], ids=["dead", "noise"]
)
def test_a_link_that_fails_closes_the_device(console, responses):
    console.responses = responses
    assert OnCurve(console, CURVE).keygen(5) == "link-failed"
    console.sent.clear()
    assert OnCurve(console, CURVE).keygen(5) == console.ask("close", b"\0")[0] == "link-failed"
    assert not console.sent


@pytest.mark.parametrize(
    "hello",
    [
        [2 << 16, tag_word(0, 0), 1, 1],
        *(
            Response(Kind.HELLO, 0, 0, 0, p).words()
            for p in ([protocol.VERSION + 1, 1], [protocol.VERSION, 17])
        ),
    ],
)
def test_a_cluster_of_another_protocol_is_refused(hello):
    with Console(ENGINE) as console:
        console.responses = lambda _: hello
        assert console.open() == "wrong-protocol"
