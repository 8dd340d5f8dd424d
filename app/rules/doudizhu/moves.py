"""Listing the plays that a hand can make."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from app.rules.doudizhu.cards import ACE, RANKS, Tally
from app.rules.doudizhu.plays import BARE_PLAYS, PATTERNS, ROCKET, Pattern, Play, PlayType

Ranks = Sequence[int]

#: `_OF_A_KIND[copies][rank]` is a single, a pair, a trio or a bomb.
_OF_A_KIND = {
    copies: [BARE_PLAYS[letter * copies] for letter in RANKS if letter * copies in BARE_PLAYS]
    for copies in (1, 2, 3, 4)
}
_CHAINS = (PATTERNS["straight"], PATTERNS["pair_chain"], PATTERNS["airplane"])


class _Carrier(dict[tuple[int, ...], Play]):
    """One body's plays, by the ranks of their kickers. Each is built when first asked for.

    All carriers together hold no more than the 34,000 plays that exist, whatever the options.
    """

    def __init__(self, pattern: Pattern, rank: int, length: int) -> None:
        self._pattern, self._rank, self._length = pattern, rank, length
        self._body = range(rank, rank + length)

    def __missing__(self, kickers: tuple[int, ...]) -> Play:
        cards = "".join(RANKS[kicker] * self._pattern.kicker_size for kicker in kickers)
        play = self[kickers] = self._pattern.play(self._rank, self._length, cards)
        return play

    def plays(self, spare: Ranks, forbidden: int) -> list[Play]:
        """`spare` has a rank once for each kicker that the hand could give of it."""
        body, count = self._body, self._pattern.kickers * self._length
        choices = combinations([rank for rank in spare if rank not in body], count)
        plays = map(self.__getitem__, dict.fromkeys(choices))
        return [play for play in plays if not play.needs & forbidden]


@cache
def _carrier(play_type: PlayType, rank: int, length: int) -> _Carrier:
    return _Carrier(PATTERNS[play_type], rank, length)


@cache
def _chains_within(play_type: PlayType, low: int, high: int) -> list[Play]:
    pattern = PATTERNS[play_type]
    return [
        BARE_PLAYS[pattern.body(rank, length)]
        for length in pattern.lengths
        for rank in range(low, high - length + 2)
    ]


def list_moves(hand: Iterable[str], previous: Play | None, forbidden: int) -> list[Play]:
    """Each reading that may lead, or that beats `previous`. Bombs and the rocket come last."""
    tally = Tally(hand)
    if previous is None:
        moves = _leads(tally, forbidden)
    elif previous.type == "rocket":
        return []
    else:
        moves = _higher_of_its_type(tally, previous, forbidden)
    if previous is None or previous.type != "bomb":
        moves += map(_OF_A_KIND[4].__getitem__, tally.ranks_with(4))
    if tally.has_both_jokers():
        moves.append(ROCKET)
    return moves


def list_chains(tally: Tally) -> list[Play]:
    """Every straight, chain of pairs and bare airplane."""
    chains: list[Play] = []
    for pattern in _CHAINS:
        chains += _chains(pattern, tally.ranks_with(pattern.copies))
    return chains


def _leads(tally: Tally, forbidden: int) -> list[Play]:
    singles, pairs, trios, fours = held = [tally.ranks_with(copies) for copies in (1, 2, 3, 4)]
    moves: list[Play] = []
    for copies in (1, 2, 3):
        moves += map(_OF_A_KIND[copies].__getitem__, held[copies - 1])
    chains = list_chains(tally)
    moves += chains
    if not trios:
        return moves
    airplanes = [chain for chain in chains if chain.type == "airplane"]
    for rank in trios:
        moves += _carrier("trio_single", rank, 1).plays(singles, forbidden)
        moves += _carrier("trio_pair", rank, 1).plays(pairs, forbidden)
    if airplanes or fours:
        spare_singles, spare_pairs = _spare(tally, 1), _spare(tally, 2)
        for _, rank, length, _, _ in airplanes:
            if length in PATTERNS["airplane_singles"].lengths:
                moves += _carrier("airplane_singles", rank, length).plays(spare_singles, forbidden)
            if length in PATTERNS["airplane_pairs"].lengths:
                moves += _carrier("airplane_pairs", rank, length).plays(spare_pairs, forbidden)
        for rank in fours:
            moves += _carrier("four_singles", rank, 1).plays(spare_singles, forbidden)
            moves += _carrier("four_pairs", rank, 1).plays(spare_pairs, forbidden)
    return moves


def _higher_of_its_type(tally: Tally, previous: Play, forbidden: int) -> list[Play]:
    pattern, length = PATTERNS[previous.type], previous.length
    held = tally.ranks_with(pattern.copies)
    bodies = [rank for rank in held if rank > previous.rank]
    if length > 1:
        bodies = [
            low
            for low, high in zip(bodies, bodies[length - 1 :], strict=False)
            if high - low == length - 1 and high <= ACE
        ]
    if not bodies:
        return []
    if pattern.kickers:
        spare = _spare(tally, pattern.kicker_size)
        carriers = [_carrier(pattern.type, rank, length) for rank in bodies]
        return [play for carrier in carriers for play in carrier.plays(spare, forbidden)]
    if length > 1:
        return [BARE_PLAYS[pattern.body(rank, length)] for rank in bodies]
    return list(map(_OF_A_KIND[pattern.copies].__getitem__, bodies))


def _spare(tally: Tally, kicker_size: int) -> list[int]:
    """Each rank once for every single, or every pair, that it could give."""
    spare: list[int] = []
    for copies in range(kicker_size, 5, kicker_size):
        spare += tally.ranks_with(copies)
    spare.sort()
    return spare


def _chains(pattern: Pattern, ranks: Ranks) -> list[Play]:
    shortest = pattern.lengths.start
    chains: list[Play] = []
    if len(ranks) >= shortest:
        for low, high in _runs(ranks):
            if high - low + 1 >= shortest:
                chains += _chains_within(pattern.type, low, high)
    return chains


def _runs(ranks: Ranks) -> Iterator[tuple[int, int]]:
    """The lowest and highest rank of each unbroken run, up to the ace."""
    low = high = ranks[0]
    for rank in ranks[1:]:
        if rank > ACE:
            break
        if rank > high + 1:
            yield low, high
            low = rank
        high = rank
    yield low, high
