"""A database that the first release wrote must open whole, and play on, in every later one.

Never rewrite `first-release.sqlite` or its `.json`: they stand for what users have stored.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.client import Game
from tests.support.frozen import losses
from tests.support.in_process import Api

FROZEN = Path(__file__).with_name("first-release.sqlite")
THEN = json.loads(FROZEN.with_suffix(".json").read_text("utf-8"))
LIVE = {name: game for name, game in THEN["games"].items() if "views" in game}
OVER = {name: game for name, game in THEN["games"].items() if "views" not in game}


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    shutil.copyfile(FROZEN, folder / "caipan.db")
    with Api(folder, public_keys=THEN["public_key"]) as api:
        yield api


def assert_keeps(now, then):
    assert list(losses(then, now)) == []


@pytest.mark.parametrize("path", THEN["answers"])
def test_lists_and_disputes_read_as_they_did_with_the_old_key(opened, path):
    answer = opened.get(path, key=THEN["auditor_key"]).ok()
    assert_keeps(answer["items"][: len(THEN["answers"][path])], THEN["answers"][path])


@pytest.mark.parametrize("name", OVER)
def test_a_game_that_was_over_audits_and_replays_as_it_did(opened, name):
    then = OVER[name]
    path = f"/v1/games/{then['id']}"
    assert_keeps(opened.get(f"{path}/audit").ok(), then["audit"])
    assert_keeps(opened.get(f"{path}/replay").ok()["frames"][-1]["state"], then["state"])


@pytest.mark.parametrize("name", LIVE)
def test_a_live_game_plays_on_with_its_old_tokens(opened, name):
    game = Game(opened, LIVE[name])
    for seat, then in enumerate(LIVE[name]["views"]):
        assert_keeps(game.view(seat), then)
    assert game.play_out(lambda view: view["legal_actions"][-1])["status"] == "finished"
    audit = game.get("/audit").ok()
    assert (audit["verdict"], audit["authenticity"]) == ("valid", "verified")
