"""Matches and their chairs."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from app.store.feeds import Feed
from app.store.games import Ended, GameFilter
from app.store.prepared import Prepared
from app.store.schema import chairs, disputes, games, matches, seats


class MatchRow(NamedTuple):
    number: int
    id: str
    game: str
    rules: str
    rules_version: int
    options: str
    setup: str
    chairs: str
    reference: str | None
    metadata: str | None
    private_metadata: str | None
    created_at: int
    status: str = "playing"
    revision: int = 0
    hands: str = "[]"
    next_hand: str | None = None
    vote: str | None = None
    due_at: int | None = None
    dissolved_by: str | None = None
    reason: str | None = None
    ended_at: int | None = None
    end_order: int | None = None
    signature: str | None = None
    imported: str | None = None


class ChairRow(NamedTuple):
    chair: int
    player: str | None
    token_hash: str | None = None
    invitation_hash: str | None = None


class ChairHolder(NamedTuple):
    match_id: str
    chair: int
    #: In the game that was asked about, if it is one of this match's.
    seat: int | None
    token_changes: int | None
    game_number: int | None


_MATCHES = select(*(matches.c[name] for name in MatchRow._fields))
_ONE = _MATCHES.where(matches.c.id == bindparam("id"))
_BY_ID, _BY_ID_LOCKED = Prepared(_ONE), Prepared(_ONE.with_for_update(key_share=True))
_SEAT_OF_CHAIR = (
    select(seats.c.seat)
    .join_from(games, seats)
    .where(games.c.id == bindparam("game_id"), games.c.match_id == matches.c.id)
    .where(seats.c.chair == chairs.c.chair)
    .scalar_subquery()
)
_ASKED = games.alias("asked")
_TOKEN_HOLDER = Prepared(
    select(matches.c.id, chairs.c.chair, _SEAT_OF_CHAIR, _ASKED.c.token_changes, _ASKED.c.number)
    .join_from(chairs, matches)
    .outerjoin(_ASKED, _ASKED.c.id == bindparam("game_id"))
    .where(chairs.c.token_hash == bindparam("token_hash"))
)
_DUE = Prepared(select(matches.c.id).where(matches.c.due_at <= bindparam("now")))
RESULTS = Feed("ended_matches", matches.c.end_order, _MATCHES, MatchRow._make)


def find(connection: Connection, match_id: str, lock: bool = False) -> MatchRow | None:
    rows = (_BY_ID_LOCKED if lock else _BY_ID).rows(connection, {"id": match_id})
    return MatchRow._make(rows[0]) if rows else None


def add(connection: Connection, row: MatchRow, chair_rows: Sequence[ChairRow]) -> MatchRow:
    values = row._asdict()
    del values["number"]
    number: int = connection.execute(
        insert(matches).returning(matches.c.number), values
    ).scalar_one()
    connection.execute(
        insert(chairs), [{"match_number": number, **each._asdict()} for each in chair_rows]
    )
    return row._replace(number=number)


def change(connection: Connection, before: MatchRow, after: MatchRow) -> None:
    columns = zip(MatchRow._fields, before, after, strict=True)
    if changes := {name: new for name, old, new in columns if new != old}:
        connection.execute(update(matches).where(matches.c.number == before.number), changes)


def token_holder(
    connection: Connection, token_hash: str, game_id: str | None
) -> ChairHolder | None:
    rows = _TOKEN_HOLDER.rows(connection, {"token_hash": token_hash, "game_id": game_id})
    return ChairHolder._make(rows[0]) if rows else None


def chairs_of(connection: Connection, number: int) -> list[ChairRow]:
    columns = select(*(chairs.c[name] for name in ChairRow._fields))
    own = columns.where(chairs.c.match_number == number).order_by(chairs.c.chair)
    return [ChairRow._make(row) for row in connection.execute(own)]


def change_chair(connection: Connection, number: int, row: ChairRow) -> None:
    where = (chairs.c.match_number == number) & (chairs.c.chair == row.chair)
    connection.execute(update(chairs).where(where), row._asdict())


def due(connection: Connection, now: int) -> Sequence[str]:
    return [row[0] for row in _DUE.rows(connection, {"now": now})]


def put_off(connection: Connection, match_id: str, until: int) -> None:
    connection.execute(update(matches).where(matches.c.id == match_id).values(due_at=until))


def newest(
    connection: Connection, wanted: GameFilter, before: int | None, limit: int
) -> list[MatchRow]:
    statement = _MATCHES
    for player in wanted.players:
        played = select(chairs.c.match_number).where(chairs.c.player == player)
        statement = statement.where(matches.c.number.in_(played))
    for name in ("game", "status", "reference"):
        if getattr(wanted, name) is not None:
            statement = statement.where(matches.c[name] == getattr(wanted, name))
    if wanted.created_after is not None:
        statement = statement.where(matches.c.created_at >= wanted.created_after)
    if wanted.created_before is not None:
        statement = statement.where(matches.c.created_at < wanted.created_before)
    if before is not None:
        statement = statement.where(matches.c.number < before)
    rows = connection.execute(statement.order_by(matches.c.number.desc()).limit(limit))
    return [MatchRow._make(row) for row in rows]


def has_sealed_game(connection: Connection, match_id: str) -> bool:
    sealed = exists().where(games.c.match_id == match_id, games.c.sealed)
    return match_id.isprintable() and bool(connection.execute(select(sealed)).scalar())


def unseal_games(connection: Connection, match_id: str) -> None:
    connection.execute(update(games).where(games.c.match_id == match_id).values(sealed=False))


def ended_before(
    connection: Connection, time: int, after: int, limit: int, lock: bool = False
) -> list[Ended]:
    """Matches that ended before a time, and whether a dispute over any of their games is open."""
    old = select(matches.c.number, matches.c.id).where(matches.c.ended_at < time)
    rows = connection.execute(
        old.where(matches.c.number > after).order_by(matches.c.number).limit(limit)
    ).all()
    of_these = games.c.match_id.in_([row.id for row in rows])
    if lock:
        # So that a dispute being opened is seen.
        connection.execute(select(games.c.number).where(of_these).with_for_update()).all()
    open_disputes = (
        select(games.c.match_id).join(disputes).where(of_these, disputes.c.status == "open")
    )
    disputed = set(connection.execute(open_disputes).scalars())
    return [Ended(row.number, row.id, row.id in disputed) for row in rows]


def games_of(connection: Connection, match_ids: Sequence[str]) -> Sequence[int]:
    statement = select(games.c.number).where(games.c.match_id.in_(match_ids))
    return connection.execute(statement).scalars().all()


def remove(connection: Connection, match_ids: Sequence[str]) -> None:
    """With their games."""
    connection.execute(delete(games).where(games.c.match_id.in_(match_ids)))
    connection.execute(delete(matches).where(matches.c.id.in_(match_ids)))
