"""What one worker needs in order to keep games. It holds nothing that another worker would need."""

# Otherwise each request would evaluate the annotations of the inner functions.
from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from sqlalchemy import Connection

from app.service.keys.keyring import Keyring
from app.service.live.arrivals import Arrivals
from app.service.live.due_games import DueGames
from app.service.live.turnstile import Turnstile
from app.service.live.waiters import Waiters
from app.settings import Settings
from app.store.changes import Notice, announce
from app.store.database import Database

T = TypeVar("T")


@dataclass(slots=True)
class Transaction:
    """A write in progress, and what is to follow its commit."""

    connection: Connection
    keyring: Keyring
    waiters: Waiters
    has_webhook: bool = False
    notices: list[Notice] = field(default_factory=list)
    #: By id, whether a person sits at the table.
    games_with_bots_to_move: dict[str, bool] = field(default_factory=dict)

    def announce(self, topic: int) -> None:
        """Wakes whoever waits on this game, match or feed, on every worker, after the commit."""
        self.notices.append(Notice(topic))
        announce(self.connection, self.notices[-1])


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database)
        self.keyring = Keyring(settings)
        self.waiters = Waiters(settings.max_waiters)
        self.arrivals = Arrivals()
        self.turnstile = Turnstile()
        self.due_with_people = DueGames()
        self.due_with_bots_alone = DueGames()

    def write(self, work: Callable[[Transaction], T], lock: int | None = None) -> T:
        expected: list[Notice] = []

        def run(connection: Connection) -> tuple[Transaction, T]:
            has_webhook = bool(self.settings.webhook_url)
            transaction = Transaction(connection, self.keyring, self.waiters, has_webhook)
            outcome = work(transaction)
            expected.extend(transaction.notices)
            self.waiters.expect(transaction.notices)
            return transaction, outcome

        try:
            transaction, outcome = self.database.write(run, lock=lock)
        except BaseException:
            # A commit whose answer was lost may have taken effect.
            self.waiters.wake([Notice(notice.topic) for notice in expected])
            raise
        self.waiters.wake(transaction.notices)
        for game_id, has_people in transaction.games_with_bots_to_move.items():
            (self.due_with_people if has_people else self.due_with_bots_alone).add([game_id])
        return outcome
