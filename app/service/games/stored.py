"""One stored game: its row, and a referee that stands where the row does."""

from collections.abc import Sequence
from typing import Self

from sqlalchemy import Connection

from app.service.errors import not_found
from app.service.games.damage import DamagedRows
from app.service.games.export import record_of
from app.service.games.notes import Note, append_notes
from app.service.games.rows import (
    Seat,
    entries_from,
    pack,
    pack_if,
    pending_in,
    rows_of,
    seats_in,
)
from app.service.games.terms import terms_of
from app.service.service import Transaction
from app.store import games, logs
from app.store.changes import Notice
from app.store.games import GameRow
from caipan.records.record import ChangeName, Pause, PauseCause, SeatChange
from caipan.referee.clock import Clock, bank_after
from caipan.referee.log import Actor, Entry
from caipan.referee.referee import Referee
from caipan.referee.snapshot import read_snapshot, write_snapshot
from caipan.times import write_time

LIVE = ("seeding", "playing")
#: How long other workers leave a bot's move to the worker that made it due.
BOT_GRACE_MILLISECONDS = 2000


def find_row(connection: Connection, game_id: str, lock: bool = False) -> GameRow:
    return existing(row_if_any(connection, game_id, lock))


def row_if_any(connection: Connection, game_id: str, lock: bool = False) -> GameRow | None:
    return games.find(connection, game_id, lock) if game_id.isprintable() else None


def existing(row: GameRow | None) -> GameRow:
    if row is None:
        raise not_found("There is no game with this id.", "没有这个 id 的对局。")
    return row


class StoredGame:
    """Change its `row`, its `seats` or its referee, and then `save`."""

    def __init__(self, row: GameRow, referee: Referee, seats: list[Seat] | None = None) -> None:
        self.row = self._saved = row
        self.referee = referee
        self.seats = seats or seats_in(row)
        self.clock = Clock.of(referee.terms.clock, row.turn_seconds)
        #: The last events up to the row's `seq`, if any are at hand.
        self.recent: list[Entry] = []
        self.saves = 0
        self._notes: list[Note] = []
        if len(self.seats) != referee.game.seat_count:
            raise DamagedRows

    @classmethod
    def load(cls, connection: Connection, game_id: str, lock: bool = False) -> Self:
        return cls.of(connection, find_row(connection, game_id, lock))

    @classmethod
    def locked(cls, transaction: Transaction, game_id: str) -> Self:
        """If the waiters' copy of the game is just as its row is, that saves decoding it."""
        row = find_row(transaction.connection, game_id, lock=True)
        known = transaction.waiters.known(row.number)
        if not (isinstance(known, StoredGame) and known.row == row):
            return cls.of(transaction.connection, row)
        referee = Referee(known.referee.terms, known.referee.progress.copy())
        return cls(row, referee, [seat.copy() for seat in known.seats])

    @classmethod
    def of(cls, connection: Connection, row: GameRow) -> Self:
        terms = terms_of(row)
        progress = read_snapshot(row.snapshot, terms.rules.game)
        if progress is None:
            entries = entries_from(logs.events_of(connection, row.number, through=row.seq))
            progress = Referee.following(terms, entries).progress
        progress.pending = {answer["seat"]: answer for answer in pending_in(row)}
        return cls(row, Referee(terms, progress))

    @property
    def is_live(self) -> bool:
        return self.row.status in LIVE

    @property
    def is_paused(self) -> bool:
        return self.row.paused_at is not None

    @property
    def has_people(self) -> bool:
        return not all(seat["bot"] for seat in self.seats)

    def is_automatic(self, seat: int) -> bool:
        return self.seats[seat]["bot"] or self.seats[seat].get("auto", False)

    def waiting(self) -> Sequence[int]:
        # An imported log may stop short, but nobody plays on from it.
        return self.referee.waiting() if self.is_live else ()

    def waiting_bots(self) -> list[int]:
        """With the seats that are on auto-play."""
        if self.is_paused or not any(seat["bot"] or seat.get("auto") for seat in self.seats):
            return []
        return [seat for seat in self.waiting() if self.is_automatic(seat)]

    @property
    def bots_move_at(self) -> int:
        """A bot seems to think, but never past the deadline, and not about its seed."""
        row = self.row
        at = (row.asked_at or 0) + (row.bot_delay_ms if row.status == "playing" else 0)
        return min(at, row.deadline or at)

    def bank_of(self, seat: int) -> int:
        return self.seats[seat].get("bank", self.clock.full_bank if self.clock else 0)

    def note_change(self, seat: int, change: ChangeName, by: Actor, time: int) -> None:
        turn = self.referee.turn
        self._notes.append(
            SeatChange(seat=seat, change=change, by=by, time=write_time(time), turn=turn)
        )

    def note_pause(self, cause: PauseCause, began: int, ended: int) -> None:
        time, until = write_time(began), write_time(ended)
        self._notes.append(Pause(cause=cause, time=time, until=until, turn=self.referee.turn))

    def count_new_token(self) -> None:
        """Watchers are then shown the seat's new name, and one with its old token is stopped."""
        self.row = self.row._replace(token_changes=self.row.token_changes + 1)

    def set_auto(self, seat: int, on: bool, by: Actor, now: int) -> None:
        self.seats[seat].pop("misses", None)
        if on != self.seats[seat].get("auto", False):
            self.seats[seat]["auto"] = on
            self.note_change(seat, "auto_on" if on else "auto_off", by, now)

    def resume(self, now: int) -> None:
        row = self.row
        if row.paused_at is not None:
            self.note_pause("key", row.paused_at, now)
            deadline = row.deadline and row.deadline + max(0, now - row.paused_at)
            self.row = row._replace(paused_at=None, deadline=deadline, asked_at=now)

    def abort(self, reason: str | None, now: int) -> None:
        self.resume(now)
        self.referee.abort(write_time(now))
        self.row = self.row._replace(reason=reason)

    def save(self, transaction: Transaction, now: int) -> None:
        """Stores what has changed since it was loaded or last saved."""
        connection, number, has_events = (
            transaction.connection,
            self.row.number,
            bool(self.referee.entries),
        )
        was_live = self.is_live
        if self._notes:
            append_notes(connection, number, self._notes)
        appended = rows_of(self.referee.entries)
        if has_events:
            self._charge_bank(now)
            self.recent += self.referee.entries
            self.referee.entries.clear()
        self.row = (
            self._as_it_stands(has_events, now)
            if was_live
            else self.row._replace(seats=pack(self.seats))
        )
        if was_live and self.referee.is_over:
            # The record that is signed is read back from its rows.
            logs.append(connection, number, appended)
            self.row, appended = self._closed(transaction, now), []
        elif was_live and (due_at := self._due_at(transaction, now)) != self.row.due_at:
            self.row = self.row._replace(due_at=due_at)
        # An answer to a shared decision is announced to nobody, since it is still unseen.
        notice = None
        if has_events or self._notes or self._seen(self.row) != self._seen(self._saved):
            notice = Notice(number, self.row.seq, self) if has_events else Notice(number)
            transaction.notices.append(notice)
        games.change(connection, self._saved, self.row, notice, appended)
        self._saved, self._notes = self.row, []
        self.saves += 1

    @staticmethod
    def _seen(row: GameRow) -> tuple[object, ...]:
        return row.deadline, row.paused_at, row.sealed, row.token_changes

    def _charge_bank(self, now: int) -> None:
        first, deadline = self.referee.entries[0], self.row.deadline
        seat = first["seat"]
        if deadline is not None and seat is not None and "action" in first:
            left = bank_after(self.bank_of(seat), deadline, now)
            if left != self.bank_of(seat):
                self.seats[seat]["bank"] = left

    def _as_it_stands(self, has_events: bool, now: int) -> GameRow:
        row, progress = self.row, self.referee.progress
        # The last awaited seat to be taken starts the clock.
        is_asked_anew = has_events or (
            row.deadline is None and self._deadline_from(now) is not None
        )
        return row._replace(
            seats=pack(self.seats),
            status=progress.status,
            seq=progress.seq,
            pending=pack(list(progress.pending.values())) if progress.pending else None,
            snapshot=write_snapshot(progress, self.referee.game) if has_events else row.snapshot,
            asked_at=now if is_asked_anew else row.asked_at,
            deadline=self._deadline_from(now) if is_asked_anew else row.deadline,
        )

    def _deadline_from(self, now: int) -> int | None:
        if (
            self.clock is None
            or self.referee.is_over
            or any(seat.get("awaited") for seat in self.seats)
        ):
            return None
        kind = self.referee.decision_kind
        bank = (
            self.bank_of(self.referee.waiting()[0])
            if self.clock.bank_seconds and kind == "turn"
            else 0
        )
        return now + self.clock.allowance(kind, bank)

    def _due_at(self, transaction: Transaction, now: int) -> int | None:
        deadline = self.row.deadline
        if self.is_paused:
            return None
        if not self.waiting_bots():
            return deadline
        if self.bots_move_at > now:
            return self.bots_move_at
        transaction.games_with_bots_to_move[self.row.id] = self.has_people
        soon = now + BOT_GRACE_MILLISECONDS
        return min(soon, deadline or soon)

    def _closed(self, transaction: Transaction, now: int) -> GameRow:
        result = self.referee.result()
        paid = None if result else pack(self.referee.scores_so_far())
        row = self.row._replace(
            due_at=None, asked_at=None, ended_at=now, result=pack_if(result), scores_so_far=paid
        )
        signature = transaction.keyring.signer.sign(record_of(transaction.connection, row))
        # This comes last, since its lock holds up every other game that is ending.
        end_order = games.next_end_order(transaction.connection)
        return row._replace(signature=pack(signature), end_order=end_order)
