"""The interface that every game implements.

A game has two halves. *Judging* (`judge`, `decide`, `deal`) applies the rules, and yields events
that hold every outcome. *Evolving* (`evolve`) only does what an event says. A replay uses the
second half alone.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from caipan.rules.coins import Coins
from caipan.rules.deck import Deal, Deck
from caipan.rules.match_order import MatchOrder
from caipan.rules.text import Text
from caipan.rules.wire import JsonObject

State = TypeVar("State")
# A game's own TypedDicts. `wire.py` has the fields that each of them must have.
Action = TypeVar("Action", bound=JsonObject)
Event = TypeVar("Event", bound=JsonObject)
View = TypeVar("View", bound=JsonObject)
Result = TypeVar("Result", bound=JsonObject)

#: Another server's log may leave out passes, and may give draws in place of the wall.
Transcript = Literal["with_draws", "without_draws"]
#: The code of the warning that a log's scores differ for a cause that the rules cannot judge.
SCORES_NOT_CHECKED = "scores_not_checked"


class Viewer(NamedTuple):
    """Whose eyes a view is for."""

    seat: int | None = None
    sees_all: bool = False
    #: The game's end shows this viewer nothing that play had not.
    is_sealed: bool = False

    def sees(self, seat: int | None) -> bool:
        return self.sees_all or (seat is not None and seat == self.seat)


PUBLIC = Viewer()
ALL_OPEN = Viewer(sees_all=True)


class Discrepancy(NamedTuple):
    """Something that a record says, and the rules do not."""

    code: str
    message: Text
    expected: object
    recorded: object
    severity: Literal["error", "warning"] = "error"


class Game(ABC, Generic[State, Action, Event, View, Result]):
    """One game under one set of options. It holds no state: every method is a pure function.

    A state is an immutable NamedTuple or frozen dataclass, and is stored as JSON by its type
    annotations. It never holds the seed, or answers to a decision that is still open.

    Every event has `type` and `seat`, and may have `multipliers`, a list of `wire.Multiplier`.
    The last one is `{"type": "end", "seat": None, "result": ...}`. The log adds `seq`, `by`,
    `time`, `digest`, `action` and `answers`, so no event uses those names.
    """

    state_type: ClassVar[type]
    #: Raised whenever the stored form of a state changes; old snapshots are then rebuilt.
    snapshot_version: ClassVar[int] = 1
    #: The action types that stand for chance in another server's log.
    chance_actions: ClassVar[frozenset[str]] = frozenset()
    #: The events that show a part of the deal. An audit files a difference in them under `deal`.
    dealt_events: ClassVar[frozenset[str]] = frozenset({"deal"})
    #: The fields of an event that hold scores. An audit files a difference in them under `score`.
    score_fields: ClassVar[frozenset[str]] = frozenset({"result", "multipliers"})
    #: The codes by which `describe` names single pieces, which a client may draw in their place.
    piece_codes: ClassVar[frozenset[str]] = frozenset()

    seat_count: int
    #: None for a game that deals nothing.
    deck: Deck | None = None
    match_order = MatchOrder()
    #: The balances that bound its payments, if any.
    coins: Coins | None = None

    def limited_by(self, coins: Coins) -> Self:
        limited = copy.copy(self)
        limited.coins = coins
        return limited

    # Reading input. Both methods raise InputError.

    @abstractmethod
    def read_action(self, raw: object, notation: str | None = None) -> Action:
        """An action as people send it, in canonical form. It is not judged yet."""

    def read_deal(
        self, raw: object, notation: str | None = None, transcript: Transcript | None = None
    ) -> Deal:
        """A caller's deal in canonical form, checked against the deck."""
        raise NotImplementedError

    # Starting. A game without a deck has only `initial`.

    @abstractmethod
    def initial(self) -> State:
        """The table before any event. It can be viewed."""

    def wants_deal(self, state: State) -> bool:
        """True before the first deal, and when a redeal is due."""
        return False

    def deal(
        self, state: State, deal: Deal | None, round: int, transcript: Transcript | None = None
    ) -> list[Event]:
        """The events of a deal, up to the first decision. `deal` is None if none can be had."""
        raise NotImplementedError

    # Judging.

    @abstractmethod
    def to_act(self, state: State) -> tuple[int, ...]:
        """Every seat that the open decision asks. Empty before the deal and after the end."""

    def is_shared(self, state: State) -> bool:
        """Whether answers are kept unseen until all are in, even if only one seat is asked."""
        return False

    def is_secret(self, state: State) -> bool:
        """Whether being asked is itself hidden, as in a claim."""
        return False

    @abstractmethod
    def legal_actions(self, state: State, seat: int) -> list[Action]:
        """For a seat in `to_act`. Each can be sent back unchanged."""

    @abstractmethod
    def default_action(self, state: State, seat: int) -> Action:
        """What a seat in `to_act` does when its time runs out."""

    @abstractmethod
    def judge(self, state: State, seat: int, action: Action) -> Action:
        """Raise Refusal, or give the action in full (its cards, its reading), as the log keeps it.

        The seat is in `to_act`. Judging an action that is already in full gives it unchanged.
        """

    @abstractmethod
    def decide(self, state: State, answers: Mapping[int, Action]) -> tuple[State, list[Event]]:
        """Resolve the open decision, given a judged action from every seat asked.

        The first event is the decision's own: it has the acting seat, or None for a shared
        decision, where `outranked` may list the seats whose answers lost. What follows by itself
        (draws, the end) comes after it. The new state is what `evolve` makes of the events.
        """

    # Evolving and showing. None of these methods may judge or score.

    @abstractmethod
    def evolve(self, state: State, event: Event) -> State:
        """The state after an event. It ignores the fields that the log adds."""

    @abstractmethod
    def result(self, state: State) -> Result | None:
        """None until the `end` event. It has `game`, and `scores` that sum to 0."""

    def scores_so_far(self, state: State) -> list[int]:
        """What has been paid before the end. Most games pay nothing until then."""
        return [0] * self.seat_count

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """All that is needed to draw the table, built up from what the viewer may see."""

    def viewing(self, state: State) -> Callable[[Viewer], View]:
        """`view` for several viewers. Their views may share parts, so nobody may alter them."""
        return partial(self.view, state)

    @abstractmethod
    def view_event(self, event: Event, viewer: Viewer) -> Event:
        """The event, less what the viewer may not see. It may drop the fields that the log adds."""

    def may_be_truncated(self, listed: Sequence[Action]) -> bool:
        """Whether these legal actions are as many as a list holds, so that others may be legal."""
        return False

    def view_sealed_result(self, result: Result, viewer: Viewer) -> Result:
        """Less what play had not shown to the viewer."""
        return result

    @abstractmethod
    def describe(self, event: Event) -> Text:
        """One plain sentence about what `view_event` gave."""

    @abstractmethod
    def name_action(self, action: Action) -> Text:
        """A few words for an action that has been read, legal or not: "discard 5m"."""

    @abstractmethod
    def explain(self, result: Result) -> list[Text]:
        """How the scores came about, in plain sentences."""

    # Following another server's log.

    def implied_answer(
        self, state: State, waiting: Collection[int], upcoming: tuple[int, Action] | None
    ) -> Action | None:
        """What the waiting seats are taken to have said, if the log left their answers out.

        `upcoming` is the log's next seat and action, or None at its end. Give None to have that
        action judged as an answer to the open decision.
        """
        return None

    def implied_turn(
        self, state: State, upcoming: tuple[int, Action], listed: Callable[[], Sequence[Action]]
    ) -> Action | None:
        """What the seats to act did before the log's next action, if the log leaves such out.

        `listed` gives all of the log's actions, which show what it leaves out.
        """
        return None

    def logged_deal(self, raw: JsonObject, notation: str | None) -> JsonObject:
        """A log's deal as `read_deal` takes it. It may raise InputError."""
        return raw

    def redeal_starters(self, actions: Iterable[tuple[int, Action]]) -> list[int]:
        """If these actions go on after a redeal: the first seat to act in each deal."""
        return []

    def forfeit(self, state: State, seat: int) -> list[Event]:
        """The events that end a game which a seat forfeits. None at all leave it with no score."""
        return []

    def caveats(self, state: State) -> Sequence[Discrepancy]:
        """Warnings of what a log left out, and so could not be checked."""
        return ()

    def may_follow_unlisted_draw(self, action: Action) -> bool:
        """Whether this answer to a shared decision could also be the seat's own next turn."""
        return False

    def doubts(self, state: State, seat: int, action: Action) -> Sequence[Discrepancy]:
        """Warnings about a recorded action that is legal."""
        return ()

    def check_result(self, state: State, recorded: JsonObject) -> Sequence[Discrepancy] | None:
        """Compare a log's `result` with the finished game's, where equality is too strict.

        It may raise InputError. None asks for the plain comparison of each recorded field.
        """
        return None


AnyGame = Game[Any, Any, Any, Any, Any]
