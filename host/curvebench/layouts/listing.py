"""Instruction words as text, in the notation of docs/instructions.md."""

from collections.abc import Iterable, Iterator, Mapping

from curvebench.layouts import FLAG_BITS, INSTRUCTION, enum

HEADINGS = ("Address", "Word", "Store", "Issue", "Then")

_OPS, _CONTROLS, _SOURCES, _STORES = (
    {code: label.lower() for label, code in enum(name).items()}
    for name in ("FieldOp", "Control", "Source", "Store")
)


def rows(words: Iterable[int]) -> Iterator[tuple[str, ...]]:
    """A cell for each of `HEADINGS`. A code that means nothing is shown as ? and its number."""
    for address, word in enumerate(words):
        fields = INSTRUCTION.unpack(word)
        then = [*_then(fields), *["wrong parity"] * (word.bit_count() % 2 == 0)]
        yield str(address), f"{word:016x}", _store(fields), _issue(fields), ", ".join(then)


def _named(names: Mapping[int, str], code: int) -> str:
    return names.get(code, f"?{code}")


def _register(number: int, index: str) -> str:
    return f"r{number}" if index in ("plain", "direct") else f"r{number}|{index.partition('_')[0]}"


def _store(w: Mapping[str, int]) -> str:
    return _register(w["destination"], _STORES[w["store"]]) if w["store"] else ""


def _issue(w: Mapping[str, int]) -> str:
    op, source, lane = _named(_OPS, w["op"]), _SOURCES[w["source"]], w["lane"]
    if op == "nop":
        return ""
    if source == "selected":
        condition = f"flag{lane}" if lane < FLAG_BITS else f"bit{lane - FLAG_BITS}"
        return f"{op} {condition} ? r{w['a']} : r{w['b']}"
    second = f"r{w['b']}" if source == "direct" else "0"
    return f"{op}{f'.{lane}' if lane else ''} {_register(w['a'], source)}, {second}"


def _then(w: Mapping[str, int]) -> Iterator[str]:
    if w["advance"]:
        yield "advance"
    if w["pauses"]:
        yield f"pause {w['amount']}"
    match _named(_CONTROLS, w["control"]):
        case "next":
            pass
        case "return":
            yield "return"
        case "halt":
            insisted = (w["a"] & 0xFF) << 8 | w["b"] & 0xFF
            yield " ".join(["halt", *(f"flag{flag}" for flag in range(FLAG_BITS) if insisted >> flag & 1)])
        case control:
            yield f"{control} {w['amount']}"
