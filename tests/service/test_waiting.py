"""Long polling within one worker."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.store.engines import POSTGRES_READERS
from tests.support.deals import CHOW, PUNG, SPRING, contested_discard, play_script
from tests.support.matches import Match, resign
from tests.support.waiting import eventually


def until(condition):
    give_up = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.005)


def test_a_waiter_holds_no_connection_and_gets_the_events_with_the_view(api):
    game = api.new_game(deal=SPRING)
    # More of them than a worker has connections to read with.
    seq, seats = game.created["seq"], [index % 3 for index in range(POSTGRES_READERS + 1)]
    with ThreadPoolExecutor(len(seats)) as threads:
        polls = [threads.submit(game.get, f"/events?after={seq}&wait=25", s) for s in seats]
        until(lambda: api.service.waiters.count == len(seats))
        play_script(game, "0 bid 1")
        for seat, poll in zip(seats, polls, strict=True):
            news = poll.result().ok()
            assert [event["type"] for event in news["events"]] == ["bid"]
            assert (news["view"]["seq"], news["view"]["seat"]) == (seq + 1, seat)
    assert api.service.waiters.count == 0


def test_polling_resumes_from_any_cursor_and_ends_empty(api):
    game = api.new_game(deal=SPRING)
    seq = play_script(game, "0 bid 1; 1; 2")["seq"]
    every = game.get("/events", 1).ok()["events"]
    assert game.get("/events?after=3&wait=25", 1).ok()["events"] == every[3:]
    assert game.get(f"/events?after={seq}&wait=0.05", 1).ok()["events"] == []
    assert game.get("/events?wait=soon").json["errors"][0]["pointer"] == "/wait"


def test_an_unseen_answer_wakes_nobody(api):
    game = contested_discard(api)
    with ThreadPoolExecutor(1) as threads:
        poll = threads.submit(game.get, f"/events?after={game.view()['seq']}&wait=25", 2)
        until(lambda: api.service.waiters.count == 1)
        game.act(1, CHOW).ok()
        time.sleep(0.1)
        assert not poll.done()
        game.act(3, PUNG).ok()
        assert [event["type"] for event in poll.result().ok()["events"]] == ["claims"]


def test_a_token_that_is_replaced_while_it_waits_is_shown_nothing_more(api):
    game = api.new_game(deal=SPRING)
    with ThreadPoolExecutor(1) as threads:
        poll = threads.submit(game.get, f"/events?after={game.created['seq']}&wait=25", 1)
        until(lambda: api.service.waiters.count == 1)
        game.post("/tokens", {"seat": 1}).ok()
        play_script(game, "0 bid 1")
        assert poll.result().problem == (401, "unauthorized")


@pytest.mark.parametrize("query", ["after=0", "after=999&wait=25"])
def test_a_token_that_polled_before_is_refused_once_it_is_replaced_or_purged(api, query):
    game = api.new_game(deal=SPRING)
    for seat in (0, 1):
        game.get("/events", seat).ok()
    game.post("/tokens", {"seat": 1}).ok()
    assert game.get(f"/events?{query}", 1).problem == (401, "unauthorized")
    assert game.get("/events", 0).ok()["view"]["seat"] == 0
    other = api.new_game()
    assert api.get(f"{other.path}/events", key=game.tokens[0]).problem == (403, "forbidden")
    api.sql("DELETE FROM games WHERE id = :id", id=game.id)
    assert game.get(f"/events?{query}", 0).problem == (401, "unauthorized")


def test_a_chairs_token_that_polled_before_is_refused_once_it_is_replaced(api):
    match = Match(api, "wuzifei", hands=2, break_seconds=0)
    first = match.game()
    resign(first)
    polls = [f"{each.path}/events" for each in (first, eventually(lambda: _next(match, first)))]
    assert [api.get(path, key=match.tokens[0]).status for path in polls] == [200, 200]
    match.post("/tokens", {"chair": 0}).ok()
    assert [api.get(path, key=match.tokens[0]).status for path in polls] == [401, 401]


def _next(match, game):
    return (now := match.game()).id != game.id and now
