"""Every request that results/ must answer, and the facts that they rest on."""

from collections.abc import Iterable, Iterator

from curvebench import curves, flows, rtl
from curvebench.bench.facts import Subject, in_flow
from curvebench.bench.models import BenchRequest
from curvebench.operations import MEASURED
from curvebench.programs import COORDS
from curvebench.rtl import names

BASELINE = "qpipe-x1-256"
MIXED = "mixed-256"
FASTEST = "fastest-256"
LEANEST = "leanest-256"
BUSIEST = "busiest-256"
SMALLEST = "smallest-521"
SPECIAL_PRIME = "p256-x1-256"
NO_DIVIDER = f"{BASELINE}-nodiv"
ROUTED_BITS = 256
WIDE_BITS, WIDE_CURVE = 384, "P-384"
NO_DSP = "ssmm-x1-256"
ROUTED_CLUSTERS = (f"2*{LEANEST}", f"4*{LEANEST}", BUSIEST)
SEEDED = (FASTEST, BUSIEST)
LARGER_DEVICE = "XC7A200T"
"""For a design that the default device cannot hold or route."""

SEEDS = range(1, 4)
_MOST_ROUTED_LANES = 5
_EVERY_PROGRAM_ON = ("P-256", "secp256k1")
_OPERATION_ENGINES = ("stream-x1-256", "redundant1-x4-256", "redundant2-x1-256", "redundant3-x1-256")
_SIGNING_CLUSTERS = (BUSIEST, f"2*{BASELINE}", f"4*{BASELINE}")
_WIDE_ENGINE = "qpipe-x1-521"
_ON_A_GENERIC_PRIME = ("mul", "keygen", "ecdh", "sign", "verify")
_WITH_SECRETS = ("mul", "keygen", "ecdh", "sign", "x25519", "ed25519-sign")
_DSP_MULTIPLIERS = ("qpipe", "redundant", "fold", "stream", "lookup", "rns")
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


def operation(design: str, op: str, curve: str = "P-256", *, protect: bool = False) -> BenchRequest:
    """With the default program."""
    return job(design, curve).model_copy(update={"op": op, "protect": protect}).settled()


def lane(multiplier: str, bits: int, flow: str = "xc7") -> BenchRequest:
    return BenchRequest(kind="multiplier", design=multiplier, bits=bits, flow=flow)


def routed(request: BenchRequest, device: str | None = None, seed: int | None = None) -> BenchRequest:
    return in_flow(request, flows.ROUTED, *(flows.target(flows.ROUTED, device, seed) or ()))


def title(request: BenchRequest) -> str:
    """A request in a few words."""
    flow = "cycles" if request.flow == "none" else request.flow
    where = f", {request.device}, seed {request.route_seed}" if request.device else ""
    op = [*(["protected"] if request.protect else []), None if request.op == "mul" else request.op]
    words = [request.design, request.bits, *op, request.curve, request.coords, request.method]
    words.append(f"({flow}{where})")
    return " ".join(str(word) for word in words if word is not None)


def baseline() -> BenchRequest:
    """Ma's design, against which the others are judged."""
    return job(BASELINE, coords="jacobian", method="window")


def ma() -> BenchRequest:
    """The baseline without its divider, since Ma's processor has none."""
    return job(NO_DIVIDER, coords="jacobian", method="window")


def lanes() -> list[str]:
    """The bare multipliers of `ROUTED_BITS`."""
    return [multiplier for multiplier, bits in names.catalogue_lanes() if bits == ROUTED_BITS]


def engines(bits: int) -> list[str]:
    """The catalogue's, of that width."""
    return [name for name in rtl.catalogue().engines if names.parse_engine(name).bits == bits]


def routed_engines() -> list[str]:
    """Those that are ranked together."""
    return [name for name in engines(ROUTED_BITS) if names.parse_engine(name).lanes <= _MOST_ROUTED_LANES]


def small_engines() -> list[str]:
    """The word-serial ones."""
    return [name for name in rtl.catalogue().engines if _is_word_serial(name)]


def smallest_route() -> BenchRequest:
    """The one that `make test` repeats."""
    return routed(lane("mmm", ROUTED_BITS))


def seeded(request: BenchRequest) -> list[BenchRequest]:
    """Its route with several seeds, which shows how far the placement alone moves a clock."""
    return [routed(request, seed=seed) for seed in SEEDS]


def operation_engines() -> list[str]:
    return list(dict.fromkeys(job(name).design for name in (BASELINE, FASTEST, LEANEST, *_OPERATION_ENGINES)))


def operations() -> list[BenchRequest]:
    """Every operation, unprotected. One that is too wide for these engines runs on a wide one."""
    narrow = [op for op, entry in MEASURED.items() if entry.bits <= ROUTED_BITS]
    work = [*((op, "P-256") for op in narrow), *((op, "brainpoolP256r1") for op in _ON_A_GENERIC_PRIME)]
    return [
        *(operation(engine, *each) for engine in operation_engines() for each in work),
        *(operation(_WIDE_ENGINE, op) for op in MEASURED if op not in narrow),
    ]


def protected() -> list[BenchRequest]:
    """Each is also measured without protection."""
    with_dsps = [name for name in engines(ROUTED_BITS) if name.startswith(_DSP_MULTIPLIERS)]
    work = [
        *((engine, op) for engine in operation_engines() for op in ("ecdh", "sign")),
        *((job(alias).design, op) for alias in (FASTEST, LEANEST) for op in _WITH_SECRETS),
        *((engine, "ecdh") for engine in with_dsps),
        *(
            (job(design).design, op)
            for design in (BUSIEST, NO_DSP, *small_engines())
            for op in ("ecdh", "sign")
        ),
    ]
    return [operation(design, op, protect=True) for design, op in dict.fromkeys(work)]


def headline() -> list[BenchRequest]:
    """The results that are quoted first."""
    return [
        *(job(engine) for engine in rtl.catalogue().members[MIXED]),
        job(BASELINE, coords="jacobian"),
        baseline(),
        job(FASTEST, "brainpoolP256r1"),
        job(LEANEST),
    ]


def requests() -> list[BenchRequest]:
    """Headlines first and routes last. An open choice of program precedes those that it may answer."""
    catalogue = rtl.catalogue()
    by_width = sorted(names.catalogue_lanes(), key=lambda each: each[1])
    everything = [
        *headline(),
        *operations(),
        *(request.model_copy(update={"protect": on}) for request in protected() for on in (False, True)),
        *(lane(*each) for each in by_width),
        operation(BUSIEST, "verify"),
        *(operation(design, "verify") for design in small_engines()),
        *(operation(design, "verify", WIDE_CURVE) for design in (SMALLEST, *engines(WIDE_BITS))),
        *(job(engine) for engine in catalogue.engines),
        job(SPECIAL_PRIME),
        *(request for cluster in catalogue.clusters for request in _cluster(cluster)),
        *(request for engine in catalogue.engines for request in _engine(engine)),
        *(lane(multiplier, ROUTED_BITS, "ecp5") for multiplier in lanes()),
        smallest_route(),
        *(routed(lane(multiplier, ROUTED_BITS)) for multiplier in lanes()),
        *(routed(job(design)) for design in (*routed_engines(), SMALLEST, *engines(WIDE_BITS))),
        *(routed(job(design)) for design in ROUTED_CLUSTERS),
        *(request for design in SEEDED for request in seeded(job(design))),
    ]
    return list(dict.fromkeys(everything))


def facts(unrouted: Iterable[Subject] = ()) -> list[BenchRequest]:
    """What `requests` rest on, in order. A design among `unrouted` is tried on the larger device too."""
    planned = requests()
    failed = {(each.design, each.bits) for each in unrouted if each[2:] == (flows.ROUTED, *flows.Target())}
    planned += [routed(r, LARGER_DEVICE) for r in planned if r.device and (r.design, r.bits) in failed]
    return list(dict.fromkeys(fact for request in planned for fact in facts_of(request)))


def facts_of(request: BenchRequest) -> list[BenchRequest]:
    """Its count, which has the flow `none`; its build, which has no program; and for a route, its ceiling."""
    design = BenchRequest(kind=request.kind, design=request.design, bits=request.bits)
    build = in_flow(design, request.flow, request.device, request.route_seed)
    return [in_flow(request, "none"), build, *([in_flow(design, flows.LOGIC_ONLY)] if request.device else [])]


def _engine(name: str) -> Iterator[BenchRequest]:
    """At 384 bits only Ma's also gets the narrower curves. A word-serial engine gets one program a curve."""
    engine = names.parse_engine(name)
    least = ROUTED_BITS if engine.bits == WIDE_BITS and engine.multiplier != "qpipe" else 0
    for curve in curves.names():
        if curve in _EVERY_PROGRAM_ON and not least and not _is_word_serial(name):
            yield from (job(name, curve, coords) for coords in COORDS)
        elif least < curves.named(curve).p.bit_length() <= engine.bits:
            yield job(name, curve)
            if engine.multiplier == "lut8":  # Peng's program.
                yield job(name, curve, "coz")
    if name in _LI_ENGINES:
        yield from (job(name, "secp256k1", coords, "double-add") for coords in _LI_COORDS)
    if name == NO_DIVIDER:
        yield ma()


def _is_word_serial(name: str) -> bool:
    return rtl.catalogue().multipliers[names.parse_engine(name).multiplier].word_serial


def _cluster(name: str) -> Iterator[BenchRequest]:
    first = names.parse_cluster(name).engines[0]
    yield job(name, f"P-{first.bits}")
    if first.multiplier == "lut8":
        yield job(name, coords="coz")
    if name in _SIGNING_CLUSTERS:
        yield operation(name, "sign")
