"""Guest tables and CORS, for a web client with no back end."""

import pytest

from tests.support.deals import SPRING
from tests.support.in_process import Api

TABLE = {"game": "doudizhu", "seats": [{"bot": True}, {"player": "p-1"}, {}]}
LONG_KEY = {"Idempotency-Key": "k" * 32}


@pytest.fixture(scope="module")
def api(new_database, tmp_path_factory):
    with Api(tmp_path_factory.mktemp("data"), new_database(), guests=1) as running:
        yield running


def create(api, body=TABLE, **more):
    return api.post("/v1/games", body, key=None, **more)


def test_a_guest_gets_one_token_and_single_use_invitations(api):
    view = create(api).ok()
    bot, own, invited = view["seats"]
    assert (view["seat"], len(view["state"]["hand"]), view["deal_source"]) == (1, 17, "server_seed")
    assert (bot["token"], bot["invitation"], own["invitation"], invited["token"]) == (None,) * 4

    path, join = f"/v1/games/{view['id']}", {"invitation": invited["invitation"], "player": "p-2"}
    elsewhere = create(api).ok()["id"]
    assert api.post(f"/v1/games/{elsewhere}/join", join, key=None).problem == (
        403,
        "bad_invitation",
    )
    joined = api.post(f"{path}/join", join, key=None, headers=LONG_KEY).ok()
    assert api.get(path, key=joined["token"]).ok()["seat"] == joined["seat"] == 2
    assert api.post(f"{path}/join", join, key=None, headers=LONG_KEY).ok() == joined
    assert api.post(f"{path}/join", join, key=None).problem == (403, "bad_invitation")

    seats = api.get(path, key=own["token"]).ok()["seats"]
    assert [(seat["player"], seat["guest"]) for seat in seats[1:]] == [
        ("guest:p-1", True),
        ("guest:p-2", True),
    ]
    assert api.get("/v1/games?player=p-1").ok()["items"] == []
    assert api.get("/v1/games?player=guest:p-2").ok()["items"][0]["id"] == view["id"]
    api.post(f"{path}/abort").ok()
    assert api.get(f"{path}/audit").ok()["findings"] == []


def test_joining_cannot_replace_a_name_that_a_key_gave(api):
    game = api.new_game("wuzifei", seats=[{}, {"player": "p-3", "invite": True}])
    join = {"invitation": game.created["seats"][1]["invitation"], "player": "p-4"}
    assert api.post(f"{game.path}/join", join, key=None).ok()["player"] == "p-3"


def test_the_clock_can_wait_for_the_last_invitation_to_be_used(api):
    seats = [{}, {"invite": True}, {"invite": True}]
    assert api.new_game(seats=seats, turn_seconds=60).created["deadline"] is not None
    game = api.new_game(seats=seats, turn_seconds=60, wait_for_joins=True, first_seat=0)
    invitations = [seat["invitation"] for seat in game.created["seats"][1:]]
    assert game.created["deadline"] is None
    assert game.act(0, {"type": "pass"}).ok()["deadline"] is None
    api.post(f"{game.path}/join", {"invitation": invitations[0]}, key=None).ok()
    assert game.view()["deadline"] is None

    api.post(f"{game.path}/join", {"invitation": invitations[1]}, key=None).ok()
    view = game.view()
    assert view["deadline"] > view["server_time"]
    game.post("/tokens", {"seat": 0}).ok()
    assert game.view()["deadline"] == view["deadline"]


def test_a_held_clock_runs_out_once_a_key_has_given_the_seat_away(api):
    game = api.new_game(seats=[{}, {}, {"invite": True}], turn_seconds=1, wait_for_joins=True)
    game.post("/tokens", {"seat": 2}).ok()
    news = game.get(f"/events?after={game.created['seq']}&wait=20").ok()
    assert news["events"][0]["by"] == "timeout"
    game.post("/abort").ok()
    assert game.get("/audit").ok()["findings"] == []


def test_a_seat_given_away_after_the_end_starts_no_clock(api):
    game = api.new_game(seats=[{}, {}, {"invite": True}], turn_seconds=1, wait_for_joins=True)
    game.post("/abort").ok()
    game.post("/tokens", {"seat": 2}).ok()
    assert game.view()["deadline"] is None
    assert game.get("/audit").ok()["findings"] == []


@pytest.mark.parametrize(
    "fields",
    [
        {"seed": "1"},
        {"deal": SPRING},
        {"first_seat": 0},
        {"reference": "order-1"},
        {"seats": [{"bot": True}] * 3},
    ],
)
def test_a_guest_cannot_choose_the_deal_or_pass_for_the_studio(api, fields):
    assert create(api, {**TABLE, **fields}).problem == (403, "forbidden")


def test_a_wrong_key_is_not_taken_for_a_guest(api):
    assert api.post("/v1/games", TABLE, key="wrong").problem == (401, "unauthorized")


def test_a_guest_needs_an_idempotency_key_that_cannot_be_guessed(api):
    answer = create(api, headers={"Idempotency-Key": "k" * 31})
    assert answer.problem == (422, "bad_idempotency_key")


def test_the_quota_is_by_address_and_a_repeat_is_free(tmp_path):
    with Api(tmp_path, guests=1, guest_quota="2/hour") as api:
        first = create(api, headers=LONG_KEY).ok()
        create(api).ok()
        refused = create(api)
        assert refused.problem == (429, "guest_quota")
        assert int(refused.headers["retry-after"]) > 0
        assert create(api, headers=LONG_KEY).ok() == first
        api.new_game()
        api.address = "127.0.0.2"
        create(api).ok()


def test_other_origins_are_answered_preflight_and_problems_included(stateless_api):
    origin = {"Origin": "https://game.example"}
    asking = {
        **origin,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type,idempotency-key",
    }
    preflight = stateless_api.request("OPTIONS", "/v1/games/g/actions", key=None, headers=asking)
    assert preflight.status == 200
    assert "POST" in preflight.headers["access-control-allow-methods"]
    assert "idempotency-key" in preflight.headers["access-control-allow-headers"]
    problem = stateless_api.get("/v1/games", key=None, headers=origin)
    assert "Retry-After" in problem.headers["access-control-expose-headers"]
    for answer in (preflight, problem):
        assert answer.headers["access-control-allow-origin"] in ("*", origin["Origin"])
        assert "access-control-allow-credentials" not in answer.headers


def test_the_allowed_origins_are_a_setting(tmp_path):
    def allowed(api, origin):
        headers = api.get("/v1/rules", headers={"Origin": origin}).headers
        return headers.get("access-control-allow-origin") == origin

    with Api(tmp_path, cors_origins="https://a.example/, http://[::1]:3000") as api:
        assert allowed(api, "https://a.example") and allowed(api, "http://[::1]:3000")
        assert not allowed(api, "https://a.example.evil.example")
        assert not allowed(api, "http://1:3000")
