import shutil
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

from app.store.migrate import latest_revision
from tests.faults.clients import Player
from tests.support.client import Game
from tests.support.commands import caipan
from tests.support.in_process import Api, environment_for
from tests.support.waiting import eventually


def test_upgrade_current_and_downgrade(new_database, tmp_path):
    environment = environment_for(tmp_path, new_database())
    assert caipan(environment, "db", "upgrade").exit_code == 0
    assert caipan(environment, "db", "downgrade", "base").exit_code == 1
    assert (
        f"{latest_revision()}, which is the latest" in caipan(environment, "db", "current").stdout
    )
    assert caipan(environment, "db", "downgrade", "base", "--yes").exit_code == 0
    assert "at revision base, and the latest is" in caipan(environment, "db", "current").stdout
    assert "Run `caipan db upgrade`" in caipan(environment, "keys", "list").output


def test_a_backup_taken_during_play_restores_and_plays_on(tmp_path):
    live, restored, enough = tmp_path / "live", tmp_path / "restored", threading.Event()
    with Api(live) as api, ThreadPoolExecutor(1) as pool:
        waiting, player = api.new_game(), Player(api, 0)

        def play():
            while not enough.is_set():
                player.play_a_game({"game": "doudizhu"})

        playing = pool.submit(play)
        eventually(lambda: len(player.games) > 1 or playing.done())
        result = caipan(api.environment, "db", "backup", restored / "caipan.db")
        enough.set()
        playing.result()

    assert result.exit_code == 0 and "signing.key" in result.stdout
    (copy,) = restored.iterdir()
    assert stat.filemode(copy.stat().st_mode) == "-rw-------"
    for name in ("signing.key", "public-keys.txt"):
        shutil.copy(live / name, restored)
    with Api(restored) as api:
        assert api.sql("PRAGMA integrity_check") == [("ok",)]
        Game(api, waiting.created).play_out()
        for game_id in (waiting.id, player.games[0].id):
            audit = api.get(f"/v1/games/{game_id}/audit").ok()
            assert (audit["verdict"], audit["authenticity"]) == ("valid", "verified")


def test_a_backup_that_cannot_be_made_says_why_and_leaves_nothing(tmp_path):
    def refusal(target, url=None):
        result = caipan(environment_for(tmp_path, url), "db", "backup", tmp_path / target)
        assert result.exit_code == 1
        return result.output

    assert "There is no database" in refusal("copy")
    assert "pg_dump" in refusal("copy", "postgresql:///caipan")
    (tmp_path / "caipan.db").write_text("This is no database." * 100)
    assert "exists already" in refusal("caipan.db")
    assert "not a database" in refusal("copy")
    assert [each.name for each in tmp_path.iterdir()] == ["caipan.db"]
