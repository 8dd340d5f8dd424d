"""Puts a record's actions to the referee again, up to the first that is illegal."""

from collections import defaultdict
from typing import NamedTuple, get_args

from app.cooperation import paced
from app.records.findings import Finding, finding
from app.records.log import Actor
from app.records.match import Match, Terms
from app.records.record import ReadRecord, RefusedAttempt
from app.records.times import read_time, write_time, write_time_if
from app.rules.errors import InputError, Refusal
from app.rules.game import Discrepancy, Shape
from app.rules.reading import Fields, read_choice, read_flag, read_object, read_whole
from app.rules.text import Text

_ABOUT_THE_ACTION = frozenset({"seat", "time", "by", "lost"})


class Step(NamedTuple):
    """One of a record's `actions`."""

    seat: int
    action: Shape
    by: Actor = "player"
    time: str | None = None
    #: The log says that this claim lost to another.
    lost: bool = False


def _read_seat(raw: object, seat_count: int) -> int:
    if type(raw) is dict and type(seat := raw.get("seat")) is int and 0 <= seat < seat_count:
        return seat
    return Fields(raw).need("seat", lambda value: read_whole(value, 0, seat_count - 1))


def _read_step(match: Match, seat: int, raw: object, notation: str | None) -> Step:
    given = dict(read_object(raw))
    del given["seat"]
    if _ABOUT_THE_ACTION.isdisjoint(given):
        return Step(seat, match.read_action(given, notation))
    fields = Fields(raw)
    own = {name: value for name, value in given.items() if name not in _ABOUT_THE_ACTION}
    return Step(
        seat,
        match.read_action(own, notation),
        fields.get("by", lambda value: read_choice(value, get_args(Actor))) or "player",
        fields.get("time", lambda value: write_time(read_time(value))),
        bool(fields.get("lost", read_flag)),
    )


class Walk:
    """After `run`, `match` stands where the legal part of the record ends."""

    def __init__(self, record: ReadRecord, terms: Terms) -> None:
        self.record = record
        self.match = Match.begin(terms, write_time_if(record.created_at))
        self.findings: list[Finding] = []
        #: The index of the illegal action, if there is one.
        self.stopped_at: int | None = None
        #: For each seq made by a decision, the index of its first action.
        self.index_of_seq: dict[int, int] = {}
        self._open: dict[int, tuple[int, Step]] = {}
        self._outranked: dict[int, tuple[int, int]] = {}
        self._refused: dict[int, list[RefusedAttempt]] = defaultdict(list)
        for attempt in record.refused:
            self._refused[attempt["turn"]].append(attempt)

    def run(self) -> "Walk":
        for index, raw in paced(enumerate(self.record.actions)):
            self._take(index, raw)
            if self.stopped_at is not None:
                return self
        self._recheck_refusals()
        if self.record.aborted and not self.match.is_over:
            self.match.abort(write_time_if(self.record.ended_at))
        else:
            self._assume_answers(None)
        return self

    def _take(self, index: int, raw: object) -> None:
        match, seat = self.match, None
        try:
            seat = _read_seat(raw, match.terms.kind.seat_count)
            step = _read_step(match, seat, raw, self.record.notation)
        except InputError as error:
            self._stop(index, seat, match.turn, error.code, error.located)
            return
        self._assume_answers(step)
        if self.stopped_at is not None:
            return
        self._recheck_refusals()
        turn, before = match.turn, match.progress.state
        try:
            match.submit(step.seat, step.action, step.by, step.time)
        except Refusal as refusal:
            self._refuse(index, step, refusal)
            return
        self.index_of_seq.setdefault(turn, index)
        if step.action["type"] != "seed":
            for doubt in match.game.doubts(before, step.seat, step.action):
                self._report(doubt, index, step.seat, turn)
        self._open[step.seat] = (index, step)
        if match.turn != turn:
            self._close_decision(turn)

    def _assume_answers(self, upcoming: Step | None) -> None:
        match = self.match
        while match.terms.transcript and match.progress.status == "playing" and match.is_shared:
            waiting, turn = match.waiting(), match.turn
            ahead = upcoming and (upcoming.seat, upcoming.action)
            implied = match.game.implied_answer(match.progress.state, waiting, ahead)
            if implied is None:
                return
            match.assume(implied, waiting)
            self._close_decision(turn)
            if self.stopped_at is not None:
                return

    def _close_decision(self, seq: int) -> None:
        """Notes whose claims lost, and holds that against what the log says of them."""
        answers, self._open = self._open, {}
        outranked = self.match.entries[seq - 1].get("outranked") or ()
        self._outranked = {seat: (answers[seat][0], seq) for seat in outranked}
        if outranked and any(step.lost for _, step in answers.values()):
            for seat in outranked:
                if not answers[seat][1].lost:
                    self._stop_at_lost_claim(seat)
                    return

    def _refuse(self, index: int, step: Step, refusal: Refusal) -> None:
        if step.seat in self._outranked and refusal.code in ("not_your_turn", "game_over"):
            # The seat plays on as if its claim had won.
            self._stop_at_lost_claim(step.seat)
        else:
            self._stop(index, step.seat, self.match.turn, refusal.code, refusal.message)

    def _stop_at_lost_claim(self, seat: int) -> None:
        index, seq = self._outranked[seat]
        entry = self.match.entries[seq - 1]
        winners = [
            {"seat": answer["seat"], **answer["action"]}
            for answer in entry["answers"]
            if answer["seat"] not in entry["outranked"] and answer["action"]["type"] != "pass"
        ]
        other = winners[0]["seat"]
        message = Text(
            f"Seat {seat}'s claim was taken, but seat {other}'s outranks it.",
            f"{seat} 号座位的鸣牌被采纳了，但 {other} 号座位的优先级更高。",
        )
        self.stopped_at = index
        lost = Discrepancy("claim_should_have_lost", message, winners, self.record.actions[index])
        self._report(lost, index, seat, seq)

    def _stop(self, index: int, seat: int | None, seq: int, code: str, message: Text) -> None:
        waiting = self.match.waiting()
        legal = [
            {"seat": each, **action}
            for each in ([seat] if seat is not None and seat in waiting else waiting)
            for action in self.match.legal_actions(each)
        ]
        self.stopped_at = index
        self._report(
            Discrepancy(code, message, legal, self.record.actions[index]), index, seat, seq
        )

    def _report(self, discrepancy: Discrepancy, index: int, seat: int | None, seq: int) -> None:
        lines = self.record.lines.actions
        line = lines[index] if index < len(lines) else None
        self.findings.append(
            finding("moves", discrepancy, seat=seat, action_index=index, line=line, seq=seq)
        )

    def _recheck_refusals(self) -> None:
        """Answers "my play was refused": was each attempt at this turn really illegal?"""
        match = self.match
        for attempt in paced(self._refused.pop(match.turn, ())) if self._refused else ():
            seat, code = attempt["seat"], attempt["code"]
            # The log cannot repeat when a request arrived: late, or after the seat's own answer.
            was_late = code == "stale_turn" or (code == "not_your_turn" and match.is_shared)
            if was_late or seat not in match.waiting():
                continue
            try:
                match.judge(seat, match.read_action(attempt["action"]))
            except (InputError, Refusal):
                continue
            message = Text(
                f"An action of seat {seat} was refused, though it was legal.",
                f"{seat} 号座位的一次合法操作被拒绝了。",
            )
            wrong = Discrepancy("wrongly_refused", message, attempt["action"], attempt)
            self.findings.append(finding("moves", wrong, seat=seat, seq=match.turn))
