"""The host benchmark of this package's own host, which takes one whole batch at a time."""

import time
from collections.abc import Sequence

from curvebench.bench.host_work import Job, Timing, Work, summarise
from curvebench.bench.models import HostBatch
from curvebench.device import Device
from curvebench.errors import CurveBenchError
from curvebench.ops import batch
from curvebench.progress import Progress


def measure(device: Device, work: Work, progress: Progress) -> list[HostBatch]:
    batches = []
    for size in work.sizes:
        progress(f"Warming up for batches of {size}", None)
        _time(device, work, work.jobs[: max(size, len(work.ops))])
        timings = []
        for start in range(0, work.count - size + 1, size):
            progress(f"Timing batches of {size}", start / work.count)
            timings.append(_time(device, work, work.jobs[start : start + size]))
        batches.append(summarise(size, timings))
    return batches


def _time(device: Device, work: Work, jobs: Sequence[Job]) -> Timing:
    """Reading the counters and judging lie outside the timed stretch."""
    link = device.link
    device.counters()
    waited, sent, received = link.waited, link.sent_words, link.received_words
    loaded = device.load_words
    cpu, began = time.thread_time(), time.perf_counter()
    results = batch.run(
        device, [batch.Request(j.case.steps(), j.case.modulus) for j in jobs], interleave=True
    )
    wall, cpu = time.perf_counter() - began, time.thread_time() - cpu
    waited, sent, received = link.waited - waited, link.sent_words - sent, link.received_words - received
    counters = device.counters()
    clocked = waited if link.clock_pauses else time.perf_counter() - began
    for job, result in zip(jobs, results, strict=True):
        if isinstance(result, CurveBenchError):
            raise result
        if result.value != job.expected:
            raise work.mismatch(result.engine, job.op)
    loads = zip(device.engines, counters.engines, strict=True)
    busy = [load.busy_cycles for engine, load in loads if engine in device.serving]
    words = sent + received, sent, device.load_words - loaded
    return Timing(wall, waited, clocked, cpu, [wall] * len(jobs), counters.cycles, busy, *words)
