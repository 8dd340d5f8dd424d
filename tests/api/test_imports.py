"""Other servers' games, stored once, to be searched, replayed and exported."""

import json
import random

import pytest

from tests.records.games import SCALE, exported, short_form, spring_record, without
from tests.records.logs import HONEST_LOG
from tests.records.mutations import mutated_log, mutated_record
from tests.support.deals import SPRING, SPRING_SCRIPT, play_script


def imported(api, body, **more):
    answer = api.post("/v1/imports", body, **more)
    assert answer.status == 201, answer.data
    return answer.json["items"]


def test_an_import_can_be_searched_replayed_exported_and_not_played(api):
    record = spring_record(
        seats=[{"player": 1001}, "bo", None],
        reference="桌 9",
        created_at="2024-05-01T08:00:00+08:00",
    )
    (item,) = imported(api, record, key=api.new_key("auditor")[1])
    path = f"/v1/games/{item['id']}"
    for query in ("player=1001", "reference=桌 9", "status=imported&created_before=2024-05-02"):
        (found,) = api.get(f"/v1/games?{query}").ok()["items"]
        assert (found["id"], found["status"]) == (item["id"], "imported")
        assert (found["created_at"], found["result"]["scores"][0]) == (
            "2024-05-01T00:00:00.000Z",
            48,
        )
    assert api.get(f"{path}/record").ok() == record
    assert api.get(f"{path}/audit").ok() == item["audit"]
    assert (
        api.get(f"{path}/replay").ok()["frames"] == api.post("/v1/replays", record).ok()["frames"]
    )
    assert len(api.get(f"{path}/multipliers").ok()["items"]) == 4
    assert item["id"] not in [game["id"] for game in api.get("/v1/results").ok()["items"]]
    move = {"seat": 0, "action": {"type": "pass"}}
    assert api.post(f"{path}/actions", move).problem == (409, "game_over")


def test_invalid_games_are_stored_too_and_unreadable_ones_are_not(api):
    bad_deal = spring_record(deal={**SPRING, "kitty": "AAK"})
    items = imported(api, [spring_record("0 bid 2; 1 bid 1"), {"format": 1}, bad_deal])
    assert [item["id"] is not None for item in items] == [True, False, True]
    for item in (items[0], items[2]):
        assert api.get(f"/v1/games/{item['id']}/audit").ok() == item["audit"]
        assert item["audit"]["verdict"] == "invalid"


def test_importing_needs_a_key(api):
    assert api.post("/v1/imports", spring_record(), key=None).status == 401
    assert api.post("/v1/imports", spring_record(), key=api.new_game().tokens[0]).status == 403


def test_a_log_is_stored_once_however_it_was_saved(api):
    (first,) = imported(api, HONEST_LOG.encode())
    copies = [
        HONEST_LOG.encode("utf-16"),
        HONEST_LOG.encode("utf-8-sig"),
        HONEST_LOG.replace("\n", " \r\n\r\n").encode("gbk"),
        HONEST_LOG.upper().rstrip().encode(),
        HONEST_LOG.encode("ascii", "replace"),
        HONEST_LOG.replace("T1 T9", "T9 T1").encode(),
        api.get(f"/v1/games/{first['id']}/record").data,
    ]
    again = [item for copy in copies for item in imported(api, copy)]
    assert not first["duplicate"]
    assert [(item["id"], item["duplicate"]) for item in again] == [(first["id"], True)] * len(
        copies
    )
    others = [HONEST_LOG.replace("table-7", "table-8"), HONEST_LOG.replace(" 35", " 36")]
    assert [item["duplicate"] for item in imported(api, "".join(others * 2).encode())] == [
        *(False, False, True, True)
    ]


@pytest.mark.parametrize("rule_set", ["doudizhu/classic", "mahjong/mcr"])
def test_a_record_is_stored_once_however_it_was_written(api, rule_set):
    whole = exported(rule_set)
    short = short_form(whole, chance="seed")
    without_passes = short_form(whole, passes=whole["game"] != "mahjong", chance="seed")
    for record, twin in ((whole, whole), (short, without(without_passes, "result"))):
        floats_only = json.loads(json.dumps(twin), parse_int=float)
        rewritten = json.dumps(floats_only, indent=1, sort_keys=True).encode("utf-16")
        (first,), (again,) = imported(api, record), imported(api, rewritten)
        assert (first["duplicate"], again["duplicate"], again["id"]) == (False, True, first["id"])


def test_a_game_of_our_own_is_not_stored_again_nor_replaced(api):
    game = api.new_game(deal=SPRING)
    play_script(game, SPRING_SCRIPT)
    record = game.get("/record").ok()
    same, altered = imported(api, [record, {**record, "reference": "another"}])
    assert (same["id"], same["duplicate"]) == (game.id, True)
    assert altered["id"] != game.id
    assert altered["audit"]["authenticity"] == "failed"
    assert game.get("/record").ok() == record


def test_a_repeated_request_gets_its_first_answer(api):
    body, headers = spring_record(reference="once"), {"Idempotency-Key": "import-1"}
    first = imported(api, body, headers=headers)
    assert not first[0]["duplicate"]
    assert imported(api, body, headers=headers) == first


def test_no_damaged_record_or_log_makes_the_server_fail(api):
    for seed in range(30 * SCALE):
        rng = random.Random(f"{api.service.database.is_sqlite} {seed}")
        body = mutated_record(rng) if seed % 4 else mutated_log(rng)
        answers = [
            api.post(path, body) for path in ("/v1/audits", "/v1/replays?seq=1", "/v1/imports")
        ]
        assert {answer.status for answer in answers} <= {200, 201, 400, 422}, seed
        for item in answers[-1].json.get("items", ()):
            if item["id"]:
                path = f"/v1/games/{item['id']}"
                for tail in ("", "/record", "/multipliers"):
                    api.get(path + tail).ok()
                audit = api.post(f"{path}/disputes", {"complaint": "?"}).ok()["audit"]
                assert audit["verdict"] == item["audit"]["verdict"], seed
