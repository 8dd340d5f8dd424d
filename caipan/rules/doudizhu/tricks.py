"""The play of the cards: a seat's choices, the turn order and the win."""

from collections.abc import Sequence

from caipan.rules.coins import Coins
from caipan.rules.doudizhu.cards import RANKS, ranks_of
from caipan.rules.doudizhu.moves import list_moves
from caipan.rules.doudizhu.options import Options
from caipan.rules.doudizhu.plays import PATTERNS, SHUTTLES, Play
from caipan.rules.doudizhu.scoring import Stake, is_spring, settle
from caipan.rules.doudizhu.state import State, after_pass, after_play, evolve
from caipan.rules.doudizhu.verdict import MUST_LEAD, choose_reading, details_of, judge_play
from caipan.rules.doudizhu.wire import (
    Action,
    BombCause,
    Event,
    PassEvent,
    PlayAction,
    PlayEvent,
    Reading,
    Side,
)
from caipan.rules.errors import Refusal
from caipan.rules.text import Text
from caipan.rules.wire import Multiplier, PassAction

#: How many cards a play has for each rank of its body.
_CARDS_A_RANK = {name: pattern.size(1) for name, pattern in (PATTERNS | SHUTTLES).items()}
_BOMBS = ("bomb", "rocket")


def legal_actions(
    hand: Sequence[str],
    to_beat: Play | None,
    options: Options,
    wild: str = "",
    may_bomb: bool = True,
) -> list[Action]:
    """Each play once, by rank, and then the pass."""
    plays = options.repertoire(wild).moves(hand, to_beat)
    if not may_bomb:
        plays = [play for play in plays if play.type not in _BOMBS]
    actions: list[Action] = [action_for(play, options, wild) for play in plays]
    return [*actions, {"type": "pass"}] if to_beat else actions


def plain_actions(hand: Sequence[str], to_beat: Play | None, forbidden: int) -> list[Action]:
    """`legal_actions` at a table that `is_plain`, where no play has a reading to name."""
    actions: list[Action] = []
    for play in list_moves(hand, to_beat, forbidden):
        actions.append({"type": "play", "cards": [*play.ranks]})
    if to_beat:
        actions.append({"type": "pass"})
    return actions


def action_for(play: Play, options: Options, wild: str = "") -> PlayAction:
    """It names the reading only where the cards have a wildcard, or several readings."""
    ranks = play.ranks
    if (wild and (wild[0] in ranks or wild[-1] in ranks)) or (
        options.allows_several_readings and len(options.repertoire(wild).readings(ranks)) > 1
    ):
        return {"type": "play", "cards": [*ranks], "as": _reading_of(play)}
    return {"type": "play", "cards": [*ranks]}


def bombs_left(state: State, seat: int, options: Options) -> int | None:
    """At a table that limits bombs. None for a seat with no limit, and during the bidding."""
    contract = state.contract
    limit = None if contract.landlord in (None, seat) else options.bomb_limit(contract.words, seat)
    return None if limit is None else limit - state.extras.bombers.count(seat)


def _reading_of(play: Play) -> Reading:
    return {"type": play.type, "rank": RANKS[play.rank]}


def judge(state: State, seat: int, action: PlayAction | PassAction, options: Options) -> Action:
    if action["type"] == "pass":
        if state.to_beat is None:
            raise Refusal("cannot_pass_on_lead", MUST_LEAD)
        return action
    cards, play, reason = judge_play(
        action["cards"],
        state.to_beat,
        options,
        state.hands[seat],
        action.get("as"),
        state.contract.wild,
    )
    if reason:
        raise Refusal(reason["code"], reason["message"])
    if play is None:
        return {"type": "pass"}
    if (play_type := play.type) in _BOMBS and options.limits_bombs:
        _check_bomb_limit(state, seat, options)
    return {"type": "play", "cards": cards, "as": {"type": play_type, "rank": RANKS[play.rank]}}


def _check_bomb_limit(state: State, seat: int, options: Options) -> None:
    if bombs_left(state, seat, options) == 0:
        most = state.extras.bombers.count(seat)
        message = Text(
            f"This peasant has played the {'one bomb' if most == 1 else 'two bombs'} that their"
            " bid allows. The rocket counts as a bomb.",
            f"按叫分，这位农民只能出 {most} 个炸弹（王炸也算），已经用完。",
        )
        raise Refusal("bomb_limit", message)


def take_turn(
    state: State, seat: int, action: Action, options: Options, coins: Coins | None = None
) -> tuple[State, list[Event]]:
    """A judged pass or play, and the end if it wins."""
    hands = state.hands
    following = (seat + 1) % len(hands)
    if action["type"] != "play":
        passed: PassEvent = {
            "type": "pass",
            "seat": seat,
            "declines": "play",
            "next_seat": following,
        }
        return after_pass(state, passed), [passed]
    cards, named = action["cards"], action["as"]
    play_type = named["type"]
    contract, is_bomb, count = state.contract, play_type in _BOMBS, len(cards)
    left = len(hands[seat]) - count
    goes_out = left <= contract.conceded and (left == 0 or seat != contract.landlord)
    event: PlayEvent = {
        "type": "play",
        "seat": seat,
        "cards": [*cards],
        "play_type": play_type,
        "rank": named["rank"],
        "length": 1 if is_bomb else count // _CARDS_A_RANK[play_type],
        "next_seat": None if goes_out else following,
    }
    cause = None
    if is_bomb or contract.wild:
        play = choose_reading(ranks_of(cards), None, options, named, contract.wild)
        assert play is not None
        event.update(details_of(play, options, contract.wild))  # type: ignore[typeddict-item]
        cause = options.cause_of(play)
    if (goes_out or cause) and (raised := _raises(state, event, cause, options)):
        event["multipliers"] = raised
    state = after_play(state, event)
    if not goes_out:
        return state, [event]
    result = settle(state.ledger, state.landlord, _side_of(seat, state), options, coins)
    end: Event = {"type": "end", "seat": None, "result": result}
    return evolve(state, end), [event, end]


def _raises(
    state: State, event: PlayEvent, cause: BombCause | None, options: Options
) -> list[Multiplier]:
    """What a play adds to the ledger."""
    stake, seat = Stake(options, state.ledger), event["seat"]
    if cause:
        stake.bomb(seat, cause, len(state.extras.bombers))
    if event["next_seat"] is None:
        winner = _side_of(seat, state)
        if is_spring([len(plays) for plays in state.played], state.landlord, winner):
            stake.spring(state.landlord, winner)
    return stake.entries


def _side_of(seat: int, state: State) -> Side:
    return "landlord" if seat == state.landlord else "peasants"
