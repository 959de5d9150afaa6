"""driver/layout.h."""

from collections.abc import Iterator

from curvebench import layouts

_TOP = """\
// The link's messages and the instruction word, as CurveBench's BSV defines them.
// Written by `make layouts`: do not edit.

#ifndef CB_LAYOUT_H
#define CB_LAYOUT_H

#include <stdint.h>

// FIELD is a name below without its _SHIFT or _MASK, as in CB_GET(CB_RESPONSE_ERROR, header).
// An instruction's fields from `lane` up are in its second word.
#define CB_GET(FIELD, word) ((word) >> FIELD##_SHIFT & FIELD##_MASK)
#define CB_PUT(FIELD, value) ((uint32_t)(FIELD##_MASK & (value)) << FIELD##_SHIFT)
"""


def text() -> str:
    groups = ["".join(f"#define CB_{name} {value}\n" for name, value in group.items()) for group in _groups()]
    return "\n".join([_TOP, *groups, "#endif\n"])


def _groups() -> Iterator[dict[str, object]]:
    yield {
        "PROTOCOL_VERSION": layouts.VERSION,
        "FLAG_BITS": layouts.FLAG_BITS,
        "LEAST_LIMIT": layouts.LEAST_LIMIT,
    }
    yield {
        **dict(zip(("HEAD_TURN_HIGH", "HEAD_TURN_LOW", "HEAD_TURN_TAG"), layouts.HEAD_TURNS, strict=True)),
        "HEAD_CONSTANT": f"{layouts.HEAD_CONSTANT:#x}u",
        "CRC_START": f"{layouts.CRC_START:#x}u",
        "CRC_POLYNOMIAL": f"{sum(1 << tap for tap in layouts.CRC_TAPS) + 1:#x}u",
    }
    for prefix, enum in (("KIND", "Kind"), ("RESPONSE_IS", "Error"), ("CONTROL", "Control")):
        yield {f"{prefix}_{label}": code for label, code in layouts.enum(enum).items()}
    structs = {
        "REQUEST": layouts.REQUEST_HEADER,
        "RESPONSE": layouts.RESPONSE_HEADER,
        "PROGRAM": layouts.PROGRAM_HEAD,
        "JOB": layouts.JOB_HEAD,
        "INSTRUCTION": layouts.INSTRUCTION,
    }
    for prefix, struct in structs.items():
        yield {
            f"{prefix}_{name.upper()}_{part}": value
            for name, field in struct.fields.items()
            if name != "unused"
            for part, value in (("SHIFT", field.shift % 32), ("MASK", f"{field.mask:#x}u"))
        }
