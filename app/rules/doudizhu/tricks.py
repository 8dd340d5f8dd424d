"""The play of the cards: a seat's choices, the turn order and the win."""

from collections.abc import Sequence

from app.rules.doudizhu.cards import RANKS, in_order
from app.rules.doudizhu.moves import list_moves
from app.rules.doudizhu.options import Options
from app.rules.doudizhu.plays import PATTERNS, Play, readings
from app.rules.doudizhu.scoring import Stake, is_spring, settle
from app.rules.doudizhu.shapes import Action, Event, PlayAction, PlayEvent, Reading, Side
from app.rules.doudizhu.state import State
from app.rules.doudizhu.verdict import judge_play
from app.rules.errors import Refusal
from app.rules.wire import PassAction

#: No fewer cards than 33334444 have two readings.
_FEWEST_AMBIGUOUS = 8


def legal_actions(hand: Sequence[str], to_beat: Play | None, options: Options) -> list[Action]:
    """Each play once, by rank, and then the pass."""
    actions: list[Action] = [
        action_for(play, options) for play in list_moves(hand, to_beat, options.forbidden)
    ]
    if to_beat:
        actions.append({"type": "pass"})
    return actions


def action_for(play: Play, options: Options) -> PlayAction:
    """It names the reading only where the cards have several."""
    ranks = play.ranks
    if len(ranks) >= _FEWEST_AMBIGUOUS and len(readings(ranks, options.forbidden)) > 1:
        return {"type": "play", "cards": [*ranks], "as": _reading_of(play)}
    return {"type": "play", "cards": [*ranks]}


def _reading_of(play: Play) -> Reading:
    return {"type": play.type, "rank": RANKS[play.rank]}


def judge(state: State, seat: int, action: PlayAction | PassAction, options: Options) -> Action:
    if action["type"] == "pass":
        if state.to_beat:
            return action
        verdict = judge_play([], None, options)
    else:
        cards, hand = in_order(action["cards"]), state.hands[seat]
        verdict = judge_play(cards, state.to_beat, options, hand, action.get("as"))
    if verdict.reason:
        raise Refusal(verdict.reason["code"], verdict.reason["message"])
    if verdict.play is None:
        return {"type": "pass"}
    return {"type": "play", "cards": verdict.cards, "as": _reading_of(verdict.play)}


def turn_events(state: State, seat: int, action: Action, options: Options) -> list[Event]:
    """A judged pass or play, and the end if it empties the hand."""
    following = (seat + 1) % 3
    if action["type"] != "play":
        return [{"type": "pass", "seat": seat, "declines": "play", "next_seat": following}]
    cards, play_type = action["cards"], action["as"]["type"]
    goes_out = len(cards) == len(state.hands[seat])
    event: PlayEvent = {
        "type": "play",
        "seat": seat,
        "cards": list(cards),
        "play_type": play_type,
        "rank": action["as"]["rank"],
        "length": 1 if play_type == "rocket" else len(cards) // PATTERNS[play_type].size(1),
        "next_seat": None if goes_out else following,
    }
    if not goes_out and play_type not in ("bomb", "rocket"):
        return [event]
    stake = Stake(options, state.ledger)
    if play_type == "bomb":
        stake.bomb(seat)
    elif play_type == "rocket":
        stake.rocket(seat)
    winner: Side = "landlord" if seat == state.landlord else "peasants"
    if goes_out and is_spring(state.plays_made, state.landlord, winner):
        stake.spring(state.landlord, winner)
    if stake.entries:
        event["multipliers"] = stake.entries
    if not goes_out:
        return [event]
    result = settle((*state.ledger, *stake.entries), state.landlord, winner, options)
    return [event, {"type": "end", "seat": None, "result": result}]
