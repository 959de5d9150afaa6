"""Choosing between checked-in and fresh Verilog, on a tiny BSV tree of the tests' own."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from curvebench import paths, rtl
from curvebench.errors import CurveBenchError
from curvebench.rtl import manifest, modules, refresh
from curvebench.rtl.sources import Sources
from curvebench.rtl.wrappers import Unit
from support.bluespec import hide_bsc, needs_bsc

TOY = Unit(
    "mkToy",
    """package Toy;
import Counter8 :: *;  // import Unrelated :: *;
(* synthesize *)
module mkToy(ReadOnly#(Bit#(8)));
   messageM("curvebench-description {}");
   let counter <- mkCounter8;
   return counter;
endmodule
endpackage
""",
)
COUNTER = """import FIFO :: *, Step :: *;
module mkCounter8(ReadOnly#(Bit#(8)));
   Reg#(Bit#(8)) count <- mkReg(0);
   rule tick; count <= count + step; endrule
   method _read = count;
endmodule
"""


def toy():
    return modules.boundaries(TOY, Sources())


def resolve() -> modules.Module:
    return modules.resolve(toy()["mkToy"], manifest.read())


def edit(file: Path, old: str, new: str) -> None:
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def tree(tmp_path: Path, monkeypatch) -> Path:
    folder = tmp_path / "my bsv"
    folder.mkdir()
    (folder / "Counter8.bsv").write_text(COUNTER)
    (folder / "Step.bsv").write_text("Bit#(8) step = 3;\n")
    (folder / "Unrelated.bsv").write_text("Bool unrelated = True;\n")
    monkeypatch.setattr(paths, "BSV", folder)
    monkeypatch.setattr(refresh, "catalogue_packages", toy)
    monkeypatch.setenv("CURVEBENCH_CACHE", str(tmp_path / "my cache"))
    return folder


def test_the_hash_covers_indirect_imports_and_nothing_else(tree):
    first = toy()["mkToy"]
    assert list(first.closure) == ["Step", "Counter8"]
    edit(tree / "Unrelated.bsv", "True", "False")
    assert toy()["mkToy"].digest == first.digest
    edit(tree / "Step.bsv", "3", "5")
    assert toy()["mkToy"].digest != first.digest


def test_packages_that_import_each_other(tree):
    edit(tree / "Step.bsv", "Bit", "import Counter8 :: *; Bit")
    with pytest.raises(CurveBenchError, match="Counter8 -> Step -> Counter8"):
        toy()


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("mul/Ssmm.bsv", lambda file: edit(file, "package", " package"), "other BSV sources"),
        ("generated/mkLane_ssmm_256.v", lambda file: edit(file, " + ", " - "), "has been edited"),
        ("generated/mkLane_ssmm_256.v", Path.unlink, "is not checked in"),
        ("generated/manifest.json", lambda file: file.write_text("<<<<<<<"), "unreadable"),
    ],
)
def test_without_bsc_stale_verilog_is_refused(tmp_path: Path, monkeypatch, name, damage, cause):
    monkeypatch.setattr(paths, "BSV", shutil.copytree(paths.BSV, tmp_path / "bsv"))
    hide_bsc(monkeypatch)
    assert rtl.lane_rtl("ssmm", 256).files[-1].is_relative_to(tmp_path)
    damage(paths.BSV / name)
    with pytest.raises(CurveBenchError, match=cause):
        rtl.lane_rtl("ssmm", 256)


@needs_bsc
def test_an_edit_is_generated_at_once_and_checked_in_by_refresh(tree):
    (tree / "generated").mkdir()
    (tree / "generated" / "mkRetired.v").touch()
    assert refresh.refresh() == []
    assert sorted(file.name for file in manifest.folder().iterdir()) == ["manifest.json", "mkToy.v"]
    checked_in = resolve()
    assert (checked_in.file.parent, checked_in.entry.description) == (manifest.folder(), "{}")

    edit(tree / "Step.bsv", "3", "5")
    with ThreadPoolExecutor(3) as pool:
        (fresh,) = set(pool.map(lambda _: resolve().file, range(3)))
    assert fresh.is_relative_to(paths.cache())
    assert "8'd5" in fresh.read_text() and "8'd3" in checked_in.file.read_text()

    steps = []
    assert refresh.refresh(lambda step, _: steps.append(step)) == []
    assert steps == []
    assert checked_in.file.read_text() == fresh.read_text()


@needs_bsc
@pytest.mark.parametrize(
    ("addition", "message"),
    [
        (
            "let fifo <- mkFIFO; rule move; fifo.enq(count); fifo.deq; count <= fifo.first; endrule //",
            "FIFO2",
        ),
        ("rule starved (False); count <= 0; endrule", "G0023"),
    ],
)
def test_library_modules_and_warnings_are_errors(tree, addition, message):
    edit(tree / "Counter8.bsv", "rule tick", f"{addition} rule tick")
    (error,) = refresh.refresh()
    assert message in error.message
    assert manifest.read().modules == {}
