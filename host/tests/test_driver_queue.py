"""The C driver with many jobs at once: every engine and context is used, and every job ends exactly once."""

import random
from dataclasses import replace
from itertools import count

import pytest
from cryptography.hazmat.primitives.asymmetric import x25519

from curvebench import curves, image
from curvebench.compiler import EngineInfo
from curvebench.curves import reference
from curvebench.device.memory import Memory
from curvebench.device.protocol import Error, Kind, Response, join
from curvebench.image import layout
from curvebench.ops.signatures import leftmost
from support import tiny
from support.cluster import MIXED
from support.command import ENGINE
from support.console import Console, stored, verilog
from support.programs import ecdsa

CURVE, DIGEST = tiny.ROOMY, b"\x55"
OPS = ("keygen", "ecdh", "sign", "verify")


def size_of(curve):
    return (max(curve.p, curve.n).bit_length() + 7) // 8


def packed(curve, *numbers):
    return b"".join(number.to_bytes(size_of(curve)) for number in numbers)


def submit(console, op, k, curve=CURVE):
    """The job's number, and what it must give."""
    size, point, name = size_of(curve), reference.multiply(curve, k, curve.generator), curve.name
    signature = packed(curve, *ecdsa(curve, leftmost(curve, DIGEST), k, 3))
    secret, public = packed(curve, k), packed(curve, *point)
    output, operands = {
        "keygen": (public, [secret]),
        "ecdh": (public[:size], [secret, packed(curve, *curve.generator)]),
        "sign": (signature, [secret, DIGEST, packed(curve, 3)]),
        "verify": (b"", [b"", DIGEST, public, signature]),
    }[op]
    return console.submit(op, size, len(output), *operands, curve=name), output


def batch(console, jobs, ops=OPS, curve=CURVE):
    return dict(submit(console, ops[i % len(ops)], 5 + i % 7, curve) for i in range(jobs))


def start(console, ops=OPS):
    assert console.open(port=True) == "ok"
    for op in ops:
        for data in image.for_each(verilog(console.design).descriptions, op, CURVE).values():
            assert console.load(data) == "ok"


def messages(console):
    """The kind, the engines and the payload of each request since the last call."""
    found, words = [], console.sent
    while words:
        size = 2 + Response.length(words[0])
        found.append((words[0] >> 28, words[0] & 0xFFFF, words[2 : size - 1]))
        del words[:size]
    return found


def requests(console):
    return [(kind, engines) for kind, engines, _ in messages(console)]


def written(loads, engine):
    """What they put where, however it is cut into messages."""
    return {
        (kind, place): number
        for kind, _, (first, *words) in loads
        for place, number in enumerate(
            join(words, 64 if kind == Kind.PROGRAM else engine.element_bits), first
        )
    }


def jobs_counted(console):
    return list(console.ask("counters", b"\0", bytes(16))[1][: len(verilog(console.design).descriptions)])


@pytest.fixture(scope="module")
def cluster():
    with Console(MIXED) as console:
        yield console


@pytest.fixture
def mixed(cluster):
    cluster.requests = cluster.responses = cluster.pace = lambda given: given
    cluster.gives_up = False
    start(cluster)
    cluster.sent.clear()
    return cluster


def test_every_context_of_a_mixed_cluster_has_a_job_before_any_is_answered(mixed):
    contexts = [EngineInfo.parse(each).shape.contexts for each in verilog(MIXED).descriptions]
    assert mixed.ask("capacity", b"\0", b"\0")[1][0] == sum(contexts)
    assert mixed.ask("prepare", b"\2")[0] == "ok"
    jobs_counted(mixed)
    mixed.sent.clear()
    expected, waits = batch(mixed, 2 * sum(contexts), ["ecdh"]), mixed.waits
    assert not mixed.sent, "a submission touches no port"
    assert (mixed.collected("collect"), mixed.waits) == ({}, waits)
    assert sorted(requests(mixed)) == [
        (Kind.JOB, 1 << i) for i, each in enumerate(contexts) for _ in range(each)
    ]
    assert mixed.load(stored(MIXED, "mul", CURVE)) == mixed.ask("unload", b"\0")[0] == "busy"
    assert mixed.collected() == expected
    counted = jobs_counted(mixed)
    assert sum(counted) == len(expected) and min(counted) > 0


def test_a_mix_comes_right_however_the_words_trickle(mixed):
    rng = random.Random(1)
    mixed.pace = lambda count: min(count, rng.choice([0, 1, 7, 200, 5000]))
    expected = batch(mixed, 12)
    assert mixed.collected() == expected


@pytest.mark.parametrize("design", ["fastest-256", pytest.param("leanest-256", marks=pytest.mark.full)])
def test_what_tls_needs_is_loaded_once_and_in_the_python_host_s_places(design):
    p256, names = curves.named("P-256"), (*OPS, "x25519")
    held = [image.parse(stored(design, op, p256)) for op in names]
    memory = Memory(0, held[0].engine)
    with Console(design) as console:
        console.start(p256, *names, port=True)
        for each in held:
            console.sent.clear()
            assert console.ask("prepare", bytes([list(layout.OPERATIONS).index(each.operation)]))[0] == "ok"
            assert written(messages(console), each.engine) == written(
                ((request.kind, 1, request.payload) for request in memory.load(each.program)), each.engine
            )
        expected = batch(console, 4, curve=p256)
        key = x25519.X25519PrivateKey.from_private_bytes(DIGEST * 32)
        expected[console.submit("xdh", 32, 32, DIGEST * 32)] = key.public_key().public_bytes_raw()
        assert console.collected() == expected
        assert [kind >= Kind.JOB for kind, _ in requests(console)] == [True] * 5


def test_a_job_that_waits_for_the_one_engine_that_fits_holds_up_no_other(mixed):
    assert mixed.open(port=True) == "ok"
    first, _, last = verilog(MIXED).descriptions
    for description, op, number in ((first, "ecdh", b"\2"), (last, "keygen", b"\1")):
        assert mixed.load(image.make(description, op, CURVE)) == mixed.ask("prepare", number)[0] == "ok"
    mixed.sent.clear()
    expected = batch(mixed, 6, ["ecdh"]) | batch(mixed, 1, ["keygen"])
    mixed.collected("collect")
    assert {engines for _, engines in requests(mixed)} == {1, 4}
    assert mixed.collected() == expected


def nth_job(n, change):
    """Alters the words of the nth response to a job."""
    places = count()
    return lambda words: change(words) if words[0] >> 28 >= Kind.JOB and next(places) == n else words


def answered(**changes):
    return lambda words: replace(Response.parse(words[0], words[1] & 0xFFFF, words[2:-1]), **changes).words()


def flipped(at):
    return lambda words: [word ^ (i == at % len(words)) << 17 for i, word in enumerate(words)]


@pytest.mark.parametrize(
    ("stream", "change", "refusal"),
    [
        ("responses", flipped(0), "link-damaged"),
        ("responses", flipped(-2), "link-damaged"),
        ("responses", answered(tag=0x6666), "link-damaged"),
        ("responses", answered(payload=[0] * 300), "fault"),
        ("responses", answered(error=Error.CHECK_FAILED, payload=()), "engine-check-failed"),
        ("responses", lambda _: [0] * 1030, "link-damaged"),  # The alarm.
        ("requests", flipped(0), "engine-damaged"),
        ("requests", flipped(-2), "engine-damaged"),
    ],
)
def test_a_fault_refuses_one_job_and_all_the_others_finish(mixed, stream, change, refusal):
    setattr(mixed, stream, nth_job(2, change))
    expected = batch(mixed, 9, ["keygen", "sign"])
    found = mixed.collected()
    assert found.keys() == expected.keys()
    assert [found[number] for number in found if found[number] != expected[number]] == [refusal]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 6))])
def test_damage_in_any_message_and_in_mid_request_never_gives_a_wrong_result(mixed, seed):
    rng, left = random.Random(seed), iter(range(3))

    def damage(words):
        """Never a response by which the driver finds its place: that would cost the link."""
        hit = words[0] >> 28 > Kind.RESET and rng.random() < 0.2 and next(left, None) is not None
        return flipped(rng.randrange(len(words)))(words) if hit else words

    mixed.pace, mixed.responses = lambda count: min(count, rng.choice([0, 0, 3, 900])), damage
    mixed.eager = True
    expected = batch(mixed, 10, ["keygen", "sign"])
    found = mixed.collected()
    mixed.eager = False
    refused = [found[number] for number in expected if found[number] != expected[number]]
    assert len(found) == 10 and 1 <= len(refused) <= 3 and set(refused) == {"link-damaged"}


@pytest.mark.parametrize("end", ["abandon", "close", "time", "death"])
def test_every_job_is_collected_once_however_the_device_ends(end):
    with Console(ENGINE) as console:
        start(console, ["keygen"])
        expected = batch(console, 4, ["keygen"])
        assert console.collected("collect") == {}
        if end == "time":
            console.gives_up = True
        elif end == "death":
            console.pace = lambda _: -1
        else:
            assert console.ask(end, b"\0")[0] == "ok"
        late = dict.fromkeys(batch(console, 1, ["keygen"]), "link-failed")
        assert (
            console.collected()
            == (expected if end == "close" else dict.fromkeys(expected, "link-failed")) | late
        )


def test_curves_of_one_size_are_held_together_and_a_job_names_its_own():
    curves = [curve for curve in tiny.BY_NAME.values() if size_of(curve) == 1 and curve.n > 12][:3]
    assert len(curves) == 3
    with Console(ENGINE) as console:
        assert console.open(port=True) == "ok"
        for curve in curves:
            assert console.load(stored(ENGINE, "keygen", curve)) == "ok"
        key = b"\5"
        publics = [packed(curve, *reference.multiply(curve, 5, curve.generator)) for curve in curves]

        def public(name, size=1):
            return console.run("keygen", size, 2 * size, key.rjust(size, b"\0"), curve=name)

        assert [public(curve.name) for curve in curves] == publics
        assert public(None) == publics[-1]
        assert {public(name) for name in ("P-256", curves[0].name[:-1], curves[0].name + "0")} == {"no-image"}
        assert public(curves[0].name, 2) == "wrong-size"
        assert [console.ask("unload", b"\2")[0] for _ in range(2)] == ["ok", "no-image"]
        assert (public(curves[2].name), public(None)) == ("no-image", publics[1])


def test_a_full_table_of_images_is_refused_but_still_takes_a_replacement():
    sound = image.parse(stored(ENGINE, "validate", CURVE))
    named = [image.making.encode(replace(sound, curve=f"curve {i}")) for i in range(33)]
    with Console(ENGINE) as console:
        assert console.open() == "ok"
        assert [console.load(data) for data in named] == ["ok"] * 32 + ["too-many-images"]
        assert console.load(named[0]) == console.ask("unload", b"\5")[0] == console.load(named[32]) == "ok"
