"""The README of an export."""

from collections.abc import Iterable

from curvebench.export.ports import Port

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

PROGRAM = """\
## Running a job

The `.hex` files hold one 32-bit word a line, as `$readmemh` reads them. A message is a header, a tag, and
as many words as bits 27-16 of the header say. Each request gets one response, with its tag. Keep taking
responses while you send, or the design stalls. CurveBench's docs/link.md describes every message.

1. After reset, send `load.hex`. It loads the microprogram for k * P, with its constants and tables. Each
   response is two words, with 0 (no error) in bits 15-8 of the first.
2. Send `job.hex`: a header, a tag, a cycle limit, the counts of outputs and inputs, the point, and the
   scalar's digits.
3. The response is `response.hex`: a header, a tag, the flags, the cycles, then x and y. Those are the words
   that this Verilog gave in simulation, and they were checked against a software reference.

`program.json` has the same job as numbers, and each engine's instructions, constants, tables and flags.
A status holds when its flag's bit equals `when`; x and y are a result only if no status holds.

The host recodes the scalar, and an RNS engine takes coordinates as residues. For another job, with the
same curve and choices:

```python
import json
from curvebench import curves, programs
from curvebench.compiler import EngineInfo

engine = EngineInfo(**json.load(open("design.json"))["descriptions"][0])
curve = curves.named("P-256")
program = programs.multiplication(curve, programs.ProgramChoice(), engine)
digits = program.digits(0x2A % curve.n)
point = [program.system.pack(coordinate) for coordinate in curve.generator]
```

The job's cycle limit is twice `program.cycles(digits)`.
"""

LANE = """\
## Multiplying

`descriptions` in `design.json` gives the numbers named here. For an odd modulus M below 2^bits, operands and
products are below M * 2^headroom, and a product is congruent to a * b / 2^radix_bits modulo M.

1. Let M~ be M * (-1/M mod 2^scale_bits), or M if `scale_bits` is 0. Load M~ / 2^constant_shift, rounded up.
2. Start a product in any cycle in which `ready` is high. Products come out in order.
"""


def readme(name: str, top: str, ports: Iterable[Port], usage: str) -> str:
    rows = (f"| `{port.name}` | {port.direction} | {port.bits} | {port.meaning} |" for port in ports)
    return _README.format(name=name, top=top, ports="\n".join(rows), usage=usage)
