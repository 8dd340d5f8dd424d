"""A log as frames: each event, with the table as it then stood."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Annotated, TypedDict

from app.cooperation import paced
from app.records.log import Actor, AnyEvent, AnyState, describe_entry, view_entry
from app.records.match import Match, Terms
from app.records.record import Json, RefusedAttempt
from app.records.times import Time
from app.rules.game import Shape, Viewer
from app.rules.text import Text


class RefusalReason(TypedDict):
    code: str
    message: Text


class RefusedStep(TypedDict):
    """An attempt that the referee turned down."""

    seat: int
    by: Actor
    time: Time
    action: dict[str, Json]
    reason: RefusalReason


class Frame(TypedDict):
    seq: int
    event: AnyEvent
    state: Annotated[AnyState, "The table after the event."]
    text: Annotated[Text, "The event in a plain sentence."]
    refused: Annotated[list[RefusedStep], "Attempts made after this event, and before the next."]


def frames_of(
    terms: Terms,
    entries: Iterable[Shape],
    refused: Iterable[RefusedAttempt],
    viewer: Viewer,
    only_seq: int | None = None,
) -> Iterator[Frame]:
    after_seq: dict[int, list[RefusedStep]] = defaultdict(list)
    for attempt in refused:
        if viewer.sees(attempt["seat"]):
            after_seq[attempt["turn"] - 1].append(refused_step(attempt))
    match = Match(terms)
    for entry in paced(entries):
        match.follow(entry)
        if only_seq in (None, entry["seq"]):
            seen = view_entry(match.game, entry, viewer)
            yield Frame(
                seq=entry["seq"],
                event=seen,
                state=match.game.view(match.progress.state, viewer),
                text=describe_entry(match.game, seen),
                refused=after_seq[entry["seq"]],
            )
        if only_seq == entry["seq"]:
            return


def refused_step(attempt: RefusedAttempt) -> RefusedStep:
    message = Text(attempt["message"], attempt["message_zh"])
    return RefusedStep(
        seat=attempt["seat"],
        by=attempt["by"],
        time=attempt["time"],
        action=attempt["action"],
        reason=RefusalReason(code=attempt["code"], message=message),
    )
