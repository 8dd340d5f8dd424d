import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import column, insert, table
from sqlalchemy.exc import IntegrityError

from app.store.database import Database, Unavailable
from app.store.prepared import Prepared, run_together
from app.time_limit import OutOfTime
from tests.support.waiting import eventually

only_postgresql = pytest.mark.parametrize("new_database", ["postgresql"], indirect=True)
ADD_NOTE = Prepared(insert(table("notes", column("id"))))


def ask(statement):
    return lambda connection: connection.exec_driver_sql(statement).scalar()


@pytest.fixture
def database(empty):
    empty.write(lambda each: each.exec_driver_sql("CREATE TABLE notes (id INTEGER PRIMARY KEY)"))
    return empty


def test_a_write_is_whole_or_nothing(database):
    def twice(connection):
        connection.exec_driver_sql("INSERT INTO notes VALUES (1)")
        assert database.read(ask("SELECT count(*) FROM notes")) == 0
        connection.exec_driver_sql("INSERT INTO notes VALUES (1)")

    with pytest.raises(IntegrityError):
        database.write(twice)
    assert database.read(ask("SELECT count(*) FROM notes")) == 0


@pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)
def test_sqlite_commits_durably_and_never_blocks_the_worker(empty):
    names = ("journal_mode", "synchronous", "busy_timeout", "foreign_keys", "fullfsync")
    assert [empty.read(ask(f"PRAGMA {name}")) for name in names] == ["wal", 2, 0, 1, 1]


def test_a_crowd_is_not_turned_away_while_the_database_answers(database, monkeypatch):
    """The last of them waits for longer than it would for a database that is silent."""
    monkeypatch.setattr("app.store.database.PATIENCE_SECONDS", 0.75)
    crowd = 40 if database.is_sqlite else 240
    with ThreadPoolExecutor(crowd) as pool:
        writes = [pool.submit(database.write, lambda _: time.sleep(0.03)) for _ in range(crowd)]
    assert [each.exception() for each in writes] == [None] * crowd


@only_postgresql
def test_work_is_run_again_when_its_connection_is_lost_but_not_when_its_commit_is(database):
    def add(connection):
        connection.exec_driver_sql("INSERT INTO notes VALUES (1)")
        backends.append(connection.exec_driver_sql("SELECT pg_backend_pid()").scalar())
        if len(backends) == 1:
            database.read(ask(f"SELECT pg_terminate_backend({backends[0]}, 5000)"))

    backends = []
    with pytest.raises(Unavailable):
        database.write(add)
    assert len(backends) == 1

    backends = []
    database.write(lambda connection: (add(connection), connection.exec_driver_sql("SELECT 1")))
    assert (len(backends), database.read(ask("SELECT count(*) FROM notes"))) == (2, 1)


@only_postgresql
def test_a_prepared_statement_is_run_again_when_every_kept_connection_is_lost(database):
    with ThreadPoolExecutor(6) as pool:
        pids = list(pool.map(database.write, [ask("SELECT pg_backend_pid(), pg_sleep(0.1)")] * 6))
    with closing(Database(database.url)) as other:
        assert all(other.read(ask(f"SELECT pg_terminate_backend({pid}, 5000)")) for pid in {*pids})
    assert database.write(lambda connection: ADD_NOTE.run(connection, {"id": 1})) == 1


@only_postgresql
@pytest.mark.parametrize(
    "statement", [ask("SELECT 1"), lambda connection: ADD_NOTE.run(connection, {"id": 2})]
)
def test_a_write_that_runs_out_of_time_gives_up_its_locks_at_once(database, monkeypatch, statement):
    def cut_off(connection):
        # As a traceback would, this keeps the driver's connection from the collector.
        held.append(connection.connection.dbapi_connection)
        ADD_NOTE.run(connection, {"id": 1})
        with monkeypatch.context() as patch:
            patch.setattr(psycopg.Cursor, "execute", out_of_time)
            statement(connection)

    def out_of_time(*_, **__):
        raise OutOfTime

    held = []
    with pytest.raises(Unavailable):
        database.write(cut_off)
    assert held[0].closed
    assert database.write(lambda connection: ADD_NOTE.run(connection, {"id": 1})) == 1


@pytest.mark.parametrize("count", [0, 1, 2, 40])
def test_writes_that_go_together_are_all_made_or_none(database, count):
    def add(*numbers):
        writes = [(ADD_NOTE, {"id": number}) for number in numbers]
        database.write(lambda connection: run_together(connection, writes))

    with pytest.raises(IntegrityError):
        add(-1, *range(count), -1)
    add(*range(count))
    stored = database.read(lambda each: each.exec_driver_sql("SELECT id FROM notes").all())
    assert sorted(stored) == [(number,) for number in range(count)]


@pytest.mark.parametrize("count", [1, 3])
def test_a_prepared_write_counts_its_rows(database, count):
    each = [{"id": number} for number in range(count)]
    assert database.write(lambda connection: ADD_NOTE.run(connection, *each)) == count


@only_postgresql
def test_writes_with_one_lock_take_turns_and_hold_up_no_other(database):
    waiting = ask(
        """SELECT count(*) FROM pg_stat_activity
        WHERE wait_event = 'advisory' AND datname = current_database()"""
    )

    def first(connection):
        ADD_NOTE.run(connection, {"id": 1})
        second = pool.submit(database.write, count, lock=-(2**63))
        eventually(lambda: database.read(waiting))
        assert database.write(count, lock=2**63 - 1) == 0
        return second

    count = ask("SELECT count(*) FROM notes")
    with ThreadPoolExecutor(1) as pool:
        assert database.write(first, lock=-(2**63)).result() == 1


@only_postgresql
def test_options_in_the_url_join_ours_and_cannot_change_the_isolation(empty):
    options = "-c search_path=studio -c default_transaction_isolation=serializable"
    database = Database(empty.url.update_query_dict({"options": options}))
    names = ("search_path", "lock_timeout", "transaction_isolation")
    shown = [database.write(ask(f"SHOW {name}")) for name in names]
    database.close()
    assert shown == ["studio", "2s", "read committed"]


@only_postgresql
def test_the_operators_own_time_limit_is_kept(empty, monkeypatch):
    monkeypatch.setenv("PGOPTIONS", "-c lock_timeout=1s")
    names = ("lock_timeout", "idle_in_transaction_session_timeout")
    assert [empty.read(ask(f"SHOW {name}")) for name in names] == ["1s", "30s"]
