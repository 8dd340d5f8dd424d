"""Reading stored games: views, news, hints, replays and lists."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, NotRequired, TypedDict, cast

from sqlalchemy import Connection

from app.service.games.damage import DamagedRows
from app.service.games.rows import (
    attempts_from,
    checked_row,
    entries_from,
    multipliers_from,
    seats_in,
)
from app.service.games.stored import LIVE, StoredGame, existing, find_row, row_if_any
from app.service.games.views import (
    Audience,
    GameSummary,
    GameView,
    audience_of,
    bare_summary,
    is_sealed_from,
    summary_of,
    view_of,
)
from app.service.keys.access import Caller, check_credential, check_still_valid, is_vouched_for
from app.service.live.long_polls import Seen, await_change
from app.service.service import Service
from app.store import games, logs
from app.store.changes import Notice
from caipan.jsonio import Written
from caipan.pacing import paced
from caipan.records.replay import Frame, frames_of
from caipan.records.signing import Signer
from caipan.referee.bot_choice import bot_choice
from caipan.referee.log import AnyAction, AnyEvent, Entry, LoggedMultiplier, view_entry
from caipan.referee.narration import Narration, narrate
from caipan.referee.referee import GAME_OVER
from caipan.rules.errors import InputError, Refusal
from caipan.rules.game import Viewer
from caipan.rules.inputs import missing_field, read_whole
from caipan.rules.text import Language

log = logging.getLogger("caipan")

_RowAndGame = tuple[games.GameRow, StoredGame | None]


class News(TypedDict):
    """Pass `view.seq` as the next `after`."""

    events: list[AnyEvent]
    view: GameView
    narration: NotRequired[Annotated[list[Narration], "With `narrate`: one for each event."]]


class Hint(TypedDict):
    action: AnyAction
    turn: int


class GamePage(TypedDict):
    items: list[GameSummary]
    next_cursor: Annotated[str | None, "Null on the last page."]


def load(service: Service, game_id: str) -> StoredGame:
    return service.database.read(lambda connection: StoredGame.load(connection, game_id))


def load_news(service: Service, game_id: str, after: int) -> StoredGame:
    """The game with its `recent` events, for a waiter that has all up to `after`."""

    def read(connection: Connection) -> StoredGame:
        found = games.find_with_events(connection, game_id, after)
        row, events = found or (find_row(connection, game_id), [])
        stored = StoredGame.of(connection, row)
        if len(events) == row.seq - after:
            stored.recent = entries_from(events)
        return stored

    return service.database.read(read)


def view_game(service: Service, caller: Caller, game_id: str, seat: int | None) -> GameView:
    stored = load(service, game_id)
    audience = audience_of(stored, caller, seat)
    return view_of(stored, audience, service.keyring.signer)


def news_of(
    service: Service,
    caller: Caller,
    game_id: str,
    seat: int | None,
    after: int,
    wait: float,
    language: Language | None,
) -> News:
    mark = service.waiters.mark

    def must_wait(row: games.GameRow) -> bool:
        return bool(wait) and row.status in LIVE and row.seq <= after

    def read(connection: Connection) -> _RowAndGame:
        found = row_if_any(connection, game_id)
        check_still_valid(connection, caller, found)
        row = checked_row(existing(found))
        # A game is not decoded only to wait for its next state, unless a seat must be checked.
        return row, None if seat is None and must_wait(row) else StoredGame.of(connection, row)

    row, stored = _known_row(service, caller, game_id) if seat is None else None, None
    if row is None or row.seq != after or not must_wait(row):
        row, stored = service.database.read(read)
    if stored:
        audience_of(stored, caller, seat)
    if stored is None or must_wait(row):
        reload = partial(load_news, service, game_id, row.seq)
        has_news = partial(_has_news, after=after, seen=row)
        seen = Seen(row.number, mark, row.seq)
        stored = await_change(service, caller, seen, reload, has_news, wait)
        # A token that was replaced during the wait must not be shown the next hand.
        check_credential(service, caller, stored.row)
    audience = audience_of(stored, caller, seat)
    return news_for(service, stored, audience, after, service.keyring.signer, language)


def _known_row(service: Service, caller: Caller, game_id: str) -> games.GameRow | None:
    """Most polls come straight back after a change, and so need read nothing before they wait."""
    known = caller.game_number and service.waiters.known(caller.game_number)
    if isinstance(known, StoredGame) and known.row.id == game_id:
        return known.row if is_vouched_for(caller, known.row) else None
    return None


def news_for(
    service: Service,
    stored: StoredGame,
    audience: Audience,
    after: int,
    signer: Signer | None,
    language: Language | None,
) -> News:
    """With a `language`, the events are narrated in it."""
    events = events_after(service, stored, audience.viewer, after)
    news = News(events=events, view=view_of(stored, audience, signer))
    if language:
        news["narration"] = [narrate(stored.referee.game, event, language) for event in events]
    return news


def events_after(
    service: Service, stored: StoredGame, viewer: Viewer, after: int
) -> list[AnyEvent]:
    count, game = stored.row.seq - after, stored.referee.game
    if count <= 0:
        return []
    entries = stored.recent[-count:]
    if len(entries) < count:
        entries = _entries(service, stored, after)
    return [view_entry(game, entry, viewer) for entry in entries]


def events_for_answer(
    service: Service,
    caller: Caller,
    game_id: str,
    seat: int | None,
    after: int,
    seq: int,
    notices: Sequence[Notice],
) -> list[AnyEvent]:
    """Up to the `seq` of an action's view, which may be a kept one. `notices` are its commit's."""
    if seq <= after:
        return []
    saved = (each.state for each in notices if isinstance(each.state, StoredGame))
    stored = next((game for game in saved if game.row.id == game_id), None)
    stored = stored or load(service, game_id)
    events = events_after(service, stored, audience_of(stored, caller, seat).viewer, after)
    return [event for event in events if event["seq"] <= seq]


def _has_news(stored: StoredGame, after: int, seen: games.GameRow) -> bool:
    """A pause, auto-play and time given back make no event, but a table must show them at once."""

    def marks(row: games.GameRow) -> list[bool]:
        return [row.paused_at is not None, *(seat.get("auto", False) for seat in seats_in(row))]

    row = stored.row
    if row.seq < seen.seq:
        return False
    is_put_off = seen.deadline not in (None, row.deadline)
    return row.seq > after or not stored.is_live or is_put_off or marks(row) != marks(seen)


def _entries(service: Service, stored: StoredGame, after: int = 0) -> list[Entry]:
    """Only up to where the game stood when it was loaded, so that events and view agree."""
    number, seq = stored.row.number, stored.row.seq
    rows = service.database.read(lambda connection: logs.events_of(connection, number, after, seq))
    return entries_from(rows)


def hint_for(service: Service, caller: Caller, game_id: str, seat: int | None) -> Hint:
    stored = load(service, game_id)
    if not stored.is_live:
        raise Refusal("game_over", GAME_OVER)
    seat = audience_of(stored, caller, seat).viewer.seat
    if seat is None:
        raise missing_field("seat")
    stored.referee.check_turn(seat)
    return Hint(
        action=bot_choice(stored.referee, seat, stored.seats[seat]["level"]),
        turn=stored.referee.turn,
    )


def multipliers_of(service: Service, game_id: str) -> list[LoggedMultiplier]:
    def read(connection: Connection) -> Sequence[logs.MultiplierRow]:
        return logs.multipliers_of(connection, find_row(connection, game_id).number)

    return multipliers_from(service.database.read(read))


def replay_of(
    service: Service,
    caller: Caller,
    game_id: str,
    seat: int | None,
    seq: int | None,
    language: Language,
) -> list[Frame]:
    stored = load(service, game_id)
    viewer = audience_of(stored, caller, seat).viewer
    if seat is not None and viewer.sees_all:
        viewer = Viewer(seat)
    if seq is not None:
        check_seq(seq, stored.row.seq)
    number = stored.row.number
    refused = service.database.read(lambda connection: logs.refusals_of(connection, number))
    entries = _entries(service, stored)
    attempts = attempts_from(refused)
    return list(frames_of(stored.referee.terms, entries, attempts, viewer, seq, language))


def check_seq(seq: int, last: int) -> None:
    try:
        read_whole(seq, 1, last)
    except InputError as error:
        raise error.under("seq") from None


def list_games(
    service: Service, caller: Caller, wanted: games.GameFilter, cursor: int | None, limit: int
) -> GamePage:
    rows = service.database.read(
        lambda connection: games.newest(connection, wanted, cursor, limit + 1)
    )
    next_cursor = str(rows[limit - 1].number) if len(rows) > limit else None
    return GamePage(items=list(summaries_of(rows[:limit], caller)), next_cursor=next_cursor)


def summaries_of(rows: Sequence[games.GameRow], caller: Caller) -> Iterator[GameSummary]:
    """A damaged game stops no list. It is shown bare if it can be, so that support finds it."""
    for row in paced(rows):
        try:
            viewer = Viewer(is_sealed=is_sealed_from(caller, row.sealed))
            summary = summary_of(checked_row(row), viewer=viewer)
            # Parsed, a page of metadata could take forty times its size.
            summary["metadata"] = cast(Any, row.metadata and Written(row.metadata))
            summary["private_metadata"] = cast(
                Any, row.private_metadata and Written(row.private_metadata)
            )
            yield summary
        except DamagedRows:
            log.warning("A listed game's rows are damaged", extra={"game": str(row.id)})
            with suppress(DamagedRows):
                yield {**bare_summary(row._replace(ended_at=None)), "private_metadata": None}
