"""How many jobs each engine gets, and in which order, so that all stay busy to the end."""

from collections.abc import Sequence

_FEWEST_OPS, _MOST_OPS = 2, 8
"""For the slowest engine."""
BUSY_ENOUGH = 0.97


def plan(cycles: Sequence[int], contexts: Sequence[int], at_least: int) -> list[int]:
    """The engine of each job, given the cycles between each engine's results.

    Jobs are in proportion to speed, in the shortest batch that leaves the engines nearly no idle
    tail. They are listed by starting time, because a job that waits holds up those behind it.
    """
    fewest = -(-at_least // len(cycles))
    allowed = range(_FEWEST_OPS, _MOST_OPS + 1)
    choices = [_counts(cycles, max(rounds, fewest)) for rounds in allowed]
    counts = max(choices, key=lambda counts: min(_busy_share(cycles, counts), BUSY_ENOUGH))
    starts = [
        (max(0, job + 1 - contexts[engine]) * cycles[engine], engine)
        for engine, count in enumerate(counts)
        for job in range(count)
    ]
    return [engine for _, engine in sorted(starts)]


def _counts(cycles: Sequence[int], rounds: int) -> list[int]:
    return [round(rounds * max(cycles) / each) for each in cycles]


def _busy_share(cycles: Sequence[int], counts: Sequence[int]) -> float:
    """The batch's throughput, as a share of that of engines that never stop."""
    length = max(count * each for count, each in zip(counts, cycles, strict=True))
    return sum(counts) / length / sum(1 / each for each in cycles)
