"""Compression, an action's events, feeds that wait, and game engines' habits."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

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


@pytest.mark.parametrize(("keyed", "trips"), [(False, 5), (True, 7)])
def test_round_trips_on_postgres(cluster, tmp_path, keyed, trips):
    url = cluster.new_database()
    with Api(tmp_path, url) as mover, Api(tmp_path, url) as waiter:
        moves, polls = count_round_trips(mover, waiter, 7, keyed)
    # A listener that starts wakes every waiter once. A seat's first poll also looks its token up.
    assert (max(moves), sorted(polls)[3]) == (trips, 1)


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
