"""Who wins with every hand open and best play on both sides.

A depth-first search for a win or a loss. A hand is one integer, with four bits for each rank.
Seats count from the landlord, who is 0.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from caipan.pacing import paced
from caipan.rules.doudizhu.cards import RANK_OF, RANKS
from caipan.rules.doudizhu.options import Options
from caipan.rules.doudizhu.plays import Play
from caipan.rules.doudizhu.wire import Side
from caipan.rules.errors import InputError
from caipan.rules.text import Text

NODES = 100_000
SEATS = 3

_HAND_BITS = 4 * len(RANKS)
#: The top bit of each rank. Taking cards from a hand clears it where the hand lacks them.
_GUARDS = sum(8 << 4 * rank for rank in range(len(RANKS)))
#: Plays of one type, length and rank share a code, which is one bit. A lead or a pass has none.
_NO_CODE = 0
#: The cards of a play, and its code.
_Move = tuple[int, int]
_PASS: _Move = (0, _NO_CODE)


class OutOfNodes(Exception):
    """The budget is spent, so the answer is unknown."""


class Position(NamedTuple):
    """By the table's own seats. No hand is empty."""

    hands: Sequence[Sequence[str]]
    to_move: int
    to_beat: Play | None = None
    to_beat_seat: int | None = None


def can_solve(options: Options) -> bool:
    return options.deck.seat_count == SEATS and not options.deck.wild_count


def check_solvable(options: Options, rules_name: str) -> None:
    if not can_solve(options):
        message = Text(
            f'Only games of three players without wildcards can be solved, and "{rules_name}" is '
            "not one.",
            f"只能求解三人且没有癞子的对局，“{rules_name}”不在此列。",
        )
        raise InputError("unsupported_rules", message, "rules")


def side_of(seat: int, landlord: int) -> Side:
    return "landlord" if seat == landlord else "peasants"


def _packed(cards: Iterable[str]) -> int:
    return sum(1 << 4 * RANK_OF[card[0]] for card in cards)


class _Hand(NamedTuple):
    """What follows from one hand alone."""

    moves: list[_Move]
    #: The moves that use its lowest rank. Every way to split the hand has one of them.
    splits: list[_Move]
    #: The codes that it can play, and those that it can beat.
    codes: int
    beats: int
    fewest_plays: int


class Solver:
    """For a position, and any that can follow from it. All its answers share one budget.

    A node is a position whose moves are searched, or a hand that is split into plays.
    """

    def __init__(
        self, start: Position, landlord: int, options: Options, budget: int = NODES
    ) -> None:
        self.landlord = landlord
        self.nodes = 0
        self._budget = paced(range(1, budget + 1))
        self._repertoire = options.repertoire("")
        plays = [play for hand in start.hands for play in self._repertoire.moves(hand, None)]
        plays.sort(key=lambda play: (play.type in ("bomb", "rocket"), play.rank, -len(play.ranks)))
        kinds = {play[:3]: play for play in (*plays, start.to_beat) if play}
        self._codes = {kind: 1 << place for place, kind in enumerate(kinds)}
        self._beaten_by = {
            self._code(play): sum(self._code(each) for each in kinds.values() if play.beats(each))
            for play in kinds.values()
        }
        #: Low plays first and bombs last, which is the order among moves of equal promise.
        self._all_moves = [*{(_packed(play.ranks), self._code(play)): None for play in plays}]
        self._hands: dict[int, _Hand] = {0: _Hand([], [], 0, 0, 0)}
        self._ordered: dict[tuple[int, int], list[_Move]] = {}
        self._risks: dict[tuple[int, int], int] = {}
        self._landlord_won: dict[int, bool] = {}

    def choices(self, position: Position) -> list[Play | None]:
        """The mover's plays, and None for the pass, the most promising first. Raises OutOfNodes."""
        hand = position.hands[position.to_move]
        plays, cards = self._repertoire.moves(hand, position.to_beat), _packed(hand)

        def promise(play: Play) -> tuple[int, int]:
            return self._hand(cards - _packed(play.ranks)).fewest_plays, self._code(play)

        plays.sort(key=promise)
        return [*plays, None] if position.to_beat else [*plays]

    def winner(self, position: Position) -> Side:
        """Raises OutOfNodes."""
        side = side_of(position.to_move, self.landlord)
        if any(self.winner_after(position, choice) == side for choice in self.choices(position)):
            return side
        return "peasants" if side == "landlord" else "landlord"

    def winner_after(self, position: Position, choice: Play | None) -> Side:
        """Once the mover has made one of its `choices`. Raises OutOfNodes."""
        landlord = self.landlord
        hands = [_packed(position.hands[(landlord + step) % SEATS]) for step in range(SEATS)]
        seat = (position.to_move - landlord) % SEATS
        if choice:
            hands[seat] -= _packed(choice.ranks)
            if not hands[seat]:
                return side_of(seat, 0)
            code, owner = self._code(choice), seat
        else:
            assert position.to_beat and position.to_beat_seat is not None
            code, owner = self._code(position.to_beat), position.to_beat_seat - landlord
        has_won = self._landlord_wins(hands, seat, code, owner % SEATS)
        return "landlord" if has_won else "peasants"

    def _code(self, play: Play) -> int:
        return self._codes[play[:3]]

    def _spend(self) -> None:
        node = next(self._budget, None)
        if node is None:
            raise OutOfNodes
        self.nodes = node

    def _hand(self, cards: int, among: list[_Move] | None = None) -> _Hand:
        """`among` are the moves of a larger hand, which are fewer to sift than all."""
        if known := self._hands.get(cards):
            return known
        self._spend()
        guarded, codes, beats = cards | _GUARDS, 0, 0
        moves = [
            move for move in among or self._all_moves if guarded - move[0] & _GUARDS == _GUARDS
        ]
        for _, code in moves:
            codes |= code
            beats |= self._beaten_by[code]
        lowest_rank = 15 << ((cards & -cards).bit_length() - 1) // 4 * 4
        splits = [move for move in moves if move[0] & lowest_rank]
        fewest = 1 + min([self._hand(cards - used, moves).fewest_plays for used, _ in splits])
        hand = self._hands[cards] = _Hand(moves, splits, codes, beats, fewest)
        return hand

    def _moves(self, cards: int, to_beat: int) -> list[_Move]:
        """By the fewest plays that they leave, then the pass. The search puts a winner first."""
        moves = self._ordered.get((cards, to_beat))
        if moves is None:
            moves = leads = self._hand(cards).moves
            if to_beat:
                moves = [move for move in leads if self._beaten_by[move[1]] & to_beat]
            moves = sorted(moves, key=lambda move: self._hand(cards - move[0], leads).fewest_plays)
            moves = self._ordered[cards, to_beat] = [*moves, _PASS] if to_beat else moves
        return moves

    def _risk(self, cards: int, beatable: int) -> int:
        """The fewest plays that can be beaten, over all ways to split the hand. 2 is 2 or more."""
        hand = self._hand(cards)
        beatable &= hand.codes
        if not beatable:
            return 0
        risk = self._risks.get((cards, beatable))
        if risk is None:
            self._spend()
            risk = 2
            for used, code in hand.splits:
                own = 1 if code & beatable else 0
                if own < risk:
                    risk = min(risk, own + self._risk(cards - used, beatable))
            self._risks[cards, beatable] = risk
        return risk

    def _landlord_wins(self, hands: list[int], last: int, to_beat: int, owner: int) -> bool:
        """`last` has just moved, and the play to beat is `owner`'s."""
        known = self._hand
        seat = (last + 1) % SEATS
        while seat != owner and not known(hands[seat]).beats & to_beat:
            seat = (seat + 1) % SEATS
        if seat == owner:
            to_beat = _NO_CODE
        # As a tuple, the key would make a whole deal's search take a third more memory.
        turn = to_beat.bit_length() << 4 | seat << 2 | owner
        key = ((turn << _HAND_BITS | hands[0]) << _HAND_BITS | hands[1]) << _HAND_BITS | hands[2]
        has_won = self._landlord_won.get(key)
        if has_won is None:
            is_landlord = seat == 0
            has_won = self._mover_wins(hands, seat, to_beat, owner) == is_landlord
            self._landlord_won[key] = has_won
        return has_won

    def _mover_wins(self, hands: list[int], seat: int, to_beat: int, owner: int) -> bool:
        cards, is_landlord, known = hands[seat], seat == 0, self._hand
        if not to_beat:
            beatable = known(hands[0]).beats if seat else known(hands[1]).beats
            if is_landlord:
                beatable |= known(hands[2]).beats
            # The leader keeps the lead with every play but one, and goes out with that one.
            if self._risk(cards, beatable) < 2:
                return True
        moves = self._moves(cards, to_beat)
        if moves[0][0] == cards:
            return True
        self._spend()
        after = hands.copy()
        for place, (used, code) in enumerate(moves):
            after[seat] = cards - used
            if code:
                landlord_wins = self._landlord_wins(after, seat, code, seat)
            else:
                landlord_wins = self._landlord_wins(after, seat, to_beat, owner)
            if landlord_wins == is_landlord:
                if place:
                    # The list is replaced, since a caller may be going through it.
                    others = moves[:place] + moves[place + 1 :]
                    self._ordered[cards, to_beat] = [moves[place], *others]
                return True
        return False
