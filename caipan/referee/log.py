"""A game's log: the envelope around each event, and the events that belong to no one game."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NotRequired, TypedDict, cast

from caipan.referee.clock import ClockTerms
from caipan.rules.coins import WinnerCap
from caipan.rules.game import AnyGame, Viewer
from caipan.rules.rulebook import OptionValue
from caipan.rules.text import Text
from caipan.rules.wire import Action, Event, Multiplier, Result, View

Actor = Literal["player", "server", "bot", "timeout", "auto"]
DealSource = Literal["server_seed", "caller_seed", "caller_deal"]

#: Any game's action, result or view. `openapi.yaml` shows each as the union of them all.
AnyAction = Annotated[Action, "$Action"]
AnyResult = Annotated[Result, "$Result"]
AnyState = Annotated[View, "$State"]


class Answer(TypedDict):
    """One seat's part in a shared decision."""

    seat: int
    action: AnyAction
    by: Actor
    time: Annotated[str | None, "$Time"]


class Envelope(TypedDict):
    """What the log adds to every event."""

    seq: Annotated[int, "Counts from 1 with no gaps, the same for every seat."]
    by: Actor
    time: Annotated[str | None, "$Time"]
    digest: Annotated[str | None, "Null in a log that came without a chain."]
    action: NotRequired[AnyAction]
    answers: NotRequired[
        Annotated[list[Answer], "A seat sees only its own until the game is over."]
    ]


class Entry(Event, Envelope):
    """An event as the log holds it. It also has the fields of its own type."""


AnyEvent = Annotated[Entry, "$Event"]


class LoggedMultiplier(Multiplier):
    """One change of the stake, and the event that made it."""

    seq: int


class SeedAction(TypedDict):
    """A player's share in the shuffle. It may be empty."""

    type: Literal["seed"]
    seed: str


class CommitAction(TypedDict):
    """Fixes a player's seed before any seed is shown."""

    type: Literal["commit"]
    commitment: Annotated[str, "The SHA-256 of the seed as UTF-8 text, in hex."]


class MatchLink(TypedDict):
    """A game's place in its match. It chains the hands, so a receipt covers all earlier ones."""

    id: str
    hand: Annotated[int, "From 1."]
    hands: int
    order: Annotated[str | None, "The match's `after_draw` or `first_bidder`."]
    chairs: Annotated[list[int], "Who sits in each seat."]
    first_seat: int | None
    previous: Annotated[str | None, "The last digest of the hand before."]


class CreatedEvent(TypedDict):
    """The terms of the game, which begin its chain."""

    type: Literal["created"]
    seat: None
    game_id: str | None
    game: str
    rules: str
    rules_version: int
    options: dict[str, OptionValue]
    deal_source: DealSource | None
    commitment: str | None
    wait_for_seeds: bool
    commit_seeds: NotRequired[bool]
    clock: NotRequired[ClockTerms]
    balances: NotRequired[Annotated[list[int | None], "By seat. Null is no limit."]]
    winner_cap: NotRequired[WinnerCap]
    match: NotRequired[MatchLink]


class CommitmentsEvent(TypedDict):
    """Every seat has committed to its seed. Keep the receipt for this event, and then reveal."""

    type: Literal["commitments"]
    seat: None
    commitments: Annotated[list[str], "By seat."]


class SeedsEvent(TypedDict):
    """Every player's seed is in."""

    type: Literal["seeds"]
    seat: None


class AbortedEvent(TypedDict):
    """The game was ended with no score. `answers` holds any to a decision still open."""

    type: Literal["aborted"]
    seat: None


_OWN_EVENTS = {
    "created": Text("The game is created.", "对局已创建。"),
    "commitments": Text("Every player has committed to a seed.", "所有玩家已提交种子的承诺值。"),
    "seeds": Text("Every player's seed is in.", "所有玩家的种子已提交。"),
    "aborted": Text("The game is aborted, with no score.", "对局被中止，不计分。"),
}
_ENVELOPE = frozenset(Envelope.__annotations__)


def belongs_to_game(entry: Entry) -> bool:
    return entry["type"] not in _OWN_EVENTS


def own_fields(entry: Entry) -> Event:
    event = dict(entry)
    for name in _ENVELOPE:
        event.pop(name, None)
    return cast(Event, event)


def answers_in(entry: Entry) -> list[Answer]:
    """The actions that an entry logs, whether one seat's or a shared decision's."""
    seat = entry["seat"]
    if "action" in entry and seat is not None:
        return [Answer(seat=seat, action=entry["action"], by=entry["by"], time=entry["time"])]
    return list(entry.get("answers", ()))


def answers_to(entries: Iterable[Entry], kind: str) -> list[Answer]:
    """Those in the first event of this type, if there is one."""
    return next((answers_in(entry) for entry in entries if entry["type"] == kind), [])


def seed_in(answer: Answer) -> str:
    """For an answer in the `seeds` event."""
    return cast(SeedAction, answer["action"]).get("seed", "")


def multipliers_in(entry: Entry) -> list[LoggedMultiplier]:
    changes: list[Multiplier] = entry.get("multipliers") or []
    return [{"seq": entry["seq"], **change} for change in changes]


def view_entry(game: AnyGame, entry: Entry, viewer: Viewer) -> Entry:
    """An entry with what the viewer may not see left out."""
    if viewer.sees_all:
        return entry
    event: Any = entry.copy()
    event.pop("action", None)
    event.pop("answers", None)
    seen: Entry = game.view_event(event, viewer) if belongs_to_game(entry) else event
    if "seq" not in seen:
        stamps = {"by": entry["by"], "time": entry["time"], "digest": entry["digest"]}
        seen = cast(Entry, {"seq": entry["seq"], **seen, **stamps})
    if "action" in entry and viewer.sees(entry["seat"]):
        seen["action"] = entry["action"]
    if "answers" in entry:
        seen["answers"] = [answer for answer in entry["answers"] if viewer.sees(answer["seat"])]
    return seen


def describe_entry(game: AnyGame, seen: Entry) -> Text:
    return _OWN_EVENTS.get(seen["type"]) or game.describe(seen)
