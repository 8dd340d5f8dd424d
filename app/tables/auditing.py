"""Auditing a stored game: its record, and the rows that the record does not show."""

from collections.abc import Iterator, Sequence
from http import HTTPStatus
from typing import NamedTuple

from sqlalchemy import Connection

from app.records.audit import Examination, examine, unreadable
from app.records.findings import Finding, add_finding, finding
from app.records.record import Record
from app.records.snapshot import is_outdated, read_snapshot
from app.rules.errors import InputError
from app.rules.game import Discrepancy
from app.rules.text import Text
from app.store import games, keys
from app.store.games import GameRow, SeatRow
from app.tables.errors import Denied
from app.tables.export import record_of
from app.tables.service import Service
from app.tables.table import find_row, followed, terms_of

#: What reading rows may raise once somebody has edited them into nonsense.
DAMAGE = (ValueError, KeyError, TypeError, AttributeError, IndexError, OverflowError)


class _Stored(NamedTuple):
    row: GameRow
    #: None if its rows cannot be read.
    record: Record | None
    seats: Sequence[SeatRow]
    signing_key_ids: Sequence[str]


def ended_row(connection: Connection, game_id: str) -> GameRow:
    row = find_row(connection, game_id)
    if row.status in ("seeding", "playing"):
        message = Text(
            "This would show hidden cards, so it waits until the game is over.",
            "这会暴露暗牌，需等对局结束后才能查看。",
        )
        raise Denied(HTTPStatus.CONFLICT, "game_not_over", message)
    return row


def export_game(service: Service, game_id: str) -> Record:
    return service.database.read(
        lambda connection: record_of(connection, ended_row(connection, game_id))
    )


def examine_stored(service: Service, game_id: str) -> Examination:
    stored = service.database.read(lambda connection: _read(connection, game_id))
    if stored.record is None:
        message = Text("Its stored rows are damaged.", "保存的数据行已损坏。")
        return unreadable(InputError("damaged_rows", message), authenticity="failed")
    examination = examine(stored.record, service.keyring.trusted())
    if stored.row.status != "imported":
        for found in _row_findings(stored, stored.record, examination):
            add_finding(examination.audit, found)
    return examination


def _read(connection: Connection, game_id: str) -> _Stored:
    row = ended_row(connection, game_id)
    try:
        record = record_of(connection, row)
    except DAMAGE:
        record = None
    seats = games.seats_of(connection, row.number)
    return _Stored(row, record, seats, keys.signing_key_ids(connection))


def _row_findings(stored: _Stored, record: Record, examination: Examination) -> Iterator[Finding]:
    authenticity, signature = examination.audit["authenticity"], record.get("signature")
    key_id = signature["key_id"] if signature and authenticity == "unknown_key" else None
    if authenticity == "unsigned" or key_id not in (None, *stored.signing_key_ids):
        message = Text(
            "Every game is signed when it ends, but this one's signature is gone or is not ours.",
            "每局结束时都会签名，但这一局的签名缺失，或不是本服务所签。",
        )
        yield finding("signature", Discrepancy("signature_missing", message, None, signature))
    if examination.audit["verdict"] == "invalid" or examination.record is None:
        return
    if not _snapshot_agrees(stored.row, record):
        message = Text(
            "The stored snapshot is not what the log leads to.", "保存的快照与日志推出的不一致。"
        )
        yield finding("chain", Discrepancy("snapshot_mismatch", message, None, None))
    signed = [seat["player"] for seat in examination.record.seats]
    indexed = [seat.player for seat in stored.seats]
    if signed != indexed:
        message = Text(
            "The game is filed under other players than its record names.",
            "对局登记的玩家与记录中的不一致。",
        )
        yield finding("chain", Discrepancy("seats_mismatch", message, signed, indexed))


def _snapshot_agrees(row: GameRow, record: Record) -> bool:
    events = [dict(event) for event in record.get("events") or ()]
    try:
        match = followed(terms_of(row), events)
    except DAMAGE:
        return False
    if (row.seq, row.pending) != (match.progress.seq, None):
        return False
    if row.wait_for_seeds != events[0]["wait_for_seeds"]:
        return False
    snapshot = read_snapshot(row.snapshot, match.game)
    return snapshot == match.progress or is_outdated(row.snapshot, match.game)
