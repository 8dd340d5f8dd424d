"""Routes for playing a stored game, and for reading it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NotRequired, TypedDict, get_args

from app.api import queries
from app.api.queries import Paging
from app.api.routes import EVERY_CREDENTIAL, KEYS, PLAYERS, SERVER, WATCHERS, Call, Routes
from app.service.games import history, moves, results, sealing
from app.service.games.damage import DamagedRows
from app.service.games.history import GamePage, Hint, News
from app.service.games.results import ResultPage
from app.service.games.set_aside import blaming_damage
from app.service.games.stored import find_row
from app.service.games.views import ActionAnswer, GameStatus, GameView
from app.service.keys.spectators import SpectatorToken, new_spectator_token
from app.service.live.long_polls import LONGEST_WAIT_SECONDS, await_feed
from app.service.matches.course import abort_damaged_hand
from app.service.service import Transaction
from app.store.changes import Notice
from app.store.feeds import Feed
from app.store.games import RESULTS, GameFilter
from app.store.logs import LAST_SEQ
from caipan.jsonio import write_json
from caipan.questions import fields
from caipan.questions.request import Read, Request
from caipan.records.reader import LONGEST_NAME, LONGEST_REASON
from caipan.records.replay import Frame
from caipan.referee.log import LoggedMultiplier
from caipan.rules.errors import Refusal
from caipan.rules.inputs import read_flag, read_object
from caipan.rules.registry import GAMES

routes = Routes("Games")


class ListQuery(Paging):
    game = fields.choice("Only this game.", GAMES)
    player = queries.players()
    reference = fields.text("Only those with this reference.", LONGEST_NAME)
    created_after = queries.time("Only those created at or after this date or time.")
    created_before = queries.time("Only those created before this date or time.")

    def filter(self, status: str | None) -> GameFilter:
        return GameFilter(
            self.game, status, self.player, self.reference, self.created_after, self.created_before
        )


class GameListQuery(ListQuery):
    status = fields.choice("Only this status.", get_args(GameStatus))
    match_id = fields.text("Only the games of this match.", 64)
    trouble = fields.choice("Only live games that the server has set aside.", ("set_aside",))


class FeedQuery(Paging):
    wait = queries.seconds(f"Wait for a new item, for {LONGEST_WAIT_SECONDS} seconds at most.")


def awaiting(feed: Feed[Any]) -> Callable[[Call, FeedQuery], None]:
    return lambda call, query: await_feed(
        call.service, call.caller, feed, query.cursor or 0, query.wait
    )


class SeatQuery(Request):
    seat = queries.seat("See it as this seat does. While the game is live, for server keys only.")


class NewsQuery(SeatQuery):
    after = queries.whole("Give the events after this `seq`.", 0, LAST_SEQ).or_else(0)
    wait = queries.seconds(f"Wait for something new, for {LONGEST_WAIT_SECONDS} seconds at most.")
    narrate = queries.flag("Also give each event in words, in `narration`.")


class ReplayQuery(SeatQuery):
    seq = queries.whole("Give only this frame.", 1, LAST_SEQ)


class ActionRequest(Request):
    action = fields.unread("One of `legal_actions`, or the like.", {"$ref": "ActionInput"}).needed()
    turn = fields.whole("The view's `turn`. A seat's token must send it.")
    seat = fields.whole("Who acts. A server key must send it.", 0, 3)
    notation = fields.text("The notation of the action's cards or tiles.", 32)
    after = fields.whole("Also give the `events` after this `seq`.", 0, LAST_SEQ)


class AbortRequest(Request):
    reason = fields.text("Why. It is kept, and the players see it.", LONGEST_REASON)


class AutoRequest(Request):
    on = Read(read_flag, {"type": "boolean"}, "Whether a bot is to play this seat.").needed()
    seat = fields.whole("A server key must send it.", 0, 3)


class EmptyRequest(Request):
    """It has no fields."""


class Acknowledgement(TypedDict):
    """What a socket keeps of an action's view, for a day. All of it takes six times as much."""

    seat: int | None
    turn: int
    receipt: object
    #: Only in a whole view.
    seq: NotRequired[int]


class MultiplierHistory(TypedDict):
    items: list[LoggedMultiplier]


class Replay(TypedDict):
    frames: list[Frame]


@routes.get("/v1/games", KEYS, GamePage)
def list_games(call: Call, query: GameListQuery) -> GamePage:
    """List games, newest first."""
    wanted = query.filter(query.status)._replace(
        set_aside=query.trouble is not None, match_id=query.match_id
    )
    return history.list_games(call.service, call.caller, wanted, query.cursor, query.limit)


@routes.get("/v1/results", KEYS, ResultPage, waits=awaiting(RESULTS))
def list_results(call: Call, query: FeedQuery) -> ResultPage:
    """List games in the order in which they ended.

    Following `next_cursor` gives each exactly once, even while others are ending. Imported games
    are not in it.
    """
    return results.list_results(call.service, call.caller, query.cursor or 0, query.limit)


@routes.get("/v1/games/{id}", WATCHERS, GameView, is_play=True)
def get_game(call: Call, query: SeatQuery) -> GameView:
    """View a game."""
    return history.view_game(call.service, call.caller, call.id, query.seat)


@routes.post(
    "/v1/games/{id}/actions",
    PLAYERS,
    ActionAnswer,
    example={"seat": 0, "turn": 3, "action": {"type": "bid", "value": 3}},
    stores=True,
    is_play=True,
)
def take_action(call: Call, body: ActionRequest) -> bytes:
    """Take an action.

    The answer is the seat's new view, with a receipt for the action. Bots move after it: wait for
    them on the events route.
    """
    view, notices = store_action(call, body, moves.Moved.view)
    shown = call.read_back(view, Acknowledgement)
    if "seq" not in shown:
        # It was first sent on a socket, which keeps no view.
        now = history.view_game(call.service, call.caller, call.id, shown["seat"])
        shown["seq"] = now["seq"]
        view = write_json({**now, "receipt": shown["receipt"]}, call.language)
    if body.after is None:
        return view
    wanted = shown["seat"], body.after, shown["seq"]
    events = history.events_for_answer(call.service, call.caller, call.id, *wanted, notices)
    return b'%b,"events":%b}' % (view[:-1], write_json(events, call.language))


def store_action(
    call: Call, body: ActionRequest, answer_from: Callable[[moves.Moved], object]
) -> tuple[bytes, list[Notice]]:
    """For every transport. Gives the answer, which a repeat gets too, and the commit's notices."""
    move = moves.Move(body.action, body.turn, body.seat, body.notation, call.arrived)
    # `after` is no part of the action, so a repeat under the same key may have another.
    call.given = {name: value for name, value in read_object(call.given).items() if name != "after"}
    notices: list[Notice] = []

    def make(transaction: Transaction) -> object:
        outcome = moves.take_move(transaction, call.caller, call.id, move)
        notices[:] = transaction.notices
        return outcome if isinstance(outcome, Refusal) else answer_from(outcome)

    return call.store(make), notices


@routes.get("/v1/games/{id}/events", WATCHERS, News, is_play=True, checks_token=True)
def get_events(call: Call, query: NewsQuery) -> News:
    """Get new events and the new view, waiting for them if need be."""
    wanted = query.seat, query.after, query.wait, call.language if query.narrate else None
    return history.news_of(call.service, call.caller, call.id, *wanted)


@routes.get("/v1/games/{id}/hint", PLAYERS, Hint)
def get_hint(call: Call, query: SeatQuery) -> Hint:
    """Ask what a bot would do in this seat."""
    return history.hint_for(call.service, call.caller, call.id, query.seat)


@routes.get("/v1/games/{id}/multipliers", EVERY_CREDENTIAL, MultiplierHistory)
def list_multipliers(call: Call) -> MultiplierHistory:
    """List every change of the stake, with its cause."""
    return MultiplierHistory(items=history.multipliers_of(call.service, call.id))


@routes.get("/v1/games/{id}/replay", EVERY_CREDENTIAL, Replay)
def replay_game(call: Call, query: ReplayQuery) -> Replay:
    """Replay a game, a frame for each event."""
    wanted = query.seat, query.seq, call.language
    return Replay(frames=history.replay_of(call.service, call.caller, call.id, *wanted))


@routes.post("/v1/games/{id}/abort", SERVER, GameView, stores=True, is_play=True)
def abort_game(call: Call, body: AbortRequest) -> bytes:
    """End a game with no result.

    `scores_so_far` has what was already paid. A match that the game is part of is dissolved.
    """
    abort = partial(moves.abort_game, caller=call.caller, game_id=call.id, reason=body.reason)
    try:
        return blaming_damage(call.service, call.id, lambda: call.store(abort))
    except DamagedRows:
        return call.store(partial(abort_damaged_hand, game_id=call.id, reason=body.reason))


@routes.post("/v1/games/{id}/unseal", SERVER, GameView, stores=True)
def unseal_game(call: Call, body: EmptyRequest) -> bytes:
    """Let a sealed game's seats see all of it, once it is over."""
    return call.store(lambda transaction: sealing.unseal_game(transaction, call.caller, call.id))


@routes.post(
    "/v1/games/{id}/auto",
    PLAYERS,
    GameView,
    example={"on": True, "seat": 0},
    stores=True,
    is_play=True,
)
def set_auto_play(call: Call, body: AutoRequest) -> bytes:
    """Turn a seat's auto-play on or off. The seat's own next action turns it off too."""
    return call.store(
        lambda transaction: moves.set_auto(transaction, call.caller, call.id, body.seat, body.on)
    )


@routes.post("/v1/games/{id}/pause", SERVER, GameView, stores=True, is_play=True)
def pause_game(call: Call, body: EmptyRequest) -> bytes:
    """Stop a game's clock and its bots, and refuse actions until it is resumed."""
    return call.store(lambda transaction: moves.pause_game(transaction, call.caller, call.id, True))


@routes.post("/v1/games/{id}/resume", SERVER, GameView, stores=True, is_play=True)
def resume_game(call: Call, body: EmptyRequest) -> bytes:
    """Let a paused game go on, with the time that its clock had left."""
    return call.store(
        lambda transaction: moves.pause_game(transaction, call.caller, call.id, False)
    )


@routes.post("/v1/games/{id}/spectators", SERVER, SpectatorToken, status=201, stores=True)
def add_spectator(call: Call, body: EmptyRequest) -> bytes:
    """Make a token for this game's public view and events, and for nothing else."""

    def add(transaction: Transaction) -> SpectatorToken:
        number = find_row(transaction.connection, call.id, lock=True).number
        return new_spectator_token(transaction.connection, "game", number)

    return call.store(add)
