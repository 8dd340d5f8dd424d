"""What a request does to a live game, in one transaction: above all, a seat's action."""

from typing import NamedTuple

from app.service import clock
from app.service.games.rows import refusal_row
from app.service.games.saving import save_game
from app.service.games.seating import check_human_seat
from app.service.games.stored import StoredGame
from app.service.games.timing import (
    actor_of,
    apply_timeouts,
    check_not_paused,
    excuse_outages,
    set_paused,
    turn_auto,
)
from app.service.games.views import (
    Audience,
    GameView,
    audience_of,
    check_own_seat,
    receipt_of,
    view_of,
)
from app.service.keys.access import Caller, check_still_valid
from app.service.live.roll_call import is_settled
from app.service.service import Transaction
from app.store import logs
from caipan.records.receipts import Receipt
from caipan.records.record import RefusedAttempt
from caipan.records.signing import Signer
from caipan.referee.referee import GAME_OVER
from caipan.rules.errors import Refusal
from caipan.rules.inputs import missing_field
from caipan.rules.text import Text
from caipan.rules.wire import Action
from caipan.times import write_time

#: For each seat in one turn. Later attempts are refused alike, but not stored.
MOST_REFUSALS_KEPT = 10
#: For each seat, so that nobody can swell a record past what an audit will read.
MOST_REFUSALS_A_GAME = 500

_STALE_TURN = Text(
    "This is not the open turn. Fetch the game, and answer its current turn.",
    "这不是当前的回合。请重新获取对局，按最新的 turn 操作。",
)
_TOO_LATE = Text("The time for this turn has run out.", "本回合已超时。")


class Move(NamedTuple):
    action: object
    turn: int | None
    seat: int | None
    notation: str | None
    #: When it reached the service. The default is now.
    arrived: int | None = None


class Moved(NamedTuple):
    """A move that was taken, from which its answer is made."""

    stored: StoredGame
    audience: Audience
    signer: Signer
    #: The turn, and the action in full.
    taken: tuple[int, Action]

    def view(self) -> GameView:
        return view_of(self.stored, self.audience, self.signer, self.taken)

    def receipt(self) -> Receipt | None:
        return receipt_of(self.stored, self.audience.viewer.seat, self.signer, self.taken)


def make_move(
    transaction: Transaction, caller: Caller, game_id: str, move: Move
) -> GameView | Refusal:
    """`take_move`, answered with the seat's view."""
    moved = take_move(transaction, caller, game_id, move)
    return moved if isinstance(moved, Refusal) else moved.view()


def take_move(
    transaction: Transaction, caller: Caller, game_id: str, move: Move
) -> Moved | Refusal:
    """A refusal is returned, since the attempt is to be committed too."""
    stored = StoredGame.locked(transaction, game_id)
    referee, now = stored.referee, clock.now()
    check_still_valid(transaction.connection, caller, stored.row)
    seat = _acting_seat(stored, caller, move.seat)
    check_not_paused(stored)
    is_late = stored.is_live and _settle_clock(transaction, stored, seat, move.arrived or now, now)
    if not stored.is_live:
        return Refusal("game_over", GAME_OVER)
    if caller.role == "seat" and move.turn is None:
        raise missing_field("turn")
    action = referee.read_sent_action(move.action, move.notation)
    by, turn, time = actor_of(caller), referee.turn, write_time(now)
    # Any attempt shows that the player is back. If only a taken one did, a claim would show.
    stored.set_auto(seat, False, by, now)
    try:
        if move.turn not in (None, turn):
            raise Refusal("stale_turn", _STALE_TURN)
        if is_late:
            raise Refusal("stale_turn", _TOO_LATE)
        taken = referee.submit(seat, action, by, time)
    except Refusal as refusal:
        attempt = RefusedAttempt(
            turn=turn,
            seat=seat,
            by=by,
            time=time,
            action=dict(action),
            code=refusal.code,
            message=refusal.message.en,
            message_zh=refusal.message.zh,
        )
        _keep_attempt(transaction, stored, attempt)
        stored.save(transaction, now)
        return refusal
    save_game(transaction, stored, now)
    audience = audience_of(stored, caller, seat)
    return Moved(stored, audience, transaction.keyring.signer, (turn, taken))


def _settle_clock(
    transaction: Transaction, stored: StoredGame, seat: int, arrived: int, now: int
) -> bool:
    """Times out a decision that is overdue. True if that must wait for another worker's report."""
    connection = transaction.connection
    if stored.row.deadline is not None and now >= stored.row.deadline - stored.bank_of(seat):
        excuse_outages(connection, stored, now)
    deadline = stored.row.deadline
    if deadline is None or arrived < deadline:
        return False
    if not is_settled(connection, stored.row.id, deadline, now):
        return True
    if apply_timeouts(stored, now):
        save_game(transaction, stored, now)
    return False


def abort_game(
    transaction: Transaction, caller: Caller, game_id: str, reason: str | None = None
) -> GameView:
    stored, now = _live_game(transaction, caller, game_id), clock.now()
    stored.abort(reason, now)
    save_game(transaction, stored, now)
    return view_of(stored, audience_of(stored, caller, None), transaction.keyring.signer)


def set_auto(
    transaction: Transaction, caller: Caller, game_id: str, seat: int | None, on: bool
) -> GameView:
    stored = _live_game(transaction, caller, game_id)
    seat = _acting_seat(stored, caller, seat)
    turn_auto(transaction, stored, caller, seat, on)
    return view_of(stored, audience_of(stored, caller, seat), transaction.keyring.signer)


def pause_game(transaction: Transaction, caller: Caller, game_id: str, paused: bool) -> GameView:
    stored = _live_game(transaction, caller, game_id)
    set_paused(transaction, stored, paused)
    return view_of(stored, audience_of(stored, caller, None), transaction.keyring.signer)


def _live_game(transaction: Transaction, caller: Caller, game_id: str) -> StoredGame:
    stored = StoredGame.load(transaction.connection, game_id, lock=True)
    check_still_valid(transaction.connection, caller, stored.row)
    if not stored.is_live:
        raise Refusal("game_over", GAME_OVER)
    return stored


def _acting_seat(stored: StoredGame, caller: Caller, named: int | None) -> int:
    if caller.seat is not None:
        check_own_seat(caller, named)
        return caller.seat
    if named is None:
        raise missing_field("seat")
    if stored.is_live:
        check_human_seat(stored, named)
    return named


def _keep_attempt(transaction: Transaction, stored: StoredGame, attempt: RefusedAttempt) -> None:
    connection, number = transaction.connection, stored.row.number
    kept = logs.refusals_of(connection, number, attempt["turn"])
    seat = attempt["seat"]
    if (
        sum(row.seat == seat for row in kept) < MOST_REFUSALS_KEPT
        and logs.count_refusals(connection, number, seat) < MOST_REFUSALS_A_GAME
    ):
        logs.append(connection, number, [refusal_row(attempt, len(kept))])
