"""`curvebench bench-host`: what host software gets over a link, printed and stored."""

import json
from typing import Annotated

import typer

from curvebench.cli import common
from curvebench.errors import Code, CurveBenchError

_HEADLINE = {"busy_share", "load_words", "bus_accesses_per_word", "host_cpu_us_per_op"}


def bench_host(
    engine: common.Engine = None,
    cluster: common.Cluster = None,
    curve: Annotated[
        str, typer.Option("--curve", metavar="NAME|FILE", help="A curve or a curve file.")
    ] = "P-256",
    op: Annotated[
        str | None,
        typer.Option(
            "--op", metavar="OP,OP...", help="Operations to take in turn. Default: mul, or ecdh for OpenSSL."
        ),
    ] = None,
    host: Annotated[
        str, typer.Option("--host", metavar="python|c|openssl", help="The software that feeds the cluster.")
    ] = "python",
    protect: common.Protect = None,
    batches: Annotated[
        str | None,
        typer.Option("--batches", metavar="N,N...", help="The batch sizes. Default: 1,8,64, up to --jobs."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs",
            metavar="N",
            help="Jobs at each batch size. Default: 64 for each engine, and at least 128.",
        ),
    ] = None,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="Chooses the operands.")] = 1,
    link_command: common.LinkCommand = None,
    as_json: common.Json = False,
) -> None:
    """Measure how well a host feeds the cluster, by batch size and beside software, and store the result."""
    from curvebench import inputs
    from curvebench.bench.host_work import default_jobs
    from curvebench.hostbench import measure
    from curvebench.store import Store

    link = link_command or None
    design = None if link and engine is None and cluster is None else common.design(engine, cluster)
    jobs = default_jobs(len(design.engines) if design else 1) if jobs is None else jobs
    try:
        sizes = None if batches is None else [int(size) for size in batches.split(",")]
    except ValueError:
        raise CurveBenchError(
            Code.USAGE, "--batches takes whole numbers between commas, such as 1,8,64"
        ) from None

    with Store.open() as store, common.progress() as progress:
        ops = () if op is None else op.split(",")
        chosen = inputs.read_curve(curve)
        result = measure(
            design, chosen, sizes, jobs, seed, link, progress, ops=ops, host=host, protect=protect
        )
        run = store.add_host(result)

    if as_json:
        largest = result.batches[-1].model_dump(include=_HEADLINE)
        common.emit(json.dumps(result.model_dump(mode="json") | largest | {"id": run}))
        return
    work = ", ".join(result.ops) + (", protected" if result.protected else "")
    common.emit(f"{result.design} on {result.curve} ({result.link}): {result.verified} results verified")
    common.emit(f"The {result.host} host, on {work}\n")
    common.emit_table(
        (
            "Batch",
            "Jobs",
            "Engines busy",
            "Cycles/op",
            "Words/op",
            "Load words",
            "Accesses/word",
            "CPU us/op",
        ),
        [
            (
                *(batch.batch, batch.jobs, f"{batch.busy_share:.1%}"),
                *(f"{each:,.0f}" for each in (batch.cycles_per_op, batch.words_per_op, batch.load_words)),
                "-" if batch.bus_accesses_per_word is None else f"{batch.bus_accesses_per_word:.2f}",
                f"{batch.host_cpu_us_per_op:,.1f}",
            )
            for batch in result.batches
        ],
    )
    common.emit(
        "\nBy the wall clock" + (", which times the simulator\n" if result.link == "simulated" else "\n")
    )
    common.emit_table(
        ("Batch", "Ops/s", "Median ms", "p99 ms", "Host", "Link", "Engine"),
        [
            (
                batch.batch,
                *(f"{figure:,.2f}" for figure in (batch.ops_per_s, batch.median_ms, batch.p99_ms)),
                *(f"{share:.1%}" for share in (batch.host_share, batch.link_share, batch.engine_share)),
            )
            for batch in result.batches
        ],
    )
    software = result.openssl_ops_per_s
    rate = f"on one thread: {software:,.0f} ops/s" if software else "lacks this curve"
    common.emit(f"\nOpenSSL in software {rate}")
    common.emit(f"Stored as host run {run}")
