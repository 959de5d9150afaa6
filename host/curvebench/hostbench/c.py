"""The host benchmark of the C driver. A batch's size is the number of jobs that it keeps submitted."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from curvebench import cache, rtl, sim
from curvebench.bench import c_workload, host_programs
from curvebench.bench.host_work import Work
from curvebench.bench.models import HostResult
from curvebench.export import axi, driver
from curvebench.export.axi import top
from curvebench.progress import Progress
from curvebench.store.models import Export

_AXI = Path(axi.__file__).with_name("files")
_BOARD_MAIN = Path(__file__).with_name("board_main.cpp")
# All that board.cpp needs of the driver's axi.h. With that, each change of the driver would need a model.
_BUS = """\
extern "C" uint32_t cb_axi_read(volatile void *, size_t);
extern "C" void cb_axi_write(volatile void *, size_t, uint32_t);
"""


def over_link(link: Sequence[str], descriptions: Sequence[str], work: Work, progress: Progress) -> HostResult:
    program = _built("benchmark", descriptions, work, {}, ["driver/benchmark/main.c"], progress)
    return _timed([program], work, link, progress)


def over_bus(verilog: rtl.Rtl, work: Work, progress: Progress) -> HostResult:
    """Behind the AXI wrapper, whose clock runs only while the driver is on the bus or sleeps."""
    files = {path: file.read_text() for path, file in driver.files(driver.AXI).items()}
    files |= {Path(name).name: (_AXI / name).read_text() for name in ("examples/benchmark.c", "test/board.h")}
    own = ["-shared", "-fPIC", "-DSIMULATED", "benchmark.c", "driver/axi.c"]
    library = _built("benchmark.so", verilog.descriptions, work, files, own, progress)
    return _timed([_board(verilog, progress), library], work, (), progress)


def _built(
    name: str,
    descriptions: Sequence[str],
    work: Work,
    own_files: Mapping[str, str],
    own_arguments: Sequence[str],
    progress: Progress,
) -> Path:
    progress("Building the C benchmark", None)
    workload = c_workload.source("the cluster", descriptions, work.curve, work.choice, work.ops, work.seed)
    files = {path: file.read_text() for path, file in driver.files(driver.BENCHMARK).items()}
    files["driver/benchmark/workload.c"] = workload
    sources = [path for path in files if path.endswith(".c") and not path.endswith("/main.c")]
    # An Ed25519 signature takes two images on each kind of engine, and any other operation one.
    room = f"-DCB_MAX_IMAGES={(len(work.ops) + 1) * len(set(descriptions))}"
    return host_programs.built(name, {**files, **own_files}, [room, *own_arguments, *sources])


def _board(verilog: rtl.Rtl, progress: Progress) -> Path:
    texts = {
        _BOARD_MAIN.name: _BOARD_MAIN.read_text(),
        "board_model.h": (_AXI / "test/board.cpp").read_text(),
        "board.h": (_AXI / "test/board.h").read_text(),
        "axi.h": _BUS,
    }

    def write(folder: Path) -> None:
        for name, text in texts.items():
            (folder / name).write_text(text)

    harness = cache.cached("hosts", cache.digest(repr(texts)), write) / _BOARD_MAIN.name
    return sim.build_model(top.wrapped(verilog, progress), harness, progress, linking=["-rdynamic", "-ldl"])


def _timed(command: Sequence[Path], work: Work, link: Sequence[str], progress: Progress) -> HostResult:
    progress("Timing the C driver", None)
    sizes = ",".join(map(str, work.sizes))
    options = ["--op", ",".join(work.ops), "--jobs", str(work.count), "--batches", sizes]
    printed, _ = host_programs.run([*command, *options, *link])
    (result,) = Export.model_validate_json(printed).host_results
    return result
