"""What each caller is shown of a stored game."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict, cast

from app.service import clock
from app.service.errors import forbidden
from app.service.games.damage import unpack_if
from app.service.games.rows import Seat, checked_row, metadata_in, result_in, seats_in
from app.service.games.stored import StoredGame
from app.service.games.terms import pinned_rules
from app.service.keys.access import KEY_ROLES, Caller
from app.store.games import GameRow
from caipan.records.receipts import Receipt, issue_receipt, receipt_terms
from caipan.records.record import Json
from caipan.records.signing import Signer
from caipan.referee.clock import ClockTerms
from caipan.referee.log import AnyAction, AnyEvent, AnyResult, AnyState, DealSource
from caipan.rules.coins import WinnerCap
from caipan.rules.errors import InputError
from caipan.rules.game import ALL_OPEN, PUBLIC, Viewer
from caipan.rules.inputs import read_whole
from caipan.rules.rulebook import OptionValue
from caipan.rules.wire import Action
from caipan.times import Time, write_time, write_time_if

GameStatus = Literal["seeding", "playing", "finished", "aborted", "imported"]


class SeatView(TypedDict):
    seat: int
    player: str | None
    bot: bool
    guest: Annotated[bool, "A guest chose this name, which then starts with `guest:`."]
    auto: NotRequired[Annotated[bool, "In views: whether auto-play is on."]]
    bank_ms: NotRequired[
        Annotated[int, "In views, under `clock`: its bank as this decision began."]
    ]
    balance: NotRequired[Annotated[int | None, "In views, under coin limits: what it has now."]]
    chair: NotRequired[Annotated[int, "In views, in a match."]]
    token: NotRequired[Annotated[str | None, "Shown once, when the game is created."]]
    invitation: NotRequired[Annotated[str | None, "Shown once, and good for one `join`."]]


class GameSummary(TypedDict):
    """A game, as lists show it."""

    id: str
    game: str
    rules: str
    rules_version: int
    status: GameStatus
    seats: list[SeatView]
    seq: Annotated[int, "The last event."]
    result: AnyResult | None
    scores_so_far: Annotated[list[int] | None, "In an aborted game: what had been paid by then."]
    reason: Annotated[str | None, "Why it was aborted, if that was said."]
    match_id: str | None
    reference: Annotated[str | None, "Seats see this and `metadata` only once the game is over."]
    metadata: dict[str, Json] | None
    private_metadata: NotRequired[Annotated[dict[str, Json] | None, "For keys alone."]]
    created_at: Time
    ended_at: Time | None


class GameView(GameSummary):
    """A game as one caller may see it."""

    options: dict[str, OptionValue]
    seat: Annotated[int | None, "Whose view this is. Null for the public one."]
    turn: Annotated[int, "Names the open decision. Send it back with an action."]
    to_act: Annotated[list[int], "In a claim, only a server key sees other seats here."]
    turn_seconds: int | None
    deadline: Annotated[
        Time | None, "With the acting seat's bank. Null while the clock is stopped."
    ]
    server_time: Time
    legal_actions: Sequence[AnyAction]
    legal_actions_truncated: Annotated[
        bool, "A hand with wildcards may have more plays than the list holds."
    ]
    state: AnyState
    deal_source: Annotated[DealSource | None, "Null in a game with no deal."]
    commitment: Annotated[str | None, "The SHA-256 of the server's seed."]
    seed: Annotated[str | None, "Revealed when the game is over, and is not sealed."]
    commit_seeds: bool
    commitments: Annotated[list[str] | None, "By seat, once every seat has committed to a seed."]
    sealed: bool
    clock: ClockTerms | None
    paused: bool
    winner_cap: WinnerCap | None
    receipt: Receipt | None


class ActionAnswer(GameView):
    """The acting seat's new view."""

    events: NotRequired[Annotated[list[AnyEvent], "Those after `after`, if that was sent."]]


class Audience(NamedTuple):
    caller: Caller
    viewer: Viewer


def audience_of(stored: StoredGame, caller: Caller, seat: int | None) -> Audience:
    """`seat` is the one that the caller asks to see as."""
    # A back end relays the view of a seat to its player, so that view stays sealed even for a key.
    is_sealed = bool(stored.row.sealed) and (seat is not None or is_sealed_from(caller, True))
    if caller.role == "spectator":
        if seat is not None:
            raise forbidden("A spectator has the public view alone.", "观战者只能看到公开视图。")
        return Audience(caller, Viewer(is_sealed=is_sealed))
    if seat is not None:
        check_seat(stored, seat)
    if not (stored.is_live or is_sealed):
        return Audience(caller, Viewer(caller.seat if seat is None else seat, sees_all=True))
    if caller.role == "seat":
        check_own_seat(caller, seat)
        seat = caller.seat
    elif caller.role != "server":
        seat = None
    return Audience(caller, Viewer(seat, False, is_sealed))


def is_sealed_from(caller: Caller, sealed: bool | int) -> bool:
    """A server key chose the deal. An auditor key sees no live hand, and so no sealed one."""
    return bool(sealed) and caller.role != "server"


def check_seat(stored: StoredGame, seat: int) -> None:
    try:
        read_whole(seat, 0, len(stored.seats) - 1)
    except InputError as error:
        raise error.under("seat") from None


def check_own_seat(caller: Caller, seat: int | None) -> None:
    if seat not in (None, caller.seat):
        raise forbidden("A seat's token is for that seat alone.", "座位令牌只能用于它自己的座位。")


def summary_of(
    row: GameRow,
    seats: Sequence[Seat] | None = None,
    private: bool = True,
    viewer: Viewer = ALL_OPEN,
) -> GameSummary:
    result = result_in(row)
    if result and viewer.is_sealed:
        rules = pinned_rules(row.game, row.rules, row.rules_version, row.options, False)
        result = rules.game.view_sealed_result(result, viewer)
    return {
        "id": row.id,
        "game": row.game,
        "rules": row.rules,
        "rules_version": row.rules_version,
        "status": cast(GameStatus, row.status),
        "seats": [
            {"seat": index, "player": seat["player"], "bot": seat["bot"], "guest": seat["guest"]}
            for index, seat in enumerate(seats or seats_in(row))
        ],
        "seq": row.seq,
        "result": result,
        "scores_so_far": unpack_if(row.scores_so_far, list[int]),
        "reason": row.reason,
        "match_id": row.match_id,
        "reference": row.reference if private else None,
        "metadata": metadata_in(row.metadata) if private else None,
        "created_at": write_time(row.created_at),
        "ended_at": write_time_if(row.ended_at),
    }


def bare_summary(row: GameRow) -> GameSummary:
    """What can still be shown of a game whose rows are damaged."""
    bare = row._replace(seats="[]", result=None, scores_so_far=None, metadata=None)
    return summary_of(checked_row(bare))


def view_of(
    stored: StoredGame,
    audience: Audience,
    signer: Signer | None,
    taken: tuple[int, Action] | None = None,
) -> GameView:
    """`taken` is the turn and the action that this view acknowledges. A receipt needs `signer`."""
    referee, (caller, viewer) = stored.referee, audience
    role, seat, table = caller.role, viewer.seat, _table_of(stored, stored.saves)
    # Until there is a result, all seats get the same summary.
    reader = viewer if stored.row.result else ALL_OPEN if viewer.sees_all else PUBLIC
    view = _common_part(stored, stored.saves, role in KEY_ROLES, reader).copy()
    view["seat"], view["state"] = seat, table.seen_by(viewer)
    view["server_time"] = write_time(clock.now())
    if seat is not None and seat in table.waiting:
        actions = view["legal_actions"] = referee.legal_actions(seat)
        view["legal_actions_truncated"] = referee.game.may_be_truncated(actions)
        view["to_act"] = [seat]
    if role == "server" or not table.is_secret:
        view["to_act"] = table.waiting
    if signer:
        view["receipt"] = receipt_of(stored, seat, signer, taken)
    return view


def receipt_of(
    stored: StoredGame, seat: int | None, signer: Signer, taken: tuple[int, Action] | None
) -> Receipt | None:
    row, referee = stored.row, stored.referee
    if seat is None or row.status == "imported":
        return None
    terms = receipt_terms(stored.seats, seat, row.turn_seconds, row.first_seat, referee.terms.match)
    return issue_receipt(signer, row.id, (row.seq, referee.progress.digest), seat, taken, terms)


# A change is shown to a whole table at once, so what its views share is worth keeping. `saves` is
# there to key it. Callers share what is inside a view, and must leave it as it is.


class _Table(NamedTuple):
    waiting: list[int]
    is_secret: bool
    seen_by: Callable[[Viewer], AnyState]


@lru_cache(maxsize=4)
def _table_of(stored: StoredGame, _saves: int) -> _Table:
    referee = stored.referee
    seen_by = referee.game.viewing(referee.progress.state)
    return _Table(list(stored.waiting()), referee.is_secret, seen_by)


def is_asked(stored: StoredGame, seat: int | None) -> bool:
    return seat in _table_of(stored, stored.saves).waiting


@lru_cache(maxsize=4)
def _common_part(stored: StoredGame, _saves: int, has_key: bool, viewer: Viewer) -> GameView:
    """With blanks for the rest, which keep the fields in their order."""
    row, referee = stored.row, stored.referee
    summary = summary_of(row, stored.seats, has_key or viewer.sees_all, viewer)
    _add_standing(summary["seats"], stored)
    if has_key:
        summary["private_metadata"] = metadata_in(row.private_metadata)
    return {
        **summary,
        "options": referee.terms.rules.option_values(),
        "seat": None,
        "turn": referee.turn,
        "to_act": [],
        "turn_seconds": row.turn_seconds,
        "deadline": None if stored.is_paused else write_time_if(row.deadline),
        "server_time": "",
        "legal_actions": [],
        "legal_actions_truncated": False,
        "state": cast(AnyState, None),
        "deal_source": referee.terms.deal_source,
        "commitment": referee.terms.commitment,
        "seed": row.seed if viewer.sees_all else None,
        "commit_seeds": referee.terms.commit_seeds,
        "commitments": referee.progress.commitments or None,
        "sealed": bool(row.sealed),
        "clock": referee.terms.clock,
        "paused": stored.is_paused,
        "winner_cap": referee.terms.coins.winner_cap if referee.terms.coins else None,
        "receipt": None,
    }


def _add_standing(seats: Sequence[SeatView], stored: StoredGame) -> None:
    terms = stored.referee.terms
    balances = terms.coins and terms.coins.after(stored.referee.scores_so_far()).balances
    for index, shown in enumerate(seats):
        shown["auto"] = stored.seats[index].get("auto", False)
        if terms.clock:
            shown["bank_ms"] = stored.bank_of(index)
        if balances:
            shown["balance"] = balances[index]
        if terms.match:
            shown["chair"] = terms.match["chairs"][index]
