"""Listing the plays that a hand can make. Each play is built once, and then only looked up."""

from collections.abc import Iterable
from functools import cache
from itertools import chain, combinations

from app.rules.doudizhu.cards import RANKS
from app.rules.doudizhu.plays import PATTERNS, ROCKET, SIMPLE_PLAYS, Play, PlayType, trio_with
from app.rules.doudizhu.tally import Tally

#: By type, from a rank to its play.
_OF_A_KIND = {
    pattern.type: [pattern.play(rank, 1) for rank in pattern.lowest_ranks(1)].__getitem__
    for pattern in (PATTERNS["single"], PATTERNS["pair"], PATTERNS["trio"], PATTERNS["bomb"])
}
_single, _pair, _trio, _bomb = _OF_A_KIND.values()
_CHAINS: tuple[tuple[PlayType, int, int], ...] = tuple(
    (pattern.type, pattern.copies, pattern.lengths.start)
    for pattern in (PATTERNS["straight"], PATTERNS["pair_chain"], PATTERNS["airplane"])
)


def list_moves(hand: Iterable[str], previous: Play | None, forbidden: int) -> list[Play]:
    """Each reading that may lead, or that beats `previous`. Bombs and the rocket come last."""
    tally = Tally(hand)
    if previous is None:
        moves = _leads(tally, forbidden)
    elif previous.type in ("single", "pair", "trio"):
        higher = tally.ranks_with(len(previous.ranks), previous.rank + 1)
        moves = [*map(_OF_A_KIND[previous.type], higher)] if higher else []
    elif previous.type in ("bomb", "rocket"):
        return [bomb for bomb in _bombs(tally) if bomb.beats(previous)]
    else:
        moves = _higher_of_its_type(tally, previous, forbidden)
    if tally.has_bomb_or_rocket():
        moves += _bombs(tally)
    return moves


def list_chains(tally: Tally) -> list[Play]:
    """Every straight, chain of pairs and bare airplane, in that order."""
    chains: list[Play] = []
    for play_type, copies, shortest in _CHAINS:
        for low, length in tally.runs_with(copies):
            if length >= shortest:
                chains += _chains_within(play_type, low, length)
    return chains


def _bombs(tally: Tally) -> list[Play]:
    bombs = list(map(_bomb, tally.ranks_with(4)))
    return [*bombs, ROCKET] if tally.has_both_jokers() else bombs


def _leads(tally: Tally, forbidden: int) -> list[Play]:
    singles, pairs, trios = tally.ranks_with(1), tally.ranks_with(2), tally.ranks_with(3)
    chains = list_chains(tally)
    moves = [*map(_single, singles), *map(_pair, pairs), *map(_trio, trios), *chains]
    for rank in trios:
        moves += filter(None, map(trio_with("trio_single", rank).__getitem__, singles))
        moves += filter(None, map(trio_with("trio_pair", rank).__getitem__, pairs))
    for play_type, rank, length, _, _ in reversed(chains):
        if play_type != "airplane":
            break
        for winged in ("airplane_singles", "airplane_pairs"):
            if length in PATTERNS[winged].lengths:
                moves += _carrier(winged, rank, length).plays(tally, forbidden)
    for rank in tally.ranks_with(4) if trios else ():
        moves += _carrier("four_singles", rank, 1).plays(tally, forbidden)
        moves += _carrier("four_pairs", rank, 1).plays(tally, forbidden)
    return moves


def _higher_of_its_type(tally: Tally, previous: Play, forbidden: int) -> list[Play]:
    play_type, beaten, length = previous.type, previous.rank, previous.length
    pattern = PATTERNS[play_type]
    bodies: list[int] = []
    if length == 1:
        bodies += tally.ranks_with(pattern.copies, beaten + 1)
    else:
        for low, run in tally.runs_with(pattern.copies):
            bodies += range(max(low, beaten + 1), low + run - length + 1)
    moves: list[Play] = []
    for rank in bodies:
        if not pattern.kickers:
            moves.append(SIMPLE_PLAYS[pattern.body(rank, length)])
        elif play_type in ("trio_single", "trio_pair"):
            kickers = tally.ranks_with(pattern.kicker_size)
            moves += filter(None, map(trio_with(play_type, rank).__getitem__, kickers))
        else:
            moves += _carrier(play_type, rank, length).plays(tally, forbidden)
    return moves


@cache
def _chains_within(play_type: PlayType, low: int, run: int) -> list[Play]:
    pattern = PATTERNS[play_type]
    return [
        SIMPLE_PLAYS[pattern.body(rank, length)]
        for length in pattern.lengths
        for rank in range(low, low + run - length + 1)
    ]


class _Carrier(dict[tuple[int, ...], Play]):
    """The plays of one body with several kickers, by the kickers' ranks.

    All carriers together hold no more than the 34,000 plays that exist, whatever the options.
    """

    def __init__(self, play_type: PlayType, rank: int, length: int) -> None:
        self._pattern, self._rank, self._length = PATTERNS[play_type], rank, length
        self._size, self._count = self._pattern.kicker_size, self._pattern.kickers * length

    def __missing__(self, kickers: tuple[int, ...]) -> Play:
        cards = "".join([RANKS[kicker] * self._size for kicker in kickers])
        play = self[kickers] = self._pattern.play(self._rank, self._length, cards)
        return play

    def plays(self, tally: Tally, forbidden: int) -> list[Play]:
        rest, size = tally.outside(self._rank, self._length), self._size
        choices: Iterable[tuple[int, ...]]
        if self._count == 2:
            twice = rest.ranks_with(2 * size)
            choices = chain(combinations(rest.ranks_with(size), 2), zip(twice, twice, strict=True))
        else:
            # A rank is there once for each kicker that it could give.
            spare = [rank for copies in range(size, 5, size) for rank in rest.ranks_with(copies)]
            choices = dict.fromkeys(combinations(sorted(spare), self._count))
        return [play for play in map(self.__getitem__, choices) if not play.needs & forbidden]


_carrier = cache(_Carrier)
