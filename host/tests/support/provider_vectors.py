"""NIST's and the RFCs' vectors as calls to OpenSSL, each with its published result."""

import hashlib
import re
from typing import NamedTuple

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import utils

from curvebench import curves
from curvebench.hostbench.threads import Call
from support.vectors import NIST

CURVES = ("P-256", "P-192", "brainpoolP256r1", "secp160r1")


class Vector(NamedTuple):
    call: Call
    status: int = 1
    result: bytes | None = None
    public: bytes = b""
    """Of a signature whose nonce is random."""


def _records(name, last):
    """The fields of each record, which ends in the field `last`, with its section's title."""
    fields = {}
    for line in (NIST / name).read_text().splitlines():
        if line.startswith("["):
            fields = {"section": line.strip("[] ")}
        elif match := re.fullmatch(r"(\w+) = (.*)", line.strip()):
            fields = fields | {match[1]: match[2]}
            if match[1] == last:
                yield fields


def _number(curve, digits):
    return int(digits, 16).to_bytes(curves.named(curve).coordinate_bytes)


def _point(curve, x, y):
    return b"\4" + _number(curve, x) + _number(curve, y)


def _ecdsa(name, last):
    for row in _records(f"ECDSA/FIPS_186-3/{name}", last):
        curve, hashing = row["section"].split(",")
        if curve in CURVES:
            digest = hashlib.new(hashing.replace("-", ""), bytes.fromhex(row["Msg"])).digest()
            signature = utils.encode_dss_signature(int(row["R"], 16), int(row["S"], 16))
            yield row, curve, _point(curve, row["Qx"], row["Qy"]), digest, signature


def _nist_verifications():
    for row, curve, *given in _ecdsa("SigVer.rsp", "Result"):
        yield Vector(Call("verify", curve, b"", *given), int(row["Result"].startswith("P")))


def _nist_signatures():
    for row, curve, public, digest, _ in _ecdsa("SigGen.txt", "S"):
        yield Vector(Call("sign", curve, _number(curve, row["d"]), data=digest), public=public)


def _nist_exchanges():
    """Of the records that fail, only those whose peer is invalid fail in the exchange itself."""
    for row in _records("ECDH/KASValidityTest_ECCStaticUnified_NOKC_ZZOnly_init.fax", "Result"):
        if curve := {"EA": "P-192", "EC": "P-256"}.get(row["section"][:2]):
            call = Call(
                "exchange", curve, _number(curve, row["dsIUT"]), _point(curve, row["QsCAVSx"], row["QsCAVSy"])
            )
            if "CAVS's Static public key" in row["Result"]:
                yield Vector(call, -1)
            else:
                yield Vector(call, 1, _number(curve, row["Z"]) if row["Result"].startswith("P") else None)


def _rfc7027():
    for row in _records("ECDH/brainpool.txt", "y_Z"):
        if (curve := row["curve"]) in CURVES:
            call = Call("exchange", curve, _number(curve, row["dA"]), _point(curve, row["x_qB"], row["y_qB"]))
            yield Vector(call, 1, _number(curve, row["x_Z"]))


def _rfc6979():
    text = (NIST / "ECDSA/RFC6979/evppkey_ecdsa_rfc6979.txt").read_text()
    pem = re.search(r"PublicKey=P-256_PUB\n(.*?END PUBLIC KEY-----)", text, re.DOTALL)[1]
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    public = serialization.load_pem_public_key(pem.encode()).public_bytes(*form)
    signed = (
        r'DigestSign = (\w+)\nKey = P-256_PRIV\nNonceType = deterministic\nInput = "(\w+)"\nOutput = (\w+)'
    )
    for hashing, message, signature in re.findall(signed, text):
        digest = hashlib.new(hashing, message.encode()).digest()
        yield Vector(Call("verify", "P-256", b"", public, digest, bytes.fromhex(signature)))


def _rfc7748():
    for row in _records("X25519/rfc7748.txt", "OUTPUT_U"):
        k, u, secret = (bytes.fromhex(row[name]) for name in ("INPUT_SCALAR", "INPUT_U", "OUTPUT_U"))
        yield Vector(Call("exchange", "X25519", k, u), 1, secret)


def _rfc8032():
    """Its vectors are the first three of these, and the last. Every 64th of the others is taken."""
    lines = (NIST / "Ed25519/sign.input").read_text().splitlines()
    for line in lines[:3] + lines[63::64]:
        secret, public, message, signed = map(bytes.fromhex, line.split(":")[:4])
        yield Vector(Call("sign", "ED25519", secret[:32], data=message), 1, signed[:64])
        yield Vector(Call("verify", "ED25519", b"", public, message, signed[:64]))
        yield Vector(Call("verify", "ED25519", b"", public, message + b"!", signed[:64]), 0)


SETS = {
    "NIST SigVer": _nist_verifications,
    "NIST SigGen": _nist_signatures,
    "NIST KAS": _nist_exchanges,
    "RFC 7027": _rfc7027,
    "RFC 6979": _rfc6979,
    "RFC 7748": _rfc7748,
    "RFC 8032": _rfc8032,
}
