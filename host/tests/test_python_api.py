"""The Python API, its example, and keys and signatures to and from the `openssl` command."""

import hashlib
import shutil
import subprocess
import sys

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat

import curvebench
from curvebench import Accelerator, CurveBenchError, PrivateKey, PublicKey, Signature, paths
from curvebench.curves import reference
from support import their_keys, tiny
from support.command import ENGINE

needs_openssl = pytest.mark.skipif(not shutil.which("openssl"), reason="the openssl command is absent")


@pytest.fixture(scope="module")
def engine():
    with Accelerator(ENGINE) as accelerator:
        yield accelerator


def openssl(folder, command):
    return subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True).stdout


def test_every_exported_name_exists_and_is_loaded_lazily():
    assert all(getattr(curvebench, name) for name in curvebench.__all__)
    assert not hasattr(curvebench, "batch")
    code = "import sys, curvebench; sys.exit('curvebench.api' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_points_and_field_elements(tmp_path):
    curve = tiny.BY_NAME["general"]
    g = curve.generator
    options = {"coords": "coz", "method": "ladder", "protect": False}
    with Accelerator(ENGINE, curve=tiny.write(curve, tmp_path), **options) as engine:
        assert engine.multiply(5, g) == reference.multiply(curve, 5, g)
        assert engine.cycles > 0
        assert engine.multiply(curve.n, g) is None
        assert engine.add(g, g) == reference.add(curve, g, g)
        assert [engine.validate(point) for point in (g, (g[0], 0), None)] == [True, False, False]
        with pytest.raises(CurveBenchError, match="infinity"):
            engine.multiply(2, None)
        assert [engine.field_mul(5, 6), engine.field_add(15, 6), engine.field_sub(5, 6)] == [11, 2, 18]
        assert engine.field_div(1, 2, m=101) == 51
    with pytest.raises(CurveBenchError, match="closed"):
        engine.validate(g)


def test_ecdh_refuses_keys_of_two_curves(engine):
    other = curvebench.load_curve("secp256k1")
    with pytest.raises(CurveBenchError, match="secp256k1, not P-256"):
        engine.ecdh(PrivateKey(engine.curve, 2), PublicKey(other, other.generator))


def test_keys_load_from_paths_buffers_and_other_libraries(tmp_path):
    private, public = PrivateKey("P-256", their_keys.D), PublicKey("P-256", [their_keys.X, their_keys.Y])
    (tmp_path / "key").write_bytes(their_keys.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH))
    (tmp_path / "key.pub").write_text(their_keys.OPENSSH)
    (tmp_path / "key.crt").write_bytes(their_keys.CERTIFICATE.public_bytes(Encoding.DER))
    for data in (tmp_path / "key", bytearray(private.to_der()), their_keys.PRIVATE, their_keys.PRIVATE_JWK):
        assert PrivateKey.load(data) == private
    for data in (
        tmp_path / "key.pub",
        tmp_path / "key.crt",
        memoryview(their_keys.SPKI),
        their_keys.CERTIFICATE,
    ):
        assert PublicKey.load(data) == public
    for data, cause in ((tmp_path / "absent", "cannot read"), ("key.pub", "pathlib.Path")):
        with pytest.raises(CurveBenchError, match=cause):
            PublicKey.load(data)


@pytest.mark.filterwarnings("ignore:the secret is unprotected")
def test_methods_take_the_natural_types(engine):
    curve = tiny.BY_NAME["general"]
    key = PrivateKey(curve, 5)
    public, signature = engine.public_key(key.to_pem()), engine.sign(key, bytearray(b"x"), hashlib.sha384)
    for given in (signature.to_der(), signature.to_der().hex(), bytes(signature), list(signature)):
        assert engine.verify(public.to_der(), b"x", given, hashes.SHA384())
    assert engine.fallback
    assert not engine.verify(public, b"x", signature.to_der()[:-1], "SHA-384")
    assert engine.ecdh(PrivateKey(curve, 1), public.to_sec1()) == bytes([public.point[0]])
    forms = (public, their_keys.SEC1, their_keys.SPKI, their_keys.OPENSSH, PublicKey(curve, (1, 1)), b"\0")
    assert [engine.validate(point) for point in forms] == [True] * 4 + [False] * 2
    with pytest.raises(CurveBenchError, match="not P-256"):
        engine.multiply(2, public)


@pytest.mark.parametrize("wrong", [None, 1.5, object(), "text", b"bytes", (1, 2, 3), {"x": 1}])
def test_a_wrong_type_raises_only_our_error(engine, wrong):
    key, g = PrivateKey(engine.curve, 2), engine.curve.generator
    for call in (
        *(PrivateKey.load, PublicKey.load, PrivateKey.generate, Signature.from_der, curvebench.load_curve),
        *(Accelerator, engine.public_key),
        lambda value: PrivateKey(engine.curve, value),
        lambda value: PublicKey.from_sec1(engine.curve, value),
        lambda value: engine.multiply(value, g),
        lambda value: engine.add(g, value),
        lambda value: engine.ecdh(key, value),
        lambda value: engine.sign(key, b"", value),
        lambda value: engine.verify(g, 7, value),
        lambda value: engine.field_mul(1, value),
    ):
        with pytest.raises(CurveBenchError):
            call(wrong)


def test_a_digest_stands_for_its_message(engine):
    key, digest = PrivateKey(tiny.COMBED, 77), hashlib.sha384(b"x").digest()
    public, signature = engine.public_key(key), engine.sign(key, b"x", "SHA-384")
    assert engine.sign(key, digest=digest) == engine.sign(key, digest=digest, hash="SHA-384") == signature
    assert engine.verify(public, signature=signature, digest=digest)
    assert not engine.fallback
    assert not engine.verify(public, signature=signature, digest=digest[::-1])
    for cause, call in {
        "not both": lambda: engine.sign(key, b"x", digest=digest),
        "has 48 bytes": lambda: engine.sign(key, digest=digest, hash="SHA-256"),
        "empty": lambda: engine.verify(public, signature=signature, digest=b""),
        "message must be": lambda: engine.sign(key),
        "give the signature": lambda: engine.verify(public, digest=digest),
    }.items():
        with pytest.raises(CurveBenchError, match=cause):
            call()


@pytest.mark.filterwarnings("ignore:the secret is unprotected")
def test_signing_in_variable_time_warns():
    key = PrivateKey(tiny.BY_NAME["general"], 5)
    with (
        Accelerator(ENGINE, coords="jacobian", method="double-add") as engine,
        pytest.warns(UserWarning, match="variable-time"),
    ):
        engine.sign(key, b"")


@needs_openssl
@pytest.mark.parametrize("curve", ["prime256v1", "secp160r1", "brainpoolP256r1 -param_enc explicit"])
def test_to_and_from_openssl(engine, curve, tmp_path):
    message = b"\0to and fro"
    (tmp_path / "message").write_bytes(message)
    openssl(tmp_path, f"ecparam -genkey -out theirs.pem -name {curve}")
    theirs = PublicKey.load(openssl(tmp_path, "ec -in theirs.pem -pubout -conv_form compressed"))
    assert engine.public_key(PrivateKey.load((tmp_path / "theirs.pem").read_bytes())) == theirs
    signature = Signature.from_der(openssl(tmp_path, "dgst -sha384 -sign theirs.pem message"))
    assert engine.verify(theirs, message, signature, "SHA-384")

    ours = PrivateKey(theirs.curve, theirs.curve.n - 0xC0FFEE)
    (tmp_path / "ours.pem").write_text(ours.to_pem())
    (tmp_path / "peer.pem").write_text(theirs.to_pem())
    (tmp_path / "signature").write_bytes(engine.sign(ours, message).to_der())
    assert b"OK" in openssl(tmp_path, "dgst -sha256 -prverify ours.pem -signature signature message")
    assert engine.ecdh(ours, theirs) == openssl(tmp_path, "pkeyutl -derive -inkey ours.pem -peerkey peer.pem")


@needs_openssl
def test_the_example(tmp_path):
    example = paths.ROOT / "examples" / "sign_and_verify.py"
    printed = subprocess.run(
        [sys.executable, example, tmp_path], check=True, capture_output=True, text=True
    ).stdout
    assert "the message verifies: True\nanother message verifies: False" in printed
    assert b"OK" in openssl(tmp_path, "dgst -sha256 -verify public.pem -signature signature.der message.txt")
