"""Whole games coming in, going out, and being removed."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, NamedTuple, TypedDict

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from app.records.audit import Examination
from app.records.findings import Audit
from app.records.jsonio import canonical
from app.records.log import answers_in
from app.records.record import FORMAT, ReadRecord, Record
from app.records.snapshot import write_snapshot
from app.store import games, logs
from app.tables import clock
from app.tables.access import new_id
from app.tables.auditing import DAMAGE
from app.tables.export import record_of
from app.tables.rows import append_entries, pack, pack_if, refusal_row
from app.tables.service import Service
from app.tables.table import Seat, followed, new_row

_OUR_ID = re.compile(r"g_[0-9a-f]{20}")
_AT_ONCE = 100


class ImportedGame(TypedDict):
    id: Annotated[str | None, "Null if the game could not be read, and so was not stored."]
    duplicate: Annotated[bool, "It was stored already, under this id."]
    audit: Audit


class Purged(NamedTuple):
    removed: int
    kept_for_disputes: int


def import_game(service: Service, examination: Examination) -> ImportedGame:
    record, audit = examination.record, examination.audit
    if record is None:
        return ImportedGame(id=None, duplicate=False, audit=audit)
    fingerprint = _fingerprint(examination, record)

    def store(connection: Connection) -> tuple[str, bool]:
        known = games.imported_as(connection, fingerprint)
        if known:
            return known, True
        game_id = record.terms.id or ""
        namesake = games.find(connection, game_id) if _OUR_ID.fullmatch(game_id) else None
        if namesake and _is_same_game(connection, namesake, record):
            return game_id, True
        if namesake or not _OUR_ID.fullmatch(game_id):
            game_id = new_id("g")
        _add(connection, examination, record, game_id, fingerprint)
        return game_id, False

    try:
        game_id, duplicate = service.database.write(store)
    except IntegrityError:
        # The same game was being imported at the same moment.
        game_id, duplicate = service.database.write(store)
    return ImportedGame(id=game_id, duplicate=duplicate, audit=audit)


def _fingerprint(examination: Examination, record: ReadRecord) -> str:
    """The same for one game however it was typed or saved."""
    content = {name: value for name, value in record.raw.items() if value is not None}
    content.pop("lines", None)
    if record.events is None and examination.walk:
        walk, terms = examination.walk, examination.walk.match.terms
        taken = [answer for entry in walk.match.entries for answer in answers_in(entry)]
        rest = [] if walk.stopped_at is None else record.actions[walk.stopped_at :]
        content.pop("notation", None)
        content.update(
            format=FORMAT,
            game=terms.kind.name,
            rules=terms.rules.name,
            options=terms.rules.option_values(),
            deal=terms.deal,
            actions=[*taken, *rest],
        )
    return hashlib.sha256(canonical(content)).hexdigest()


def _is_same_game(connection: Connection, row: games.GameRow, record: ReadRecord) -> bool:
    try:
        return row.ended_at is not None and record_of(connection, row) == record.raw
    except DAMAGE:
        return False


def _add(
    connection: Connection,
    examination: Examination,
    record: ReadRecord,
    game_id: str,
    fingerprint: str,
) -> None:
    entries = [dict(entry) for entry in examination.entries]
    match = followed(record.terms, entries)
    seats = [Seat(**seat, level=None) for seat in record.seats]
    created_at = clock.now() if record.created_at is None else record.created_at
    row = new_row(replace(record.terms, salt=None), game_id, seats, created_at)._replace(
        status="imported",
        reference=record.reference,
        metadata=pack_if(record.metadata),
        seq=match.progress.seq,
        snapshot=write_snapshot(match.progress, match.game),
        ended_at=created_at if record.ended_at is None else record.ended_at,
        result=pack_if(match.result()),
    )
    seat_rows = [games.SeatRow(index, seat["player"]) for index, seat in enumerate(seats)]
    number = games.add(connection, row, seat_rows).number
    games.add_import(connection, number, fingerprint, pack(record.raw))
    append_entries(connection, number, entries)
    refused = [refusal_row(attempt, place) for place, attempt in enumerate(record.refused)]
    logs.append(connection, number, refused)


def ended_games(service: Service, before: int) -> Iterator[games.Ended]:
    """Oldest first."""
    after = 0
    while page := service.database.read(
        lambda connection: games.ended_before(connection, before, after, _AT_ONCE)  # noqa: B023
    ):
        yield from page
        after = page[-1].number


def export_if_present(service: Service, game_id: str) -> Record | None:
    """None for a game that was purged while the export ran."""

    def read(connection: Connection) -> Record | None:
        row = games.find(connection, game_id)
        return record_of(connection, row) if row else None

    return service.database.read(read)


def purge(service: Service, before: int, dry_run: bool) -> Purged:
    """In short transactions, so that play goes on meanwhile."""
    after = removed = kept = 0

    def remove_some(connection: Connection) -> list[games.Ended]:
        page = games.ended_before(connection, before, after, _AT_ONCE, lock=not dry_run)
        if not dry_run:
            games.remove(connection, [game.number for game in page if not game.disputed])
        return page

    run = service.database.read if dry_run else service.database.write
    while page := run(remove_some):
        disputed = sum(game.disputed for game in page)
        after, removed, kept = page[-1].number, removed + len(page) - disputed, kept + disputed
        if not dry_run:
            service.database.let_other_writers_in()
    return Purged(removed, kept)
