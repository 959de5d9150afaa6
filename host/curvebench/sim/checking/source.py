"""What Verilator can tell of a lane without running it."""

import re
import tempfile
from pathlib import Path

from curvebench import external
from curvebench.errors import Code, CurveBenchError
from curvebench.plugins.multiplier import Lane
from curvebench.rtl import plugged
from curvebench.rtl.wrappers import ANY_LANE

_PURE_TASKS = ("$signed", "$unsigned", "$clog2", "$bits")
_STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/', re.DOTALL)
_ADAPTER = re.escape(plugged.ADAPTER)


def flaw(lane: Lane) -> str | None:
    """Why the Verilog cannot be measured, if it cannot."""
    with tempfile.TemporaryDirectory(prefix="curvebench-") as scratch:
        files = plugged.copies(lane)
        for name, text in (files | {plugged.ADAPTER: plugged.adapter(lane)}).items():
            Path(scratch, name).write_text(text, encoding="utf-8")

        def verilator(*arguments: str) -> str:
            return external.run("verilator", arguments, "read it", folder=Path(scratch))

        try:
            for (name, text), file in zip(lane.sources, files, strict=True):
                if "`include" in _STRING_OR_COMMENT.sub("", text):
                    return f"{name} has an `include, whose file the plug-in's hash would not cover"
                code = _STRING_OR_COMMENT.sub("", verilator("-E", "-P", file))
                if tasks := [
                    task for task in re.findall(r"(?<![\w$])\$\w+", code) if task not in _PURE_TASKS
                ]:
                    return f"{name} calls {tasks[0]}, but a lane may call only {', '.join(_PURE_TASKS)}"
            printed = verilator(
                *("--lint-only", "--no-timing", "-Wno-fatal", "+1364-2005ext+v", "+1800-2017ext+sv"),
                *("--top-module", ANY_LANE, *files, plugged.ADAPTER),
            )
        except CurveBenchError as error:
            if error.code != Code.BUILD_FAILED:
                raise
            return _plain(lane, "%Error", error.message) or error.message
    return _plain(lane, rf"%Warning-(WIDTH|PIN)\w*: {_ADAPTER}", printed)


def _plain(lane: Lane, start: str, printed: str) -> str | None:
    """The first such message of Verilator's, in terms of the user's own files."""
    found = re.search(f"^{start}.*", printed, re.MULTILINE)
    if found is None:
        return None
    message = plugged.own_names(re.sub(r"^%[\w-]+: ", "", found[0]))
    if own := re.match(rf"{_ADAPTER}:\d+:\d+: (.*)", message):
        wanted = f"just these parameters and [ports], of {lane.declared.width} bits"
        return f"the Verilog has no such module with {wanted}: {own[1]}"
    language = "SystemVerilog" if re.match(r"[\w.-]+\.sv:", message) else "Verilog-2005"
    return f"Verilator cannot read it as {language}: {message}"
