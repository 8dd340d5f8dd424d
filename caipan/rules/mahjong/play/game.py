"""Mahjong behind the game interface."""

from collections.abc import Callable, Collection, Mapping, Sequence

from caipan.rules.deck import Deal
from caipan.rules.game import Discrepancy, Game, Transcript, Viewer
from caipan.rules.mahjong.play import choices, inputs, narration, showing, transcripts
from caipan.rules.mahjong.play.actions import MahjongAction
from caipan.rules.mahjong.play.events import MahjongEvent
from caipan.rules.mahjong.play.evolve import empty_table, evolve
from caipan.rules.mahjong.play.flow import Flow
from caipan.rules.mahjong.play.recorded_result import compare_result
from caipan.rules.mahjong.play.results import MahjongResult
from caipan.rules.mahjong.play.state import MahjongState, Setting
from caipan.rules.mahjong.play.views import MahjongView
from caipan.rules.mahjong.tiles import TILE_BY_NAME
from caipan.rules.mahjong.variant import Variant
from caipan.rules.text import Text
from caipan.rules.wire import JsonObject


class Mahjong(Game[MahjongState, MahjongAction, MahjongEvent, MahjongView, MahjongResult]):
    state_type = MahjongState
    chance_actions = frozenset({"draw", "turn_up"})
    snapshot_version = 2
    dealt_events = Game.dealt_events | {"draw", "indicator", "horses"}
    score_fields = Game.score_fields | {"payments", "counts"}
    piece_codes = frozenset(TILE_BY_NAME)

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.deck = variant.deck
        self.seat_count = variant.deck.seat_count
        self.match_order = variant.match_order
        self._display = variant.display

    def read_action(self, raw: object, notation: str | None = None) -> MahjongAction:
        return inputs.read_action(raw, notation)

    def read_deal(
        self, raw: object, notation: str | None = None, transcript: Transcript | None = None
    ) -> Deal:
        return inputs.read_deal(raw, notation, transcript, self.variant.deck)

    def initial(self) -> MahjongState:
        variant = self.variant
        return empty_table(variant.deck, Setting(variant.openings, wild=variant.wild_tile))

    def wants_deal(self, state: MahjongState) -> bool:
        return state.phase == "deal"

    def deal(
        self,
        state: MahjongState,
        deal: Deal | None,
        round: int,
        transcript: Transcript | None = None,
    ) -> list[MahjongEvent]:
        assert deal is not None, "mahjong has no redeal"
        flow = Flow(self.variant, state, self.coins)
        flow.deal(deal, round, transcript)
        return flow.events

    def to_act(self, state: MahjongState) -> tuple[int, ...]:
        if state.offer:
            return state.offer.asked
        if state.phase in ("turn", "draw", "turn_up", "flowers"):
            return (state.seat,)
        return tuple(range(self.seat_count)) if state.phase in ("swap", "void") else ()

    def is_shared(self, state: MahjongState) -> bool:
        return state.phase in ("claim", "swap", "void")

    def is_secret(self, state: MahjongState) -> bool:
        return state.phase == "claim"

    def legal_actions(self, state: MahjongState, seat: int) -> list[MahjongAction]:
        return choices.legal_actions(self.variant, state, seat)

    def default_action(self, state: MahjongState, seat: int) -> MahjongAction:
        return choices.default_action(self.variant, state, seat)

    def judge(self, state: MahjongState, seat: int, action: MahjongAction) -> MahjongAction:
        return choices.judge(self.variant, state, seat, action)

    def decide(
        self, state: MahjongState, answers: Mapping[int, MahjongAction]
    ) -> tuple[MahjongState, list[MahjongEvent]]:
        flow = Flow(self.variant, state, self.coins)
        flow.decide(answers)
        return flow.state, flow.events

    def evolve(self, state: MahjongState, event: MahjongEvent) -> MahjongState:
        return evolve(state, event)

    def result(self, state: MahjongState) -> MahjongResult | None:
        return state.account.result

    def scores_so_far(self, state: MahjongState) -> list[int]:
        return state.scores

    def view(self, state: MahjongState, viewer: Viewer) -> MahjongView:
        return showing.view_table(self._display, state, viewer)

    def viewing(self, state: MahjongState) -> Callable[[Viewer], MahjongView]:
        return showing.table_viewing(self._display, state)

    def view_event(self, event: MahjongEvent, viewer: Viewer) -> MahjongEvent:
        return showing.view_event(self._display, event, viewer)

    def view_sealed_result(self, result: MahjongResult, viewer: Viewer) -> MahjongResult:
        return showing.view_sealed_result(self._display, result, viewer)

    def describe(self, event: MahjongEvent) -> Text:
        return narration.describe(event)

    def name_action(self, action: MahjongAction) -> Text:
        return narration.name_action(action)

    def explain(self, result: MahjongResult) -> list[Text]:
        return narration.explain(result, self.variant.explain_value, self.variant.base_score)

    def implied_answer(
        self,
        state: MahjongState,
        waiting: Collection[int],
        upcoming: tuple[int, MahjongAction] | None,
    ) -> MahjongAction | None:
        return transcripts.implied_answer(self.variant, state, waiting, upcoming)

    def implied_turn(
        self,
        state: MahjongState,
        upcoming: tuple[int, MahjongAction],
        listed: Callable[[], Sequence[MahjongAction]],
    ) -> MahjongAction | None:
        return transcripts.implied_turn(state, upcoming)

    def forfeit(self, state: MahjongState, seat: int) -> list[MahjongEvent]:
        flow = Flow(self.variant, state, self.coins)
        if self.variant.forfeit_payment:
            flow.forfeit(seat, self.variant.forfeit_payment * self.variant.base_score)
        return flow.events

    def caveats(self, state: MahjongState) -> Sequence[Discrepancy]:
        return transcripts.unknown_voids(self.variant, state)

    def may_follow_unlisted_draw(self, action: MahjongAction) -> bool:
        return action["type"] == "hu"

    def doubts(
        self, state: MahjongState, seat: int, action: MahjongAction
    ) -> Sequence[Discrepancy]:
        if action["type"] == "hu" and "tile" in action:
            return transcripts.misnamed_tile(state, seat, action["tile"])
        return ()

    def check_result(self, state: MahjongState, recorded: JsonObject) -> Sequence[Discrepancy]:
        return compare_result(self.variant, state, recorded)
