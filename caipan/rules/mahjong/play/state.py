"""Where every tile is, and what the table waits for."""

from functools import cache
from typing import Literal, NamedTuple

from caipan.rules.deck import SwapDirection
from caipan.rules.game import Transcript
from caipan.rules.mahjong.hand import Hand, Meld, MeldType
from caipan.rules.mahjong.holding import Holding
from caipan.rules.mahjong.play.events import Replacing
from caipan.rules.mahjong.play.results import (
    MahjongResult,
    MahjongWin,
    PaymentCause,
    TableMeld,
    TablePayment,
    WinningWay,
)
from caipan.rules.mahjong.play.views import Phase
from caipan.rules.mahjong.play.wall import Wall
from caipan.rules.mahjong.tiles import KINDS, NAMES, Tile, names_of, suit_of

DEALER = 0
#: How many seats onward swapped tiles go, at a table of four.
SWAP_STEPS: dict[SwapDirection, int] = {"next": 1, "across": 2, "previous": -1}


def swap_step(direction: SwapDirection, seat_count: int) -> int:
    return min(SWAP_STEPS[direction], seat_count - 1)


@cache
def _seats_after(seat: int, seat_count: int) -> tuple[int, ...]:
    return tuple((seat + step) % seat_count for step in range(1, seat_count))


@cache
def _meld_names(kind: MeldType, tile: Tile) -> tuple[str, ...]:
    return tuple(names_of(Meld(kind, tile).tiles))


class LaidMeld(NamedTuple):
    """A meld as it lies on the table. `tile` is the lowest of a chow."""

    type: MeldType
    tile: Tile
    from_seat: int | None = None
    claimed: Tile | None = None
    added: bool = False

    @property
    def meld(self) -> Meld:
        return Meld(self.type, self.tile)

    def as_json(self, shows_concealed: bool = True) -> TableMeld:
        kind, tile, from_seat, claimed, added = self
        is_shown = shows_concealed or kind != "concealed_kong"
        return {
            "type": kind,
            "tiles": [*_meld_names(kind, tile)] if is_shown else None,
            "from_seat": from_seat,
            "claimed_tile": None if claimed is None else NAMES[claimed],
            "added": added,
        }


class Payment(NamedTuple):
    payer: int
    payee: int
    amount: int
    cause: PaymentCause
    #: Only under coin limits.
    due: int | None = None

    def as_json(self) -> TablePayment:
        shown = TablePayment(
            payer=self.payer, payee=self.payee, amount=self.amount, cause=self.cause
        )
        return shown if self.due is None else {**shown, "due": self.due}


class Settlement(NamedTuple):
    """Payments that are made together. `seat` is the payer of them all, or else the payee."""

    seat: int
    payments: list[Payment]


class Player(NamedTuple):
    """Tiles are bytes, one for each. `concealed` is in no particular order."""

    concealed: bytes = b""
    discards: bytes = b""
    has_discarded: bool = False
    #: The most fan that the player has let go since last drawing.
    passed_fan: int | None = None
    melds: tuple[LaidMeld, ...] = ()
    flowers: bytes = b""
    void_suit: int | None = None
    won: bool = False
    #: The player no longer draws, claims, pays or collects.
    has_left: bool = False
    won_tiles: bytes = b""
    is_bankrupt: bool = False

    def hand(self, *claimed: Tile) -> Hand:
        melds = tuple(laid.meld for laid in self.melds)
        return Hand((*self.concealed, *claimed), melds, self.void_suit)

    def holding(self, wild: Tile | None, *claimed: Tile) -> Holding:
        hand, wild_kinds = self.hand(*claimed), frozenset(() if wild is None else (wild,))
        return Holding(hand.concealed, hand.melds, hand.void_suit, wild_kinds)

    def void_tiles(self) -> list[Tile]:
        """The kinds of its void suit that the player still holds."""
        return sorted({tile for tile in self.concealed if suit_of(tile) == self.void_suit})

    def held_flowers(self) -> list[Tile]:
        return sorted(tile for tile in self.concealed if tile >= KINDS)

    def has_pung_of(self, tile: Tile) -> bool:
        return any(laid.type == "pung" and laid.tile == tile for laid in self.melds)


class Offer(NamedTuple):
    """A tile that the seats in `asked` may claim."""

    tile: Tile
    kind: Literal["discard", "added_kong"]
    asked: tuple[int, ...] = ()


class Account(NamedTuple):
    """What has been won and paid."""

    wins: tuple[MahjongWin, ...] = ()
    payments: tuple[Payment, ...] = ()
    #: For each kong so far, the payments for it that still stand.
    kong_income: tuple[tuple[Payment, ...], ...] = ()
    result: MahjongResult | None = None
    #: Whose discard the latest kong took, if it took one.
    kong_giver: int | None = None
    horses: bytes = b""


class Setting(NamedTuple):
    """What the rules and the deal fix before play begins."""

    #: The phases that are still to come before the dealer's first turn.
    openings: tuple[Phase, ...]
    swap_direction: SwapDirection | None = None
    transcript: Transcript | None = None
    wild: Tile | None = None
    indicator: Tile | None = None
    #: Only another server's log has the dealer in another seat.
    dealer: int = DEALER

    @property
    def opening(self) -> Phase:
        return self.openings[0] if self.openings else "turn"


class MahjongState(NamedTuple):
    phase: Phase
    #: Who is to draw or to discard, or whose tile is on offer.
    seat: int
    players: tuple[Player, ...]
    wall: Wall
    #: The tile that this seat has just drawn: None for a dealt hand, and after a chow or pung.
    drawn: Tile | None
    #: What this seat's draw replaces or replaced. It lasts until the discard has been answered.
    replacing: Replacing | None
    offer: Offer | None
    account: Account
    setting: Setting

    # Only these three read `has_left`. All else asks them who is still in the hand.

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.has_left]

    def others_in(self, seat: int) -> list[int]:
        """In the order of play."""
        players = self.players
        return [other for other in _seats_after(seat, len(players)) if not players[other].has_left]

    def next_in(self, seat: int) -> int:
        """The seat itself, if no other is in."""
        following = (seat + 1) % len(self.players)
        if not self.players[following].has_left:
            return following
        return (self.others_in(seat) or [seat])[0]

    def wind_of(self, seat: int) -> int:
        """From 0 for the dealer, who is east."""
        return (seat - self.setting.dealer) % len(self.players)

    @property
    def seats_from_dealer(self) -> tuple[int, ...]:
        dealer = self.setting.dealer
        return (dealer, *_seats_after(dealer, len(self.players)))

    @property
    def scores(self) -> list[int]:
        scores = [0] * len(self.players)
        for payer, payee, amount, *_ in self.account.payments:
            scores[payer] -= amount
            scores[payee] += amount
        return scores

    @property
    def has_just_claimed(self) -> bool:
        """Whether this turn began with a chow or a pung, and so without a draw."""
        return self.drawn is None and bool(self.players[self.seat].melds)

    @property
    def winning_way(self) -> WinningWay:
        """How a win would be made now."""
        if self.offer is None:
            return "self_draw"
        return "discard" if self.offer.kind == "discard" else "robbed_kong"

    @property
    def winning_tile(self) -> Tile | None:
        """What a win would be made on now. None for a dealt hand."""
        return self.offer.tile if self.offer else self.drawn

    def holding_to_win(self, seat: int) -> Holding:
        player, wild = self.players[seat], self.setting.wild
        return player.holding(wild, self.offer.tile) if self.offer else player.holding(wild)

    def hand_to_win(self, seat: int) -> Hand:
        return self.holding_to_win(seat).hand

    @property
    def turn_up_count(self) -> int:
        """How many tiles the phase `turn_up` shows: the horses after a win, or the indicator."""
        return max((win.get("horse_count", 0) for win in self.account.wins), default=1)

    def due_to_turn_up(self) -> bytes:
        """For a wall that is in order."""
        tiles = self.wall.tiles
        return tiles[: self.turn_up_count] if self.account.wins else tiles[-1:]
