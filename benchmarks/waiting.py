"""Long polls: what a thousand of them cost other requests, and how soon a move reaches one."""

import contextlib
import os
import random
import resource
import signal
import socket
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import islice

from benchmarks.http_costs import HIGH_RATES, VALIDATE, plays_to_judge
from benchmarks.load import connect, http_request, receive
from benchmarks.scripts import random_scripts
from benchmarks.timing import Figure, show
from tests.support.client import SERVER_KEY, Game
from tests.support.postgres import Cluster, find_programs
from tests.support.server import Server

WAITERS = 1000
_KEY = f"Bearer {SERVER_KEY}"


def p99(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=100)[98]


def each_database(**settings: object) -> Iterator[tuple[str, Server]]:
    """A server of two workers on each database. PostgreSQL is left out where it is missing."""
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder, **settings) as server:
            yield "SQLite", server
        if find_programs():
            with Cluster(durable=True) as cluster:
                url = cluster.new_database()
                with Server(folder, url, **settings) as server:
                    yield "PostgreSQL", server


def _poll(path: str, after: int) -> bytes:
    return http_request("GET", f"{path}/events?after={after}&wait=25", Authorization=_KEY)


@contextlib.contextmanager
def _crowd(server: Server, games: Sequence[Game]) -> Iterator[None]:
    """Four waiters a game. Aborting the games lets them go, and shows that they were waiting."""
    connections = []
    for game in [*games] * 4:
        connections.append(connect(server))
        connections[-1].sendall(_poll(game.path, game.created["seq"]))
    time.sleep(2)
    yield
    for game in games:
        game.post("/abort").ok()
    for connection in connections:
        if b'"type":"aborted"' not in receive(connection):
            raise RuntimeError("a waiter left before the measuring was over")
        connection.close()


def _latencies(server: Server, requests: Sequence[bytes]) -> Iterator[float]:
    with connect(server) as connection:
        for request in requests:
            started = time.perf_counter()
            connection.sendall(request)
            receive(connection)
            yield time.perf_counter() - started


def _beside_waiters(crowded: Server, empty: Server) -> Figure:
    requests = [
        http_request("POST", VALIDATE, play) for play in islice(plays_to_judge("p99"), 6000)
    ]
    seconds: dict[Server, list[float]] = {crowded: [], empty: []}
    with _crowd(crowded, [crowded.new_game() for _ in range(WAITERS // 4)]):
        for turn in range(30):
            for server, taken in seconds.items():
                taken += _latencies(server, requests[turn::30])
    busy, idle = (1000 * p99(taken) for taken in seconds.values())
    measured = f"{busy / idle:.2f}× with none ({busy:.2f} ms against {idle:.2f})"
    return Figure(
        "p99 of `validate` with 1,000 waiting clients", measured, "within 2×", busy <= 2 * idle
    )


def _to_one_worker(server: Server, other_pid: int) -> socket.socket:
    os.kill(other_pid, signal.SIGSTOP)
    try:
        connection = connect(server)
        connection.sendall(http_request("GET", "/healthz"))
        receive(connection)
        return connection
    finally:
        os.kill(other_pid, signal.SIGCONT)


def _wake_delay(name: str, server: Server) -> Figure:
    """From sending the move to the waiter's having its whole answer."""
    scripts, rng, delays = list(random_scripts("doudizhu", "wake", 6)), random.Random(1), []
    games = [script.requests(server) for script in scripts]
    waiter, mover = (_to_one_worker(server, pid) for pid in server.worker_pids())
    with waiter, mover:
        for script, requests in zip(scripts, games, strict=True):
            path = requests[0].split()[1].decode().removesuffix("/actions")
            for (_, turn, _), request in zip(script.moves, requests, strict=True):
                waiter.sendall(_poll(path, turn - 1))
                time.sleep(rng.uniform(0.02, 0.04))
                started = time.perf_counter()
                mover.sendall(request)
                receive(waiter)
                delays.append(1000 * (time.perf_counter() - started))
                receive(mover)
    measured = f"median {statistics.median(delays):.0f} ms, p99 {p99(delays):.0f} ms"
    work = f"From a move to a waiter on another worker, {name}"
    return Figure(work, measured, "p99 under 100 ms", p99(delays) < 100)


def figures() -> list[Figure]:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * WAITERS), hard))
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"{folder}/crowded", workers=1, **HIGH_RATES) as crowded,
        Server(f"{folder}/empty", workers=1, **HIGH_RATES) as empty,
    ):
        beside = _beside_waiters(crowded, empty)
    return [beside, *(_wake_delay(*each) for each in each_database(**HIGH_RATES))]


if __name__ == "__main__":
    show(figures())
