"""What an engine's memories hold, and the messages that add a program to them.

driver/cb_resident.c places everything in the same way.
"""

from curvebench.compiler import EngineInfo, Executable, isa
from curvebench.compiler.executable import Segment
from curvebench.device import protocol
from curvebench.device.protocol import Request

MOST_PROGRAMS, MOST_SEGMENTS = 8, 32
"""What the C driver can keep track of."""


class Memory:
    """Programs stand one after another from address 0, and constants from the top register down.

    A segment that is there already is shared. When a program does not fit, all the others make way.
    """

    def __init__(self, index: int, engine: EngineInfo) -> None:
        self._index, self._engine = index, engine
        self._clear()

    def _clear(self) -> None:
        self._entries: dict[str, int] = {}
        self._doubted: set[str] = set()
        self._segments: dict[Segment, int] = {}
        self._words = self._last_secret = 0

    @property
    def digests(self) -> frozenset[str]:
        """Of the programs that a job can name."""
        return frozenset(self._entries.keys() - self._doubted)

    def entry(self, program: Executable) -> int | None:
        """The address of its first word, if a job can name it."""
        return None if program.digest in self._doubted else self._entries.get(program.digest)

    def doubt(self, program: Executable) -> None:
        """Its next load sends all of it again, shared segments too."""
        self._doubted.add(program.digest)

    def load(self, program: Executable) -> list[Request]:
        """No message, if it is there."""
        if self.entry(program) is not None:
            return []
        fresh = list(dict.fromkeys(program.segments))
        if program.digest not in self._entries:
            if not self._fits(program):
                self._clear()
            if program.digest not in self._doubted:
                fresh = [segment for segment in fresh if segment not in self._segments]
            self._add(program)
        self._doubted.discard(program.digest)

        moved = {
            own + row: self._segments[segment] + row
            for own, segment in zip(program.places, program.segments, strict=True)
            for row in range(len(segment.elements))
        }
        entry, bits = self._entries[program.digest], self._engine.element_bits
        words = [isa.relocate(word, entry, moved) for word in program.encoded]
        stores = (protocol.store(self._index, self._segments[each], each.elements, bits) for each in fresh)
        return [
            *(request for store in stores for request in store),
            *protocol.program(self._index, entry, words, self._last_secret),
        ]

    def _fits(self, program: Executable) -> bool:
        shape, placed = self._engine.shape, self._placed(program)
        return (
            len(self._entries) < MOST_PROGRAMS
            and self._words + len(program.encoded) <= shape.words
            and len(placed) <= MOST_SEGMENTS
            and min(placed.values(), default=shape.registers)
            >= shape.first_shared(max(self._last_secret, program.last_secret))
        )

    def _add(self, program: Executable) -> None:
        self._segments = self._placed(program)
        self._entries[program.digest] = self._words
        self._words += len(program.encoded)
        self._last_secret = max(self._last_secret, program.last_secret)

    def _placed(self, program: Executable) -> dict[Segment, int]:
        """Each new segment takes the highest place that is free, even if that is below register 0."""
        placed = dict(self._segments)
        for segment in program.segments:
            if segment not in placed:
                size, first = len(segment.elements), self._engine.shape.registers
                taken = [range(at, at + len(other.elements)) for other, at in placed.items()]
                while True:
                    first = (first - size) // segment.alignment * segment.alignment
                    clashing = [
                        each.start for each in taken if each.start < first + size and first < each.stop
                    ]
                    if not clashing:
                        break
                    first = min(clashing)
                placed[segment] = first
        return placed
