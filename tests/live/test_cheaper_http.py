"""Compression, an action's events, shared loads, feeds that wait, and game engines' habits."""

import gzip
import json
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from app.service.games.stored import StoredGame
from app.service.live.waiters import Waiters
from app.store.changes import Notice
from benchmarks.round_trips import count_round_trips
from tests.support.in_process import Api
from tests.support.matches import Match, resign
from tests.support.waiting import eventually

GZIP = {"Accept-Encoding": "br, GZIP;q=0.5"}


def test_answers_are_compressed_on_request_unless_they_hold_a_secret(api):
    game = api.new_game("mahjong", rules="mcr")
    game.post("/abort").ok()
    plain, packed = game.get("/replay"), game.get("/replay", headers=GZIP)
    assert packed.headers["content-encoding"] == "gzip"
    assert gzip.decompress(packed.data) == plain.data and len(packed.data) < len(plain.data) / 3
    assert game.get("/replay", headers={"Accept-Encoding": "gzip;q=0"}).data == plain.data
    padding = {"game": "doudizhu", "metadata": {"a": "a" * 2000}}
    for path, body in [
        ("/v1/games", padding),
        ("/v1/games", {**padding, "seats": [{"invite": True}] * 3}),
        ("/v1/matches", padding),
    ]:
        assert "content-encoding" not in api.post(path, body, headers=GZIP).headers


def test_a_client_that_asks_for_its_actions_events_misses_none(api):
    game = api.new_game("mahjong", rules="sichuan_app", seed="events", sealed=True)
    seen, view = [[] for _ in game.tokens], game.view()
    while view["status"] == "playing":
        seat = view["to_act"][0]
        action = game.view(seat)["legal_actions"][0]
        body = {"action": action, "turn": view["turn"], "after": len(seen[seat])}
        answer = game.post("/actions", body, seat).ok()
        seen[seat] += answer["events"]
        assert len(seen[seat]) == answer["seq"]
        view = game.view()
    for seat, events in enumerate(seen):
        assert events == game.get("/events", seat).ok()["events"][: len(events)]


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
        waiters.wake([Notice(1, 6, "as committed"), Notice(1, 6)])
        assert early.wait(0) and waiters.latest(1, lambda: "loaded") == "as committed"
        waiters.wake([Notice(1, 6)])
        assert not early.wait(0)
        waiters.wake([Notice(1)])
        assert early.wait(0) and waiters.latest(1, lambda: "loaded") == "loaded"


def test_round_trips_on_postgres(cluster, tmp_path):
    url = cluster.new_database()
    with Api(tmp_path, url) as mover, Api(tmp_path, url) as waiter:
        moves, polls = count_round_trips(mover, waiter, 7)
    # A listener that starts wakes every waiter once. A seat's first poll also looks its token up.
    assert (max(moves), sorted(polls)[3]) == (6, 2)


@pytest.mark.parametrize("feed", ["/v1/results", "/v1/match-results"])
def test_a_feed_waits_for_its_next_item_and_holds_up_no_other_read(api, feed):
    cursor = api.get(f"{feed}?limit=1000").ok()["next_cursor"]
    assert api.get(f"{feed}?cursor={cursor}&wait=0.05").ok()["items"] == []
    match = Match(api, "wuzifei", hands=1)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(api.get, f"{feed}?cursor={cursor}&wait=25")
        eventually(lambda: api.service.waiters.count == 1)
        assert api.get(f"{feed}?cursor={cursor}").ok()["items"] == [] and not waiting.done()
        resign(match.game())
        (item,) = waiting.result(10).ok()["items"]
    assert match.id in (item["id"], item.get("match_id"))


def test_unitys_empty_fields_are_absent(api):
    game, blank = api.new_game(first_seat=0), {"value": 0, "cards": [], "as": {"type": ""}}
    refused = game.act(0, {"type": "bid", **blank}).json
    assert refused["errors"][0]["pointer"] == "/action/value" and "3" in refused["detail"]
    assert game.act(0, {"type": "pass", **blank, "value": 2}).status == 422
    assert game.act(0, {"type": "pass", **blank}).ok()["receipt"]["action"] == {"type": "pass"}
    assert game.act(1, {"type": "bid", **blank, "value": 3}).ok()["state"]["landlord"] == 1


def test_a_percent_escaped_body_is_named(stateless_api):
    answer = stateless_api.post("/v1/doudizhu/validate", quote(json.dumps({"play": "3"})).encode())
    assert answer.problem == (400, "bad_json") and "percent-escaped" in answer.json["detail"]


def test_a_head_request_has_the_length_and_no_body(stateless_api):
    whole, head = (stateless_api.request(method, "/v1/rules") for method in ("GET", "HEAD"))
    assert (head.data, head.headers["content-length"]) == (b"", str(len(whole.data)))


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
