"""The formula compiler: from straight-line Python over field values to a scheduled microprogram."""

from curvebench.compiler.assemble import assemble
from curvebench.compiler.builder import Builder
from curvebench.compiler.builder.recorder import Number, Numbers
from curvebench.compiler.builder.tables import Table
from curvebench.compiler.engine import EngineInfo
from curvebench.compiler.executable import Executable
from curvebench.compiler.graph import Condition
from curvebench.compiler.microprogram import Microprogram
from curvebench.compiler.search import Candidate
from curvebench.compiler.values import Value, Values

__all__ = [
    "Builder",
    "Candidate",
    "Condition",
    "EngineInfo",
    "Executable",
    "Microprogram",
    "Number",
    "Numbers",
    "Table",
    "Value",
    "Values",
    "assemble",
]
