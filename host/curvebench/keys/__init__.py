"""Keys and signatures, to and from the PEM and DER of OpenSSL. Nothing here multiplies a point."""

from curvebench.keys.key import PrivateKey, PublicKey
from curvebench.keys.signature import Signature

__all__ = ["PrivateKey", "PublicKey", "Signature"]
