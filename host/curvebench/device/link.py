"""The process at the far end of the link: the simulator, or a bridge to a board.

Its standard input takes frames, each a count and that many words. Its standard output is a greeting
and then the words of the responses. Words are 32 bits, little-endian.
"""

import contextlib
import os
import selectors
import signal
import struct
import subprocess
import time
from collections.abc import Iterator, Sequence

from curvebench.device.protocol import Request, Response
from curvebench.errors import CurveBenchError

_KEPT_STDERR = 2000
_GREETING = b"CBLK"
_SIMULATED, _CLOCK_PAUSES = 1, 2
_STRAY = "the link sent something that answers no request"
_GRACE_S = 1
"""How long the far end has to leave by itself, once its input has ended."""
_KEEPER = ("/bin/sh", "-c", f"read _; sleep {_GRACE_S}; kill -s KILL 0")
"""Leads the far end's process group, and kills it if the host dies without doing so."""


class Link:
    """`simulated` and `clock_pauses` are the far end's own word, known from its first response on."""

    def __init__(self, command: Sequence[str]) -> None:
        self._keeper = subprocess.Popen(
            _KEEPER,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                process_group=self._keeper.pid,
            )
        except OSError as error:
            self._kill_group()
            raise CurveBenchError("link-failed", f"cannot start {command[0]}: {error.strerror}") from None
        pipes = [pipe for pipe in (self._process.stdin, self._process.stdout, self._process.stderr) if pipe]
        self._pipes = pipes
        self._input, self._output, self._errors = (pipe.fileno() for pipe in pipes)
        for pipe in pipes:
            os.set_blocking(pipe.fileno(), False)
        self._next_tag = 0
        self._received = bytearray()
        self._stderr = b""
        self._greeted = self.simulated = self.clock_pauses = self.closed = False
        self.waited = 0.0
        """Seconds spent waiting for the far end."""

    def exchange(self, requests: Sequence[Request], patience: float) -> Iterator[tuple[int, Response]]:
        """Sends one frame, and yields each response with the position of its request as it arrives.

        It fails if `patience` seconds pass with no response. A link that fails, or whose caller
        stops listening, is closed: the responses still on their way could be taken for later ones.
        """
        if self.closed:
            raise CurveBenchError("link-died", "the link is closed")
        pending = {(self._next_tag + i) & 0xFFFFFFFF: i for i in range(len(requests))}
        self._next_tag += len(requests)
        words = [word for tag, i in pending.items() for word in requests[i].words(tag)]
        unsent = memoryview(struct.pack(f"<{len(words) + 1}I", len(words), *words))
        try:
            with selectors.DefaultSelector() as selector:
                selector.register(self._input, selectors.EVENT_WRITE)
                selector.register(self._output, selectors.EVENT_READ)
                selector.register(self._errors, selectors.EVENT_READ)
                while pending:
                    deadline, overdue = time.monotonic() + patience, False
                    while (response := self._take_response()) is None:
                        if overdue:
                            raise self._failure(
                                "link-stalled", f"the link was silent for {round(patience, 1):g} s"
                            )
                        # One last look follows the deadline: the host itself may have been suspended.
                        overdue = time.monotonic() > deadline
                        unsent = self._transfer(selector, unsent, deadline)
                    position = pending.get(response.tag)
                    if position is None or response.kind != requests[position].kind:
                        raise self._failure("protocol", _STRAY)
                    del pending[response.tag]
                    yield position, response
        finally:
            if pending:
                self.close()

    def close(self) -> None:
        """Ends the far end's input, gives it a moment to leave, and kills what remains of it."""
        if self.closed:
            return
        self.closed = True
        try:
            for pipe in self._pipes[:2]:
                pipe.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_S)
        finally:
            self._kill_group()
            self._process.kill()  # It may have left the group.
            self._process.wait()
            self._pipes[2].close()

    def _kill_group(self) -> None:
        with self._keeper, contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._keeper.pid, signal.SIGKILL)

    def _take_greeting(self) -> bool:
        if not _GREETING.startswith(self._received[:4]):
            raise self._failure("protocol", "the link command does not speak CurveBench's protocol")
        if len(self._received) >= 8:
            flags = self._received[4]
            self.simulated, self.clock_pauses = bool(flags & _SIMULATED), bool(flags & _CLOCK_PAUSES)
            self._greeted = True
            del self._received[:8]
        return self._greeted

    def _take_response(self) -> Response | None:
        if not (self._greeted or self._take_greeting()):
            return None
        if len(self._received) < 8:
            return None
        header, tag = struct.unpack_from("<2I", self._received)
        if (self._next_tag - 1 - tag) & 0xFFFFFFFF >= min(self._next_tag, 1 << 31):
            raise self._failure("protocol", _STRAY)
        length = Response.length(header)
        if len(self._received) < 8 + 4 * length:
            return None
        payload = struct.unpack_from(f"<{length}I", self._received, 8)
        del self._received[: 8 + 4 * length]
        return Response.parse(header, tag, payload)

    def _transfer(self, selector: selectors.BaseSelector, unsent: memoryview, deadline: float) -> memoryview:
        """Moves whatever the three pipes allow, and returns what is still to send."""
        began = time.monotonic()
        ready = selector.select(max(0.0, deadline - began))
        self.waited += time.monotonic() - began
        for key, _ in ready:
            if key.fd == self._input:
                try:
                    unsent = unsent[os.write(key.fd, unsent) :]
                except BrokenPipeError:
                    unsent = unsent[:0]
                if not unsent:
                    selector.unregister(key.fd)
            elif key.fd == self._errors:
                if not self._read_stderr():
                    selector.unregister(key.fd)
            elif data := os.read(key.fd, 1 << 16):
                self._received += data
            else:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._process.wait(1)
                status = self._process.returncode
                how = "closed its output" if status is None else f"ended with status {status}"
                raise self._failure("link-died", f"the link {how}")
        return unsent

    def _read_stderr(self) -> bool:
        """False at its end."""
        try:
            data = os.read(self._errors, 1 << 16)
        except BlockingIOError:
            return True
        self._stderr = (self._stderr + data)[-_KEPT_STDERR:]
        return bool(data)

    def _failure(self, code: str, message: str) -> CurveBenchError:
        self._read_stderr()
        last_words = self._stderr.decode(errors="replace").strip().splitlines()[-1:]
        return CurveBenchError(code, ": ".join([message, *last_words]))
