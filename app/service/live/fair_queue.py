"""A queue in which callers share a worker evenly, by the time that their work really took.

This is start-time fair queuing. Each account has a mark, which its work moves forward, and the
account with the earliest mark is served next.
"""

import heapq
import itertools
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum
from typing import Generic, TypeVar

T = TypeVar("T")

#: How far behind ordinary accounts an urgent one starts, and so how long it goes before them.
_HEAD_START_SECONDS = 0.02
_FEWEST_KEPT = 1024


class Priority(Enum):
    """The value is the part of its time that counts against an account."""

    #: Clocks, bots at tables with people, and play by a key.
    FIRST = 0.0
    #: Play by a seat or a guest.
    SEAT = 0.25
    ORDINARY = 1.0

    # It is part of each account's name, and an Enum's own hash is a call into Python.
    __hash__ = object.__hash__


@dataclass(slots=True)
class _Account(Generic[T]):
    mark: float
    waiting: deque[T] = field(default_factory=deque)


class FairQueue(Generic[T]):
    def __init__(self) -> None:
        self._accounts: dict[Hashable, _Account[T]] = {}
        #: The accounts in which something waits, each with its mark as it was when listed.
        self._order: list[tuple[float, int, _Account[T]]] = []
        self._tickets = itertools.count()
        self._front = 0.0
        self._last_charged: _Account[T] | None = None
        self._most_kept = _FEWEST_KEPT

    def __bool__(self) -> bool:
        return bool(self._order)

    def add(self, name: Hashable, priority: Priority, item: T) -> None:
        account = self._account(name, priority)
        if not account.waiting:
            # Long work that only gives way has not been idle, and keeps its place.
            if account is not self._last_charged or priority is Priority.FIRST:
                account.mark = max(account.mark, self._earliest(priority))
            heapq.heappush(self._order, (account.mark, next(self._tickets), account))
        account.waiting.append(item)

    def first(self) -> T:
        while self._order[0][0] < (account := self._order[0][2]).mark:
            heapq.heapreplace(self._order, (account.mark, next(self._tickets), account))
        return account.waiting[0]

    def pop(self) -> T:
        self.first()
        mark, _, account = heapq.heappop(self._order)
        self._front = max(self._front, mark)
        if len(account.waiting) > 1:
            heapq.heappush(self._order, (mark, next(self._tickets), account))
        return account.waiting.popleft()

    def charge(self, name: Hashable, priority: Priority, seconds: float) -> None:
        account = self._last_charged = self._account(name, priority)
        if priority is Priority.FIRST:
            account.mark = max(account.mark, self._earliest(priority))
        account.mark += seconds * priority.value
        # The front creeps on under urgent work too, so that ordinary work is never starved.
        self._front += seconds / (8 + len(self._order))

    def _account(self, name: Hashable, priority: Priority) -> _Account[T]:
        if name not in self._accounts:
            if len(self._accounts) >= self._most_kept:
                self._forget_idle()
            self._accounts[name] = _Account(self._earliest(priority))
        return self._accounts[name]

    def _earliest(self, priority: Priority) -> float:
        """An account saves up nothing while it is idle."""
        return self._front - (0 if priority is Priority.ORDINARY else _HEAD_START_SECONDS)

    def _forget_idle(self) -> None:
        self._accounts = {
            name: account
            for name, account in self._accounts.items()
            if account.waiting or account.mark > self._front
        }
        self._most_kept = _FEWEST_KEPT + 2 * len(self._accounts)
