"""docs/results.md: the prose of template.md, and tables computed from the record."""

from pathlib import Path
from string import Template

from curvebench import paths
from curvebench.reference.page import designs, papers, routing, targets
from curvebench.reference.record import Record


def path() -> Path:
    return paths.ROOT / "docs" / "results.md"


def render(record: Record) -> str:
    """Raises `not-measured` if a result that the page quotes is missing."""
    tools = {tool for result in record.results for tool in result.provenance.tools.items()}
    return Template(Path(__file__).with_name("template.md").read_text(encoding="utf-8")).substitute(
        count=len(record.results),
        tools=", ".join(
            f"`{name}` {version}" for name, version in sorted(tools) if name.startswith("yowasp")
        ),
        targets=targets.section(record),
        winners=designs.winners(record),
        engines=designs.engines(record),
        clusters=designs.clusters(record),
        rns=papers.rns(record),
        routed_multipliers=routing.multipliers(record),
        routed_engines=routing.engines(record),
        **papers.sections(record),
    )
