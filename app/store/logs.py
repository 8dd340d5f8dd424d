"""What is appended to a game and never changed: events, multipliers, refusals and notes."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select

from app.store.prepared import Prepared, Write
from app.store.schema import events, multipliers, notes, refusals


class EventRow(NamedTuple):
    seq: int
    type: str
    seat: int | None
    actor: str
    time: str | None
    digest: str | None
    fields: str


class MultiplierRow(NamedTuple):
    seq: int
    position: int
    cause: str
    factor: int
    total: int
    seat: int | None
    applies_to: str | None


class RefusalRow(NamedTuple):
    turn: int
    position: int
    seat: int
    actor: str
    time: str
    action: str
    code: str
    message: str
    message_zh: str


class NoteRow(NamedTuple):
    position: int
    kind: str
    fields: str


LogRow = EventRow | MultiplierRow | RefusalRow | NoteRow

_INSERT = {
    EventRow: Prepared(insert(events)),
    MultiplierRow: Prepared(insert(multipliers)),
    RefusalRow: Prepared(insert(refusals)),
    NoteRow: Prepared(insert(notes)),
}
_EVENTS = Prepared(
    select(*(events.c[name] for name in EventRow._fields))
    .where(events.c.game_number == bindparam("number"))
    .where(events.c.seq > bindparam("after"), events.c.seq <= bindparam("through"))
    .order_by(events.c.seq)
)
_MULTIPLIERS = Prepared(
    select(*(multipliers.c[name] for name in MultiplierRow._fields))
    .where(multipliers.c.game_number == bindparam("number"))
    .order_by(multipliers.c.seq, multipliers.c.position)
)
_REFUSALS = Prepared(
    select(*(refusals.c[name] for name in RefusalRow._fields))
    .where(refusals.c.game_number == bindparam("number"), refusals.c.turn >= bindparam("turn"))
    .order_by(refusals.c.turn, refusals.c.position)
)
_NOTES = Prepared(
    select(*(notes.c[name] for name in NoteRow._fields))
    .where(notes.c.game_number == bindparam("number"))
    .order_by(notes.c.position)
)
LAST_SEQ = 2**31 - 1


def append(connection: Connection, number: int, rows: Sequence[LogRow]) -> None:
    for statement, inserts in groupby(inserts_of(number, rows), itemgetter(0)):
        statement.run(connection, *(values for _, values in inserts))


def inserts_of(number: int, rows: Sequence[LogRow]) -> list[Write]:
    return [(_INSERT[type(row)], {"game_number": number, **row._asdict()}) for row in rows]


def events_of(
    connection: Connection, number: int, after: int = -LAST_SEQ, through: int = LAST_SEQ
) -> list[EventRow]:
    rows = _EVENTS.rows(connection, {"number": number, "after": after, "through": through})
    return [EventRow._make(row) for row in rows]


def multipliers_of(connection: Connection, number: int) -> list[MultiplierRow]:
    return [MultiplierRow._make(row) for row in _MULTIPLIERS.rows(connection, {"number": number})]


def refusals_of(connection: Connection, number: int, from_turn: int = 0) -> list[RefusalRow]:
    rows = _REFUSALS.rows(connection, {"number": number, "turn": from_turn})
    return [RefusalRow._make(row) for row in rows]


def count_refusals(connection: Connection, number: int, seat: int) -> int:
    own = (refusals.c.game_number == number) & (refusals.c.seat == seat)
    return connection.execute(select(func.count()).select_from(refusals).where(own)).scalar_one()


def notes_of(connection: Connection, number: int) -> list[NoteRow]:
    return [NoteRow._make(row) for row in _NOTES.rows(connection, {"number": number})]
