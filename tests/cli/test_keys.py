import re

from tests.support.commands import caipan
from tests.support.in_process import Api, environment_for


def test_a_key_is_created_listed_and_revoked(api):
    made = caipan(api.environment, "keys", "create", "--role", "Auditor", "--name", "[b]客服")
    key, key_id = made.stdout.strip(), re.search(r"k_\w+", made.stderr)[0]
    assert api.get("/v1/me", key=key).ok().items() >= {"role": "auditor", "name": "[b]客服"}.items()
    listed = caipan(api.environment, "keys", "list").stdout
    assert re.search(rf"{key_id} +auditor +\[b\]客服 .* active", listed) and key not in listed

    assert caipan(api.environment, "keys", "revoke", key_id).exit_code == 0
    assert api.get("/v1/games", key=key).problem == (401, "unauthorized")
    assert re.search(f"{key_id}.*revoked", caipan(api.environment, "keys", "list").stdout)
    for unknown in (key_id, "k_\x00\udc80"):
        again = caipan(api.environment, "keys", "revoke", unknown)
        assert again.exit_code == 1 and "No active key" in again.stderr


def test_a_link_signs_in(api):
    link = caipan(api.environment, "keys", "link", "--url", "https://example.com/").stdout.strip()
    assert link.startswith("https://example.com/#/")
    key = api.post("/v1/sessions", {"code": link.rpartition("/")[2]}, key=None).ok()["key"]
    assert api.get("/v1/me", key=key).ok()["role"] == "server"


def ended_record(api):
    game = api.new_game()
    game.post("/abort").ok()
    return game.get("/record").ok()


def authenticity(api, record):
    return api.post("/v1/audits", record).ok()["audits"][0]["authenticity"]


def test_a_running_server_follows_a_rotation_and_old_records_still_verify(api):
    before = ended_record(api)
    assert caipan(api.environment, "keys", "rotate").exit_code == 0
    after = ended_record(api)
    assert before["signature"]["key_id"] != after["signature"]["key_id"]
    assert authenticity(api, before) == authenticity(api, after) == "verified"
    current, old = (key["public_key"] for key in api.get("/v1/signing-keys").ok()["keys"])
    assert caipan(api.environment, "keys", "public").stdout.split() == [old, current]


def test_another_installations_key_can_be_trusted(tmp_path):
    with Api(tmp_path / "ours") as ours, Api(tmp_path / "theirs") as theirs:
        record = ended_record(theirs)
        assert authenticity(ours, record) == "unknown_key"
        public_key = caipan(theirs.environment, "keys", "public").stdout.strip()
        caipan(ours.environment, "keys", "trust", public_key)
        assert authenticity(ours, record) == "verified"


def test_a_key_from_the_settings_is_rotated_there(stateless_api):
    result = caipan(
        {**stateless_api.environment, "CAIPAN_SIGNING_KEY": "ab" * 32}, "keys", "rotate"
    )
    assert result.exit_code == 1 and "CAIPAN_PUBLIC_KEYS" in result.stderr


def test_listing_makes_no_database_by_mistake(tmp_path):
    result = caipan(environment_for(tmp_path / "typo"), "keys", "list")
    assert result.exit_code == 1 and "There is no database" in result.output
    assert list(tmp_path.iterdir()) == []
