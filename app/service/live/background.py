"""Each worker's loops: the sweep, clocks and bots, news from others, webhooks and housekeeping."""

import logging
import os
import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from app.service import clock
from app.service.errors import Denied
from app.service.games.bot_turns import advance
from app.service.games.set_aside import put_match_off, set_aside
from app.service.live.due_games import DueGames, StuckGames
from app.service.live.fair_queue import Priority
from app.service.live.roll_call import Reporter, read_roll
from app.service.live.scheduler import Job
from app.service.matches.course import advance_match
from app.service.reports.reading import read_next_games
from app.service.service import Service
from app.service.webhooks.delivery import Sender, deliver_due
from app.store import changes, due, games, idempotency_records, keys, matches, workers
from app.store.database import Unavailable
from app.store.due import Due
from app.store.games import RowLocked
from app.ticks import until_tick
from caipan.pacing import give_way, under_gevent

_SWEEP_SECONDS = 0.1
_BOTS_ALONE_SWEEP_SECONDS = 1
_OUTBOX_SECONDS = 0.2
_HOUSEKEEPING_SECONDS = 60
_READING_SECONDS = 10
_BACKOFF_SECONDS = 0.5
_LET_THREADS_IN_SECONDS = 0.001
_DELETED_AT_ONCE = 500
#: There a step is mostly round trips. This leaves connections for people's own moves.
_AT_ONCE_ON_POSTGRES = 4

log = logging.getLogger("caipan")


class Background:
    """Threads, which under gevent are greenlets."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._stopped = threading.Event()
        self._threads: list[threading.Thread] = []
        self._pid = 0
        self._next_sweep_of_bots = 0.0
        self._stuck = StuckGames()

    def start(self) -> None:
        """Safe to call on every request. Threads do not survive a fork, hence the pid."""
        if self._pid == os.getpid():
            return
        self._pid = os.getpid()
        self._reporter = Reporter(self._service)
        at_once = 1 if self._service.database.is_sqlite else _AT_ONCE_ON_POSTGRES
        loops = [self._serve_people] * at_once + [self._serve_bots, self._watch, self._keep_house]
        loops.append(self._read_for_reports)
        settings = self._service.settings
        if settings.webhook_url and settings.webhook_secret:
            self._sender = Sender(settings.webhook_url, settings.webhook_secret)
            loops.append(self._send_webhooks)
        self._threads = [
            threading.Thread(target=self._sweep_until_stopped, daemon=True),
            *(threading.Thread(target=self._repeat, args=(loop,), daemon=True) for loop in loops),
        ]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._service.due_with_people.close()
        self._service.due_with_bots_alone.close()
        self._service.waiters.close()

    def join(self) -> None:
        for thread in self._threads:
            thread.join()

    def _repeat(self, step: Callable[[], None]) -> None:
        quiet_until = 0.0
        while not self._stopped.is_set():
            try:
                step()
            except Exception as fault:
                # While the database is away this is logged once a minute, not twice a second.
                if time.monotonic() > quiet_until:
                    cause = str(fault) if isinstance(fault, Unavailable) else type(fault).__name__
                    log.warning("Background work is held up (%s): %s", step.__name__, cause)
                    quiet_until = time.monotonic() + _HOUSEKEEPING_SECONDS
                self._stopped.wait(_BACKOFF_SECONDS)

    def _sweep_until_stopped(self) -> None:
        self._repeat(self._sweep)
        # Other workers' clocks wait for the moves in flight here, and then no longer.
        while self._service.arrivals.earliest():
            time.sleep(_SWEEP_SECONDS)
        with suppress(Unavailable):
            self._reporter.leave()

    def _sweep(self) -> None:
        """Queues every game whose `due_at` has passed. What is then due is for `advance` to say."""
        service, now = self._service, clock.now()
        read = service.database.read
        with Job() as job:
            job.queue_as("sweep", Priority.FIRST)
            found, due_matches = read(
                lambda connection: (due.with_people(connection, now), matches.due(connection, now))
            )
            passed = [game.deadline for game in found if game.deadline and game.deadline <= now]
            self._reporter.report_if_needed(max(passed, default=None))
            if found or due_matches:
                service.due_with_people.add(self._ready(found) + self._stuck.without(due_matches))
            if time.monotonic() > self._next_sweep_of_bots:
                self._next_sweep_of_bots = time.monotonic() + _BOTS_ALONE_SWEEP_SECONDS
                alone = read(lambda connection: games.due(connection, now, bots_alone=True))
                service.due_with_bots_alone.add(self._stuck.without(alone))
            self._stuck.retry()
        time.sleep(until_tick(_SWEEP_SECONDS))

    def _ready(self, found: list[Due]) -> list[str]:
        """All but those whose clocks wait for a worker's report."""
        if not found:
            return []
        roll = self._service.database.read(lambda connection: read_roll(connection, clock.now()))
        ready = self._stuck.without(
            game.id
            for game in found
            if game.due_at != game.deadline or game.due_at <= roll.settled_until(game.id)
        )
        # Workers that find the same games start on different ones.
        random.shuffle(ready)
        return ready

    def _serve_people(self) -> None:
        self._advance_one(self._service.due_with_people, Priority.FIRST)

    def _serve_bots(self) -> None:
        """All the games with no person in them together get the share of one caller."""
        self._advance_one(self._service.due_with_bots_alone, Priority.ORDINARY)

    def _advance_one(self, queue: DueGames, priority: Priority) -> None:
        """Games take turns, one decision each, so that a long game holds up no other."""
        game_id = queue.take()
        if game_id is None:
            return
        if not under_gevent():
            time.sleep(_LET_THREADS_IN_SECONDS)
        with Job() as job:
            job.queue_as("games", priority)
            try:
                self._advance(game_id)
            except (RowLocked, Unavailable):
                # If the fault is the database's and not this game's, the sweep says so.
                self._stuck.add(game_id, queue)
            else:
                self._stuck.discard(game_id)

    def _advance(self, game_id: str) -> None:
        """Or a match, whose break or vote may be over."""
        is_match = str(game_id).startswith("m_")
        try:
            (advance_match if is_match else advance)(self._service, game_id)
        except Denied:
            pass  # The game has been purged.
        except (RowLocked, Unavailable):
            raise
        except Exception as fault:
            (put_match_off if is_match else set_aside)(self._service, game_id, fault)

    def _watch(self) -> None:
        waiters = self._service.waiters
        for changed in changes.watch(self._service.database, lambda: waiters.count > 0):
            if self._stopped.is_set():
                return
            waiters.wake(changed)

    def _read_for_reports(self) -> None:
        has_more = not self._stopped.wait(_READING_SECONDS)
        while has_more and not self._stopped.is_set():
            with Job() as job:
                job.queue_as("reports", Priority.ORDINARY)
                has_more = read_next_games(self._service)

    def _send_webhooks(self) -> None:
        if not deliver_due(self._service, self._sender):
            self._stopped.wait(until_tick(_OUTBOX_SECONDS))

    def _keep_house(self) -> None:
        if not self._stopped.wait(_HOUSEKEEPING_SECONDS):
            remove_expired(self._service)


def remove_expired(service: Service) -> None:
    now, write = clock.now(), service.database.write
    write(lambda connection: keys.remove_expired(connection, now))
    write(lambda connection: workers.remove_silent(connection, now - 1000 * _HOUSEKEEPING_SECONDS))
    while write(
        lambda connection: idempotency_records.remove_expired(connection, now, _DELETED_AT_ONCE)
    ):
        service.database.let_other_writers_in()
        give_way()
