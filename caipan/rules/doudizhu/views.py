"""What each viewer may see of the table and of an event."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from caipan.rules.doudizhu.bidding import count_robs
from caipan.rules.doudizhu.cards import count_unseen
from caipan.rules.doudizhu.options import Options
from caipan.rules.doudizhu.scoring import copy_of, multiplier_of
from caipan.rules.doudizhu.state import Cards, State, Word
from caipan.rules.doudizhu.tricks import bombs_left
from caipan.rules.doudizhu.wire import (
    BiddingAction,
    CardPlay,
    DoudizhuView,
    Event,
    PlayAction,
    card_play,
)
from caipan.rules.game import Viewer
from caipan.rules.wire import DealEvent, PassAction


def view_table(state: State, viewer: Viewer, options: Options) -> DoudizhuView:
    return table_viewing(state, options)(viewer)


def table_viewing(state: State, options: Options) -> Callable[[Viewer], DoudizhuView]:
    return partial(_with_secrets, state, _without_secrets(state, options))


def _without_secrets(state: State, options: Options) -> DoudizhuView:
    contract = state.contract
    played = [list(chain(*plays)) for plays in state.played]
    last_words = {word.seat: _said(word) for word in contract.words}
    view: DoudizhuView = {
        "game": "doudizhu",
        "phase": state.phase,
        "round": contract.round,
        "first_seat": contract.first_seat,
        "current_seat": state.seat,
        "hand": None,
        "hands": [],
        "card_counts": [len(hand) for hand in state.hands],
        "kitty": None,
        "bids": [last_words.get(seat) for seat in options.seats],
        "bid": contract.bid,
        "landlord": contract.landlord,
        "shown": list(contract.shown),
        "doubles": list(contract.doubles) if contract.doubles else None,
        "redoubled": contract.redoubled,
        "trick": [None if cards is None else _laid(cards) for cards in state.trick],
        "to_beat": _to_beat(state, options),
        "to_beat_seat": state.to_beat_seat,
        "played": played,
        "multiplier": multiplier_of(state.ledger, options),
        "multipliers": copy_of(state.ledger),
        "counter": count_unseen(chain(*played), options.deck.rank_counts),
    }
    if options.deck.wild_count:
        view["wild_ranks"] = list(contract.wild)
        view["trick_stands_for"] = [_stood_for(state, seat) for seat in options.seats]
    if (conceded := options.concession(count_robs(contract.words))) is not None:
        view["conceded"] = conceded
    if options.limits_bombs:
        view["bombs_left"] = [bombs_left(state, seat, options) for seat in options.seats]
    return view


def _with_secrets(state: State, common: DoudizhuView, viewer: Viewer) -> DoudizhuView:
    view, contract = common.copy(), state.contract
    view["hands"] = [
        list(hand) if viewer.sees(seat) or contract.shown[seat] else None
        for seat, hand in enumerate(state.hands)
    ]
    if viewer.seat is not None:
        own = view["hand"] = list(state.hands[viewer.seat])
        view["counter"] = count_unseen(own, common["counter"])
    is_open = contract.kitty_taken and (not contract.kitty_hidden or viewer.sees(contract.landlord))
    if is_open or (viewer.sees_all and contract.kitty):
        view["kitty"] = list(contract.kitty)
    if viewer.sees_all and "wild_ranks" in view:
        view["wild_ranks"] = list(contract.dealt_wild)
    return view


def _to_beat(state: State, options: Options) -> CardPlay | None:
    play, seat = state.to_beat, state.to_beat_seat
    if play is None or seat is None:
        return None
    shown = card_play(play, list(state.trick[seat] or ()))
    if play.type == "bomb":
        shown.update(options.bomb_details(play))  # type: ignore[typeddict-item]
    if stood_for := state.contract.wild and _stood_for(state, seat):
        shown["stands_for"] = stood_for
    return shown


def _stood_for(state: State, seat: int) -> list[str] | None:
    return (list(state.extras.stood_for[seat]) or None) if state.trick[seat] else None


def _said(word: Word) -> BiddingAction:
    if word.type == "bid":
        return {"type": "bid", "value": word.value}
    if word.type == "pass":
        return {"type": "pass"}
    return {"type": "call"} if word.type == "call" else {"type": "rob"}


def _laid(cards: Cards) -> PlayAction | PassAction:
    return {"type": "play", "cards": list(cards)} if cards else {"type": "pass"}


def view_event(event: Event, viewer: Viewer) -> Event:
    """Only the deal and a hidden kitty hold secrets: all else happens in the open."""
    if event["type"] == "kitty" and "hidden" in event and not viewer.sees(event["seat"]):
        return {**event, "cards": []}
    if event["type"] != "deal" or viewer.sees_all:
        return event
    return DealEvent(
        type="deal",
        seat=None,
        round=event["round"],
        hands=[hand if viewer.sees(seat) else None for seat, hand in enumerate(event["hands"])],
        first_seat=event["first_seat"],
    )
