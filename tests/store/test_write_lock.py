"""No commit can meet another connection's checkpoint, which is SQLite's WAL-reset bug."""

import json
import subprocess
import sys
from contextlib import contextmanager

import pytest
from sqlalchemy import event

from app.store.write_lock import write_lock
from tests.records.games import spring_record
from tests.support.commands import caipan
from tests.support.in_process import Api


def is_locked(folder):
    try:
        with write_lock(folder):
            return False
    except BlockingIOError:
        return True


@pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)
def test_the_lock_is_held_from_before_a_write_until_after_its_checkpoint(empty, monkeypatch):
    def note(*_):
        seen.append((is_locked(empty.file.parent), empty.file.stat().st_size > 5_000_000))

    @contextmanager
    def noting_before_release(folder):
        with write_lock(folder):
            yield
            # Other tests' services write in the background.
            if folder.samefile(empty.file.parent):
                note()

    seen = []
    monkeypatch.setattr("app.store.database.write_lock", noting_before_release)
    event.listen(empty.engine, "begin", note)
    empty.write(lambda each: note(each.exec_driver_sql("CREATE TABLE b AS SELECT zeroblob(6e6)")))
    # Only a checkpoint moves pages into the main file.
    assert seen == [(True, False), (True, False), (True, True)]
    assert not is_locked(empty.file.parent)


def test_commands_write_nothing_without_the_lock_but_still_read(tmp_path, monkeypatch):
    monkeypatch.setattr("app.store.database.PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr("app.store.migrate._LOCK_PATIENCE_SECONDS", 0)
    record, data = tmp_path / "record.json", tmp_path / "data"
    record.write_text(json.dumps(spring_record()))
    with Api(data) as api:
        api.new_game().post("/abort").ok()
        key_id, _ = api.new_key("auditor")
        signing_key = (data / "signing.key").read_text()
        with write_lock(data):
            for command in (
                ("keys", "create"),
                ("keys", "revoke", key_id),
                ("keys", "link"),
                ("keys", "rotate"),
                ("import", record),
                ("purge", "--before", "2999-01-01"),
                ("db", "downgrade", "base", "--yes"),
            ):
                result = caipan(api.environment, *command)
                assert result.exit_code == 1 and "database is locked" in result.output, command
            for command in (("export",), ("db", "backup", tmp_path / "copy")):
                assert caipan(api.environment, *command).exit_code == 0
        # The rotation that failed has not replaced the key.
        assert (data / "signing.key").read_text() == signing_key


def test_the_lock_is_free_at_once_though_gevent_puts_off_a_close(tmp_path):
    script = f"""
import gevent.monkey
gevent.monkey.patch_all()
gevent.get_hub()
from app.store.write_lock import write_lock
for _ in range(2):
    with write_lock({str(tmp_path)!r}):
        pass
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
