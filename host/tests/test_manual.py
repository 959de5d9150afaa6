"""The manual's links lead somewhere, its generated pages are current, and its Python runs."""

import re
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest

from curvebench import paths
from curvebench.errors import Code

DOCS = paths.ROOT / "docs"
PAGES = [paths.ROOT / "README.md", paths.ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]
SOURCES = ("bsv", "connectal", "dashboard", "docker", "driver", "examples", "host", "provider", "scripts")
NOT_SOURCES = {"generated", "node_modules", "dist", "build", "__pycache__"}


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def links(text):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", text) if "://" not in link]


@cache
def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    slugs = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{slug}-{i}" if i else slug for slug, count in slugs.items() for i in range(count)}


def resolves(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def files(folder):
    for each in folder.iterdir():
        if each.is_file():
            yield each
        elif each.name not in NOT_SOURCES:
            yield from files(each)


def test_every_link_resolves():
    broken = [(page.name, link) for page in PAGES for link in links(prose(page)) if not resolves(page, link)]
    assert not broken


def test_a_wrong_page_or_anchor_is_found():
    page = DOCS / "link.md"
    assert resolves(page, "#checks") and resolves(page, "../README.md#limits")
    assert not resolves(page, "#cheques") and not resolves(page, "lynx.md")


def test_every_page_that_the_sources_name_exists():
    sources = [paths.ROOT / name for name in ("Makefile", "pyproject.toml", "constraints.txt")]
    sources += [file for name in SOURCES for file in files(paths.ROOT / name)]
    named = {
        (str(file), link)
        for file in sources
        for link in re.findall(r"docs/([\w-]+\.md(?:#[\w-]+)?)", file.read_text("utf-8", "replace"))
    }
    template = paths.PACKAGE / "reference" / "page" / "template.md"
    named |= {(template.name, link) for link in links(prose(template)) if not link.startswith("#")}
    named |= {(str(code), link) for code in Code for link in links(code.cause)}
    assert named and not [each for each in named if not resolves(DOCS / "README.md", each[1])]


def test_the_contents_list_every_page():
    listed = set(links(prose(DOCS / "README.md")))
    assert {page.name for page in DOCS.glob("*.md")} - listed == {"README.md"}


def test_the_generated_pages_are_current(tmp_path):
    subprocess.run([sys.executable, paths.ROOT / "scripts" / "write_reference.py", tmp_path], check=True)
    written = list(tmp_path.iterdir())
    assert len(written) == 6
    for page in written:
        assert (DOCS / page.name).read_text("utf-8") == page.read_text("utf-8"), "run `make manual`"


@pytest.mark.full
def test_the_python_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", (DOCS / "python-api.md").read_text("utf-8"), re.DOTALL)
    exec(example, {})
