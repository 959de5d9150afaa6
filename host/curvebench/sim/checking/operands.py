"""The moduli and operands on which a lane is checked."""

import random
from itertools import product

from curvebench.lanes import Product
from curvebench.plugins import moduli
from curvebench.plugins.declaration import Declaration

_NAMED = {
    256: ("brainpoolP256r1", "secp256k1", "P-256", "P-256:n", "Curve25519", "secp160r1"),
    384: ("brainpoolP384r1", "BLS12-381", "P-384", "P-384:n", "brainpoolP256r1", "secp160r1"),
    521: ("brainpoolP512r1", "P-521:n", "P-384", "brainpoolP256r1", "secp160r1"),
}
_CYCLES = 200_000
_DRAWN = range(200, 20_000)
"""About that many cycles go to drawn operands, within these counts."""


def every_modulus(declared: Declaration) -> list[int]:
    if declared.moduli:
        return list(dict.fromkeys(map(moduli.value, declared.moduli)))
    return [
        *map(moduli.value, _NAMED[declared.bits]),
        2**declared.bits - 1,
        2 ** (declared.bits - 1) + 1,
        97,
        3,
    ]


def groups(declared: Declaration) -> list[list[Product]]:
    """The products under each modulus."""
    return [products(declared, modulus) for modulus in every_modulus(declared)]


def products(declared: Declaration, modulus: int) -> list[Product]:
    """Drawn operands, then each pair of the ends of their ranges. Operand b may be any number."""
    rng = random.Random(modulus)
    limit, everything = modulus << declared.headroom, 1 << declared.width
    count = min(max(_CYCLES // declared.latency, _DRAWN.start), _DRAWN.stop) // len(every_modulus(declared))
    drawn = [
        (draw(rng, declared.width) % limit, draw(rng, declared.width))
        for _ in range(count // 2)
        for draw in (random.Random.getrandbits, runs)
    ]
    ends = sorted({end % limit for end in (0, 1, modulus - 1, modulus, limit - 1)})
    return [Product(modulus, a, b) for a, b in (*drawn, *product(ends, (*ends, everything - 1)))]


def runs(rng: random.Random, bits: int) -> int:
    """Long runs of ones and zeros, often cut at a word's end: those make carries travel."""
    step, number = rng.choice((1, 8, 32)), rng.choice((0, (1 << bits) - 1))
    for _ in range(rng.randrange(1, 8)):
        number ^= (1 << rng.randrange(0, bits + 1, step)) - 1
    return number
