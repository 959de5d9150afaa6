"""An ECDSA signature and its DER form."""

from typing import NamedTuple

from ecdsa import util

from curvebench.keys.encoding import malformed_as


class Signature(NamedTuple):
    r: int
    s: int

    @classmethod
    def from_der(cls, data: bytes) -> "Signature":
        """Strict DER, so that a signature has one encoding."""
        with malformed_as("bad-signature", "the signature is not a DER sequence of two integers"):
            return cls(*util.sigdecode_der(data, None))

    def to_der(self) -> bytes:
        return bytes(util.sigencode_der(self.r, self.s, None))
