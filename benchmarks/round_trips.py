"""Round trips to PostgreSQL, counted as the driver's calls that a request's own thread makes."""

import statistics
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from psycopg import Connection, Cursor

from benchmarks.scripts import random_script
from benchmarks.timing import Figure, show
from tests.support.in_process import Api
from tests.support.postgres import Cluster
from tests.support.waiting import eventually


@contextmanager
def _calls_by_thread() -> Iterator[Counter[int]]:
    calls: Counter[int] = Counter()

    def counting(method):
        def call(*arguments, **options):
            calls[threading.get_ident()] += 1
            return method(*arguments, **options)

        return call

    with ExitStack() as patches:
        for owner, name in ((Cursor, "execute"), (Cursor, "executemany"), (Connection, "commit")):
            patches.enter_context(patch.object(owner, name, counting(getattr(owner, name))))
        yield calls


def count_round_trips(
    mover: Api, waiter: Api, moves: int, keyed: bool = False
) -> tuple[list[int], list[int]]:
    """For each move, and for the poll that it wakes on another instance, which is alone there."""

    def counted(request, *arguments, **options) -> int:
        before = trips[threading.get_ident()]
        request(*arguments, **options).ok()
        return trips[threading.get_ident()] - before

    for api in (mover, waiter):
        api.get("/healthz")
    script = random_script("wuzifei", "round trips")
    game, of_moves, of_polls = mover.new_game(script.game), [], []
    with _calls_by_thread() as trips, ThreadPoolExecutor(1) as pool:
        for seat, turn, action in script.moves[:moves]:
            path = f"{game.path}/events?after={turn - 1}&wait=25"
            poll = pool.submit(counted, waiter.request, "GET", path, None, game.tokens[1 - seat])
            eventually(lambda: waiter.service.waiters.count)
            headers = {"Idempotency-Key": str(turn)} if keyed else {}
            of_moves.append(counted(game.act, seat, action, turn, headers=headers))
            of_polls.append(poll.result())
    return of_moves, of_polls


def round_trips() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder, Cluster() as cluster:
        url = cluster.new_database()
        with Api(folder, url) as mover, Api(folder, url) as waiter:
            move, poll = map(statistics.median, count_round_trips(mover, waiter, 21))
            keyed = statistics.median(count_round_trips(mover, waiter, 21, keyed=True)[0])
    return [
        Figure("Round trips on PostgreSQL for a move", f"{move}", "6", move <= 6),
        Figure("The same, with an `Idempotency-Key`", f"{keyed}"),
        Figure("Round trips on PostgreSQL for a woken poll", f"{poll}", "3", poll <= 3),
    ]


if __name__ == "__main__":
    show(round_trips())
