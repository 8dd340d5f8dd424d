"""The play of the cards: a seat's choices, the turn order and the win."""

from collections.abc import Sequence

from app.rules.doudizhu.cards import RANKS
from app.rules.doudizhu.moves import list_moves
from app.rules.doudizhu.options import Options
from app.rules.doudizhu.plays import PATTERNS, Play, readings
from app.rules.doudizhu.scoring import Stake, is_spring, settle
from app.rules.doudizhu.shapes import Action, Event, PlayAction, PlayEvent, Reading, Side
from app.rules.doudizhu.state import State
from app.rules.doudizhu.verdict import MUST_LEAD, judge_play
from app.rules.errors import Refusal
from app.rules.wire import PassAction

#: How many cards a play has for each rank of its body.
_CARDS_A_RANK = {"rocket": 2} | {pattern.type: pattern.size(1) for pattern in PATTERNS.values()}


def legal_actions(hand: Sequence[str], to_beat: Play | None, options: Options) -> list[Action]:
    """Each play once, by rank, and then the pass."""
    plays = list_moves(hand, to_beat, options.forbidden)
    actions: list[Action]
    if options.allows_several_readings:
        actions = [action_for(play, options) for play in plays]
    else:
        actions = [{"type": "play", "cards": [*play.ranks]} for play in plays]
    if to_beat:
        actions.append({"type": "pass"})
    return actions


def action_for(play: Play, options: Options) -> PlayAction:
    """It names the reading only where the cards have several."""
    if len(readings(play.ranks, options.forbidden)) > 1:
        return {"type": "play", "cards": [*play.ranks], "as": _reading_of(play)}
    return {"type": "play", "cards": [*play.ranks]}


def _reading_of(play: Play) -> Reading:
    return {"type": play.type, "rank": RANKS[play.rank]}


def judge(state: State, seat: int, action: PlayAction | PassAction, options: Options) -> Action:
    if action["type"] == "pass":
        if state.to_beat is None:
            raise Refusal("cannot_pass_on_lead", MUST_LEAD)
        return action
    cards, play, reason = judge_play(
        action["cards"], state.to_beat, options, state.hands[seat], action.get("as")
    )
    if reason:
        raise Refusal(reason["code"], reason["message"])
    return {"type": "play", "cards": cards, "as": _reading_of(play)} if play else {"type": "pass"}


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
        "length": len(cards) // _CARDS_A_RANK[play_type],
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
    if goes_out and is_spring([len(plays) for plays in state.played], state.landlord, winner):
        stake.spring(state.landlord, winner)
    if stake.entries:
        event["multipliers"] = stake.entries
    if not goes_out:
        return [event]
    result = settle((*state.ledger, *stake.entries), state.landlord, winner, options)
    return [event, {"type": "end", "seat": None, "result": result}]
