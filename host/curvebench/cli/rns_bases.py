"""`curvebench rns-bases`: the bases that an RNS engine of some width would use."""

import json
from math import prod
from typing import Annotated

import typer

from curvebench.cli import common


def rns_bases(
    bits: Annotated[int, typer.Option(min=2, max=4096, help="The width of the field.")],
    radix: Annotated[int, typer.Option(min=2, max=64, help="The bits of a residue.")] = 17,
    classic: Annotated[
        bool, typer.Option("--classic", help="For the classic ALU, which allows fewer moduli.")
    ] = False,
    as_json: common.Json = False,
) -> None:
    """Print the two RNS bases and the Cox's width for a field, or the bound that rules them out."""
    from curvebench.rns_bases import design

    bases = design(bits, radix, classic=classic)
    sizes = {
        "bits": bits,
        "radix": radix,
        "rowers": bases.rowers,
        "cox_bits": bases.cox_bits,
        "largest_mu": bases.largest_mu,
        "headroom": prod(bases.first) >> bits,
    }
    if as_json:
        common.emit(json.dumps({**sizes, "first": bases.first, "second": bases.second}))
        return
    common.emit(
        "n = {rowers} rowers of r = {radix} bits, Cox width q = {cox_bits}, "
        "largest mu = {largest_mu}, M / 2^{bits} = {headroom}\n".format(**sizes)
    )
    word = 1 << radix
    pairs = enumerate(zip(bases.first, bases.second, strict=True))
    rows = [(i, m, word - m, other, word - other) for i, (m, other) in pairs]
    common.emit_table(("rower", "first", "mu", "second", "mu"), rows)
