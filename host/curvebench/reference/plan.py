"""Every request that results/ must answer, in the order in which they are measured."""

from collections.abc import Iterator

from curvebench import curves, rtl
from curvebench.bench.models import BenchRequest
from curvebench.programs import COORDS
from curvebench.rtl import names

BASELINE = "qpipe-x1-256"
MIXED = "mixed-256"
FASTEST = "fastest-256"
LEANEST = "leanest-256"
ROUTED_BITS = 256

_EVERY_PROGRAM_ON = ("P-256", "secp256k1")
_LI_ENGINES = ("ssmm-x4-256", "ssmm-csa-x4-256")
_LI_COORDS = ("affine", "projective", "jacobian")


def job(
    design: str,
    curve: str = "P-256",
    coords: str | None = None,
    method: str | None = None,
    flow: str = "xc7",
) -> BenchRequest:
    """A request for an engine or a cluster, spelt as its result will spell it."""
    found = names.parse_cluster(design)
    return BenchRequest(
        kind="engine" if len(found.engines) == 1 else "cluster",
        design=found.name,
        curve=curve,
        coords=coords,
        method=method,
        flow=flow,
    )


def lane(multiplier: str, bits: int, flow: str = "xc7") -> BenchRequest:
    return BenchRequest(kind="multiplier", design=multiplier, bits=bits, flow=flow)


def title(request: BenchRequest) -> str:
    """A request in a few words."""
    words = [request.design, request.bits, request.curve, request.coords, request.method, f"({request.flow})"]
    return " ".join(str(word) for word in words if word is not None)


def baseline() -> BenchRequest:
    """Ma's design, against which the others are judged."""
    return job(BASELINE, coords="jacobian", method="window")


def headline() -> list[BenchRequest]:
    """The results that are quoted first."""
    return [
        *(job(engine) for engine in rtl.catalogue().members[MIXED]),
        job(BASELINE, coords="jacobian"),
        baseline(),
        job(FASTEST, "brainpoolP256r1"),
        job(LEANEST),
    ]


def detailed() -> list[BenchRequest]:
    """The results that keep their timelines."""
    return [*headline(), *(job(engine) for engine in rtl.catalogue().engines)]


def requests() -> list[BenchRequest]:
    """Headlines first and routes last. An open choice of program precedes those that it may answer."""
    catalogue = rtl.catalogue()
    lanes = sorted(names.catalogue_lanes(), key=lambda each: each[1])
    everything = [
        *headline(),
        *(lane(*each) for each in lanes),
        *detailed(),
        *(request for cluster in catalogue.clusters for request in _cluster(cluster)),
        *(request for engine in catalogue.engines for request in _engine(engine)),
        *(lane(multiplier, bits, "ecp5") for multiplier, bits in lanes if bits == ROUTED_BITS),
        *(job(engine, flow="ecp5") for engine in catalogue.members[MIXED]),
    ]
    return list(dict.fromkeys(everything))


def _engine(name: str) -> Iterator[BenchRequest]:
    engine = names.parse_engine(name)
    for curve in curves.names():
        if curve in _EVERY_PROGRAM_ON:
            yield from (job(name, curve, coords) for coords in COORDS)
        elif curves.named(curve).p.bit_length() <= engine.bits:
            yield job(name, curve)
            if engine.multiplier == "lut8":  # Peng's program.
                yield job(name, curve, "coz")
    if name in _LI_ENGINES:
        yield from (job(name, "secp256k1", coords, "double-add") for coords in _LI_COORDS)
    if name == f"{BASELINE}-nodiv":
        yield job(name, coords="jacobian", method="window")


def _cluster(name: str) -> Iterator[BenchRequest]:
    first = names.parse_cluster(name).engines[0]
    yield job(name, f"P-{first.bits}")
    if first.multiplier == "lut8":
        yield job(name, coords="coz")
