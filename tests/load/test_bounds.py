"""The work and the answer of a request are bounded, and rates go by work."""

import itertools
import json
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from werkzeug.test import EnvironBuilder

from app.api import allowance, answers, batches, posted_files, rates
from app.api.room import Room
from caipan.pacing import give_way
from caipan.rules.registry import DECKS
from tests.support.in_process import Api
from tests.support.waiting import eventually

BATCH = "/v1/doudizhu/moves/batch"
RICH = {"hand": "333444555666789TJQKA"}


def test_a_thousand_ordinary_hands_are_answered(stateless_api):
    hands = [{"hand": DECKS["doudizhu"].shuffle(str(n))[:20]} for n in range(1000)]
    results = stateless_api.post(BATCH, {"items": hands}, key=None).ok()["results"]
    assert len(results) == 1000 and all(each["moves"] for each in results)


def test_an_answer_is_refused_as_soon_as_it_is_too_large(stateless_api, monkeypatch):
    monkeypatch.setattr(answers, "LARGEST_ANSWER", 1 << 20)
    refused = stateless_api.post(BATCH, {"items": [RICH] * 1000}, key=None)
    assert refused.problem == (413, "answer_too_large")
    assert "at most 1 MiB" in refused.json["detail"] and "first 20 items" in refused.json["detail"]
    stateless_api.post(BATCH, {"items": [RICH] * 20}, key=None).ok()


def test_any_route_that_stores_nothing_has_that_bound(stateless_api, monkeypatch):
    monkeypatch.setattr(answers, "LARGEST_ANSWER", 100)
    game = stateless_api.new_game()
    assert game.get().problem == stateless_api.get("/v1/rules").problem == (413, "answer_too_large")


def test_work_past_its_limit_is_stopped_and_a_key_has_longer(stateless_api, monkeypatch):
    monkeypatch.setattr(allowance, "LONGEST_WORK_SECONDS", 0.01)
    body = {"items": [RICH] * 30}
    assert stateless_api.post(BATCH, body, key=None).problem == (413, "too_much_work")
    stateless_api.post(BATCH, body).ok()


def test_costly_requests_use_up_a_rate_that_cheap_ones_do_not(tmp_path, monkeypatch):
    monkeypatch.setattr(rates, "WORK_MILLISECONDS_A_MINUTE", 150)
    with Api(tmp_path, rate_limit="1000/hour") as api:
        api.post("/v1/wuzifei/moves").ok()
        assert {api.post("/v1/wuzifei/moves", key=None).status for _ in range(100)} == {200}
        hints = (api.post("/v1/wuzifei/hint", key=None) for _ in range(300))
        refused = next(answer for answer in hints if answer.status != 200)
        assert refused.problem == (429, "rate_limited") and "CPU" in refused.json["detail"]
        assert 0 < int(refused.headers["retry-after"]) <= 60
        api.post("/v1/wuzifei/hint").ok()
        api.address = "192.0.2.1"
        api.post("/v1/wuzifei/hint", key=None).ok()


def test_unread_answers_hold_up_only_their_own_caller(tmp_path, monkeypatch):
    batch = {"items": [RICH] * 10}

    def ask(address, path=BATCH, body=batch):
        request = EnvironBuilder(path, method="POST", json=body)
        statuses = []
        body = api.app(
            {**request.get_environ(), "REMOTE_ADDR": address},
            lambda status, *_: statuses.append(int(status[:3])),
        )
        return statuses[0], body

    monkeypatch.setattr(allowance, "UNREAD_SHARE", 800_000)
    monkeypatch.setattr(allowance, "_UNREAD_SECONDS", 0)
    with Api(tmp_path) as api:
        (first, unread), (second, _), (third, refusal) = map(ask, ["192.0.2.1"] * 3)
        assert (first, second, third) == (200, 200, 429)
        assert json.loads(b"".join(refusal))["code"] == "answers_unread"
        # What would be stored is refused before that, and not after.
        assert ask("192.0.2.1", "/v1/sessions", {"code": "cpc_x"})[0] == 429
        assert ask("192.0.2.2")[0] == 200
        assert len(json.loads(b"".join(unread))["results"]) == 10
        unread.close()
        assert ask("192.0.2.1")[0] == 200


def test_the_last_quarter_of_the_room_is_for_those_who_need_little():
    room = Room(100, share=50, small_share=10)
    assert [room.take(caller, 35) for caller in "abc"] == [True, True, False]
    assert [room.take(caller, 10) for caller in "ddefg"] == [True, False, True, True, False]
    room.give_back("a", 35)
    assert room.take("g", 10)


def test_no_caller_fills_the_room_and_no_crowd_keeps_a_key_out():
    room = Room(100, share=25, small_share=10)
    assert [room.take("a", size) for size in (24, 50, 26)] == [True, False, True]
    assert [room.take(caller, 25) for caller in "bc"] == [True, False]
    assert [room.take("key", 50, has_key=True) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    "filling",
    [[0] * posted_files.MOST_VALUES, "s" * posted_files.LONGEST_GAME, "s" * (7 << 20)],
    ids=["values", "just too long", "far too long"],
)
@pytest.mark.parametrize("path", ["/v1/audits", "/v1/replays", "/v1/imports"])
@pytest.mark.slow
def test_one_game_that_would_swell_in_memory_is_refused(stateless_api, path, filling):
    record = {"format": "caipan-record/1", "game": "wuzifei", "actions": [filling]}
    assert stateless_api.post(path, record).problem == (413, "body_too_large")


def test_a_page_of_large_disputes_ends_early_and_misses_none(stateless_api, monkeypatch):
    monkeypatch.setattr(answers, "_FULL_PAGE", 10_000)
    game = stateless_api.new_game()
    opened = [game.post("/disputes", {"complaint": "c" * 4000}).ok()["id"] for _ in range(7)]
    pages, cursor = [], ""
    while cursor is not None:
        page = stateless_api.get(f"/v1/disputes?game_id={game.id}&cursor={cursor}").ok()
        pages.append([each["id"] for each in page["items"]])
        cursor = page["next_cursor"]
    assert [len(page) for page in pages] == [3, 3, 1]
    assert list(itertools.chain(*pages)) == opened[::-1]


def test_small_items_of_a_long_answer_take_little_more_than_their_bytes():
    tracemalloc.start()
    try:
        items = ({"item": number} for number in range(1000))
        written = answers.written_in_parts({"items": items, "none": iter(()), "more": 1}, "en")
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert json.loads(written) == {
        "items": [{"item": n} for n in range(1000)],
        "none": [],
        "more": 1,
    }
    assert held < 1000 * 200


def test_large_work_that_must_wait_keeps_nothing_and_is_charged_once(tmp_path, monkeypatch):
    monkeypatch.setattr(allowance, "_LARGE_AT_ONCE", 1)
    started, ended, go_on = [], [], threading.Event()

    def slowly(answer, language):
        own = len(started)
        started.append(own)
        try:
            until = time.thread_time() + 0.03
            while time.thread_time() < until:
                give_way()
            go_on.wait(30)
            return answers.written_in_parts(answer, language)
        finally:
            ended.append(own)

    monkeypatch.setattr(batches, "written_in_parts", slowly)
    body = {"items": [{"hand": "34"}] * 10}
    with Api(tmp_path, rate_limit="10/hour") as api, ThreadPoolExecutor() as pool:
        first = pool.submit(api.post, BATCH, body)
        eventually(lambda: started)
        time.sleep(0.1)
        second = pool.submit(api.post, BATCH, body, key=None)
        eventually(lambda: ended)
        assert len(started) == 2 and len(ended) == 1
        go_on.set()
        assert first.result().ok() == second.result().ok()
    assert len(started) == 3


@pytest.mark.parametrize("between", [b"\n", b" "])
def test_cutting_a_file_holds_one_wide_game_at_a_time(between):
    game = b'{"format":"caipan-record/1","note":"%b"}' % ("😀".encode() + b"s" * (2 << 20))
    file = b'{"format":"caipan-record/1"}' + between + between.join([game] * 4)
    tracemalloc.start()
    try:
        games = posted_files.PostedGames(file, has_key=True)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(games) == 5
    # The games as UTF-8, and one of them as text twice over, with what encoding it reserves.
    assert peak < len(file) + 3 * 4 * len(game)
