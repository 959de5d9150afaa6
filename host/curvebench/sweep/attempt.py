"""One attempt at one job: reuse the work if it is done, or else measure it."""

import threading
import time

from curvebench.sweep import planning
from curvebench.sweep.claims import Claim
from curvebench.sweep.protocol import Call, Message, Reply, Worker, WorkerLostError

_REPORT_SECONDS = 0.3


class _StoppedError(Exception):
    pass


class Attempt:
    """Setting `stop` ends it within a tick."""

    def __init__(self, claim: Claim, link_command: str | None) -> None:
        self.claim = claim
        self.stop = threading.Event()
        self._link_command = link_command
        self._step: str | None = None
        self._fraction: float | None = None
        self._lines: list[str] = []
        self._unreported = False
        self._reported_at = 0.0

    def run(self, worker: Worker) -> bool:
        """Leave the job finished or queued again. False if the worker had to be closed."""
        try:
            reply = self._work(worker)
        except (_StoppedError, WorkerLostError) as error:
            worker.close()
            self._report()
            if isinstance(error, WorkerLostError):
                self.claim.lose(str(error))
            else:
                self.claim.give_back(str(error))
            return False
        self._report()
        if reply.error:
            # A job that failed half way may have left a tool running.
            worker.close()
            self.claim.fail(reply.error)
        elif reply.result:
            self.claim.finish(reply.result, reply.content_key)
        return reply.error is None

    def _work(self, worker: Worker) -> Reply:
        call = Call(
            bench=planning.BENCH, request=self.claim.request, measure=True, link_command=self._link_command
        )
        if self._link_command is None:
            self._listen(Message(step="Looking for the same work"))
            reply = worker.call(call.model_copy(update={"measure": False}), self._listen)
            if reply.content_key is None:
                return reply
            while (verdict := self.claim.reserve(reply.content_key)) == "taken":
                self._listen(Message(step="Waiting for a job that is doing the same work"))
                self.stop.wait(_REPORT_SECONDS)
            if verdict == "reused":
                return reply
        return worker.call(call, self._listen)

    def _listen(self, message: Message | None) -> None:
        if self.stop.is_set():
            raise _StoppedError("its runner was stopped")
        if message:
            self._unreported = True
            if message.line:
                self._lines.append(message.line)
            if message.step:
                if message.step != self._step:
                    self._lines.append(message.step)
                self._step, self._fraction = message.step, message.fraction
        if time.monotonic() > self._reported_at + _REPORT_SECONDS:
            self._report()

    def _report(self) -> None:
        if self._unreported:
            self.claim.report(self._step, self._fraction, self._lines)
            self._lines, self._unreported, self._reported_at = [], False, time.monotonic()
