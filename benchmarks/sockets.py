"""What a live table costs: CPU for each action, bytes to each player, memory and round trips."""

import asyncio
import random
import resource
import sqlite3
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, islice, product
from typing import NamedTuple

from benchmarks.capacity import megabytes
from benchmarks.http_costs import HIGH_RATES, plays_to_judge, posts
from benchmarks.load import EchoServer, cpu_seconds, send_all
from benchmarks.round_trips import round_trips
from benchmarks.scripts import Script, random_scripts
from benchmarks.tables import PollingSeat, Seat, SocketSeat, Table, TurnTakingSeat, read_answer
from benchmarks.timing import Figure, show
from tests.support.postgres import find_programs
from tests.support.server import Server
from tests.support.waiting import eventually

RULE_SETS = (("mahjong", "sichuan_app"), ("mahjong", "mcr"), ("doudizhu", "app"))
TABLES, THINK_SECONDS, ROUNDS = 8, 0.08, 5
IDLE_SOCKETS, IDLE_SECONDS, ECHOES = 600, 2, 1200


async def _play(tables: Sequence[Table], seconds: float) -> list[int]:
    chance = random.Random(0)

    async def think() -> bool:
        await asyncio.sleep(seconds * chance.uniform(0.5, 1.5))
        return True

    async def play(table: Table) -> list[int]:
        await table.open()
        await table.play(think)
        return await table.close()

    return [size for sizes in await asyncio.gather(*map(play, tables)) for size in sizes]


async def _echo_at_pace(echo: Server, requests: Sequence[bytes]) -> None:
    """As the tables play: after each spell of thought, a request for each of four seats."""
    chance = random.Random(0)

    async def table(own: Sequence[bytes]) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", echo.port)
        for index, request in enumerate(own):
            if index % 4 == 0:
                await asyncio.sleep(THINK_SECONDS * chance.uniform(0.5, 1.5))
            writer.write(request)
            await read_answer(reader)
        writer.close()

    await asyncio.gather(*(table(requests[start::TABLES]) for start in range(TABLES)))


class Cost(NamedTuple):
    """In microseconds. An action's includes all from the game's creation on."""

    action: float
    #: A worker that often sleeps finds its caches cold, so a request then costs it far more.
    paced_echo: float
    busy_echo: float
    bytes_to_a_player: float


def _wait_until_read(server: Server) -> None:
    """Until the background has read every finished game for the reports."""
    unread = """SELECT count(*) FROM games
        WHERE status = 'finished' AND number NOT IN (SELECT game_number FROM facts)"""
    with closing(sqlite3.connect(f"{server.environment['CAIPAN_DATA_DIR']}/caipan.db")) as database:
        eventually(lambda: database.execute(unread).fetchall() == [(0,)], 30)


def _idle_cores(pids: Sequence[int]) -> float:
    before = cpu_seconds(pids)
    time.sleep(IDLE_SECONDS)
    return (cpu_seconds(pids) - before) / IDLE_SECONDS


def _cost(
    kind: type[Seat], servers: Sequence[Server], echo: Server, scripts: Sequence[Script]
) -> Cost:
    """Only what the workers spend on being idle, once the tables have closed, is left out."""
    pids, echoes = [pid for each in servers for pid in each.worker_pids()], echo.worker_pids()
    lanes = posts(echo, "/echo", list(islice(plays_to_judge("echo"), ECHOES))).lanes
    at_first = cpu_seconds(pids)
    tables = [Table(kind, servers, script) for script in scripts]
    sizes = asyncio.run(_play(tables, THINK_SECONDS))
    closed_at, before = time.monotonic(), cpu_seconds(echoes)
    send_all(echo, lanes)
    between = cpu_seconds(echoes)
    asyncio.run(_echo_at_pace(echo, [*chain(*lanes)]))
    busy, paced = between - before, cpu_seconds(echoes) - between
    _wait_until_read(servers[0])
    ours, idle = cpu_seconds(pids) - at_first, time.monotonic() - closed_at
    ours -= idle * _idle_cores(pids)
    each, actions = 1e6 / ECHOES, sum(table.actions for table in tables)
    return Cost(1e6 * ours / actions, each * paced, each * busy, statistics.mean(sizes))


def _costs(alone: Server, pair: Sequence[Server], echo: Server) -> Iterator[Figure]:
    """Each figure's rounds are spread over the whole run, since a shared host's load drifts."""
    ways = {
        "on sockets, one worker": (SocketSeat, [alone], 8),
        "on sockets, split over two workers": (SocketSeat, pair, 11),
        "polling as the first game does, one worker": (TurnTakingSeat, [alone], 14),
        "polling even in their own turns, one worker": (PollingSeat, [alone], None),
    }
    scripts = {
        rules: list(random_scripts(game, "live", TABLES * ROUNDS, rules))
        for game, rules in RULE_SETS
    }
    for (first, *_), (kind, servers, _) in product(scripts.values(), ways.values()):
        asyncio.run(_play([Table(kind, servers, first)], 0))
    for server in (alone, pair[0]):
        _wait_until_read(server)
    rounds: dict[tuple[str, str], list[Cost]] = defaultdict(list)
    for turn, rules, way in product(range(ROUNDS), scripts, ways):
        kind, servers, _ = ways[way]
        rounds[rules, way].append(_cost(kind, servers, echo, scripts[rules][turn::ROUNDS]))
    for (rules, way), costs in rounds.items():
        ours, paced, busy, size = map(statistics.mean, zip(*costs, strict=True))
        ratios, target = sorted(cost.action / cost.busy_echo for cost in costs), ways[way][2]
        yield Figure(
            f"An action in `{rules}`, all seats {way}",
            f"{ours / busy:.2f}× the echo ({ours:,.0f} µs against {busy:.0f}; rounds from "
            f"{ratios[0]:.1f} to {ratios[-1]:.1f}); {ours / paced:.1f}× an echo at their pace",
            *((f"within {target}×", ours <= target * busy) if target else ()),
        )
        if target == 8:
            work = f"Bytes to a player in a game of `{rules}`, on a socket"
            yield Figure(work, f"{size / 1000:.1f} kB", "35 kB", size <= 35_000)


async def _idle_memory(server: Server) -> Figure:
    """Each socket has been sent a few updates, so its compressor's window is full."""
    script = next(random_scripts("mahjong", "idle", 1, "mcr"))
    script = script._replace(moves=script.moves[:6])
    tables = [Table(SocketSeat, [server], script) for _ in range(IDLE_SOCKETS // 4 + 10)]

    async def at_once() -> bool:
        return True

    sizes = []
    for group in (tables[:10], tables[10:]):
        for table in group:
            await table.open()
            await table.play(at_once)
        sizes.append(megabytes(server))
    await asyncio.gather(*(table.close() for table in tables))
    each = (sizes[1] - sizes[0]) * 1e6 / 1024 / IDLE_SOCKETS
    return Figure("Memory of an idle socket", f"{each:.0f} KiB", "100 KiB", each <= 100)


def allow_files(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


def figures() -> list[Figure]:
    allow_files(2 * IDLE_SOCKETS)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"{folder}/alone", workers=1, **HIGH_RATES) as alone,
        Server(f"{folder}/pair", workers=1, **HIGH_RATES) as one,
        Server(f"{folder}/pair", workers=1, **HIGH_RATES) as other,
        EchoServer(folder, workers=1) as echo,
    ):
        found = [asyncio.run(_idle_memory(alone)), *_costs(alone, [one, other], echo)]
    return [*found, *(round_trips() if find_programs() else ())]


if __name__ == "__main__":
    show(figures())
