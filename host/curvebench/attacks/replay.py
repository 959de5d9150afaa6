"""What the host did in earlier trials, so that it need not be run again for answers that it has had."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class Replay(Generic[T]):
    """A tree, since the host is deterministic: its next order, or its outcome, follows from the answers."""

    order: str = ""
    outcome: T | None = None
    after: dict[bytes, "Replay[T]"] = field(default_factory=dict)

    def learn(self, exchanges: Sequence[tuple[str, bytes]], outcome: T) -> None:
        node = self
        for order, answer in exchanges:
            node.order = sys.intern(order)
            node = node.after.setdefault(answer, Replay())
        node.outcome = outcome

    def follow(self, ask: Callable[[str], bytes]) -> T | None:
        """Gives the known orders. None, if an answer is new."""
        node: Replay[T] | None = self
        while node and node.order:
            node = node.after.get(ask(node.order))
        return node.outcome if node else None
