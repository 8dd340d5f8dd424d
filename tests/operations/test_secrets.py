"""The keys that an installation makes, shares and keeps to itself."""

import os
import stat

import pytest

from app.settings import SettingsError
from tests.support.in_process import Api

KEY, OTHER_KEY = "ab" * 32, "cd" * 32


def test_the_first_start_makes_one_server_key_and_all_files_are_private(tmp_path, caplog):
    caplog.set_level("INFO", "caipan")
    folder, before = tmp_path / "data", os.umask(0)
    try:
        with Api(folder, api_key=None) as api, Api(folder, api_key=None) as again:
            key = (folder / "server.key").read_text().strip()
            api.post("/v1/games", {"game": "wuzifei"}, key=key).ok()
            assert len(again.sql("SELECT id FROM api_keys")) == 1
            modes = {each.name: stat.filemode(each.stat().st_mode) for each in folder.iterdir()}
    finally:
        os.umask(before)
    names = "caipan.db caipan.db-wal caipan.db-shm server.key signing.key public-keys.txt"
    assert modes == dict.fromkeys(names.split(), "-rw-------")
    assert stat.filemode(folder.stat().st_mode) == "drwx------"
    assert str(folder / "server.key") in caplog.text and key not in caplog.text


def test_an_instance_that_lacks_the_shared_key_says_so(cluster, tmp_path, caplog):
    def warnings_of(name, **settings):
        caplog.clear()
        with Api(tmp_path / name, url, **settings):
            return " ".join(caplog.messages)

    url = cluster.new_database()
    assert warnings_of("first", signing_key=KEY) == warnings_of("second", signing_key=KEY) == ""
    assert "lacks the shared signing key" in warnings_of("third")
    url = cluster.new_database()
    assert "CAIPAN_SIGNING_KEY is not set" in warnings_of("alone")


def test_records_verify_after_the_key_in_the_settings_is_replaced(cluster, tmp_path, caplog):
    url = cluster.new_database()
    with Api(tmp_path / "old", url, signing_key=KEY) as api:
        game = api.new_game()
        game.post("/abort").ok()
        retired = api.get("/v1/signing-keys").data.decode()
    with Api(tmp_path / "new", url, signing_key=OTHER_KEY, public_keys=retired) as api:
        assert api.get(f"{game.path}/audit").ok()["authenticity"] == "verified"
    assert "signing key" not in caplog.text


def test_with_its_secrets_in_the_settings_an_instance_needs_no_disk(cluster, tmp_path):
    (tmp_path / "file").touch()
    with Api(tmp_path / "file" / "data", cluster.new_database(), signing_key=KEY) as api:
        assert api.new_game().view(0)["receipt"]["signature"]


@pytest.mark.parametrize("name", ["signing.key", "public-keys.txt"])
def test_a_damaged_key_file_is_named_and_not_written_over(tmp_path, name):
    (tmp_path / name).write_text("damaged")
    with pytest.raises(SettingsError, match=name):
        Api(tmp_path)
    assert (tmp_path / name).read_text() == "damaged"
