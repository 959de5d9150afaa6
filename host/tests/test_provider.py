"""The OpenSSL provider against the default provider, through OpenSSL's own calls."""

import itertools
import sys
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import ed25519, utils, x25519

from curvebench import curves
from curvebench.curves import montgomery, reference
from curvebench.hostbench.threads import Call
from support.cluster import TWINS, model
from support.command import ENGINE
from support.curve25519 import odd_exchanges, odd_signatures, their_secret
from support.provided import built, ours, stock
from support.provider_vectors import CURVES, SETS, Vector

full = pytest.mark.full
FLIPPING = [sys.executable, str(Path(__file__).with_name("support") / "flipping_link.py")]
CUT_SHORT = """
import os, subprocess, sys
left, source = int(sys.argv[2]), subprocess.Popen(sys.argv[1], stdout=subprocess.PIPE).stdout
while left:
    left -= os.write(1, os.read(source.fileno(), left))
"""


def first(name, status=1):
    return next(vector for vector in SETS[name]() if vector.status == status)


def compare(programs, vectors, threads=1, link=None):
    """Holds each answer to the default provider's and to the published one. Gives the cluster's jobs."""
    calls = [vector.call for vector in vectors]
    group, _ = ours(programs, calls, threads, link)
    checks = []
    for vector, answer, theirs in zip(vectors, group.answers, stock(programs, calls), strict=True):
        assert answer.status == theirs.status == vector.status, vector
        if vector.public:
            checks.append(
                Call("verify", vector.call.curve, b"", vector.public, vector.call.data, answer.result)
            )
        elif vector.call.op == "keygen":
            assert answer.result == public_key(vector.call.curve, answer.private)
        else:
            assert answer.result == theirs.result and vector.result in (None, answer.result), vector
    assert not checks or {answer.status for answer in stock(programs, checks)} == {1}
    return group.counters


def public_key(name, private):
    kinds = {"X25519": x25519.X25519PrivateKey, "ED25519": ed25519.Ed25519PrivateKey}
    if name in kinds:
        return kinds[name].from_private_bytes(private).public_key().public_bytes_raw()
    curve = curves.named(name)
    point = reference.multiply(curve, int.from_bytes(private), curve.generator)
    return b"\4" + b"".join(number.to_bytes(curve.coordinate_bytes) for number in point)


def each_operation(name):
    private, digest = b"\5" * 14, b"\7" * 32
    return [
        Vector(Call("keygen", name)),
        Vector(Call("exchange", name, private, public_key(name, b"\3"))),
        Vector(Call("sign", name, private, data=digest), public=public_key(name, private)),
    ]


def test_each_operation_runs_on_the_cluster_and_gives_the_default_providers_result():
    vectors = [first(name) for name in ("NIST SigVer", "NIST SigGen", "NIST KAS", "RFC 7748", "RFC 8032")]
    vectors += [Vector(Call("keygen", "P-192")), *each_operation("P-384")]
    assert compare(built("plain", ("P-192",)), vectors).jobs >= 6


@full
@pytest.mark.parametrize("name", SETS)
def test_the_published_vectors_under_address_sanitizer(name):
    vectors = list(SETS[name]())
    assert vectors
    counted = compare(built("address"), vectors).jobs
    assert counted >= sum(vector.status >= 0 for vector in vectors)


@full
def test_four_threads_under_thread_sanitizer():
    sampled = (
        itertools.islice(vectors(), 0, None, 1 if "RFC 7" in name else 13) for name, vectors in SETS.items()
    )
    vectors = [vector for turn in itertools.zip_longest(*sampled) for vector in turn if vector]
    vectors += [Vector(Call("keygen", name)) for name in (*CURVES, "X25519", "ED25519", "P-384")]
    assert compare(built("thread"), vectors, 4, [model(TWINS)]).jobs > len(vectors) / 2


@full
def test_a_curve_whose_order_is_wider_than_its_field():
    assert compare(built("address"), each_operation("secp160r1")).jobs >= 3


@full
@pytest.mark.parametrize("name", ["P-521", "secp256k1", "brainpoolP256t1", "secp112r2"])
def test_another_curve_is_left_to_the_default_provider(name):
    """brainpoolP256t1 has the p and n of a curve that the cluster does serve."""
    assert (
        compare(
            built("address"), each_operation(name)[:2] if name == "secp112r2" else each_operation(name)
        ).jobs
        == 0
    )


@full
def test_odd_inputs_get_the_default_providers_answers():
    good, n = first("NIST SigVer").call, curves.named("P-192").n
    r, s = utils.decode_dss_signature(good.signature)
    encode, body = utils.encode_dss_signature, good.signature[2:]
    signatures = [encode(0, s), encode(r, 0), encode(r + n, s), encode(r, s + n), encode(r << 64, s)]
    malformed = [good.signature + b"\0", good.signature[:-1], bytes([0x30, 0x81, len(body)]) + body, b""]
    vectors = [Vector(good._replace(signature=signature), 0) for signature in signatures]
    vectors += [Vector(good._replace(signature=signature), -1) for signature in malformed]
    compressed = bytes([2 + good.public[-1] % 2]) + good.public[1:25]
    signer = first("NIST SigGen")
    vectors += [
        Vector(good._replace(signature=encode(r, n - s))),
        Vector(good._replace(public=compressed)),
        Vector(good._replace(public=b"\0"), 0),
        *(signer._replace(call=signer.call._replace(data=data)) for data in (b"", b"\0" * 24, b"\xff" * 100)),
        Vector(Call("exchange", "P-192", b"\5", b"\0"), -1),
    ]
    compare(built("address"), vectors)


@full
def test_odd_inputs_on_curve25519_get_the_default_providers_answers():
    vectors = [
        Vector(Call("verify", "ED25519", b"", *given), int(valid))
        for *given, valid in odd_signatures().values()
    ]
    for k, u in odd_exchanges(montgomery.X25519):
        refused = their_secret(montgomery.X25519, k, u) == "zero-secret"
        vectors.append(Vector(Call("exchange", "X25519", k, u), -1 if refused else 1))
    assert compare(built("address"), vectors).jobs > len(vectors)


@full
def test_threads_fill_the_engines():
    calls, busy = [first("NIST SigVer").call] * 12, []
    for threads in (1, 4):
        counters = ours(built("plain"), calls, threads, [model(TWINS)])[0].counters
        busy.append(sum(counters.busy) / len(counters.busy) / counters.cycles)
    # One thread can use one engine of the two. Four leave them idle only to load, and at the end.
    assert busy[0] < 0.5 and busy[1] > 0.8


@full
def test_a_fault_is_an_error_and_the_next_job_is_right(tmp_path):
    programs, calls = built("address"), [first("NIST SigVer").call] * 4
    link = [*FLIPPING, model(ENGINE), str(tmp_path)]
    assert [answer.status for answer in ours(programs, calls, link=link)[0].answers] == [1] * 4
    within_a_late_job = (tmp_path / "responses").stat().st_size - 600
    group, errors = ours(programs, calls, link=[*link, f"responses:{8 * within_a_late_job}"])
    statuses = [answer.status for answer in group.answers]
    assert sorted(statuses) == [-1, 1, 1, 1] and statuses[-1] == 1
    assert "curvebench: link-damaged" in errors

    group, errors = ours(
        programs, calls, link=[sys.executable, "-c", CUT_SHORT, model(ENGINE), str(within_a_late_job)]
    )
    assert [answer.status for answer in group.answers] == statuses
    assert "curvebench: link-failed" in errors


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (["no-such-program"], "ended, or stayed silent"),
        (["echo", "Welcome to the board"], "does not speak"),
        (["sh", "-c", r"exec <&-; printf 'CBLK\0\0\0\0'"], "link-failed"),
    ],
)
def test_a_cluster_out_of_reach_is_an_error_and_software_does_not_stand_in(link, cause):
    calls = [
        first("NIST SigVer").call,
        first("NIST SigGen").call,
        Call("keygen", "X25519"),
        Call("keygen", "P-384"),
    ]
    group, errors = ours(built("plain", ("P-192",)), calls, link=link)
    assert [answer.status for answer in group.answers] == [-1, -1, -1, 1] and cause in errors
