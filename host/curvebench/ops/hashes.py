"""The hashes of ECDSA, by name."""

import hashlib
import re
from collections.abc import Callable
from functools import partial

from curvebench import hextext
from curvebench.errors import CurveBenchError

_HASHLIB_NAMES = {
    "SHA-1": "sha1",
    "SHA-224": "sha224",
    "SHA-256": "sha256",
    "SHA-384": "sha384",
    "SHA-512": "sha512",
    "SHA-512/224": "sha512_224",
    "SHA-512/256": "sha512_256",
    "SHA3-224": "sha3_224",
    "SHA3-256": "sha3_256",
    "SHA3-384": "sha3_384",
    "SHA3-512": "sha3_512",
}


def named(name: str) -> Callable[..., "hashlib._Hash"]:
    """The constructor of a hash. Case and punctuation do not matter: sha256, SHA-256, SHA2-256."""
    for known, hashlib_name in _HASHLIB_NAMES.items():
        if _fold(name) == _fold(known):
            return partial(hashlib.new, hashlib_name)
    raise CurveBenchError(
        "unknown-hash", f"unknown hash {hextext.quoted(name)}; the hashes are {', '.join(_HASHLIB_NAMES)}"
    )


def _fold(name: str) -> str:
    return re.sub(r"(?<=^sha)2[-_]|[-_/ ]", "", name.strip().lower())
