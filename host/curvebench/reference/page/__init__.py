"""The docs' figures: docs/results.md, which is template.md with its tables, and the README's table."""

import re
from pathlib import Path
from string import Template

from curvebench import paths
from curvebench.reference.page import designs, ecp5, operations, papers, peer, routed, widths
from curvebench.reference.record import Record

_HEADLINE = re.compile(r"(?<=<!-- `make results` writes this table\. -->\n\n)(?:\|.*\n)*")


def render(record: Record) -> dict[Path, str]:
    """What each file should hold. Raises `not-measured` if a result that one quotes is missing."""
    readme = paths.ROOT / "README.md"
    return {
        paths.ROOT / "docs" / "results.md": results(record),
        readme: _HEADLINE.sub(lambda _: routed.headline(record) + "\n", readme.read_text(encoding="utf-8")),
    }


def results(record: Record) -> str:
    tools = {tool for build in record.builds.values() for tool in build.outcome.tools.items()}
    return Template(Path(__file__).with_name("template.md").read_text(encoding="utf-8")).substitute(
        counts=len(record.counts),
        builds=len(record.builds),
        tools=", ".join(f"`{name}` {version}" for name, version in sorted(tools)),
        routed_engines=routed.engines(record),
        seeds=routed.seeds(record),
        ranking=routed.ranking(record),
        winners=routed.winners(record),
        beside_published=routed.beside_published(record),
        routed_clusters=routed.clusters(record),
        generality=designs.generality(record),
        routed_multipliers=routed.multipliers(record),
        peer=peer.section(record),
        engines=designs.engines(record),
        clusters=designs.clusters(record),
        rns=papers.rns(record),
        ecp5=ecp5.multipliers(record),
        **widths.sections(record),
        **operations.sections(record),
        **papers.sections(record),
    )
