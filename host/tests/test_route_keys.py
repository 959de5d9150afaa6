"""What makes a route stale, in the record and in a sweep's reuse: any code or tool, and no comment."""

import shutil
from pathlib import Path

import pytest

from curvebench import bench, cache, source_hash
from curvebench.flows.routed import placer, series7
from curvebench.reference import plan
from support.router import needs_router, route, stand_in_router

CODE = '''
"""A module."""
def place(blocks: list[int]) -> int:
    """Its first."""
    if not blocks:
        raise ValueError("none")
    return blocks[0] + 1  # Rounded up.
'''
REQUEST = plan.lane("mmm", 256, "xc7-routed")


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        *((old, "other words", True) for old in ("A module.", "Its first.", "Rounded up.", "none")),
        ("list[int]", "Sequence[int]", True),
        ("blocks[0] + 1", "(\n blocks[0]\n + 1\n)", True),
        ("+ 1", "+ 2", False),
        ("+ 1", "- 1", False),
        ("[0]", "[None]", False),
        ("not blocks", "blocks", False),
        ("    return", "        return", False),
    ],
)
def test_only_what_code_does_is_hashed(tmp_path, old, new, same):
    (tmp_path / "one.py").write_text(CODE)
    (tmp_path / "other.py").write_text(CODE.replace(old, new))
    assert (source_hash.of(tmp_path / "one.py") == source_hash.of(tmp_path / "other.py")) == same


@pytest.mark.parametrize(
    "name",
    [
        "routed/placer/groups.py",
        "routed/placer/draft.h",
        "routed/timing/hold.py",
        "routed/xray/slices.py",
        "dsp.py",
        "routed/new.py",
    ],
)
def test_code_that_steers_or_times_is_in_the_key_and_its_comments_are_not(tmp_path, monkeypatch, name):
    stand_in_router(tmp_path, monkeypatch)
    flows = shutil.copytree(Path(series7.__file__).parents[1], tmp_path / "flows")
    file = flows / name

    def keys():
        return bench.content_key(REQUEST), bench.flow_hash(REQUEST, bench.verilog(REQUEST))

    installed = keys()
    monkeypatch.setattr(series7, "_FLOWS", flows)
    if file.exists():
        file.write_text(file.read_text() + ("#" if file.suffix == ".py" else "//") + " A comment.\n")
    assert keys() == installed
    with file.open("a") as text:
        text.write("LIMIT = 1\n")
    assert not set(keys()) & set(installed)


def test_the_tools_the_device_and_the_seed_are_in_the_key(tmp_path, monkeypatch):
    stand_in_router(tmp_path, monkeypatch)
    assert bench.content_key(REQUEST) == bench.content_key(plan.routed(REQUEST, "xc7z020", 1))
    keys = {bench.content_key(plan.routed(REQUEST, *where)) for where in ((), ("XC7A200T",), (None, 2))}
    for name in ("version", "delays"):
        (tmp_path / name).mkdir()
        stand_in_router(tmp_path / name, monkeypatch, **{name: "9.9"})
        keys.add(bench.content_key(REQUEST))
    assert len(keys) == 5


@needs_router
@pytest.mark.full
def test_a_cached_route_is_not_taken_for_another_placers(tmp_path, monkeypatch):
    class Asked(Exception):
        pass

    def ask(kind, key, build, cached=cache.cached):
        if kind == "xc7-route":
            raise Asked(key)
        return cached(kind, key, build)

    monkeypatch.setattr(cache, "cached", ask)
    copy = shutil.copytree(placer._FOLDER, tmp_path / "placer")
    monkeypatch.setattr(placer, "_FOLDER", copy)
    code, keys = (copy / "draft.h").read_text(), []
    for added in ("", "// A comment.\n", "int more;\n"):
        (copy / "draft.h").write_text(code + added)
        with pytest.raises(Asked) as asked:
            route(tmp_path, "assign y = a * b;")
        keys.append(asked.value.args)
    assert keys[0] == keys[1] != keys[2]
