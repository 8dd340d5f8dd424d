"""A whole game of Dou Dizhu behind the game interface."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce

from caipan.rules.deck import Deal
from caipan.rules.doudizhu import contract, inputs, narration, transcripts, tricks, views
from caipan.rules.doudizhu.deck import DECK
from caipan.rules.doudizhu.match_order import FirstBidder
from caipan.rules.doudizhu.notation import read_notation
from caipan.rules.doudizhu.options import Options
from caipan.rules.doudizhu.repertoire import MOST_MOVES
from caipan.rules.doudizhu.scoring import peasants_of, settle
from caipan.rules.doudizhu.state import State, empty_table, evolve
from caipan.rules.doudizhu.wire import Action, DoudizhuResult, DoudizhuView, Event
from caipan.rules.game import Game, Transcript, Viewer
from caipan.rules.text import Text
from caipan.rules.wire import DealEvent, JsonObject


class Doudizhu(Game[State, Action, Event, DoudizhuView, DoudizhuResult]):
    state_type = State
    snapshot_version = 2
    # The usual table's. The options may give others.
    seat_count = DECK.seat_count
    deck = DECK
    match_order = FirstBidder()

    def __init__(self, options: Options) -> None:
        self.options = options
        self.seat_count = len(options.seats)
        self.deck = options.deck
        self._is_plain, self._forbidden = options.is_plain, options.forbidden

    def read_action(self, raw: object, notation: str | None = None) -> Action:
        return inputs.read_action(raw, read_notation(notation), self.options)

    def read_deal(
        self, raw: object, notation: str | None = None, transcript: Transcript | None = None
    ) -> Deal:
        return inputs.read_deal(raw, read_notation(notation), self.options.deck)

    def initial(self) -> State:
        return empty_table(self.seat_count)

    def wants_deal(self, state: State) -> bool:
        return state.phase == "dealing"

    def deal(
        self, state: State, deal: Deal | None, round: int, transcript: Transcript | None = None
    ) -> list[Event]:
        if deal is None:
            return [{"type": "end", "seat": None, "result": settle((), None, None, self.options)}]
        dealt = DealEvent(
            type="deal",
            seat=None,
            round=round,
            hands=[list(hand) for hand in deal["hands"]],
            kitty=list(deal["kitty"]),
            first_seat=deal["first_seat"],
        )
        wild = deal.get("wild_ranks", [])
        if wild:
            dealt["wild_ranks"] = list(wild)
        # The last wild rank stays secret until there is a landlord.
        events = [dealt, *contract.wild_events(wild[:-1])]
        if self.options.bidding != "none":
            return events
        landlord = contract.landlord_event(deal["first_seat"], 1, self.options)
        events += [landlord, *contract.wild_events(wild[-1:])]
        if landlord["next_phase"] == "kitty":
            events.append(contract.kitty_event(landlord["seat"], deal["kitty"], self.options))
        return events

    def to_act(self, state: State) -> tuple[int, ...]:
        if (seat := state.seat) is not None:
            return (seat,)
        if state.phase == "doubling" and self.options.doubling == "competition":
            return tuple(peasants_of(state.landlord, self.options.seats))
        return self.options.seats if self.is_shared(state) else ()

    def is_shared(self, state: State) -> bool:
        return state.phase in ("showing", "doubling")

    def legal_actions(self, state: State, seat: int) -> list[Action]:
        if state.phase == "playing":
            if self._is_plain:
                return tricks.plain_actions(state.hands[seat], state.to_beat, self._forbidden)
            options, wild = self.options, state.contract.wild
            may_bomb = not options.limits_bombs or tricks.bombs_left(state, seat, options) != 0
            return tricks.legal_actions(state.hands[seat], state.to_beat, options, wild, may_bomb)
        offers = contract.offers(state, self.options)
        return [*offers, {"type": "pass"}] if contract.may_pass(state, self.options) else offers

    def may_be_truncated(self, listed: Sequence[Action]) -> bool:
        return bool(self.options.deck.wild_count) and len(listed) >= MOST_MOVES

    def default_action(self, state: State, seat: int) -> Action:
        if state.phase == "playing" and state.to_beat is None:
            return {"type": "play", "cards": [state.hands[seat][0][0]]}
        if not contract.may_pass(state, self.options):
            return contract.offers(state, self.options)[0]
        return {"type": "pass"}

    def judge(self, state: State, seat: int, action: Action) -> Action:
        # Half of all actions are passes on another's play, which are always legal.
        if action["type"] == "pass" and state.to_beat:
            return action
        if state.phase == "playing" and (action["type"] == "play" or action["type"] == "pass"):
            return tricks.judge(state, seat, action, self.options)
        contract.check_action(state, action, self.options)
        return action

    def decide(self, state: State, answers: Mapping[int, Action]) -> tuple[State, list[Event]]:
        seat, options = state.seat, self.options
        if seat is None:
            resolve = contract.shows_event if state.phase == "showing" else contract.doubles_event
            events = [resolve(state, answers, options)]
        elif state.phase == "playing":
            return tricks.take_turn(state, seat, answers[seat], options, self.coins)
        elif state.phase == "bidding":
            events = contract.word_events(state, seat, answers[seat], options)
        else:
            events = [contract.redouble_event(state, answers[seat], options)]
        state = reduce(evolve, events, state)
        if state.phase == "kitty":
            kitty = state.contract.kitty
            events.append(contract.kitty_event(state.landlord, kitty, options, state.ledger))
            state = evolve(state, events[-1])
        return state, events

    def evolve(self, state: State, event: Event) -> State:
        return evolve(state, event)

    def result(self, state: State) -> DoudizhuResult | None:
        return state.result

    def view(self, state: State, viewer: Viewer) -> DoudizhuView:
        return views.view_table(state, viewer, self.options)

    def viewing(self, state: State) -> Callable[[Viewer], DoudizhuView]:
        return views.table_viewing(state, self.options)

    def view_event(self, event: Event, viewer: Viewer) -> Event:
        return views.view_event(event, viewer)

    def describe(self, event: Event) -> Text:
        return narration.describe(event, self.seat_count)

    def name_action(self, action: Action) -> Text:
        return narration.name_action(action)

    def explain(self, result: DoudizhuResult) -> list[Text]:
        return narration.explain(result)

    def implied_turn(
        self, state: State, upcoming: tuple[int, Action], listed: Callable[[], Sequence[Action]]
    ) -> Action | None:
        return transcripts.implied_pass(state, upcoming, listed, self.options)

    def logged_deal(self, raw: JsonObject, notation: str | None) -> JsonObject:
        return transcripts.without_kitty_in_hand(raw, read_notation(notation), self.options)

    def redeal_starters(self, actions: Iterable[tuple[int, Action]]) -> list[int]:
        return transcripts.redeal_starters(actions, self.options)
