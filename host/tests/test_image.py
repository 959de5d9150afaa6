"""Program images: what they hold, and that Python and C refuse the same bad ones."""

import random
import re
import struct
from dataclasses import fields

import pytest

from curvebench import curves, image, rtl
from curvebench.compiler import Executable, isa, terms
from curvebench.curves import reference
from curvebench.curves.montgomery import X25519
from curvebench.device import Device
from curvebench.device.checks import crc
from curvebench.errors import CurveBenchError
from curvebench.image import layout
from curvebench.programs import ProgramChoice, xdh
from support import tiny
from support.command import ENGINE
from support.console import DRIVER, Bytes, Console, OnCurve, stored, verilog
from support.programs import CHOICES, described, ecdsa, label, multiplication

CURVE, PROTECT = tiny.COMBED, ProgramChoice(protect=True)
X, Y = G = CURVE.generator
HEADER = len(layout.Header._fields)


@pytest.fixture
def console():
    with Console(ENGINE) as opened:
        opened.start(CURVE)
        yield opened


def verdict(data):
    try:
        image.parse(data)
    except CurveBenchError as error:
        return error.code
    return "ok"


def words_of(data):
    """Without the CRC."""
    return list(struct.unpack(f"<{len(data) // 4}I", data)[:-1])


def sealed(words):
    return struct.pack(f"<{len(words) + 1}I", *words, crc(words))


def sections(words):
    """Where each one's length stands."""
    places, at = {}, HEADER
    for name in layout.SECTIONS:
        places[name], at = at, at + 1 + words[at]
    return places


@pytest.mark.parametrize("choice", [*CHOICES, PROTECT, ProgramChoice(randomise=True)], ids=label)
def test_an_image_holds_all_that_the_host_runs_from(choice):
    program = multiplication(CURVE, choice.settled(CURVE), described(ENGINE))
    read = image.parse(stored(ENGINE, "mul", CURVE, choice)).program
    assert all(getattr(read, field.name) == getattr(program, field.name) for field in fields(Executable))
    for k in (0, 1, 2, 0x5A5A, CURVE.n - 1):
        digits = read.digits(k)
        assert read.cycles(digits) == sum(program.phases(digits).values())


@pytest.mark.parametrize("design", [ENGINE, "rns-x1-256"])
def test_python_runs_every_operation_from_its_image(design):
    public, (r, s) = reference.multiply(CURVE, 77, G), ecdsa(CURVE, 9, 77, 5)
    signed = {"e": 9, "r": r, "x": public[0], "y": public[1]}
    jobs = [
        ("keygen", {"k": 77}, public, set()),
        ("ecdh", {"k": 77 + CURVE.n, "x": X, "y": Y}, public, set()),
        ("sign", {"e": 9, "d": 77, "k": 5}, (r, s), set()),
        ("sign", {"e": 9, "d": 77 + CURVE.n, "k": 5}, (0, 0), {"out-of-range", "zero"}),
        ("verify", signed | {"s": s}, (), set()),
        ("verify", signed | {"s": s + 1}, (), {"mismatch"}),
        ("validate", {"x": X, "y": Y + 1}, (), {"off-curve"}),
    ]
    with Device.open(rtl.engine(design)) as device:
        for op, numbers, values, status in jobs:
            outcome = image.parse(stored(design, op, CURVE)).run(device, **numbers)
            assert (outcome.values, outcome.status) == (values, status)
        if design == ENGINE:
            (clamped,) = device.run([xdh.exchange(X25519, PROTECT, X25519.clamp(b"\xff" * 32), 9)])
            assert image.parse(stored(design, "x25519", CURVE)).run(device, k=2**256 - 1, x=9) == clamped
        else:
            with pytest.raises(CurveBenchError, match=f"one build of {ENGINE}"):
                image.parse(stored(ENGINE, "keygen", CURVE)).run(device, k=1)


def test_a_suite_leaves_out_what_does_not_fit_and_a_bad_request_is_named(tmp_path):
    description = verilog(ENGINE).descriptions[0]
    assert list(image.suite(description, tiny.BY_NAME["minus3"])) == [
        "keygen",
        "ecdh",
        "sign",
        "x25519",
        "ed25519-keygen",
        "ed25519-sign",
        "ed25519-verify",
    ]
    program = image.parse(stored(ENGINE, "mul", CURVE))
    for code, refused in [
        ("too-wide", lambda: image.suite(description, curves.named("P-384"))),
        ("unknown-op", lambda: image.make(description, "add", CURVE)),
        ("bad-image", lambda: image.read(tmp_path)),
        ("usage", lambda: program.job(0, 1, k=1, x=X)),
        ("out-of-range", lambda: program.job(0, 1, k=-1, x=X, y=Y)),
        ("out-of-range", lambda: program.job(0, 1, k=1, x=1 << 256, y=Y)),
        ("out-of-range", lambda: image.parse(stored(ENGINE, "keygen", CURVE)).job(0, 1, k=CURVE.n + 1)),
        ("out-of-range", lambda: program.job(16, 1, k=1, x=X, y=Y)),
    ]:
        with pytest.raises(CurveBenchError) as error:
            refused()
        assert error.value.code == code


def test_a_response_is_read_only_if_it_is_whole(console):
    responses = []
    plain = ProgramChoice(protect=False)  # So that both hosts make the same digits.
    console.start(CURVE, "mul", choice=plain)
    console.responses = lambda words: responses.append(words) or words
    product = OnCurve(console, CURVE).mul(5, G)
    sound, program = responses[-1], image.parse(stored(ENGINE, "mul", CURVE, plain))
    job = program.job(0, sound[1] & 0xFFFF, k=5, x=X, y=Y)
    assert job.read(sound).values == product
    flipped = ([word ^ (i == at) << at % 32 for i, word in enumerate(sound)] for at in range(len(sound)))
    for words in (*flipped, *(sound[:size] for size in range(len(sound))), [*sound, 0], [-1] * 9):
        with pytest.raises(CurveBenchError, match="not a sound response"):
            job.read(words)
    with pytest.raises(CurveBenchError, match="other digits"):
        program.job(0, sound[1] & 0xFFFF, k=6, x=X, y=Y).read(sound)


def test_every_truncation_and_seeded_flips_are_refused(console):
    data, rng = stored(ENGINE, "mul", CURVE, PROTECT), random.Random(1)
    number, size = int.from_bytes(data), len(data)
    flips = [sum(1 << bit for bit in rng.sample(range(8 * size), 1 + i % 3)) for i in range(1500)]
    cut = [data[:length] for length in range(size)]
    altered = [(number ^ flip).to_bytes(size) for flip in flips]
    as_text = [b"\xef\xbb\xbf" + data, data.replace(b"\n", b"\r\n"), data + b"\n", data + bytes(4), data * 99]
    assert verdict(data) == console.load(data) == "ok"
    for bad in (*cut, *altered, *as_text):
        assert verdict(bad) == console.load(bad) == "bad-image"


def test_hostile_lengths_are_refused_despite_a_correct_checksum(console):
    words = words_of(stored(ENGINE, "mul", CURVE, PROTECT))
    for at in (2, *sections(words).values()):
        for length in (
            0,
            words[at] - 1,
            words[at] + 1,
            len(words),
            1 << 30,
            (1 << 30) + words[at],
            2**32 - 1,
        ):
            bad = sealed([*words[:at], length, *words[at + 1 :]])
            assert verdict(bad) == console.load(bad) == "bad-image", (at, length)
    for size in range(3, len(words)):
        bad = sealed([*words[:2], size + 1, *words[3:size]])
        assert verdict(bad) == console.load(bad) == "bad-image", size


@pytest.mark.parametrize("version", [layout.VERSION - 1, layout.VERSION + 1])
def test_an_image_of_another_version_is_refused_by_name(console, version):
    words = words_of(stored(ENGINE, "mul", CURVE))
    other = sealed([words[0], version, *words[2:]])
    assert verdict(other) == console.load(other) == "image-version"


def test_an_image_for_an_engine_of_another_protocol_is_refused_by_name():
    data = stored(ENGINE, "mul", CURVE)
    other, changed = re.subn(rb'("protocol": ?)3', rb"\g<1>2", data)
    assert (changed, verdict(sealed(words_of(other)))) == (1, "protocol-version")


@pytest.mark.parametrize("name", layout.SECTIONS[2:-1])
def test_an_overlong_section_is_refused(console, name):
    words = words_of(stored(ENGINE, "mul", CURVE))
    at = sections(words)[name]
    for more in ([1] * 6601, {"runs": [2048, 0, 0, 1, 0, 0], "reports": [0]}.get(name, [0] * 6600)):
        longer = [*words[:at], words[at] + len(more), *words[at + 1 : at + 1 + words[at]], *more]
        longer += words[at + 1 + words[at] :]
        bad = sealed([*longer[:2], len(longer) + 1, *longer[3:]])
        assert verdict(bad) == console.load(bad) == "bad-image"


@pytest.mark.parametrize("trials", [50, pytest.param(500, marks=pytest.mark.full)])
@pytest.mark.parametrize("choice", [PROTECT, ProgramChoice("jacobian", "window"), CHOICES[0]], ids=label)
def test_both_hosts_refuse_a_rewritten_field_or_make_the_same_job_of_it(console, choice, trials):
    """Such a job's result means nothing, so its response is withheld."""
    words, rng, made = words_of(stored(ENGINE, "mul", CURVE, choice)), random.Random(2), 0
    first = sections(words)["operands"]
    console.responses = lambda sound: None if sound[0] >> 28 == 13 else sound
    places = [4, *range(6, HEADER), *range(first, len(words))]
    for _ in range(trials):
        at = rng.choice(places)
        value = rng.choice([rng.randrange(14), words[at] + 1, words[at] - 1, 64, 2048, -1, 1 << 31]) % 2**32
        data = sealed([*words[:at], value, *words[at + 1 :]])
        loaded = console.load(data)
        assert verdict(data) == loaded or loaded == "image-too-wide", (at, value)
        if loaded == "ok" and (program := image.parse(data)).operands[:2] == ("x", "y"):
            console.random = Bytes(at).take
            status = OnCurve(console, CURVE).mul(0x5A5A, G)
            sent = console.sent[:]
            console.start(CURVE)
            if status == "link-failed" and set(program.operands) <= {"x", "y", "scale"}:
                job = program.job(0, 0, Bytes(at), k=0x5A5A, x=X, y=Y).words
                assert sent[2 - len(job) : -1] == job[2:-1], (at, value)
                made += 1
            console.sent.clear()
    assert made > trials // 12


def test_the_driver_s_header_numbers_everything_as_python_does():
    text = (DRIVER / "cb_image.h").read_text()
    for prefix, names in {
        "HEADER": layout.Header._fields,
        "SECTION": layout.SECTIONS,
        "OPERAND": layout.OPERANDS,
        "REPORT": layout.STATUSES,
        "STEP": [op.name for op in terms.Op],
    }.items():
        assert re.findall(rf"CB_{prefix}_(\w+),", text) == [name.upper().replace("-", "_") for name in names]
    limits = {"MAGIC": int.from_bytes(layout.MAGIC, "little")}
    known = vars(isa) | vars(layout) | limits
    defined = {name: int(value, 0) for name, value in re.findall(r"#define CB_FORMAT_(\w+) (\w+)", text)}
    assert len(defined) == 7
    assert defined == {name: known[name] for name in defined}
    assert f"#define CB_MAX_STEPS {layout.MAX_STEPS}\n" in text


def test_the_manual_s_example_runs():
    exec(re.search(r"```python(.*?)```", (DRIVER.parent / "docs/image.md").read_text(), re.DOTALL)[1], {})
