"""Taking a seat's action, in one transaction."""

from typing import NamedTuple

from app.records.log import Actor
from app.records.match import GAME_OVER
from app.records.record import RefusedAttempt
from app.records.times import write_time
from app.rules.errors import InputError, Refusal
from app.rules.game import Shape
from app.rules.reading import missing_field, read_choice
from app.rules.text import Text
from app.store import games, logs
from app.tables import clock
from app.tables.access import Caller, hash_of
from app.tables.errors import invalid_credential
from app.tables.rows import refusal_row
from app.tables.seating import check_human_seat
from app.tables.service import Transaction
from app.tables.table import Table
from app.tables.views import GameView, audience_of, check_own_seat, view_of

#: For each seat and turn. Later attempts are refused alike, but not kept.
MOST_REFUSALS_KEPT = 10
#: For each seat, so that nobody can swell a record past what an audit will read.
MOST_REFUSALS_A_GAME = 500

_STALE_TURN = Text(
    "This is not the open turn. Fetch the game, and answer its current turn.",
    "这不是当前的回合。请重新获取对局，按最新的 turn 操作。",
)


class Move(NamedTuple):
    action: object
    turn: int | None
    seat: int | None
    notation: str | None


def make_move(
    transaction: Transaction, caller: Caller, game_id: str, move: Move
) -> GameView | Refusal:
    """A refusal is returned, since the attempt is to be committed too."""
    table = Table.load(transaction.connection, game_id, lock=True)
    match, now = table.match, clock.now()
    # The token may have been replaced while the body was arriving, or the lock was awaited.
    if caller.role == "seat" and not games.token_holder(
        transaction.connection, hash_of(caller.secret)
    ):
        raise invalid_credential()
    seat = _acting_seat(table, caller, move)
    if table.is_live and apply_timeouts(table, now):
        table.save(transaction, now)
    if not table.is_live:
        return Refusal("game_over", GAME_OVER)
    if caller.role == "seat" and move.turn is None:
        raise missing_field("turn")
    action = _read_action(table, move)
    by: Actor = "player" if caller.role == "seat" else "server"
    turn, time = match.turn, write_time(now)
    try:
        if move.turn not in (None, turn):
            raise Refusal("stale_turn", _STALE_TURN)
        taken = match.submit(seat, action, by, time)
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
        _keep_attempt(transaction, table, attempt)
        return refusal
    table.save(transaction, now)
    audience = audience_of(table, caller, seat)
    return view_of(table, audience, transaction.keyring.signer, (turn, taken))


def apply_timeouts(table: Table, now: int) -> bool:
    """Makes the default action for each person whose time is up. The game's row must be locked."""
    deadline, match = table.row.deadline, table.match
    if deadline is None or now < deadline:
        return False
    late = [seat for seat in match.waiting() if not table.seats[seat]["bot"]]
    for seat in late:
        match.submit(seat, match.default_action(seat), "timeout", write_time(now))
    return bool(late)


def abort_game(transaction: Transaction, caller: Caller, game_id: str) -> GameView:
    table = Table.load(transaction.connection, game_id, lock=True)
    if not table.is_live:
        raise Refusal("game_over", GAME_OVER)
    now = clock.now()
    table.match.abort(write_time(now))
    table.save(transaction, now)
    return view_of(table, audience_of(table, caller, None), transaction.keyring.signer)


def _acting_seat(table: Table, caller: Caller, move: Move) -> int:
    if caller.seat is not None:
        check_own_seat(caller, move.seat)
        return caller.seat
    if move.seat is None:
        raise missing_field("seat")
    if table.is_live:
        check_human_seat(table, move.seat)
    return move.seat


def _read_action(table: Table, move: Move) -> Shape:
    try:
        notations = table.match.terms.kind.notations
        notation = move.notation and read_choice(move.notation, notations)
    except InputError as error:
        raise error.under("notation") from None
    try:
        return table.match.read_action(move.action, notation)
    except InputError as error:
        raise error.under("action") from None


def _keep_attempt(transaction: Transaction, table: Table, attempt: RefusedAttempt) -> None:
    connection, number = transaction.connection, table.row.number
    kept = logs.refusals_of(connection, number, attempt["turn"])
    seat = attempt["seat"]
    if (
        sum(row.seat == seat for row in kept) < MOST_REFUSALS_KEPT
        and logs.count_refusals(connection, number, seat) < MOST_REFUSALS_A_GAME
    ):
        logs.append(connection, number, [refusal_row(attempt, len(kept))])
