"""Games and their seats."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, literal_column, select, update

from app.store.changes import NOTIFY, Notice, announce
from app.store.feeds import Feed
from app.store.logs import EventRow, LogRow, inserts_of
from app.store.prepared import Prepared, run_together
from app.store.schema import disputes, events, games, imports, matches, seats, set_aside


class GameRow(NamedTuple):
    number: int
    id: str
    game: str
    rules: str
    rules_version: int
    options: str
    seats: str
    reference: str | None
    metadata: str | None
    deal_source: str | None
    seed: str | None
    deal: str | None
    first_seat: int | None
    #: A prepared statement on SQLite gives 0 or 1.
    wait_for_seeds: bool | int
    salt: str | None
    turn_seconds: int | None
    created_at: int
    status: str
    seq: int = 0
    snapshot: str = ""
    pending: str | None = None
    deadline: int | None = None
    due_at: int | None = None
    ended_at: int | None = None
    end_order: int | None = None
    result: str | None = None
    signature: str | None = None
    commit_seeds: bool | int = False
    sealed: bool | int = False
    terms: str | None = None
    match_id: str | None = None
    private_metadata: str | None = None
    reason: str | None = None
    scores_so_far: str | None = None
    asked_at: int | None = None
    paused_at: int | None = None
    bot_delay_ms: int = 0
    token_changes: int = 0


class SeatRow(NamedTuple):
    seat: int
    player: str | None
    token_hash: str | None = None
    invitation_hash: str | None = None
    chair: int | None = None


class GameFilter(NamedTuple):
    game: str | None = None
    status: str | None = None
    #: All of them took part.
    players: Sequence[str] = ()
    reference: str | None = None
    created_after: int | None = None
    created_before: int | None = None
    set_aside: bool = False
    match_id: str | None = None


class RowLocked(Exception):
    """Another transaction holds the game's row."""


_GAMES = select(*(games.c[name] for name in GameRow._fields))
RESULTS = Feed("ended_games", games.c.end_order, _GAMES, GameRow._make)
next_end_order, ended_after = RESULTS.next_place, RESULTS.after
_ONE = _GAMES.where(games.c.id == bindparam("id"))
_BY_ID, _BY_ID_LOCKED = Prepared(_ONE), Prepared(_ONE.with_for_update(key_share=True))
_UNLESS_LOCKED = Prepared(_ONE.with_for_update(key_share=True, skip_locked=True))
_WITH_EVENTS = Prepared(
    _ONE.add_columns(*(events.c[name] for name in EventRow._fields))
    .outerjoin(
        events,
        (events.c.game_number == games.c.number)
        & (events.c.seq > bindparam("after"))
        & (events.c.seq <= games.c.seq),
    )
    .order_by(events.c.seq)
)
_TOKEN_HOLDER = Prepared(
    select(games.c.id, seats.c.seat, games.c.token_changes, games.c.number)
    .join_from(seats, games)
    .where(seats.c.token_hash == bindparam("token_hash"))
)
_SEATS = Prepared(
    select(*(seats.c[name] for name in SeatRow._fields))
    .where(seats.c.game_number == bindparam("number"))
    .order_by(seats.c.seat)
)
_UPDATE = update(games).where(games.c.number == bindparam("game_number"))
#: The quotes of a player's name are escaped there, so no name can match.
HAS_PEOPLE = games.c.seats.like(literal_column("""'%"bot":false%'"""))
_DUE_FIRST = (
    select(games.c.id)
    .where(games.c.due_at <= bindparam("now"))
    .order_by(games.c.due_at)
    # `limit` would bind values, which a prepared statement's caller would have to give.
    .suffix_with("LIMIT 500")
)
_DUE, _DUE_WITH_BOTS_ALONE = Prepared(_DUE_FIRST), Prepared(_DUE_FIRST.where(~HAS_PEOPLE))
IS_SET_ASIDE = exists().where(
    set_aside.c.game_number == games.c.number, set_aside.c.retry_at == games.c.due_at
)


def find(connection: Connection, game_id: str, lock: bool = False) -> GameRow | None:
    rows = (_BY_ID_LOCKED if lock else _BY_ID).rows(connection, {"id": game_id})
    return GameRow._make(rows[0]) if rows else None


def find_with_events(
    connection: Connection, game_id: str, after: int
) -> tuple[GameRow, list[EventRow]] | None:
    """In one round trip. The row comes again with each event, so this is for a few events."""
    rows = _WITH_EVENTS.rows(connection, {"id": game_id, "after": after})
    if not rows:
        return None
    width = len(GameRow._fields)
    later = [EventRow._make(row[width:]) for row in rows if row[width] is not None]
    return GameRow._make(rows[0][:width]), later


def lock_now(connection: Connection, game_id: str) -> GameRow:
    """Raises RowLocked where another would wait, or if the game is gone."""
    rows = _UNLESS_LOCKED.rows(connection, {"id": game_id})
    if not rows:
        raise RowLocked
    return GameRow._make(rows[0])


def add(connection: Connection, row: GameRow, seat_rows: Sequence[SeatRow]) -> GameRow:
    values = row._asdict()
    del values["number"]
    number: int = connection.execute(insert(games).returning(games.c.number), values).scalar_one()
    connection.execute(insert(seats), [{"game_number": number, **s._asdict()} for s in seat_rows])
    return row._replace(number=number)


def change(
    connection: Connection,
    before: GameRow,
    after: GameRow,
    notice: Notice | None = None,
    appended: Sequence[LogRow] = (),
) -> None:
    """Writes only what differs, so that indexes on the rest are left alone.

    On PostgreSQL the notice and the rows to append ride on the update, in one round trip.
    """
    columns = zip(GameRow._fields, before, after, strict=True)
    changes = {name: new for name, old, new in columns if new != old}
    writes = inserts_of(before.number, appended)
    if changes:
        values = {"game_number": before.number, **changes}
        if notice and connection.dialect.name != "sqlite":
            values["payload"], notice = notice.payload, None
        writes.append((_update_of("payload" in values, *changes), values))
    run_together(connection, writes)
    if notice:
        announce(connection, notice)


@cache
def _update_of(notifies: bool, *columns: str) -> Prepared:
    return Prepared(_UPDATE.returning(NOTIFY) if notifies else _UPDATE, columns)


def token_holder(connection: Connection, token_hash: str) -> tuple[str, int, int, int] | None:
    """The game's id, the seat, and the game's `token_changes` and `number`."""
    rows = _TOKEN_HOLDER.rows(connection, {"token_hash": token_hash})
    return (rows[0][0], rows[0][1], rows[0][2], rows[0][3]) if rows else None


def seats_of(connection: Connection, number: int) -> list[SeatRow]:
    return [SeatRow._make(row) for row in _SEATS.rows(connection, {"number": number})]


def change_seat(connection: Connection, number: int, row: SeatRow) -> None:
    values: Mapping[str, object] = row._asdict()
    where = (seats.c.game_number == number) & (seats.c.seat == row.seat)
    connection.execute(update(seats).where(where).values(values))


def due(connection: Connection, now: int, bots_alone: bool = False) -> Sequence[str]:
    rows = (_DUE_WITH_BOTS_ALONE if bots_alone else _DUE).rows(connection, {"now": now})
    return [row[0] for row in rows]


def end_unread(connection: Connection, game_id: str, now: int) -> int | None:
    """Marks a game as aborted, whatever its other columns hold. None if it has ended already."""
    has_not_ended = (games.c.end_order.is_(None), games.c.signature.is_(None))
    statement = update(games).where(games.c.id == game_id, games.c.status != "imported")
    ended = statement.values(status="aborted", deadline=None, due_at=None, ended_at=now)
    number = connection.execute(ended.where(*has_not_ended).returning(games.c.number)).scalar()
    if number is not None:
        connection.execute(statement.values(end_order=next_end_order(connection)))
    return number


def newest(
    connection: Connection, wanted: GameFilter, before: int | None, limit: int
) -> list[GameRow]:
    statement, number = _GAMES, games.c.number
    for other in wanted.players[1:]:
        beside = seats.alias()
        statement = statement.where(
            exists().where(beside.c.game_number == number, beside.c.player == other)
        )
    if wanted.players:
        # Ordering by the seat's column lets one index both filter and sort.
        number = seats.c.game_number
        earlier = seats.alias()
        same_player = (earlier.c.game_number == number) & (earlier.c.player == wanted.players[0])
        statement = statement.join(seats).where(
            seats.c.player == wanted.players[0],
            ~exists().where(same_player, earlier.c.seat < seats.c.seat),
        )
    if wanted.reference is not None:
        statement = statement.where(games.c.reference == wanted.reference)
    if wanted.match_id is not None:
        statement = statement.where(games.c.match_id == wanted.match_id)
    if wanted.set_aside:
        statement = statement.where(games.c.number.in_(select(set_aside.c.game_number)))
        statement = statement.where(IS_SET_ASIDE)
    is_narrow = any((wanted.players, wanted.reference, wanted.set_aside, wanted.match_id))
    for column, value in ((games.c.game, wanted.game), (games.c.status, wanted.status)):
        if value is not None:
            # SQLite may prefer these indexes to a far better one. An expression keeps it off them.
            statement = statement.where((column.concat("") if is_narrow else column) == value)
    if wanted.created_after is not None:
        statement = statement.where(games.c.created_at >= wanted.created_after)
    if wanted.created_before is not None:
        statement = statement.where(games.c.created_at < wanted.created_before)
    if before is not None:
        statement = statement.where(number < before)
    rows = connection.execute(statement.order_by(number.desc()).limit(limit))
    return [GameRow._make(row) for row in rows]


def add_import(connection: Connection, number: int, fingerprint: str, record: str) -> None:
    values = {"game_number": number, "fingerprint": fingerprint, "record": record}
    connection.execute(insert(imports), values)


def imported_as(connection: Connection, fingerprint: str) -> str | None:
    """The id of the game with this fingerprint."""
    statement = select(games.c.id).join(imports).where(imports.c.fingerprint == fingerprint)
    return connection.execute(statement).scalar()


def imported_record(connection: Connection, number: int) -> str | None:
    statement = select(imports.c.record).where(imports.c.game_number == number)
    return connection.execute(statement).scalar()


class Ended(NamedTuple):
    number: int
    id: str
    disputed: bool


def ended_before(
    connection: Connection,
    time: int,
    after: int,
    limit: int,
    lock: bool = False,
    matches_before: int | None = None,
) -> list[Ended]:
    """Games that ended before a time, and whether a dispute over each is open.

    It leaves out the games of every match, or of those that ended before `matches_before`.
    """
    in_match = exists().where(matches.c.id == games.c.match_id)
    if matches_before is not None:
        in_match = in_match.where(matches.c.ended_at < matches_before)
    old = select(games.c.number, games.c.id).where(games.c.ended_at < time, games.c.number > after)
    old = old.where(~in_match).order_by(games.c.number).limit(limit)
    rows = connection.execute(old.with_for_update() if lock else old).all()
    # Asked after the rows are locked, so that a dispute being opened is seen.
    open_disputes = select(disputes.c.game_number).where(
        disputes.c.status == "open", disputes.c.game_number.in_([row.number for row in rows])
    )
    disputed = set(connection.execute(open_disputes).scalars())
    return [Ended(row.number, row.id, row.number in disputed) for row in rows]


def remove(connection: Connection, numbers: Sequence[int]) -> None:
    """With all that belongs to them."""
    connection.execute(delete(games).where(games.c.number.in_(numbers)))
