"""Whatever is edited in the database, the audit says so, and a dispute can still be opened."""

import json

import pytest
from sqlalchemy import Boolean, Integer, delete, insert, select, text
from sqlalchemy.exc import IntegrityError

from app.service.games.rows import append_entries
from app.store import schema
from tests.records.games import STRANGER, codes_of, rechain, signed, spring_record, stored_game
from tests.records.logs import HONEST_LOG
from tests.support.deals import CHOW, SPRING, SPRING_SCRIPT, contested_discard, play_script

CHILDREN = (schema.seats, schema.events, schema.multipliers, schema.refusals, schema.imports)
#: Columns that say nothing about what happened in a game that is over.
NO_EVIDENCE = {
    "games": (
        "number",
        "id",
        "due_at",
        "end_order",
        "sealed",
        "private_metadata",
        "asked_at",
        "bot_delay_ms",
        "token_changes",
    ),
    "seats": ("game_number", "token_hash", "invitation_hash", "chair"),
    "events": ("game_number",),
    "multipliers": ("game_number", "position"),
    "refusals": ("game_number", "position"),
}


class Rows:
    """One game's rows, to be edited and put back."""

    def __init__(self, api, game_id):
        self.api, self.path = api, f"/v1/games/{game_id}"
        ((self.number,),) = api.sql("SELECT number FROM games WHERE id = :id", id=game_id)
        self._kept = api.service.database.read(self._read)

    def _read(self, connection):
        mine = {table: table.c.game_number == self.number for table in CHILDREN}
        mine = {schema.games: schema.games.c.number == self.number, **mine}
        return {
            table: [
                dict(row) for row in connection.execute(select(table).where(is_mine)).mappings()
            ]
            for table, is_mine in mine.items()
        }

    def last(self, table):
        return self._kept[table][-1]

    def restore(self):
        def put_back(connection):
            connection.execute(delete(schema.games).where(schema.games.c.number == self.number))
            for table, rows in self._kept.items():
                if rows:
                    connection.execute(insert(table), rows)

        self.api.service.database.write(put_back)

    def edit(self, statement, **values):
        assert self.api.sql(statement, n=self.number, **values) > 0, statement

    def set(self, table, column, value):
        """In the table's last row. False if the database itself refuses."""
        keys = {key.name: self.last(table)[key.name] for key in table.primary_key}
        where = " AND ".join(f'"{name}" = :{name}' for name in keys)
        statement = text(f'UPDATE {table.name} SET "{column}" = :value WHERE {where}')
        try:
            self.api.service.database.write(
                lambda connection: connection.execute(statement, {"value": value, **keys})
            )
        except IntegrityError:
            return False
        return True

    def audit(self):
        """By way of a dispute, which holds the game's audit."""
        complaint = {"complaint": "The record was changed.", "seq": 1}
        return self.api.post(f"{self.path}/disputes", complaint).ok()["audit"]


@pytest.fixture(scope="module")
def spring(api):
    seats = [{"player": name} for name in ("ann", "bo", "cy")]
    game = api.new_game(deal=SPRING, seats=seats, reference="r", metadata={"table": 7})
    assert game.act(1, {"type": "pass"}).problem == (409, "not_your_turn")
    play_script(game, SPRING_SCRIPT)
    return Rows(api, game.id)


@pytest.fixture
def rows(spring):
    yield spring
    spring.restore()


def other_values(column, old, is_sqlite):
    if isinstance(column.type, Boolean):
        values = [not old]
    elif isinstance(getattr(column.type, "impl", column.type), Integer):
        values = [(old or 0) + 1, -1, *(["x", 2**62] if is_sqlite else [])]
    else:
        values = ["x", "[7]", '{"type": []}', *([b"\xff"] if is_sqlite else [])]
    return [value for value in (*values, None) if value != old and (value or column.nullable)]


@pytest.mark.parametrize("table", [schema.games, *CHILDREN[:-1]], ids=lambda table: table.name)
def test_any_value_in_any_column_is_caught(api, rows, table):
    assert codes_of(rows.audit()) == []
    for column in table.columns:
        if column.name in NO_EVIDENCE[table.name]:
            continue
        old = rows.last(table)[column.name]
        for value in other_values(column, old, api.service.database.is_sqlite):
            # With no deal in its row, a game's deal is read from its log, which says the same.
            if (column.name, value) != ("deal", None) and rows.set(table, column.name, value):
                assert rows.audit()["verdict"] == "invalid", (column.name, value)
                rows.restore()
    assert codes_of(rows.audit()) == []


GAME, OWN = "WHERE number = :n", "WHERE game_number = :n"


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (f"UPDATE multipliers SET factor = 4 {OWN} AND cause = 'bomb'", "multiplier_mismatch"),
        (f"DELETE FROM multipliers {OWN} AND cause = 'spring'", "multiplier_mismatch"),
        ("INSERT INTO multipliers VALUES (:n, 5, 9, 'bomb', 2, 6, 0, NULL)", "multiplier_mismatch"),
        (f"UPDATE games SET result = replace(result, '48', '96') {GAME}", "score_mismatch"),
        (f"UPDATE games SET snapshot = replace(snapshot, '48', '96') {GAME}", "snapshot_mismatch"),
        (f"UPDATE games SET status = 'playing' {GAME}", "bad_signature"),
        (f"UPDATE games SET status = 'imported' {GAME}", "unreadable_record"),
        (f"UPDATE games SET signature = NULL {GAME}", "signature_missing"),
        (f"UPDATE games SET end_order = NULL {GAME}", "rows_mismatch"),
        (f"UPDATE events SET fields = replace(fields, '\"B\"', '\"R\"') {OWN}", "chain_broken"),
        (f"UPDATE events SET actor = 'timeout' {OWN} AND seq = 5", "chain_broken"),
        (f"DELETE FROM events {OWN} AND seq = 7", "chain_broken"),
        (f"DELETE FROM events {OWN} AND seq > 7", "log_truncated"),
        (f"DELETE FROM events {OWN}", "log_truncated"),
        (f"DELETE FROM refusals {OWN}", "bad_signature"),
        (f"UPDATE seats SET player = 'eve' {OWN} AND seat = 0", "seats_mismatch"),
        (f"DELETE FROM seats {OWN}", "seats_mismatch"),
    ],
)
def test_a_plausible_edit_is_named(api, rows, edit, code):
    rows.edit(edit)
    audit = api.get(f"{rows.path}/audit").ok()
    assert audit["verdict"] == "invalid"
    assert code in codes_of(audit)
    assert rows.audit() == audit


def test_damaged_rows_are_not_exported(api, rows):
    rows.edit(f"UPDATE events SET fields = 'x' {OWN}")
    assert api.get(f"{rows.path}/record").problem == (409, "damaged_rows")


READINGS = ("", "/events", "/replay", "/replay?seat=1", "/multipliers", "/record")


@pytest.mark.parametrize("table", [schema.games, *CHILDREN[1:-1]], ids=lambda table: table.name)
@pytest.mark.slow
def test_a_game_with_any_value_in_any_column_is_read_or_called_damaged(api, rows, table):
    for column in table.columns:
        if column.name in NO_EVIDENCE[table.name]:
            continue
        old = rows.last(table)[column.name]
        for value in other_values(column, old, api.service.database.is_sqlite):
            rows.set(table, column.name, value)
            for path in ("/v1/games", "/v1/results", *(rows.path + tail for tail in READINGS)):
                answer = api.get(path)
                is_sound = answer.status == 200 or answer.problem == (409, "damaged_rows")
                assert is_sound, (column.name, value, path)
        rows.restore()


@pytest.mark.parametrize("path", ["/v1/games", "/v1/results"])
def test_a_list_shows_a_damaged_game_bare_and_goes_on(api, rows, path):
    api.new_game().post("/abort").ok()
    before = api.get(path).ok()["items"]
    rows.edit(f"UPDATE games SET result = 'x' {GAME}")
    bare = {"seats": [], "result": None, "metadata": None, "ended_at": None}
    assert api.get(path).ok()["items"] == [
        game | bare if rows.path.endswith(game["id"]) else game for game in before
    ]
    assert api.get(rows.path).problem == (409, "damaged_rows")


@pytest.mark.parametrize("rule_set", ["doudizhu/app", "mahjong/sichuan", "wuzifei/standard"])
def test_every_games_log_seed_and_snapshot_are_covered(api, rule_set):
    rows = Rows(api, stored_game(api, rule_set).id)
    for edit in (
        f"UPDATE events SET seat = 1 - seat {OWN} AND seat < 2 AND seq > 8",
        f"UPDATE games SET seed = 'another' {GAME}",
        f"UPDATE games SET snapshot = replace(snapshot, '\"scores\":[', '\"scores\":[1,') {GAME}",
    ):
        rows.edit(edit)
        assert rows.audit()["verdict"] == "invalid", edit
        rows.restore()
    assert rows.audit()["verdict"] == "valid"


def rewrite_log(api, rows, record):
    rows.edit(f"DELETE FROM events {OWN}")
    rows.edit(f"DELETE FROM multipliers {OWN}")
    api.service.database.write(
        lambda connection: append_entries(connection, rows.number, record["events"])
    )


def test_a_chain_rebuilt_in_the_database_fails_the_signature(api, rows):
    record = api.get(f"{rows.path}/record").ok()
    record["events"][5]["by"] = "server"
    rewrite_log(api, rows, rechain(record))
    audit = rows.audit()
    assert (codes_of(audit), audit["authenticity"]) == (["bad_signature"], "failed")

    forged = signed(api.get(f"{rows.path}/record").ok(), STRANGER)["signature"]
    rows.edit(f"UPDATE games SET signature = :forged {GAME}", forged=json.dumps(forged))
    audit = rows.audit()
    assert (codes_of(audit), audit["verdict"]) == (["signature_missing"], "invalid")

    api.sql("INSERT INTO signing_keys VALUES (:id, 0)", id=STRANGER.key_id)
    audit = rows.audit()
    assert (codes_of(audit)[0], audit["authenticity"]) == ("public_key_missing", "unknown_key")


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (f"UPDATE events SET seat = 1 {OWN} AND type = 'discard'", "rows_mismatch"),
        (f"UPDATE games SET result = replace(result, '35', '53') {GAME}", "rows_mismatch"),
        (f"UPDATE games SET snapshot = '' {GAME}", "snapshot_mismatch"),
        (f"UPDATE imports SET record = replace(record, '35', '53') {OWN}", "score_mismatch"),
        (f"UPDATE imports SET record = '[]' {OWN}", "unreadable_record"),
        (f"UPDATE events SET fields = '[]' {OWN}", "unreadable_record"),
        (f"DELETE FROM imports {OWN}", "unreadable_record"),
    ],
)
def test_an_edit_of_an_imported_game_is_named(api, edit, code):
    log = HONEST_LOG.replace("table-7", "to be edited").encode()
    rows = Rows(api, api.post("/v1/imports", log).ok()["items"][0]["id"])
    assert codes_of(rows.audit()) == []
    rows.edit(edit)
    codes = codes_of(rows.audit())
    rows.restore()
    assert codes == [code]


def faulty(*_):
    raise AttributeError("a fault of ours")


@pytest.mark.parametrize("tail", ["", "/events", "/replay"])
@pytest.mark.parametrize("status", ["playing", "finished", "imported"])
def test_a_fault_in_a_view_is_not_blamed_on_sound_rows(api, spring, monkeypatch, status, tail):
    if status == "imported":
        path = "/v1/games/" + api.post("/v1/imports", spring_record()).ok()["items"][0]["id"]
    else:
        path = api.new_game().path if status == "playing" else spring.path
    monkeypatch.setattr("caipan.rules.doudizhu.views.table_viewing", faulty)
    assert api.get(path + tail).problem == (500, "internal_error")


@pytest.mark.parametrize(
    ("edit", "tail"),
    [
        (f"UPDATE events SET seat = 9 {OWN} AND type = 'discard'", "/replay"),
        (f"UPDATE events SET fields = replace(fields, '5m', 'xx') {OWN}", "/replay"),
        (
            f"UPDATE games SET snapshot = replace(snapshot, '[4,\"disc', '[99,\"disc') {GAME}",
            "",
        ),
        (
            f"UPDATE games SET pending = replace(pending, '\"tiles\"', '\"tails\"') {GAME}",
            "/actions",
        ),
    ],
)
def test_a_live_game_edited_into_well_typed_nonsense_is_called_damaged(api, edit, tail):
    game = contested_discard(api)
    game.act(1, CHOW).ok()
    Rows(api, game.id).edit(edit)
    answer = game.act(3, {"type": "pass"}) if tail == "/actions" else game.get(tail)
    assert answer.problem == (409, "damaged_rows")


@pytest.mark.parametrize(
    "edit",
    [
        f"UPDATE games SET snapshot = :snapshot {GAME}",
        f"UPDATE games SET snapshot = :snapshot, seq = seq - 1 {GAME}",
        "INSERT INTO multipliers (game_number, seq, position, cause, factor, total) "
        f"SELECT number, seq + 2, 0, 'bid', 1, 1 FROM games {GAME}",
    ],
)
def test_a_move_that_collides_with_rows_ahead_of_its_game_is_called_damaged(api, edit):
    game = api.new_game(deal=SPRING, first_seat=0)
    ((number, snapshot),) = api.sql("SELECT number, snapshot FROM games WHERE id = :id", id=game.id)
    game.act(0, {"type": "pass"}).ok()
    api.sql(edit, n=number, snapshot=snapshot)
    (seat,) = game.view()["to_act"]
    answer = game.act(seat, {"type": "bid", "value": 3}, game.view(seat)["turn"])
    assert answer.problem == (409, "damaged_rows")
