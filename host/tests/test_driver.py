"""The C driver gives what the Python host gives: under the sanitizers, on ARM, and in constant time."""

import hashlib
import re
import subprocess
from itertools import groupby

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, utils, x448, x25519
from cryptography.hazmat.primitives.hashes import SHA256

from curvebench import curves, image
from curvebench.curves import reference
from curvebench.device import protocol
from curvebench.ops.signatures import leftmost
from curvebench.programs import ProgramChoice
from support import tiny, vectors
from support.command import ENGINE, run
from support.console import DRIVER, SOURCES, STRICT, Bytes, Console, OnCurve, stored
from support.programs import ecdsa, edge_scalars

P256 = curves.named("P-256")
PROTECT, PLAIN = ProgramChoice(protect=True), ProgramChoice(protect=False)
SUITE = ("keygen", "ecdh", "sign", "verify", "x25519")
ED25519 = ("ed25519-keygen", "ed25519-sign")
DIGEST = hashlib.sha256(b"sample").digest()
FILES = {
    "cdh": "ecdh",
    "keypair": "keygen",
    "edges": "mul",
    "pkv": "validate",
    "rfc6979": "sign",
    "sigver": "verify",
}


def full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


def answer(driver, op, row):
    """In the form of the Python host's."""
    v = {name: int(row[name], 16) for name in ("k", "d", "px", "py", "qx", "qy", "r", "s") if name in row}
    if op in ("validate", "verify") and max(v.values()) >> 8 * driver.size:
        return False  # It does not fit the driver's arguments.
    if op == "validate":
        verdicts = {"ok": True, "off-curve": False, "out-of-range": False}
        return verdicts[driver.validate((v["px"], v["py"]))]
    if op == "keygen":
        return driver.keygen(v["d"])
    if op in ("mul", "ecdh"):
        result = getattr(driver, op)(v["k"], (v["px"], v["py"]))
        return None if result == "infinity" else result if op == "mul" else result[0]
    digest = hashlib.new(row["hash"].replace("-", ""), bytes.fromhex(row["msg"])).digest()
    if op == "sign":
        return driver.sign(v["d"], digest, v["k"])
    return {"ok": True, "bad-signature": False}[driver.verify((v["qx"], v["qy"]), digest, (v["r"], v["s"]))]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("design", "builds", "count"),
    [
        (ENGINE, ("sanitized",), 4),
        full(ENGINE, ("sanitized", "arm"), None),
        full("qpipe-x1-521", ("sanitized", "arm"), None),
    ],
)
def test_the_shared_vectors_give_the_python_host_s_results(name, design, builds, count):
    op, rows = FILES[name], vectors.shared(name)["vectors"]
    rows = [row for row in rows if (curves.named(row["curve"]).p >> 256 > 0) == design.endswith("-521")]
    rows = sorted(rows[:: len(rows) // count] if count else rows, key=lambda row: row["curve"])
    if op == "keygen":
        rows = [{"curve": row["curve"], "d": row["k"]} for row in rows]
    expected = run(op, rows, on=design).answers
    assert len(expected) == len(rows) > 0
    for build in builds:
        found = []
        with Console(design, build) as console:
            for curve, own in groupby(rows, lambda row: curves.named(row["curve"])):
                console.start(curve, op)
                found += [answer(OnCurve(console, curve), op, row) for row in own]
        assert found == expected


def use_everything(console, choice=None):
    """OpenSSL judges each operation."""
    console.start(P256, *SUITE, choice=choice)
    driver, theirs = OnCurve(console, P256), ec.derive_private_key(P256.n // 3, ec.SECP256R1())
    d, x, y = driver.generate()
    ours = ec.derive_private_key(d, ec.SECP256R1()).public_key()
    assert ours.public_numbers() == ec.EllipticCurvePublicNumbers(x, y, ec.SECP256R1())

    peer = theirs.public_key().public_numbers()
    assert driver.ecdh(d, (peer.x, peer.y)) == (int.from_bytes(theirs.exchange(ec.ECDH(), ours)),)

    r, s = driver.sign(d, DIGEST)
    ours.verify(utils.encode_dss_signature(r, s), b"sample", ec.ECDSA(SHA256()))
    assert [driver.verify((x, y), DIGEST, (r, each)) for each in (s, s ^ 1)] == ["ok", "bad-signature"]

    other = x25519.X25519PrivateKey.from_private_bytes(DIGEST[::-1]).public_key()
    shared = x25519.X25519PrivateKey.from_private_bytes(DIGEST).exchange(other)
    assert console.call("xdh", 32, 1, DIGEST, other.public_bytes_raw()) == (int.from_bytes(shared),)
    assert console.ask("close", b"\0")[0] == "ok"


@pytest.mark.parametrize(
    ("design", "build", "choice"),
    [
        (ENGINE, "sanitized", None),
        (ENGINE, "narrow", PLAIN),
        full(ENGINE, "arm", PROTECT),
        *(
            full(name, "sanitized", None)
            for name in ("fastest-256", "leanest-256", "rns-x1-256", "mixed-256")
        ),
        full("rns-x1-256", "narrow", PROTECT),
    ],
)
def test_openssl_accepts_every_operation(design, build, choice):
    with Console(design, build) as console:
        use_everything(console, choice)


@pytest.mark.full
@pytest.mark.parametrize("level", ["-O0", "-O2", "-O3", "-Os"])
def test_no_branch_or_address_depends_on_a_secret(level):
    with Console(ENGINE, f"memcheck{level}") as console:
        use_everything(console)
        use_everything(console, PLAIN)
        driver = OnCurve(console, P256)
        console.start(P256, "mul", "sign", choice=ProgramChoice("hamburg"))
        assert driver.mul(1, P256.generator) == P256.generator
        assert len(driver.sign(5, DIGEST, 7)) == 2
        console.start(P256, "sign", *ED25519)
        assert len(console.run("rfc6979", 32, 64, DIGEST[::-1], DIGEST, hash="sha256")) == 64
        assert len(console.run("ed25519-sign", 32, 64, DIGEST, b"message", hash="sha512")) == 64
        console.start(P256, "mul", choice=ProgramChoice("hamburg"))
        # Recovery drops a response that holds a secret.
        console.responses = lambda words: [words[0] ^ (words[0] >> 28 == 13), *words[1:]]
        assert driver.mul(5, P256.generator) == "link-damaged"


@pytest.mark.full
def test_that_check_sees_the_branches_of_a_variable_time_program():
    console = Console(ENGINE, "memcheck-O2")
    console.start(tiny.ROOMY, "mul", choice=ProgramChoice(method="double-add"))
    assert OnCurve(console, tiny.ROOMY).mul(1, tiny.ROOMY.generator) == tiny.ROOMY.generator
    with pytest.raises(AssertionError, match="Conditional jump or move depends on uninitialised"):
        console.__exit__()


@pytest.mark.parametrize(
    "choice",
    [
        *(ProgramChoice("jacobian", method, protect=False) for method in ("window", "ladder", "double-add")),
        PROTECT,
    ],
    ids=["window", "ladder", "double-add", "protected"],
)
@pytest.mark.parametrize("curve", [tiny.ROOMY, full(P256)], ids=lambda curve: curve.name)
def test_both_hosts_make_the_same_words_from_an_image(curve, choice):
    program, (x, y) = image.parse(stored(ENGINE, "mul", curve, choice)), curve.generator
    with Console(ENGINE) as console:
        console.start(curve, "mul", choice=choice)
        for k in range(curve.n + 2) if curve is tiny.ROOMY else edge_scalars(curve.n):
            console.random = Bytes(k).take
            product = reference.multiply(curve, k, (x, y)) or "infinity"
            assert OnCurve(console, curve).mul(k, (x, y)) == product
            size = len(program.job(0, 0, Bytes(k), k=k, x=x, y=y).words)
            sent = console.sent[-size:]
            assert sent == program.job(0, sent[1] & 0xFFFF, Bytes(k), k=k, x=x, y=y).words


@pytest.mark.parametrize(
    "curve", [tiny.COMBED, curves.named("secp160r1"), P256], ids=lambda curve: curve.name
)
def test_a_signature_s_operands_reach_the_link_only_times_one_fresh_factor(curve):
    n, program = curve.n, image.parse(stored(ENGINE, "sign", curve)).program
    d, k, digest = n - 1, n - 2, b"\xff" * 32
    e, words = leftmost(curve, digest), -(-program.engine.element_bits // 32)
    size, factors = len(image.parse(stored(ENGINE, "sign", curve)).job(0, 0, e=e, d=d, k=k).words), set()
    with Console(ENGINE) as console:
        console.start(curve, "sign")
        for _ in range(3):
            assert OnCurve(console, curve).sign(d, digest, k) == ecdsa(curve, e, d, k)
            elements = protocol.join(console.sent[-size:][3 : 3 + 6 * words], program.engine.element_bits)
            masked = [element >> program.shift for element in elements]
            factors.add(factor := masked[1] * pow(d, -1, n) % n)
            assert masked == [number * factor % n for number in (e, d, k)] * 2
    assert len(factors - {1}) == 3


def test_bad_operands_get_the_python_host_s_refusals():
    curve = tiny.COFACTOR
    points = [*tiny.points(curve)[::9], curve.generator, (1, 1), (curve.p, 1), (255, 255)]
    cases = [(k, point) for point in points for k in (5, curve.n)]
    rows = [{"curve": tiny.parameters(curve), "k": k, "px": x, "py": y} for k, (x, y) in cases]
    with Console(ENGINE) as console:
        console.start(curve, "ecdh", "validate", "keygen", "sign", "verify")
        driver = OnCurve(console, curve)
        found = [driver.ecdh(*case) for case in cases]
        assert [each if isinstance(each, str) else each[0] for each in found] == run("ecdh", rows).answers
        assert {"off-curve", "outside-subgroup", "out-of-range", "infinity"} < set(found)
        assert [driver.validate(point) for point in points] == [
            each if isinstance(each, str) else "ok" for each in found[::2]
        ]
        for bad in (0, curve.n, 255):
            refusals = driver.keygen(bad), driver.sign(bad, DIGEST), driver.sign(1, DIGEST, bad)
            assert set(refusals) == {"out-of-range"}
            assert driver.verify(curve.generator, DIGEST, (bad, 1)) == "bad-signature"


def test_a_nonce_that_gives_zero_is_refused_or_drawn_again():
    curve = tiny.SHORT_N  # Its generator's x is 0, so the nonce 1 gives r = 0.
    with Console(ENGINE) as console:
        console.start(curve, "sign", "verify")
        driver, public = OnCurve(console, curve), reference.multiply(curve, 3, curve.generator)
        assert driver.sign(3, b"", 1) == "no-signature"
        draws = iter([b"\xff", b"\0", b"\1"])  # Too large, then the nonces 1 and 2.
        console.random = lambda _: next(draws)
        assert driver.sign(3, b"") == driver.sign(3, b"", 2)
        assert driver.verify(public, b"", driver.sign(3, b"", 2)) == "ok"


@pytest.mark.parametrize(
    ("design", "op", "key", "peer", "size"),
    [
        (ENGINE, "x25519", x25519.X25519PrivateKey, x25519.X25519PublicKey, 32),
        full("qpipe-x1-521", "x448", x448.X448PrivateKey, x448.X448PublicKey, 56),
    ],
)
def test_rfc_7748_s_clamping_base_point_and_small_orders(design, op, key, peer, size):
    with Console(design) as console:
        console.start(P256, op)
        for k in (b"\xff" * size, bytes(size)):
            public = key.from_private_bytes(k).public_key()
            assert console.call("xdh", size, 1, k) == (int.from_bytes(public.public_bytes_raw()),)
        unreduced = b"\xff" * size
        shared = key.from_private_bytes(k).exchange(peer.from_public_bytes(unreduced))
        assert console.call("xdh", size, 1, k, unreduced) == (int.from_bytes(shared),)
        assert console.call("xdh", size, 1, k, bytes(size)) == "zero-secret"


def test_a_caller_s_mistakes_are_named():
    curve = tiny.ROOMY
    with Console(ENGINE, "narrow") as console:
        driver = OnCurve(console, curve)
        assert driver.keygen(1) == console.load(stored(ENGINE, "keygen", curve)) == "link-failed"
        console.start(curve, "sign", choice=PROTECT)
        assert driver.keygen(1) == console.ask("prepare", b"\x63")[0] == "no-image"
        assert OnCurve(console, P256).sign(1, DIGEST) == "wrong-size"
        assert console.load(stored("redundant2-x1-256", "validate", curve)) == "wrong-engine"
        assert console.load(stored("qpipe-x1-521", "validate", curves.named("P-521"))) == "image-too-wide"
        for source in (lambda _: b"", lambda count: b"\xff" * count):
            console.random = source
            assert driver.sign(1, DIGEST) == "no-randomness"
        assert console.open(randomness=False) == console.load(stored(ENGINE, "keygen", curve)) == "ok"
        assert driver.keygen(1) == "no-randomness"
        assert console.load(stored(ENGINE, "keygen", curve, PLAIN)) == "ok"
        assert (driver.generate(), driver.keygen(1)) == ("no-randomness", curve.generator)


def test_it_needs_nothing_but_the_compiler(tmp_path):
    """A freestanding compiler may still call these two."""
    linked = tmp_path / "driver.o"
    flags = ["-Os", "-ffreestanding", "-fno-stack-protector", "-nostdlib", "-r"]
    subprocess.run(["gcc", *STRICT, *flags, *SOURCES, "-o", linked], check=True)
    symbols = [line.split()[-2:] for line in subprocess.check_output(["nm", linked], text=True).splitlines()]
    assert {name for kind, name in symbols if kind == "U"} <= {"memcpy", "memset"}
    assert {kind for kind, _ in symbols} <= set("TtRrU"), "it has variables of its own"


@pytest.mark.parametrize("place", range(2))
def test_the_manual_s_examples_compile(place):
    example = re.findall(r"```c(.*?)```", (DRIVER.parent / "docs/driver.md").read_text(), re.DOTALL)[place]
    command = ["gcc", *STRICT, "-I", DRIVER, "-fsyntax-only", "-x", "c", "-"]
    subprocess.run(command, input=example, text=True, check=True)
