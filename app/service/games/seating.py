"""Creating a game, and giving out its seats."""

from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from typing import NamedTuple, TypedDict

from app.service import clock
from app.service.errors import Denied
from app.service.games.notes import check_room_for_note
from app.service.games.rows import Seat, pack_if
from app.service.games.stored import StoredGame
from app.service.games.terms import new_row
from app.service.games.views import Audience, GameView, check_seat, view_of
from app.service.keys.access import INVITATION, SEAT_TOKEN, Caller, hash_of, new_id, new_secret
from app.service.service import Transaction
from app.store import games
from caipan.bots.seen import Level
from caipan.referee.referee import GAME_OVER, Referee, Terms
from caipan.rules.errors import InputError, Refusal
from caipan.rules.game import Viewer
from caipan.rules.text import Text
from caipan.rules.wire import JsonObject
from caipan.times import write_time

GUEST_MARK = "guest:"


class NewSeat(NamedTuple):
    player: str | None = None
    bot: bool = False
    level: Level | None = None
    #: Give an invitation in place of a token.
    invite: bool = False


class NewGame(NamedTuple):
    terms: Terms
    seats: Sequence[NewSeat]
    turn_seconds: int | None = None
    wait_for_joins: bool = False
    reference: str | None = None
    metadata: JsonObject | None = None
    sealed: bool = False
    bot_delay_ms: int = 0
    private_metadata: JsonObject | None = None


class SeatToken(TypedDict):
    """The token is shown only here."""

    game_id: str
    seat: int
    player: str | None
    token: str


class Place(NamedTuple):
    """A seat or a chair, and the one secret that is given out for it."""

    seat: Seat
    token: str | None = None
    invitation: str | None = None

    @property
    def hashes(self) -> tuple[str | None, str | None]:
        return self.token and hash_of(self.token), self.invitation and hash_of(self.invitation)


def places_for(caller: Caller, new: NewGame, token_prefix: str) -> list[Place]:
    """A guest takes the first place that is no bot's, and gets invitations to the others."""
    is_guest, places = not caller.has_key, list[Place]()
    for given in new.seats:
        player = GUEST_MARK + given.player if is_guest and given.player else given.player
        seat = Seat(player=player, bot=given.bot, guest=is_guest, level=given.level)
        is_invited = any(place.token for place in places) if is_guest else given.invite
        if given.bot:
            places.append(Place(seat))
        elif is_invited:
            awaited: Seat = {**seat, "awaited": True} if new.wait_for_joins else seat
            places.append(Place(awaited, invitation=new_secret(INVITATION)))
        else:
            places.append(Place(seat, new_secret(token_prefix)))
    return places


def create_game(transaction: Transaction, caller: Caller, new: NewGame) -> GameView:
    now, places = clock.now(), places_for(caller, new, SEAT_TOKEN)
    seat_rows = [
        games.SeatRow(at, place.seat["player"], *place.hashes) for at, place in enumerate(places)
    ]
    stored = start_game(transaction, new, [place.seat for place in places], seat_rows, now)
    stored.save(transaction, now)

    own = None if caller.has_key else next(at for at, place in enumerate(places) if place.token)
    view = view_of(stored, Audience(caller, Viewer(own)), transaction.keyring.signer)
    view["seats"] = [
        {**shown, "token": place.token, "invitation": place.invitation}
        for shown, place in zip(view["seats"], places, strict=True)
    ]
    return view


def start_game(
    transaction: Transaction,
    new: NewGame,
    seats: Sequence[Seat],
    seat_rows: Sequence[games.SeatRow],
    now: int,
) -> StoredGame:
    """Its first events are stored once it is saved."""
    game_id = new_id("g")
    terms = replace(new.terms, id=game_id)
    row = new_row(terms, game_id, seats, now)._replace(
        reference=new.reference,
        metadata=pack_if(new.metadata),
        private_metadata=pack_if(new.private_metadata),
        turn_seconds=new.turn_seconds,
        sealed=new.sealed,
        bot_delay_ms=new.bot_delay_ms,
    )
    return StoredGame(
        games.add(transaction.connection, row, seat_rows), Referee.begin(terms, write_time(now))
    )


def join_game(
    transaction: Transaction, game_id: str, invitation: str, player: str | None
) -> SeatToken:
    connection = transaction.connection
    stored = StoredGame.load(connection, game_id, lock=True)
    wanted, seat_rows = hash_of(invitation), games.seats_of(connection, stored.row.number)
    index = next((row.seat for row in seat_rows if row.invitation_hash == wanted), None)
    if index is None:
        raise bad_invitation()
    if not stored.is_live:
        raise Refusal("game_over", GAME_OVER)
    seat_guest(stored.seats[index], player)
    return _new_token(transaction, stored, index)


def bad_invitation() -> Denied:
    message = Text(
        "This invitation is not for this table, or has been used.",
        "这份邀请不属于这张牌桌，或已被使用。",
    )
    return Denied(HTTPStatus.FORBIDDEN, "bad_invitation", message)


def seat_guest(seat: Seat, player: str | None) -> None:
    """A name that a key gave stands."""
    if seat["guest"] or seat["player"] is None:
        seat["guest"] = True
        seat["player"] = GUEST_MARK + player if player else seat["player"]


def replace_token(transaction: Transaction, game_id: str, seat: int) -> SeatToken:
    connection = transaction.connection
    stored = StoredGame.load(connection, game_id, lock=True)
    check_human_seat(stored, seat)
    seat_row = games.seats_of(connection, stored.row.number)[seat]
    if seat_row.chair is not None:
        message = Text(
            "A chair has one token for the whole match. Replace it on the match's own route.",
            "一场比赛中每位玩家只有一个令牌，请通过比赛的接口更换。",
        )
        raise Denied(HTTPStatus.CONFLICT, "in_match", message)
    if stored.is_live and seat_row.token_hash:
        check_room_for_note(connection, stored.row.number)
        stored.note_change(seat, "token_replaced", "server", clock.now())
    return _new_token(transaction, stored, seat)


def check_human_seat(stored: StoredGame, seat: int) -> None:
    check_seat(stored, seat)
    if stored.seats[seat]["bot"]:
        message = Text("A bot plays this seat.", "这个座位由电脑玩家操作。")
        raise InputError("seat_is_bot", message, "seat")


def _new_token(transaction: Transaction, stored: StoredGame, seat: int) -> SeatToken:
    """A new token ends the seat's old one, or its invitation."""
    token, player = new_secret(SEAT_TOKEN), stored.seats[seat]["player"]
    row = games.SeatRow(seat, player, hash_of(token))
    games.change_seat(transaction.connection, stored.row.number, row)
    stored.seats[seat].pop("awaited", None)
    stored.count_new_token()
    stored.save(transaction, clock.now())
    return SeatToken(game_id=stored.row.id, seat=seat, player=player, token=token)
