"""Between a game's JSON and the rows that store it. Decoding raises DamagedRows."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, cast

from sqlalchemy import Connection

from app.service.games.damage import (
    check_columns,
    check_times,
    typed,
    unpack,
    unpack_if,
    unpack_object,
)
from app.store import logs
from app.store.games import GameRow
from caipan.bots.seen import Level
from caipan.jsonio import write_json
from caipan.records.record import RefusedAttempt
from caipan.referee.log import Actor, Answer, Entry, LoggedMultiplier, multipliers_in
from caipan.rules.wire import Result

_COLUMNS = frozenset({"seq", "type", "seat", "by", "time", "digest"})


class Seat(TypedDict):
    player: str | None
    bot: bool
    guest: bool
    level: Level | None
    #: The seat is invited, and the clock stands still until its player joins.
    awaited: NotRequired[bool]
    auto: NotRequired[bool]
    #: Time-outs in a row.
    misses: NotRequired[int]
    #: What is left of its bank, in milliseconds, once it has drawn on it.
    bank: NotRequired[int]


def pack(value: object) -> str:
    return write_json(value).decode()


def pack_if(value: object) -> str | None:
    return None if value is None else pack(value)


def checked_row(row: GameRow) -> GameRow:
    check_columns([row], GameRow)
    check_times(row.created_at, row.ended_at, row.deadline, row.asked_at, row.paused_at)
    return row


def seats_in(row: GameRow) -> list[Seat]:
    return unpack(row.seats, list[Seat])


def result_in(row: GameRow) -> Result | None:
    return unpack_if(row.result, Result)


def metadata_in(column: str | None) -> dict[str, object] | None:
    return unpack_if(column, dict[str, object])


def pending_in(row: GameRow) -> list[Answer]:
    return unpack_if(row.pending, list[Answer]) or []


def append_entries(connection: Connection, number: int, entries: Sequence[Entry]) -> None:
    logs.append(connection, number, rows_of(entries))


def rows_of(entries: Sequence[Entry]) -> list[logs.LogRow]:
    """The events, and a row for each change of the multiplier that they hold."""
    changes = [
        logs.MultiplierRow(
            change["seq"],
            position,
            change["cause"],
            change["factor"],
            change["total"],
            change["seat"],
            pack_if(change["applies_to"]),
        )
        for entry in entries
        for position, change in enumerate(multipliers_in(entry))
    ]
    return [*map(_event_row, entries), *changes]


def _event_row(entry: Entry) -> logs.EventRow:
    fields = pack({name: value for name, value in entry.items() if name not in _COLUMNS})
    return logs.EventRow(
        entry["seq"],
        entry["type"],
        entry["seat"],
        entry["by"],
        entry["time"],
        entry["digest"],
        fields,
    )


def entries_from(rows: Sequence[logs.EventRow]) -> list[Entry]:
    entries = [
        {
            "seq": row.seq,
            "type": row.type,
            "seat": row.seat,
            **unpack_object(row.fields),
            "by": row.actor,
            "time": row.time,
            "digest": row.digest,
        }
        for row in rows
    ]
    return typed(entries, list[Entry])


def multipliers_from(rows: Sequence[logs.MultiplierRow]) -> list[LoggedMultiplier]:
    check_columns(rows, logs.MultiplierRow)
    return [
        LoggedMultiplier(
            seq=row.seq,
            cause=row.cause,
            factor=row.factor,
            total=row.total,
            seat=row.seat,
            applies_to=unpack_if(row.applies_to, list[int]),
        )
        for row in rows
    ]


def refusal_row(attempt: RefusedAttempt, position: int) -> logs.RefusalRow:
    return logs.RefusalRow(
        attempt["turn"],
        position,
        attempt["seat"],
        attempt["by"],
        attempt["time"],
        pack(attempt["action"]),
        attempt["code"],
        attempt["message"],
        attempt["message_zh"],
    )


def attempts_from(rows: Sequence[logs.RefusalRow]) -> list[RefusedAttempt]:
    check_columns(rows, logs.RefusalRow)
    return [
        RefusedAttempt(
            turn=row.turn,
            seat=row.seat,
            by=cast(Actor, row.actor),
            time=row.time,
            action=unpack(row.action, dict[str, object]),
            code=row.code,
            message=row.message,
            message_zh=row.message_zh,
        )
        for row in rows
    ]
