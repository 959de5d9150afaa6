"""Requests and their responses over a far end's streams, and finding the thread again after damage.

After damage the host sends the Hello with tag 0, and Counters with a fresh tag. It reads up to that
response's exact head, and keeps every sound response before it. `Device` then refuses the job whose
response was wrong, or else the oldest unanswered one, resets and loads every engine, and sends the other
jobs again.

Hello, Describe, Reset, Counters and the loads of `Device.prepare` are tried four times. But reading clears
the counts, so if Counters' own response is damaged, `Device.counters` raises `link-damaged`.
"""

import struct
from collections.abc import Iterator, Sequence
from itertools import count

from curvebench.compiler.engine import require_protocol
from curvebench.device import protocol
from curvebench.device.checks import crc, tag_word
from curvebench.device.far_end import FarEnd, Streams
from curvebench.device.protocol import Counters, Error, Kind, Request, Response
from curvebench.errors import Code, CurveBenchError

ATTEMPTS = 4
"""How often a request that is no job is sent before the host gives up."""

_TAGS = 0x7FFF
_IN_FLIGHT = _TAGS // 2
_HELLO = Request(Kind.HELLO)
_UNCHECKED_HELLO = struct.pack("<2I", 2 << 16, tag_word(0, 0))
"""How protocol 1, which has no checks, starts to answer Hello. It is refused by name, and not as damage."""
_ALARM = bytes(1024)
"""Of the zeros with which the cluster reports an illegal state, at least these follow any response."""
_STRAY = "the link sent something that answers no request"

_Pending = dict[int, tuple[int, Request]]
"""By tag, the position of each request that awaits its response, and the request."""


class DamageError(CurveBenchError):
    """Some requests will get no response. The link is in step again, and every engine is free."""

    def __init__(self, *, refused: bool, alarmed: bool = False) -> None:
        what = "request" if refused else "response"
        if alarmed:
            super().__init__(
                Code.ENGINE_FAULT, "the cluster found itself in an illegal state, and wiped itself"
            )
        else:
            super().__init__(Code.LINK_DAMAGED, f"a {what} was damaged on the link")
        self.refused = refused
        """The cluster refused a request, rather than the host a response."""

    def plain(self) -> CurveBenchError:
        return CurveBenchError(self.code, self.message)


def tag(number: int) -> int:
    """Never 0, and of even parity: one wrong bit inside the cluster cannot make it another's."""
    serial = number % _TAGS + 1
    return serial << 1 | serial.bit_count() & 1


class Link:
    """It starts the far end and greets the cluster. With `checked` off, it believes every response."""

    def __init__(self, command: Sequence[str] | Streams, patience: float, *, checked: bool = True) -> None:
        self._far: Streams = FarEnd(command) if isinstance(command, Sequence) else command
        self._checked = checked
        self._tags = map(tag, count())
        self.engines = 0
        self.sent_words = self.received_words = 0
        """Of the requests and responses that `exchange` has handled."""
        self.swept: list[Sequence[int]] = []
        """The payloads of the Counters that it sent by itself, which cleared the hardware's counts."""
        try:
            self._far.await_greeting(patience)
            self._hello(patience)
        except BaseException:
            self.close()
            raise
        self.simulated, self.clock_pauses = self._far.simulated, self._far.clock_pauses

    @property
    def closed(self) -> bool:
        return self._far.closed

    @property
    def waited(self) -> float:
        """Seconds spent waiting for the far end."""
        return self._far.waited

    def close(self) -> None:
        self._far.close()

    def exchange(self, requests: Sequence[Request], patience: float) -> Iterator[tuple[int, Response]]:
        """Yields each sound response with the position of its request, as it arrives.

        After damage it yields those that can still be had, and raises DamageError. Any other failure,
        such as `patience` seconds without a response, closes the link. So does a caller that stops
        listening: the responses still on their way could be taken for later ones.
        """
        if self.closed:
            raise CurveBenchError(Code.LINK_DIED, "the link is closed")
        for start in range(0, len(requests), _IN_FLIGHT):
            part = enumerate(requests[start : start + _IN_FLIGHT], start)
            pending = {next(self._tags): entry for entry in part}
            words = [w for t, (_, request) in pending.items() for w in request.words(t)]
            self.sent_words += len(words)
            self._far.send(words)
            yield from self._collect(pending, patience)

    def _hello(self, patience: float) -> None:
        for attempts_left in reversed(range(ATTEMPTS)):
            self._far.send(_HELLO.words(0))
            self._far.await_bytes(8, patience)
            if self._far.received.startswith(_UNCHECKED_HELLO):
                require_protocol(1, "the hardware")
            try:
                ((_, response),) = self._collect({0: (0, _HELLO)}, patience)
                break
            except DamageError as damage:
                if not attempts_left:
                    raise damage.plain() from None
        version, self.engines, *_ = (*response.payload, 0, 0)
        require_protocol(version, "the hardware")
        if not 1 <= self.engines <= protocol.MAX_ENGINES:
            raise CurveBenchError(Code.PROTOCOL, f"the hardware claims {self.engines} engines")

    def _collect(self, pending: _Pending, patience: float) -> Iterator[tuple[int, Response]]:
        try:
            while pending:
                response = self._receive(pending, patience)
                if response and response.error != Error.DAMAGED:
                    yield pending.pop(response.tag)[0], response
                else:
                    rest = self._resynchronise(len(pending), patience)
                    yield from self._salvage(rest, pending)
                    pending.clear()
                    raise DamageError(refused=response is not None, alarmed=_ALARM in rest)
        finally:
            if pending:
                self.close()

    def _receive(self, pending: _Pending, patience: float) -> Response | None:
        """None if the next response fails a check or answers nothing. A bad head's length is not awaited."""
        received = self._far.received
        self._far.await_bytes(8, patience)
        size = self._size(received, 0, pending)
        if size is None:
            return None
        self._far.await_bytes(size, patience)
        response = self._open(received[:size])
        del received[:size]
        self.received_words += size // 4
        return response

    def _size(self, data: bytearray, at: int, pending: _Pending) -> int | None:
        """The bytes of the response at `at`, if its head is sound and expected."""
        header, second = struct.unpack_from("<2I", data, at)
        head = Response.parse(header, second & 0xFFFF, ())
        if self._checked and second != tag_word(header, head.tag):
            return None
        awaited = head.tag in pending and pending[head.tag][1].kind == head.kind
        return 8 + 4 * Response.length(header) if awaited or head.error == Error.DAMAGED else None

    def _open(self, data: bytearray) -> Response | None:
        header, second, *payload = words = struct.unpack(f"<{len(data) // 4}I", data)
        if payload:
            if self._checked and crc(words):
                return None
            payload.pop()
        return Response.parse(header, second & 0xFFFF, tuple(payload))

    def _resynchronise(self, awaited: int, patience: float) -> bytearray:
        """Takes all that the cluster still had to say.

        The Hello with tag 0 makes a lost router listen again. Counters is answered only after
        everything before it, and its tag is fresh, so its response marks the end.
        """
        barrier, received = next(self._tags), self._far.received
        self._far.send([*_HELLO.words(0), *Request(Kind.COUNTERS).words(barrier)])
        counts = [self.engines] if self.engines else range(1, protocol.MAX_ENGINES + 1)
        blanks = ([0] * Counters.length(n) for n in counts)
        heads = [struct.pack("<2I", *Response(Kind.COUNTERS, 0, 0, barrier, b).words()[:2]) for b in blanks]
        searched = 0
        while (end := max(received.find(head, searched) for head in heads)) < 0:
            if len(received) > 4 * (awaited + 2) * (protocol.MAX_LENGTH + 2):
                raise self._far.failure(Code.PROTOCOL, _STRAY)
            searched = max(0, len(received) - 7)
            self._far.await_bytes(len(received) + 1, patience)
        before = received[:end]
        del received[:end]
        if response := self._receive({barrier: (0, Request(Kind.COUNTERS))}, patience):
            self.swept.append(response.payload)
        return before

    def _salvage(self, data: bytearray, pending: _Pending) -> Iterator[tuple[int, Response]]:
        at = 0
        while at + 8 <= len(data):
            size = self._size(data, at, pending) or 0
            response = self._open(data[at : at + size]) if 0 < size <= len(data) - at else None
            if response and response.error != Error.DAMAGED:
                yield pending.pop(response.tag)[0], response
            at += size if response else 4
