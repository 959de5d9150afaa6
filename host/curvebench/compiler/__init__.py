"""The formula compiler: from straight-line Python over field values to a scheduled microprogram."""

from curvebench.compiler.assemble import assemble, lower_bound
from curvebench.compiler.builder import Builder, Recoding, Table
from curvebench.compiler.engine import EngineInfo
from curvebench.compiler.graph import Condition
from curvebench.compiler.microprogram import Microprogram
from curvebench.compiler.values import Value, Values

__all__ = [
    "Builder",
    "Condition",
    "EngineInfo",
    "Microprogram",
    "Recoding",
    "Table",
    "Value",
    "Values",
    "assemble",
    "lower_bound",
]
