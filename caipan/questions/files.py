"""Auditing and replaying a file of games, as the routes and the Python API both do it."""

from collections.abc import Iterable, Iterator, Sequence
from operator import methodcaller
from typing import Annotated, TypedDict

from caipan.auditing.audit import Examination
from caipan.auditing.files import NO_GAME, GameText
from caipan.auditing.findings import Audit
from caipan.auditing.other_rules import explain
from caipan.jsonio import Unreadable
from caipan.records.formats.recognition import AS_WRITTEN, GivenRules
from caipan.records.record import RecordedSeat
from caipan.records.replay import Frame, frames_of
from caipan.records.signing import TrustedKeys
from caipan.rules.errors import InputError
from caipan.rules.game import ALL_OPEN, Viewer
from caipan.rules.inputs import Fields, read_whole
from caipan.rules.text import Language, Text

_A_MATCH = Text(
    "This is a match, and a replay is of one game. Choose one of the games above it, or send the "
    "match's whole record alone.",
    "这是一场比赛，而回放针对单局对局。请选择它前面的某一局，或单独提交比赛的完整记录。",
)


class Audits(TypedDict):
    audits: Annotated[list[Audit], "One for each game, in order."]


class FileReplay(TypedDict):
    frames: Annotated[list[Frame], "Up to the first illegal action."]
    seats: list[RecordedSeat]


def examine_all(
    games: Iterable[GameText],
    trusted: TrustedKeys,
    given: GivenRules = AS_WRITTEN,
    explains: bool = False,
) -> Iterator[Examination]:
    """One unreadable game among others is a finding. A file with no game in it is an error."""
    first_error: InputError | None = None
    holds_a_game = False
    for examination in map(methodcaller("examine", trusted, given), games):
        if explains:
            explain(examination)
        holds_a_game = holds_a_game or examination.is_a_game
        first_error = first_error or examination.error
        yield examination
        # One game can take tens of megabytes, so it goes before the next is read.
        del examination
    if not holds_a_game:
        raise first_error or no_game()


def replay_one(
    games: Sequence[GameText],
    trusted: TrustedKeys,
    index: int,
    seat: int | None,
    seq: int | None,
    rules: GivenRules,
    language: Language,
) -> tuple[Iterator[Frame], list[RecordedSeat]]:
    """The frames are made one by one, since a long game's take much memory."""
    if not games:
        raise no_game()
    given = Fields({"index": index, "seat": seat, "seq": seq})

    def chosen(count: int) -> int:
        return given.need("index", lambda value: read_whole(value, 0, count - 1))

    # A match's record alone stands for the games inside it.
    is_a_match = games[0].form == "match" and len(games) == 1
    examination = games[0 if is_a_match else chosen(len(games))].examine(trusted, rules)
    if is_a_match and examination.games:
        examination = examination.games[chosen(len(examination.games))]
    if examination.match:
        raise InputError("unknown_value", _A_MATCH, "index")
    record, entries = examination.record, examination.entries
    if record is None:
        raise examination.error or no_game()
    seat = given.get("seat", lambda value: read_whole(value, 0, len(record.seats) - 1))
    seq = given.get("seq", lambda value: read_whole(value, 1, len(entries)))
    viewer = ALL_OPEN if seat is None else Viewer(seat)
    return frames_of(record.terms, entries, record.refused, viewer, seq, language), record.seats


def no_game() -> Unreadable:
    return Unreadable("unknown_format", NO_GAME)
