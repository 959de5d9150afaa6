"""The README of an export."""

from collections.abc import Iterable, Mapping

from curvebench.curves import Curve
from curvebench.export.labels import title
from curvebench.export.ports import Port
from curvebench.image import Image

_README = """\
# {name}

Exported by CurveBench. Instantiate `{top}`, which needs only the files that `design.json` lists.
It has been simulated, but has not run on a board.

## Ports

| Port | Direction | Bits | Meaning |
|---|---|---|---|
{ports}

{usage}
## Vivado

`vivado -mode batch -source vivado.tcl` places and routes the design out of context, and fills `reports`.
Its top module, in `verilog/timed.v`, puts a register on every port: it is for timing, not for use.
The part is set in `vivado.tcl`, and the period in `constraints.xdc`. The script is untested in Vivado.
`curvebench bench --flow vivado --reports FOLDER`, with the same design, reads the reports back.
"""

_PROGRAM = """\
## Running a job

The `.hex` files hold one 32-bit word a line, as `$readmemh` reads them. A message is a header, a word with
a 16-bit tag and the check of both, and as many words as bits 27-16 of the header say. The last of those is a
CRC. Each request gets one response, with its tag. Keep taking responses while you send, or the design
stalls. CurveBench's docs/link.md describes every message and both checks, as protocol 3.

1. After reset, send `load.hex`. It loads the microprogram for k * P and its constants. Each response is two
   words, with 0 (no error) in bits 15-8 of the first.
2. Send `job.hex`: the two words of its head, a cycle limit, {inputs},
   the scalar's digits (16 bits each, two a word), and the CRC.
3. The response is `response.hex`: its head, the flags with their complement, the cycles, the CRC of the
   digits that the engine consumed, x and y, x and y again, and the CRC. Those are the words that this
   Verilog gave in simulation, and they were checked against a software reference.

Trust a result only if both checks of its message hold, the digits' CRC is that of your digits, and the two
copies are equal. `program.json` has the same job as numbers, and each engine's instructions, constants and
flags. A status holds when its flag's bit equals `when`; x and y are a result only if no status holds.

A number is an element of {words} words, low word first, in the job and in the response alike.
{form}
With `response` as the list of a response's words:

```python
x = sum(word << 32 * i for i, word in enumerate(response[5 : 5 + {words}])) >> {shift}
```

## Another job

The host recodes the scalar into digits, and each program has its own way. `mul.cbi` is the image of the
program that `load.hex` gives engine {engine}: it holds that recoding, and all else that a host needs.
CurveBench's docs/image.md describes it, and its C driver runs it with `cb_multiply`. In Python, this gives
the words of a job, here for the generator of the exported curve:

```python
from curvebench import image

job = image.read("mul.cbi").job(
    engine={engine},
    tag=1,
    k=0x2A,
    x={x:#x},
    y={y:#x},
)
words = job.words
```

This makes every check on that job's `response`, and raises if one fails. The point must have order n.

```python
outcome = job.read(response)
point = None if outcome.status else outcome.values
```
"""

_OTHER_CURVES = """
## Other curves

The files above are for {first}. Each further curve has the same ones in a folder, with a README for them.
Every `load.hex` puts its program in the same place, so send a curve's `load.hex` before its jobs.

{folders}"""

_BINARY = "It is shifted left by {} bits, which is this engine's headroom."
_PLAIN = "It is plain binary, with no shift."
_RNS = f"{_PLAIN} The engine converts it to residues and back."
_SCALED = """x, y, a random scale from 1 to p - 1 (fixed in this
   file, but to be drawn anew for every real job, as must any blinding and masks in the digits)"""

LANE = """\
## Multiplying

`descriptions` in `design.json` gives the numbers named here. For an odd modulus M below 2^bits, operands and
products are below M * 2^headroom, and a product is congruent to a * b / 2^radix_bits modulo M.

1. Let M~ be M * (-1/M mod 2^scale_bits), or M if `scale_bits` is 0. Load M~ / 2^constant_shift, rounded up.
2. Start a product in any cycle in which `ready` is high. Products come out in order.
"""


def program(curve: Curve, image: Image, engine: int) -> str:
    """How to run jobs on engine number `engine`, which holds the image's program."""
    shift = image.program.shift
    return _PROGRAM.format(
        engine=engine,
        inputs=_SCALED if "scale" in image.operands else "the point's x and y",
        words=-(-image.engine.element_bits // 32),
        form=_RNS if image.engine.system == "rns" else _BINARY.format(shift) if shift else _PLAIN,
        shift=shift,
        x=curve.gx,
        y=curve.gy,
    )


def other_curves(first: Curve, others: Mapping[str, Curve]) -> str:
    folders = "".join(f"- `curves/{label}/`: {title(curve)}\n" for label, curve in others.items())
    return _OTHER_CURVES.format(first=title(first), folders=folders) if others else ""


def curve_readme(curve: Curve, image: Image, engine: int) -> str:
    return f"# {title(curve)}\n\nThe design is two folders up.\n\n{program(curve, image, engine)}"


def readme(name: str, top: str, ports: Iterable[Port], usage: str) -> str:
    rows = (f"| `{port.name}` | {port.direction} | {port.bits} | {port.meaning} |" for port in ports)
    return _README.format(name=name, top=top, ports="\n".join(rows), usage=usage)
