"""The referee of one game in progress. Stored games and audits both run through it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict, cast

from caipan.referee import seeding
from caipan.referee.chain import FIRST_LINK, digest_of
from caipan.referee.clock import ClockTerms, DecisionKind
from caipan.referee.log import (
    AbortedEvent,
    Actor,
    Answer,
    CommitmentsEvent,
    CreatedEvent,
    DealSource,
    Entry,
    MatchLink,
    SeedsEvent,
    belongs_to_game,
    seed_in,
)
from caipan.rules.coins import Coins
from caipan.rules.deck import Deal
from caipan.rules.errors import InputError, Refusal
from caipan.rules.game import Transcript
from caipan.rules.inputs import read_choice
from caipan.rules.kind import GameKind
from caipan.rules.rulebook import RuleSet
from caipan.rules.shuffle import commitment_to
from caipan.rules.text import Text
from caipan.rules.wire import Action, JsonObject, Result

Status = Literal["seeding", "playing", "finished", "aborted"]

#: More than all the games' actions have between them.
_MOST_FIELDS = 24

GAME_OVER = Text("The game is over.", "对局已经结束。")
NOT_YOUR_TURN = Text("It is not this seat's turn.", "现在没有轮到这个座位。")
NOT_OVER = Text(
    "This would show hidden cards, so it waits until the game is over.",
    "这会暴露暗牌，需等对局结束后才能查看。",
)


@dataclass(frozen=True, slots=True)
class Terms:
    """What is fixed when a game is created."""

    kind: GameKind
    rules: RuleSet[Any]
    id: str | None = None
    deal_source: DealSource | None = None
    seed: str | None = None
    deal: Deal | None = None
    first_seat: int | None = None
    wait_for_seeds: bool = False
    #: For a record that gives the players' seeds outright, not as actions.
    player_seeds: tuple[str, ...] = ()
    #: The chain's secret. Without one, the log has no digests.
    salt: str | None = None
    transcript: Transcript | None = None
    #: The seats commit to their seeds first. It comes with `wait_for_seeds`.
    commit_seeds: bool = False
    clock: ClockTerms | None = None
    coins: Coins | None = None
    match: MatchLink | None = None
    #: For another server's log: the deals that follow `deal`.
    redeals: tuple[Deal, ...] = ()

    @property
    def created_event(self) -> CreatedEvent:
        event = CreatedEvent(
            type="created",
            seat=None,
            game_id=self.id,
            game=self.kind.name,
            rules=self.rules.name,
            rules_version=self.rules.version,
            options=self.rules.recorded_options(),
            deal_source=self.deal_source,
            commitment=self.commitment,
            wait_for_seeds=self.wait_for_seeds,
        )
        if self.commit_seeds:
            event["commit_seeds"] = True
        if self.clock:
            event["clock"] = self.clock
        if self.coins:
            event["balances"], event["winner_cap"] = (
                list(self.coins.balances),
                self.coins.winner_cap,
            )
        if self.match:
            event["match"] = self.match
        return event

    @property
    def commitment(self) -> str | None:
        # A caller's seed may be guessable, and then its hash would give the deal away.
        return commitment_to(self.seed) if self.seed and self.deal_source == "server_seed" else None


@dataclass(slots=True)
class Progress:
    """Where a game stands. All but `pending` follows from its log."""

    state: Any
    status: Status = "playing"
    seq: int = 0
    digest: str = FIRST_LINK
    deals: int = 0
    player_seeds: list[str] = field(default_factory=list)
    #: Answers to the open shared decision, unseen until it is resolved.
    pending: dict[int, Answer] = field(default_factory=dict)
    commitments: list[str] = field(default_factory=list)

    def copy(self) -> "Progress":
        """Only `pending` is ever changed in place."""
        return replace(self, pending=self.pending.copy())


class _Taken(TypedDict, total=False):
    """What the seats did, logged with the event that it led to."""

    action: Action
    answers: list[Answer]


def _is_blank(value: object) -> bool:
    return not (any(value.values()) if type(value) is dict else value)


class Referee:
    """Takes actions, and appends what follows from them to `entries`."""

    def __init__(self, terms: Terms, progress: Progress | None = None) -> None:
        self.terms = terms
        self.game = terms.rules.game.limited_by(terms.coins) if terms.coins else terms.rules.game
        self.progress = progress or Progress(self.game.initial())
        #: The entries made by this object, not the whole log.
        self.entries: list[Entry] = []

    @classmethod
    def begin(cls, terms: Terms, time: str | None = None) -> "Referee":
        referee = cls(terms)
        referee._append(terms.created_event, "server", time)
        if not terms.wait_for_seeds:
            referee._deal_if_due(time)
        return referee

    @classmethod
    def following(cls, terms: Terms, entries: Iterable[Entry]) -> "Referee":
        """A referee that stands at the end of an existing log."""
        referee = cls(terms)
        for entry in entries:
            referee.follow(entry)
        return referee

    @property
    def is_over(self) -> bool:
        return self.progress.status in ("finished", "aborted")

    @property
    def turn(self) -> int:
        """Names the open decision: the `seq` of the event that will resolve it."""
        return self.progress.seq + 1

    @property
    def is_shared(self) -> bool:
        return self.progress.status == "seeding" or self.game.is_shared(self.progress.state)

    @property
    def is_secret(self) -> bool:
        return self.progress.status == "playing" and self.game.is_secret(self.progress.state)

    @property
    def decision_kind(self) -> DecisionKind:
        return "claim" if self.is_secret else "shared" if self.is_shared else "turn"

    @property
    def _is_committing(self) -> bool:
        """While the status is `seeding`: whether commitments are asked for, and not yet seeds."""
        return self.terms.commit_seeds and not self.progress.commitments

    def result(self) -> Result | None:
        result: Result | None = self.game.result(self.progress.state)
        return result

    def scores_so_far(self) -> list[int]:
        """What has been paid, which an abort does not undo."""
        result = self.result()
        return result["scores"] if result else self.game.scores_so_far(self.progress.state)

    def waiting(self) -> Sequence[int]:
        """The seats that have yet to answer the open decision."""
        progress = self.progress
        if progress.status == "playing":
            asked: Sequence[int] = self.game.to_act(progress.state)
        else:
            asked = range(self.game.seat_count if progress.status == "seeding" else 0)
        return [seat for seat in asked if seat not in progress.pending]

    def legal_actions(self, seat: int) -> Sequence[Action]:
        if seat not in self.waiting():
            return []
        if self.progress.status == "seeding":
            return [self.default_action(seat)]
        return self.game.legal_actions(self.progress.state, seat)

    def default_action(self, seat: int) -> Action:
        if self.progress.status == "seeding":
            return seeding.empty_action(self._is_committing)
        action: Action = self.game.default_action(self.progress.state, seat)
        return action

    def read_action(self, raw: object, notation: str | None = None) -> Action:
        action = seeding.read_action(raw) if self.game.deck else None
        return action or self.game.read_action(raw, notation)

    def name_action(self, action: Action) -> Text:
        return seeding.ACTION_NAMES.get(action["type"]) or self.game.name_action(action)

    def read_sent_action(self, raw: object, notation: str | None) -> Action:
        """A request's `action` and `notation`. An error points at the one that is at fault."""
        try:
            notation = notation and read_choice(notation, self.terms.kind.notations)
        except InputError as error:
            raise error.under("notation") from None
        try:
            return self._read_without_blanks(raw, notation)
        except InputError as error:
            raise error.under("action") from None

    def _read_without_blanks(self, raw: object, notation: str | None) -> Action:
        """Unity writes every field of a class. An empty one that is refused counts as absent."""
        try:
            return self.read_action(raw, notation)
        except InputError as error:
            at = error.path[:1]
            if not (at and type(raw) is dict and len(raw) <= _MOST_FIELDS and at[0] in raw):
                raise
            if not _is_blank(raw[at[0]]):
                raise
            rest = {name: value for name, value in raw.items() if name != at[0]}
            try:
                return self._read_without_blanks(rest, notation)
            except InputError as later:
                # If the field is needed, what was wrong with it says more than that it is missing.
                raise error if later.path[:1] == at else later from None

    def check_turn(self, seat: int) -> Sequence[int]:
        """Gives the waiting seats, or raises Refusal if this seat is not among them."""
        waiting = self.waiting()
        if seat in waiting:
            return waiting
        if self.is_over:
            raise Refusal("game_over", GAME_OVER)
        raise Refusal("not_your_turn", NOT_YOUR_TURN)

    def submit(
        self, seat: int, action: Action, by: Actor = "player", time: str | None = None
    ) -> Action:
        """Take a seat's action and give it back in full, or raise Refusal and change nothing."""
        waiting = self.check_turn(seat)
        action = self.judge(seat, action)
        if not self.is_shared:
            self._decide({seat: action}, by, time, {"action": action})
            return action
        self.progress.pending[seat] = Answer(seat=seat, action=action, by=by, time=time)
        if len(waiting) == 1:
            self._resolve_shared({})
        return action

    def assume(self, action: Action, seats: Sequence[int]) -> None:
        """Resolve the open decision, with an answer that a log left out for the waiting seats."""
        self._resolve_shared(dict.fromkeys(seats, action))

    def abort(self, time: str | None = None) -> None:
        if self.is_over:
            raise Refusal("game_over", GAME_OVER)
        # Answers that were acknowledged stay on record, though their decision is never resolved.
        answers = self._take_pending()
        self._append(AbortedEvent(type="aborted", seat=None), "server", time, {"answers": answers})

    def forfeit(self, seat: int, time: str | None = None) -> None:
        """End a log's game against a seat. Under rules with no score for that, it is aborted."""
        progress = self.progress
        events = self.game.forfeit(progress.state, seat) if progress.status == "playing" else []
        if not events:
            self.abort(time)
        progress.pending = {}
        for event in events:
            progress.state = self.game.evolve(progress.state, event)
            self._append(event, "server", time)

    def follow(self, entry: Entry) -> None:
        """Move past an entry of an existing log, judging nothing."""
        if belongs_to_game(entry):
            self.progress.state = self.game.evolve(self.progress.state, entry)
        self._note(entry)

    def judge(self, seat: int, action: Action) -> Action:
        """For a waiting seat: raise Refusal, or give the action in full. Nothing changes."""
        if self.progress.status == "seeding":
            seeding.judge(action, seat, self._is_committing, self.progress.commitments)
            return action
        if action["type"] in seeding.ACTION_NAMES:
            raise Refusal("wrong_phase", seeding.UNWANTED)
        judged: Action = self.game.judge(self.progress.state, seat, action)
        return judged

    def _take_pending(self) -> list[Answer]:
        """In seat order, so that the log does not depend on who was first."""
        pending, self.progress.pending = self.progress.pending, {}
        return [pending[seat] for seat in sorted(pending)]

    def _resolve_shared(self, assumed: dict[int, Action]) -> None:
        answers = self._take_pending()
        by: Actor = "server"
        time = None
        for answer in answers:
            by = "timeout" if answer["by"] == "timeout" else by
            time = max(time or "", answer["time"] or "") or None
        if self.progress.status != "seeding":
            actions = assumed | {answer["seat"]: answer["action"] for answer in answers}
            self._decide(actions, by, time, {"answers": answers})
        elif self._is_committing:
            commitments = [seeding.commitment_in(answer) for answer in answers]
            event = CommitmentsEvent(type="commitments", seat=None, commitments=commitments)
            self._append(event, by, time, {"answers": answers})
        else:
            self._append(SeedsEvent(type="seeds", seat=None), by, time, {"answers": answers})
            self._deal_if_due(time)

    def _decide(
        self, actions: dict[int, Action], by: Actor, time: str | None, taken: _Taken
    ) -> None:
        self.progress.state, events = self.game.decide(self.progress.state, actions)
        self._append(events[0], by, time, taken)
        for event in events[1:]:
            self._append(event, "server", time)
        self._deal_if_due(time)

    def _deal_if_due(self, time: str | None) -> None:
        progress = self.progress
        if self.game.wants_deal(progress.state):
            deal, transcript = self._next_deal(), self.terms.transcript
            for event in self.game.deal(progress.state, deal, progress.deals, transcript):
                progress.state = self.game.evolve(progress.state, event)
                self._append(event, "server", time)

    def _next_deal(self) -> Deal | None:
        terms, progress, deck = self.terms, self.progress, self.game.deck
        if terms.seed is not None and deck is not None:
            deal = deck.deal(
                terms.seed, progress.deals, progress.player_seeds or terms.player_seeds
            )
        elif terms.deal is not None and progress.deals <= len(terms.redeals):
            deal = (terms.deal, *terms.redeals)[progress.deals].copy()
        else:
            return None
        if terms.first_seat is not None:
            deal["first_seat"] = terms.first_seat
        return deal

    def _append(
        self, event: JsonObject, by: Actor, time: str | None, taken: _Taken | None = None
    ) -> None:
        seq = self.progress.seq + 1
        entry = cast(Entry, {"seq": seq, **event, "by": by, "time": time, **(taken or {})})
        salt = self.terms.salt
        entry["digest"] = digest_of(entry, self.progress.digest, salt) if salt else None
        self.entries.append(entry)
        self._note(entry)

    def _note(self, entry: Entry) -> None:
        progress, kind = self.progress, entry["type"]
        progress.seq = entry["seq"]
        progress.digest = entry["digest"] or FIRST_LINK
        if kind == "deal":
            progress.deals += 1
        elif kind == "end":
            progress.status = "finished"
        elif kind == "aborted":
            progress.status = "aborted"
        elif kind == "created" and entry.get("wait_for_seeds"):
            progress.status = "seeding"
        elif kind == "commitments":
            progress.commitments = cast(CommitmentsEvent, entry)["commitments"]
        elif kind == "seeds":
            progress.status = "playing"
            progress.player_seeds = [seed_in(answer) for answer in entry["answers"]]
