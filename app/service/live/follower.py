"""Following a game, or a match from hand to hand, for a client that is pushed each change."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Literal, NamedTuple, TypedDict

from app.service.errors import not_found
from app.service.games.history import News, load, load_news, news_for
from app.service.games.set_aside import blaming_damage
from app.service.games.stored import StoredGame, find_row
from app.service.games.views import audience_of, is_asked
from app.service.keys.access import Caller, check_credential, is_vouched_for
from app.service.live.waiters import Place
from app.service.matches.stored import StoredMatch, topic_of
from app.service.matches.views import MatchView, load_match, match_view
from app.service.service import Service
from caipan.rules.text import Language


class Update(News):
    type: Literal["update"]


class MatchUpdate(TypedDict):
    type: Literal["match"]
    match: MatchView


class Subject(NamedTuple):
    """In a match, `game_id` is the hand to start from. The default is the current one."""

    game_id: str | None
    match_id: str | None
    after: int
    #: The seat that a key asks to see as.
    seat: int | None
    #: The language in which events are narrated, if they are.
    language: Language | None


class Follower:
    def __init__(self, service: Service, caller: Caller, place: Place, subject: Subject) -> None:
        self._service, self._place, self._seat = service, place, subject.seat
        self.caller, self._language = caller, subject.language
        self._match: StoredMatch | None = None
        self._revision = -1
        self._topic: int | None = None
        #: Nothing more can happen that this caller would be shown.
        self.is_finished = False
        game_id = subject.game_id
        if subject.match_id:
            mark, self._match = service.waiters.mark, load_match(service, subject.match_id)
            service.waiters.follow(place, topic_of(self._match.row), mark)
            game_id = game_id or self._match.game_id
            if game_id not in _hands_of(self._match):
                raise not_found("This match has no game with this id.", "这场比赛中没有这局对局。")
        self._turn_to(game_id or "", subject.after)

    def news(self, afresh: bool) -> Iterator[Update | MatchUpdate]:
        """What has changed since the last call. `afresh` gives the game's view in any case."""
        match = self._match and self._latest_match(self._match, afresh)
        hands = _hands_of(match) if match else [self.game_id]
        later = hands[hands.index(self.game_id) + 1 :]
        yield from self._game_news(afresh, is_left=bool(later))
        if match and match.is_live:
            yield from self._match_news(match)
        for game_id in later:
            self._turn_to(game_id, 0)
            yield from self._game_news(afresh=True)
        if match:
            # Its end comes last, so that a client may leave as soon as it is told.
            yield from self._match_news(match)
            self.is_finished &= not match.is_live

    def news_at_hand(self, stored: StoredGame) -> Update | None:
        """For the usual change, a move that was just committed here. None leaves it to `news`."""
        unseen = stored.row.seq - self._seq
        is_next = stored.row.id == self.game_id and 0 < unseen <= len(stored.recent)
        if is_next and stored.is_live and is_vouched_for(self.caller, stored.row):
            return self._show(stored)
        return None

    def _match_news(self, match: StoredMatch) -> Iterator[MatchUpdate]:
        if match.row.revision > self._revision:
            self._revision = match.row.revision
            yield MatchUpdate(type="match", match=match_view(match, self.caller))

    def _latest_match(self, known: StoredMatch, afresh: bool) -> StoredMatch:
        service, reload = self._service, partial(load_match, self._service, known.row.id)
        match = service.waiters.latest(topic_of(known.row), reload, afresh and self._revision < 0)
        if match is not known:
            check_credential(service, self.caller)
            self._match = match
        return match

    def _turn_to(self, game_id: str, after: int) -> None:
        service, waiters = self._service, self._service.waiters
        mark = waiters.mark
        row = service.database.read(lambda connection: find_row(connection, game_id))
        if self._match:
            # A chair has another seat in each hand.
            self.caller = check_credential(service, self.caller._replace(game_id=game_id))
        if self._topic is not None:
            waiters.unfollow(self._place, self._topic)
        self.game_id, self._topic, self._seq = game_id, row.number, after
        self._shown: tuple[object, ...] = ()
        waiters.follow(self._place, row.number, mark, row.seq if type(row.seq) is int else 0)

    def _game_news(self, afresh: bool, is_left: bool = False) -> Iterator[Update]:
        update = partial(self._update, afresh, is_left)
        if news := blaming_damage(self._service, self.game_id, update):
            yield news

    def _update(self, afresh: bool, is_left: bool) -> Update | None:
        service, is_first = self._service, not self._shown
        reload = partial(load_news, service, self.game_id, self._seq)
        if is_first:
            reload = partial(load, service, self.game_id)
        stored = service.waiters.latest(self._topic or 0, reload, afresh or is_left)
        self.caller = check_credential(service, self.caller, stored.row)
        if not afresh and (_marks_of(stored) == self._shown or stored.row.seq < self._seq):
            return None
        return self._show(stored)

    def _show(self, stored: StoredGame) -> Update:
        service, is_first = self._service, not self._shown
        audience = audience_of(stored, self.caller, self._seat)
        is_live = stored.is_live
        has_receipt = is_first or not is_live or is_asked(stored, audience.viewer.seat)
        signer = service.keyring.signer if has_receipt else None
        news = news_for(service, stored, audience, self._seq, signer, self._language)
        self._seq, self._shown = stored.row.seq, _marks_of(stored)
        self.is_finished = not (is_live or stored.row.sealed)
        return {"type": "update", **news}


def _hands_of(match: StoredMatch) -> list[str]:
    return [hand["id"] for hand in match.hands]


@lru_cache(maxsize=1)
def _marks_of(stored: StoredGame) -> tuple[object, ...]:
    """All of it is public, so that being sent an update gives away no hidden answer."""
    row = stored.row
    seats = [(seat["player"], seat.get("auto", False)) for seat in stored.seats]
    return row.seq, row.status, row.deadline, row.paused_at, bool(row.sealed), seats
