"""A worker's waiters share one copy of a game, which is never stale and shows no one too much."""

import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from sqlalchemy.exc import OperationalError

from app.service.games import history
from app.service.games.stored import StoredGame
from app.service.live.waiters import Waiters
from app.store import prepared
from app.store.changes import Notice
from tests.support.in_process import Api
from tests.support.matches import resign
from tests.support.waiting import eventually


def test_polls_that_wake_together_share_one_load(new_database, tmp_path, monkeypatch):
    url, loads, of = new_database(), [], StoredGame.of.__func__
    with Api(tmp_path, url) as mover, Api(tmp_path, url) as api, ThreadPoolExecutor(6) as pool:
        game = mover.new_game("wuzifei")
        path = f"{game.path}/events?after={game.created['seq']}&wait=20"
        polls = [pool.submit(api.get, path, key=game.tokens[each % 2]) for each in range(6)]
        eventually(lambda: api.service.waiters.count == 6)
        counted = classmethod(lambda *given: loads.append(given[2].status) or of(*given))
        monkeypatch.setattr(StoredGame, "of", counted)
        resign(game)
        assert [poll.result().ok()["view"]["seat"] for poll in polls] == [0, 1] * 3
        assert loads.count("finished") == 1


def test_no_change_between_a_load_and_its_wait_is_missed_and_no_echo_wakes():
    waiters = Waiters(9)
    with waiters.waiting(1, None) as early, waiters.waiting(1, None) as late:
        mark = waiters.mark
        waiters.wake([Notice(1)])
        waiters.follow(early, 1, mark, seq=5)
        assert early.wait(0) and not early.wait(0)
        # Event 5 is known here, so its notice will wake nobody.
        waiters.follow(late, 1, waiters.mark, seq=4)
        assert late.wait(0)
        waiters.expect([Notice(1, 6, "as committed")])
        waiters.wake([Notice(1, 6, "as committed"), Notice(1, 6)])
        assert early.wait(0) and waiters.latest(1, lambda: "loaded") == "as committed"
        waiters.wake([Notice(1, 6)])
        assert not early.wait(0)
        waiters.wake([Notice(1)])
        assert early.wait(0) and waiters.latest(1, lambda: "loaded") == "loaded"


def test_views_of_one_change_share_nothing_that_is_private(api):
    game = api.new_game(reference="ours", private_metadata={"stake": 5}, first_seat=0)
    with ThreadPoolExecutor(2) as threads:
        polls = [
            threads.submit(game.get, f"/events?after={game.created['seq']}&wait=25", seat)
            for seat in (0, 1)
        ]
        eventually(lambda: api.service.waiters.count == 2)
        bid = {"seat": 0, "action": {"type": "bid", "value": 1}}
        as_key = game.post("/actions", bid).ok()
        own, other = (poll.result().ok()["view"] for poll in polls)
    assert (as_key["reference"], as_key["private_metadata"]) == ("ours", {"stake": 5})
    for view in (own, other):
        assert view["reference"] is None and "private_metadata" not in view
        assert view["receipt"]["action"] is None
    assert as_key["state"]["hand"] == own["state"]["hand"] != other["state"]["hand"]


def test_a_move_starts_from_the_waiters_game_only_while_its_row_is_the_same(api, monkeypatch):
    game, loads, of = api.new_game("wuzifei"), [], StoredGame.of.__func__

    def loads_of_a_move():
        view = game.view()
        seat = view["to_act"][0]
        action, before = game.view(seat)["legal_actions"][0], len(loads)
        return game.act(seat, action, view["turn"]).ok(), len(loads) - before

    counted = classmethod(lambda *given: loads.append(given[2].seq) or of(*given))
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(game.get, "/events?after=999&wait=25")
        eventually(lambda: api.service.waiters.count == 1)
        time.sleep(0.2)
        loads_of_a_move()
        monkeypatch.setattr(StoredGame, "of", counted)
        assert loads_of_a_move()[1] == 0
        api.sql("UPDATE games SET turn_seconds = 77 WHERE id = :id", id=game.id)
        view, count = loads_of_a_move()
        assert (view["turn_seconds"], count) == (77, 1)
        game.post("/abort").ok()
        poll.result().ok()


@pytest.mark.parametrize(
    ("reports", "shown"),
    [
        ([Notice(1, 6)], "as committed"),
        ([Notice(1, 6), Notice(1)], "loaded"),
        ([Notice(1, 6), Notice(1, 7)], "loaded"),
        (None, "loaded"),
    ],
)
def test_a_commits_state_is_used_if_only_its_own_report_overtook_it(reports, shown):
    waiters, own = Waiters(9), [Notice(1, 6, "as committed")]
    with waiters.waiting(1, None) as place:
        waiters.follow(place, 1, waiters.mark, seq=5)
        waiters.expect(own)
        waiters.wake(reports)
        assert place.wait(0) == (shown == "loaded")
        waiters.wake(own)
        assert waiters.latest(1, lambda: "loaded") == shown


def test_waiters_hear_of_a_commit_whose_answer_was_lost(api, monkeypatch):
    game, commit, waiters = api.new_game("wuzifei"), prepared.commit, api.service.waiters
    mover = threading.current_thread()

    def unanswered(connection):
        commit(connection)
        if threading.current_thread() is mover:
            # The database's own report comes first.
            time.sleep(0.3)
            raise OperationalError("COMMIT", None, Exception("the connection was closed"))

    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(game.get, f"/events?after={game.created['seq']}&wait=25")
        eventually(lambda: waiters.count == 1)
        time.sleep(0.2)
        monkeypatch.setattr(prepared, "commit", unanswered)
        assert game.act(0, {"type": "resign"}).status == 503
        assert poll.result(5).ok()["view"]["status"] == "finished"


def test_a_game_outlasts_its_waiters_for_a_while_but_not_its_next_change():
    waiters = Waiters(9)

    def latest(topic, seq, loaded):
        with waiters.waiting(topic, None) as place:
            waiters.follow(place, topic, waiters.mark, seq)
            return waiters.latest(topic, lambda: loaded)

    for topic in range(100):
        latest(topic, 5, "earlier")
    assert (waiters.known(0), waiters.known(99)) == (None, "earlier")
    waiters.wake([Notice(99), Notice(98, 6), Notice(97, 5)])
    assert [waiters.known(topic) for topic in (99, 98, 97)] == [None, None, "earlier"]
    # A waiter that has read a later event, or a match, which has no events, is not given the copy.
    assert (latest(96, 6, "loaded"), latest(95, 0, "loaded")) == ("loaded", "loaded")
    assert latest(94, 5, "loaded") == "earlier"


def test_a_place_lets_go_of_its_socket_without_a_garbage_collection():
    class Session:
        def serve(self, _game):
            return True

    session = Session()
    with Waiters(9).waiting(1, None) as session.place:
        session.place.serve = session.serve
    kept = weakref.ref(session)
    del session
    assert kept() is None


@pytest.fixture
def returning_poll(new_database, tmp_path):
    """A game as another instance has it, and a poll here whose last one has left a copy behind."""
    url = new_database()
    with Api(tmp_path, url) as other, Api(tmp_path, url) as api, ThreadPoolExecutor(1) as pool:
        game = other.new_game(first_seat=0)

        def poll(after, wait=20):
            path = f"{game.path}/events?after={after}&wait={wait}"
            return pool.submit(api.get, path, key=token)

        token = game.tokens[2]
        first = poll(game.created["seq"])
        eventually(lambda: api.service.waiters.count == 1)
        time.sleep(0.2)
        game.act(0, {"type": "bid", "value": 1}).ok()
        seq = first.result(5).ok()["view"]["seq"]
        # On SQLite, a worker with no waiters stops looking for changes.
        time.sleep(0.2)
        yield api, game, partial(poll, seq)


def test_a_returning_poll_waits_without_reading(returning_poll, monkeypatch):
    api, game, poll = returning_poll
    reads, find = [], history.row_if_any
    monkeypatch.setattr(history, "row_if_any", lambda *given: reads.append(1) or find(*given))
    waiting = poll()
    eventually(lambda: api.service.waiters.count == 1)
    game.act(1, {"type": "bid", "value": 2}).ok()
    assert ([event["seat"] for event in waiting.result(5).ok()["events"]], reads) == ([1], [])


def test_a_returning_poll_gets_what_happened_elsewhere_while_it_was_away(returning_poll):
    _, game, poll = returning_poll
    game.act(1, {"type": "bid", "value": 2}).ok()
    assert [event["seat"] for event in poll().result(5).ok()["events"]] == [1]


def test_a_returning_poll_whose_token_was_replaced_elsewhere_is_shown_nothing(returning_poll):
    _, game, poll = returning_poll
    game.post("/tokens", {"seat": 2}).ok()
    assert poll(wait=0.3).result(5).status == 401
