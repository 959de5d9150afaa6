"""What the C driver does with the caller's hash: RFC 6979 and Ed25519."""

import hashlib
import random
from itertools import product

import pytest
from cryptography.hazmat.primitives.asymmetric import ed25519
from ecdsa import rfc6979

from curvebench import curves, image, rtl
from curvebench.bench import cases
from curvebench.curves import edwards
from curvebench.device import Device, protocol
from curvebench.ops import eddsa
from curvebench.ops.signatures import leftmost
from curvebench.programs import ProgramChoice
from support import tiny, vectors
from support.command import ENGINE
from support.console import Console, OnCurve, stored
from support.programs import ecdsa

P256 = curves.named("P-256")
SEED = bytes(range(32))
KEY = ed25519.Ed25519PrivateKey.from_private_bytes(SEED)
PUBLIC = KEY.public_key().public_bytes_raw()


def sign(console, curve, d, digest, hash):
    size = OnCurve(console, curve).size
    found = console.run("rfc6979", size, 2 * size, d.to_bytes(size), digest, hash=hash)
    return found if isinstance(found, str) else (int.from_bytes(found[:size]), int.from_bytes(found[size:]))


@pytest.mark.parametrize(
    ("design", "step"), [(ENGINE, 7), pytest.param("qpipe-x1-521", 1, marks=pytest.mark.full)]
)
def test_rfc_6979_s_own_vectors(design, step):
    rows = vectors.shared("rfc6979")["vectors"]
    rows = [row for row in rows if design.endswith("521") or curves.named(row["curve"]).p >> 256 == 0][::step]
    assert len(rows) >= 4
    with Console(design) as console:
        for row in rows:
            curve, hash = curves.named(row["curve"]), row["hash"].replace("-", "").lower()
            console.start(curve, "sign", port=True)
            digest = hashlib.new(hash, bytes.fromhex(row["msg"])).digest()
            assert sign(console, curve, int(row["d"], 16), digest, hash) == (
                int(row["r"], 16),
                int(row["s"], 16),
            )


def test_nonces_that_are_out_of_range_or_give_zero_are_passed_over_in_rfc_6979_s_order():
    curve = tiny.SHORT_N

    def first(hash, digest):
        """How many nonces give zero, and the signature of the next."""
        nonces = (rfc6979.generate_k(curve.n, 3, getattr(hashlib, hash), digest, i) for i in range(100))
        signatures = enumerate(ecdsa(curve, leftmost(curve, digest), 3, k) for k in nonces)
        return next((i, each) for i, each in signatures if all(each))

    with Console(ENGINE) as console:
        console.start(curve, "sign")
        for hash, tries in product(("sha1", "sha3_224", "sha512"), (0, 1)):
            digests = (hashlib.new(hash, bytes([message])).digest() for message in range(256))
            digest = next(each for each in digests if first(hash, each)[0] == tries)
            assert sign(console, curve, 3, digest, hash) == first(hash, digest)[1]


def verify(console, public, message, signature):
    found = console.run("ed25519-verify", 32, 0, b"", message, public, signature, hash="sha512")
    return {b"": True, "bad-signature": False}[found]


def start(console, choice=None):
    console.start(P256, "ed25519-keygen", "ed25519-sign", "ed25519-verify", choice=choice, port=True)


@pytest.mark.parametrize("protect", [True, False])
def test_ed25519_gives_openssl_s_keys_and_signatures(protect):
    with Console(ENGINE) as console:
        start(console, ProgramChoice(protect=protect))
        assert console.run("ed25519-keygen", 32, 32, SEED, hash="sha512") == PUBLIC
        messages = {
            console.submit("ed25519-sign", 32, 64, SEED, each, hash="sha512"): each
            for each in (b"", SEED * 9)
        }
        assert console.collected() == {number: KEY.sign(message) for number, message in messages.items()}


def test_a_protected_signature_s_scalars_reach_the_link_only_times_fresh_factors():
    program, (a, r) = image.parse(stored(ENGINE, "ed25519-sign", P256)).program, eddsa.scalars(SEED, b"")
    bits, seen = program.engine.element_bits, set()
    with Console(ENGINE) as console:
        start(console)
        for _ in range(2):
            console.run("ed25519-sign", 32, 64, SEED, hash="sha512")
            elements = protocol.join(console.sent[-1 - 8 * -(-bits // 32) : -1], bits)
            nonce, key, factor, _ = (element >> program.shift for element in elements[:4])
            assert nonce == r * factor % edwards.L
            seen |= {nonce, key}
    assert len(seen - {a % edwards.L, r % edwards.L}) == 4


def spoilt_signatures():
    good, neutral = KEY.sign(b"m"), edwards.encode(edwards.NEUTRAL)
    s = int.from_bytes(good[32:], "little")
    yield PUBLIC, b"m", good
    yield PUBLIC, b"n", good
    yield PUBLIC, b"m", good[:32] + (s + edwards.L).to_bytes(32, "little")
    yield (2).to_bytes(32, "little"), b"m", good  # No point has this y.
    yield (edwards.P + 1 | 1 << 255).to_bytes(32, "little"), b"m", neutral + bytes(32)
    yield PUBLIC[:31] + bytes([PUBLIC[31] ^ 0x80]), b"m", good
    yield PUBLIC, b"m", bytes([good[0] ^ 1]) + good[1:]
    yield neutral, b"m", neutral + bytes(32)
    yield neutral, b"m", (edwards.P + 1).to_bytes(32, "little") + bytes(32)
    yield bytes(32), b"m", bytes(64)


@pytest.mark.parametrize("count", [5, pytest.param(None, marks=pytest.mark.full)])
def test_ed25519_s_verdicts_are_openssl_s(count):
    given = list(spoilt_signatures())[:count]
    expected = [cases.ed25519_verification(*each).oracle() for each in given]
    assert set(expected) == {True, False}
    with Console(ENGINE) as console:
        start(console)
        assert [verify(console, *each) for each in given] == expected


@pytest.mark.parametrize("place", [0, *(pytest.param(n, marks=pytest.mark.full) for n in (1, 2, 3))])
def test_one_wrong_number_from_the_engine_is_a_fault_and_no_verdict(place):
    program = image.parse(stored(ENGINE, "ed25519-verify", P256)).program
    size, (word, bit), first = -(-program.engine.element_bits // 32), divmod(program.shift, 32), iter([True])

    def alter(words):
        response = protocol.Response.parse(words[0], words[1] & 0xFFFF, words[2:-1])
        if response.kind >= protocol.Kind.JOB and next(first, False):
            for copy in (place, 4 + place):
                response.payload[3 + copy * size + word] ^= 1 << bit
        return response.words()

    with Console(ENGINE) as console:
        start(console)
        console.responses = alter
        assert (
            console.run("ed25519-verify", 32, 0, b"", b"m", PUBLIC, KEY.sign(b"m"), hash="sha512") == "fault"
        )


def test_a_hash_that_is_missing_unfit_or_fails_gives_no_result():
    with Console(ENGINE) as console:
        console.start(tiny.ROOMY, "sign", "ed25519-keygen")
        for hash in (None, "sha256"):
            assert console.run("ed25519-keygen", 32, 32, SEED, hash=hash) == "hash-failed"
        assert sign(console, tiny.ROOMY, 3, b"", None) == "hash-failed"
        for sound in (0, 1):
            answers = iter([True] * sound)
            console.digest = lambda hashing, answers=answers: hashing.digest() * next(answers, False)
            assert console.run("ed25519-sign", 32, 64, SEED, hash="sha512") == "hash-failed"
        assert sign(console, tiny.ROOMY, 3, SEED, "sha256") == "hash-failed"


def test_python_runs_ed25519_s_images_too():
    rng = random.Random(1)
    k, d, e = (rng.randrange(edwards.L) for _ in range(3))
    a, (sign_bit, y) = eddsa.scalars(SEED, b"")[0], edwards.split(PUBLIC)
    with Device.open(rtl.engine(ENGINE)) as device:

        def run(op, **numbers):
            return image.parse(stored(ENGINE, op, P256)).run(device, **numbers).values

        assert edwards.encode(run("ed25519-keygen", k=a)) == PUBLIC
        assert run("ed25519-sign", k=k, d=d, e=e) == ((k + e * d) % edwards.L,)
        assert run("ed25519-verify", sign=sign_bit, y=y, s=(1 + e * a) % edwards.L, e=e)[:2] == edwards.BASE
