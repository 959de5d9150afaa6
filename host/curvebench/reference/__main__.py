"""`make results`."""

import argparse
import sys

from curvebench.bench.models import BenchRequest
from curvebench.errors import CurveBenchError
from curvebench.reference import page, plan, record
from curvebench.reference.refresh import refresh
from curvebench.rtl import catalogue


def main(argv: list[str] | None = None) -> int:
    everything = plan.requests()
    parser = argparse.ArgumentParser(
        prog="python -m curvebench.reference",
        description="Measure what is stale in results/. Several runs may go at once, and any may be stopped.",
    )
    parser.add_argument("--jobs", type=int, default=2, metavar="N", help="processes (default: 2)")
    parser.add_argument(
        "--flow", action="append", choices=sorted({r.flow for r in everything}), help="only this flow"
    )
    parser.add_argument(
        "--design", action="append", metavar="NAME", help="only this engine, cluster or bare multiplier"
    )
    options = parser.parse_args(argv)
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    try:
        errors = refresh(_select(everything, options.flow, options.design), options.jobs)
        _write_page()
    except CurveBenchError as error:
        errors = [error.message]
    except KeyboardInterrupt:
        errors = ["stopped; what was measured is saved"]
    for failure in errors:
        print(f"error: {failure}", file=sys.stderr)
    return 1 if errors else 0


def _write_page() -> None:
    try:
        text = page.render(record.read())
    except CurveBenchError as error:
        if error.code != "not-measured":
            raise
        print(f"{page.path().name} is not rewritten, since {error}")
    else:
        page.path().write_text(text, encoding="utf-8")


def _select(
    requests: list[BenchRequest], flows: list[str] | None, designs: list[str] | None
) -> list[BenchRequest]:
    requests = [request for request in requests if not flows or request.flow in flows]
    wanted = {catalogue().aliases.get(name, name) for name in designs or ()}
    if unknown := sorted(wanted - {request.design for request in requests}):
        raise CurveBenchError("unknown-design", f"the plan has no such request for {', '.join(unknown)}")
    return [request for request in requests if not wanted or request.design in wanted]


if __name__ == "__main__":
    sys.exit(main())
