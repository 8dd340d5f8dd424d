"""Cards in canonical form: a rank, with a suit where it is known (`Ts`, `T`), or a joker."""

from collections.abc import Iterable, Mapping, Sequence

from caipan.rules.errors import InputError
from caipan.rules.text import Text

RANKS = "3456789TJQKA2BR"
SUITS = "shdc"
JOKERS = "BR"
PLAIN_RANKS = RANKS.removesuffix(JOKERS)
#: A rank as a number is its place in `RANKS`.
RANK_OF = {letter: rank for rank, letter in enumerate(RANKS)}
ACE, TWO, SMALL_JOKER, BIG_JOKER = (RANK_OF[letter] for letter in "A2BR")
_COPIES = {letter: 1 if letter in JOKERS else 4 for letter in RANKS}

# At a table of three. Each deck has its own.
SEATS = (0, 1, 2)
DEALT_SIZE = 17
KITTY_SIZE = 3
LARGEST_HAND = DEALT_SIZE + KITTY_SIZE

#: Low to high. Within a rank, a card of unknown suit comes last.
CARDS = (*(letter + suit for letter in RANKS[:SMALL_JOKER] for suit in (*SUITS, "")), *JOKERS)
_place = {card: place for place, card in enumerate(CARDS)}.__getitem__


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=_place)


def ranks_of(cards: Iterable[str]) -> str:
    """The cards' ranks as one string, such as `33344`."""
    ranks = ""
    for card in cards:
        ranks += card[0]
    return ranks


def count_unseen(seen: Iterable[str], deck: Mapping[str, int] = _COPIES) -> dict[str, int]:
    """By rank, the deck less these cards."""
    unseen = dict(deck)
    for rank in ranks_of(seen):
        if unseen.get(rank):
            unseen[rank] -= 1
    return unseen


def check_one_deck(cards: Sequence[str], copies: int = 1) -> None:
    """Raise InputError unless a deck with so many of each card holds these, which are in order."""
    of_a_rank = len(SUITS) * copies
    for place in range(copies, len(cards)):
        card = cards[place]
        if card == cards[place - copies] and (len(card) > 1 or card in JOKERS):
            raise _too_many(card, cards.count(card), copies, copies)
        if place >= of_a_rank and card[0] == cards[place - of_a_rank][0]:
            raise _too_many(card[0], ranks_of(cards).count(card[0]), of_a_rank, copies)


def _too_many(card: str, found: int, most: int, decks: int) -> InputError:
    deck = Text("a deck has", "一副牌") if decks == 1 else Text("two decks have", "两副牌")
    return InputError(
        "impossible_cards",
        Text(
            f"{card} appears {found} times, but {deck.en} only {most}.",
            f"{card} 出现了 {found} 次，但{deck.zh}里只有 {most} 张。",
        ),
    )


def take(cards: Sequence[str], hand: Sequence[str], copies: int = 1) -> tuple[list[str], list[str]]:
    """The hand's own cards that `cards` stand for, and those of `cards` that it lacks.

    A rank alone matches any suit, in `cards` and in the hand. `cards` are in order, so those that
    name a suit choose first. An exact match is preferred, so taking them again changes nothing.
    """
    left = set(hand)
    if len(cards) == 1:
        # Most plays are singles, which need none of the bookkeeping below.
        for held in _MATCHES[cards[0]]:
            if held in left:
                return [held], []
    taken: list[str] = []
    lacking = []
    previous, run = None, 0
    for card in cards:
        run = run + 1 if card == previous else 1
        # A deck has only so many of one suit, even if the hand has more cards of unknown suit.
        for held in _MATCHES[card] if run <= copies or len(card) == 1 else ():
            if held in left:
                taken.append(held)
                if (copies == 1 and len(held) > 1) or taken.count(held) == hand.count(held):
                    left.remove(held)
                break
        else:
            lacking.append(card)
        previous = card
    if len(taken) > 1:
        taken.sort(key=_place)
    return taken, lacking


_MATCHES = {
    card: (card, card[0]) if len(card) > 1 else (card, *(card + suit for suit in SUITS))
    for card in CARDS
}
