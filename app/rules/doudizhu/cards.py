"""Cards in canonical form: a rank, with a suit where it is known (`Ts`, `T`), or a joker."""

from collections.abc import Iterable, Sequence
from itertools import product

from app.rules.errors import InputError
from app.rules.text import Text

RANKS = "3456789TJQKA2BR"
SUITS = "shdc"
JOKERS = "BR"
#: A rank as a number is its place in `RANKS`.
RANK_OF = {letter: rank for rank, letter in enumerate(RANKS)}
ACE, TWO, SMALL_JOKER, BIG_JOKER = (RANK_OF[letter] for letter in "A2BR")
_COPIES = {letter: 1 if letter in JOKERS else 4 for letter in RANKS}

SEATS = (0, 1, 2)
DEALT_SIZE = 17
KITTY_SIZE = 3
LARGEST_HAND = DEALT_SIZE + KITTY_SIZE

#: Low to high. Within a rank, a card of unknown suit comes last.
CARDS = (*(letter + suit for letter in RANKS[:SMALL_JOKER] for suit in (*SUITS, "")), *JOKERS)
_place = {card: place for place, card in enumerate(CARDS)}.__getitem__
_WITHOUT_SUITS = str.maketrans("", "", SUITS)


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=_place)


def ranks_of(cards: Iterable[str]) -> str:
    """The cards' ranks as one string, such as `33344`."""
    return "".join(cards).translate(_WITHOUT_SUITS)


def count_unseen(seen: Iterable[str]) -> dict[str, int]:
    """By rank, the deck less these cards."""
    ranks = ranks_of(seen)
    return {rank: max(0, copies - ranks.count(rank)) for rank, copies in _COPIES.items()}


def check_one_deck(cards: Sequence[str]) -> None:
    """Raise InputError unless one deck holds all of these cards, which are in order."""
    for place in range(1, len(cards)):
        card = cards[place]
        if card == cards[place - 1] and (len(card) > 1 or card in JOKERS):
            raise _too_many(card, cards.count(card), 1)
        if place >= 4 and card[0] == cards[place - 4][0]:
            raise _too_many(card[0], ranks_of(cards).count(card[0]), 4)


def _too_many(card: str, found: int, copies: int) -> InputError:
    return InputError(
        "impossible_cards",
        Text(
            f"{card} appears {found} times, but a deck has only {copies}.",
            f"{card} 出现了 {found} 次，但一副牌里只有 {copies} 张。",
        ),
    )


def take(cards: Iterable[str], hand: Iterable[str]) -> tuple[list[str], list[str]]:
    """The hand's own cards that `cards` stand for, and those of `cards` that it lacks.

    A rank alone matches any suit, in `cards` and in the hand. An exact match is preferred, so
    taking what was taken gives the same cards.
    """
    left = list(hand)
    taken, lacking = [], []
    previous = None
    # In order, a card that names its suit chooses before one that does not.
    for card in in_order(cards):
        repeated = card == previous and len(card) > 1
        for match in () if repeated else _MATCHES[card]:
            if match in left:
                left.remove(match)
                taken.append(match)
                break
        else:
            lacking.append(card)
        previous = card
    return in_order(taken), lacking


_MATCHES = {
    card: (card, card[0]) if len(card) > 1 else (card, *(card + suit for suit in SUITS))
    for card in CARDS
}

_UNIT = {card: 1 << 4 * RANK_OF[card[0]] for card in CARDS}.__getitem__
_EVERY_RANK = sum(map(_UNIT, RANKS))
_ROCKET = sum(map(_UNIT, JOKERS))


def _ranks_by_flags(ranks: range) -> dict[int, tuple[int, ...]]:
    return {
        sum(flag << 4 * place for place, flag in enumerate(flags)): tuple(
            rank for rank, flag in zip(ranks, flags, strict=True) if flag
        )
        for flags in product((0, 1), repeat=len(ranks))
    }


_LOW_RANKS, _HIGH_RANKS = _ranks_by_flags(range(7)), _ranks_by_flags(range(7, 15))


class Tally:
    """How many cards of each rank a hand holds, packed into one integer at four bits a rank."""

    __slots__ = ("_packed",)

    def __init__(self, cards: Iterable[str]) -> None:
        self._packed = sum(map(_UNIT, cards))

    def ranks_with(self, copies: int) -> tuple[int, ...]:
        """The ranks that are held at least so many times, rising."""
        # Adding 8 - copies to every count carries into the top bit of those that are enough.
        flags = (self._packed + (8 - copies) * _EVERY_RANK) >> 3 & _EVERY_RANK
        return _LOW_RANKS[flags & 0xFFFFFFF] + _HIGH_RANKS[flags >> 28] if flags else ()

    def ranks_with_exactly(self, copies: int) -> tuple[int, ...]:
        enough = self._packed + (8 - copies) * _EVERY_RANK
        flags = (enough & ~(enough - _EVERY_RANK)) >> 3 & _EVERY_RANK
        return _LOW_RANKS[flags & 0xFFFFFFF] + _HIGH_RANKS[flags >> 28]

    def has_both_jokers(self) -> bool:
        return self._packed & _ROCKET == _ROCKET
