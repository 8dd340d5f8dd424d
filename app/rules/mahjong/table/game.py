"""Mahjong behind the game interface."""

from collections.abc import Collection, Mapping, Sequence
from typing import get_args

from app.rules.decks import Deal, Deck
from app.rules.game import Discrepancy, Game, GameKind, Shape, Transcript, Viewer
from app.rules.mahjong.notation import NOTATIONS, write_tiles
from app.rules.mahjong.rule_sets import (
    RULE_BOOK,
    BotzoneOptions,
    MahjongOptions,
    McrOptions,
    SichuanOptions,
)
from app.rules.mahjong.table import choices, narration, reading, showing, transcripts
from app.rules.mahjong.table.actions import MahjongAction
from app.rules.mahjong.table.events import MahjongEndEvent, MahjongEvent
from app.rules.mahjong.table.evolve import empty_table, evolve
from app.rules.mahjong.table.flow import Flow
from app.rules.mahjong.table.house import House
from app.rules.mahjong.table.official import BotzoneHouse, OfficialHouse
from app.rules.mahjong.table.recorded_result import compare_result
from app.rules.mahjong.table.results import MahjongResult
from app.rules.mahjong.table.sichuan import SichuanHouse
from app.rules.mahjong.table.state import SEATS, TableState
from app.rules.mahjong.table.views import MahjongView
from app.rules.mahjong.table.wall import unordered_wall
from app.rules.rulebook import RuleSet
from app.rules.text import Text

_EVERYONE = tuple(SEATS)


class MahjongTable(Game[TableState, MahjongAction, MahjongEvent]):
    state_type = TableState
    chance_actions = frozenset({"draw"})

    def __init__(self, rules: RuleSet[MahjongOptions]) -> None:
        self.house = _house_for(rules.options)

    def read_action(self, raw: object, notation: str | None = None) -> MahjongAction:
        return reading.read_action(raw, notation)

    def read_deal(
        self, raw: object, notation: str | None = None, transcript: Transcript | None = None
    ) -> Deal:
        return reading.read_deal(raw, notation, transcript, self.deck)

    @property
    def deck(self) -> Deck:
        return self.house.deck

    def initial(self) -> TableState:
        return empty_table(self.house.opening, unordered_wall(self.deck.name))

    def wants_deal(self, state: TableState) -> bool:
        return state.phase == "deal"

    def deal(
        self, state: TableState, deal: Deal | None, round: int, transcript: Transcript | None = None
    ) -> list[MahjongEvent]:
        assert deal is not None, "mahjong has no redeal"
        flow = Flow(self.house, state)
        flow.deal(deal, round, transcript)
        return flow.events

    def to_act(self, state: TableState) -> tuple[int, ...]:
        if state.offer:
            return state.offer.asked
        if state.phase in ("turn", "draw"):
            return (state.seat,)
        return _EVERYONE if state.phase in ("swap", "void") else ()

    def is_shared(self, state: TableState) -> bool:
        return state.phase in ("claim", "swap", "void")

    def is_secret(self, state: TableState) -> bool:
        return state.phase == "claim"

    def legal_actions(self, state: TableState, seat: int) -> list[MahjongAction]:
        return choices.legal_actions(self.house, state, seat)

    def default_action(self, state: TableState, seat: int) -> MahjongAction:
        return choices.default_action(self.house, state, seat)

    def judge(self, state: TableState, seat: int, action: MahjongAction) -> MahjongAction:
        return choices.judge(self.house, state, seat, action)

    def decide(
        self, state: TableState, answers: Mapping[int, MahjongAction]
    ) -> tuple[TableState, list[MahjongEvent]]:
        flow = Flow(self.house, state)
        flow.decide(answers)
        return flow.state, flow.events

    def evolve(self, state: TableState, event: MahjongEvent) -> TableState:
        return evolve(state, event)

    def result(self, state: TableState) -> MahjongResult | None:
        return state.account.result

    def view(self, state: TableState, viewer: Viewer) -> MahjongView:
        return showing.view_table(self.house, state, viewer)

    def view_event(self, event: MahjongEvent, viewer: Viewer) -> Shape:
        return showing.view_event(self.house, event, viewer)

    def describe(self, event: Shape) -> Text:
        return narration.describe(event)

    def name_action(self, action: Shape) -> Text:
        return narration.name_action(action)

    def explain(self, result: Shape) -> list[Text]:
        return narration.explain(result, self.house.explain_value)

    def implied_answer(
        self,
        state: TableState,
        waiting: Collection[int],
        upcoming: tuple[int, MahjongAction] | None,
    ) -> MahjongAction | None:
        return transcripts.implied_answer(self.house, state, waiting, upcoming)

    def doubts(self, state: TableState, seat: int, action: MahjongAction) -> Sequence[Discrepancy]:
        if action["type"] == "hu" and "tile" in action:
            return transcripts.misnamed_tile(state, seat, action["tile"])
        return ()

    def check_result(self, state: TableState, recorded: Shape) -> Sequence[Discrepancy]:
        return compare_result(self.house, state, recorded)


def _house_for(options: MahjongOptions) -> House:
    if isinstance(options, SichuanOptions):
        return SichuanHouse(options)
    assert isinstance(options, McrOptions), "the basic rules cannot run a table"
    return BotzoneHouse(options) if isinstance(options, BotzoneOptions) else OfficialHouse(options)


MAHJONG = GameKind(
    name="mahjong",
    title=Text("Mahjong", "麻将"),
    seat_count=len(SEATS),
    rule_book=RULE_BOOK,
    create=MahjongTable,
    actions=get_args(MahjongAction),
    events=tuple(event for event in get_args(MahjongEvent) if event is not MahjongEndEvent),
    view=MahjongView,
    result=MahjongResult,
    notations=NOTATIONS,
    write_pieces=write_tiles,
)
