"""Where a flip may fall: the words and registers that a sound run of the operation uses."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from curvebench.attacks.probe import Probe, Store
from curvebench.device.checks import crc
from curvebench.device.protocol import Response

LINK = "link"
_FILE, _DIGITS, _PROGRAM, _TABLES, _PIPELINE = (
    "register file",
    "digits",
    "program",
    "tables",
    "pipeline registers",
)
PLACES = (LINK, _FILE, _DIGITS, _PROGRAM, _TABLES, _PIPELINE)

CONTROL = "control registers"
"""The sweep's place. In a campaign they are among the pipeline registers."""

_WIDE_CONTROLS = re.compile(r"^router\.(?!.*_total$)|\.controller\.|\.inspector_|_earlier$|_history$")
_NARROW_BITS = 16
"""Anything else that is wider holds an operand, a digit of one, or a count for `bench`."""
_TIMES = (0.2, 0.5, 0.9, 0.98)
"""As shares of that time. At the last, a result is being checked."""
_MEMORIES = {
    "_file.cells": _FILE,
    "_stream.cells": _DIGITS,
    "_lower.cells": _PROGRAM,
    "_higher.cells": _PROGRAM,
}
_MODULUS = re.compile(r"modulus|_m$|unit_k$")
_HEAD = 2


@dataclass(frozen=True)
class Flip:
    text: str
    on_link: Sequence[tuple[str, int, int]] = ()
    """As `Wire.flips`."""
    inside: tuple[int, int, int, int] | None = None
    """The cycle, store, word and bit."""


@dataclass(frozen=True)
class Survey:
    messages: Sequence[tuple[str, range]]
    """Each direction and its words, from an engine that holds no program."""
    words: Mapping[str, Sequence[tuple[Store, int]]]
    """By place."""
    cycles: int
    """From an engine that holds the first program."""
    job: range
    """Those of them in which the first jobs run."""

    def has(self, place: str) -> bool:
        return place == LINK or place in self.words

    def draw(self, place: str, rng: random.Random, *, checked: bool) -> Flip:
        """A message or register is drawn before its bit, so a header counts as much as a wide operand."""
        if place == LINK:
            return self._on_the_link(rng) if checked else self._before_the_checksum(rng)
        store, word = rng.choice(self.words[place])
        return inside(store, word, rng.randrange(store.bits), rng.randrange(self.cycles))

    def sweep(self) -> list[Flip]:
        """Every bit of every control register, at several times in the first jobs."""
        return [
            inside(store, 0, bit, self.job.start + int(share * len(self.job)))
            for store, _ in self.words[_PIPELINE]
            if store.bits <= _NARROW_BITS or _WIDE_CONTROLS.search(store.name)
            for bit in range(store.bits)
            for share in _TIMES
        ]

    def _on_the_link(self, rng: random.Random) -> Flip:
        direction, words = rng.choice(self.messages)
        return _link_flip(direction, rng.choice(words), rng.randrange(32))

    def _before_the_checksum(self, rng: random.Random) -> Flip:
        """A flip of a payload, with what it does to the CRC, which is linear."""
        direction, words = rng.choice([(way, words) for way, words in self.messages if len(words) > _HEAD])
        word, bit = rng.choice(words[_HEAD:-1]), rng.randrange(32)
        rest = [0] * (words[-1] - word - 1)
        flip = _link_flip(direction, word, bit)
        mended = direction, words[-1], crc([1 << bit, *rest]) ^ crc([0, *rest])
        return Flip(flip.text, [*flip.on_link, mended])


def inside(store: Store, word: int, bit: int, cycle: int) -> Flip:
    name = f"{store.name}[{word}]" if store.words > 1 else store.name
    return Flip(f"bit {bit} of {name} in cycle {cycle}", inside=(cycle, store.index, word, bit))


def messages(probe: Probe) -> list[tuple[str, range]]:
    """Those of the recorded run."""
    found = []
    for direction, words in probe.wire.words.items():
        at = 0
        while at < len(words):
            found.append((direction, range(at, at := at + _HEAD + Response.length(words[at]))))
    return found


def used_words(probe: Probe) -> dict[str, list[tuple[Store, int]]]:
    """Every register, and each word of a memory that the recorded run gave a value."""
    left = probe.dump()
    found: dict[str, list[tuple[Store, int]]] = {}
    for store in probe.stores:
        if store.words == 1:
            found.setdefault(_TABLES if _MODULUS.search(store.name) else _PIPELINE, []).append((store, 0))
            continue
        place = next((place for end, place in _MEMORIES.items() if store.name.endswith(end)), _TABLES)
        for word, filled in enumerate(probe.order("filled", store.index)):
            if filled:
                # What outlasts the wipe of the register file is a constant or an entry of a fixed table.
                lasting = place == _FILE and left[store.name][word]
                found.setdefault(_TABLES if lasting else place, []).append((store, word))
    return found


def _link_flip(direction: str, word: int, bit: int) -> Flip:
    return Flip(f"bit {bit} of {direction} word {word}", [(direction, word, 1 << bit)])
