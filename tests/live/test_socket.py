"""The socket, on the real server. Two instances share each database."""

import json
import random
import signal
import socket
import sys
import time
from contextlib import ExitStack

import pytest

from tests.support.client import SERVER_KEY
from tests.support.commands import caipan
from tests.support.matches import Match, resign
from tests.support.server import Server
from tests.support.sockets import Socket

pytestmark = pytest.mark.slow

RESIGN = {"type": "resign"}


@pytest.fixture(scope="module")
def instances(new_database, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("data"), new_database()
    with Server(folder, url, workers=1) as one, Server(folder, url, workers=1) as other:
        yield one, other
        for each in (one, other):
            assert '"level":"error"' not in each.log() and "Traceback" not in each.log()


@pytest.fixture
def server(instances):
    return instances[0]


def timeless(view):
    return {**view, "server_time": None, "receipt": None}


@pytest.mark.parametrize(
    ("name", "rules"), [("doudizhu", "app"), ("mahjong", "mcr"), ("mahjong", "sichuan_app")]
)
def test_each_socket_is_pushed_what_its_own_poll_would_show_and_no_more(instances, name, rules):
    """The game is sealed, so that even its end hides the other hands."""
    game = instances[0].new_game(name, rules=rules, seed="pushed", sealed=True)
    tokens = [*game.tokens, game.post("/spectators").ok()["token"]]
    chance, receipts = random.Random(1), 0
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(Socket(instances[index % 2], token, game=game.id))
            for index, token in enumerate(tokens)
        ]
        views = [each.receive()["view"] for each in sockets]
        while views[0]["status"] == "playing":
            seat = next(seat for seat, view in enumerate(views) if view["legal_actions"])
            assert views[seat]["receipt"]["seq"] == views[seat]["seq"]
            turn, action = views[seat]["turn"], chance.choice(views[seat]["legal_actions"])
            sockets[seat].send(type="action", id=f"turn {turn}", turn=turn, action=action)
            both = sockets[seat].receive(), sockets[seat].receive()
            answer, update = sorted(both, key=lambda message: message["type"])
            assert (answer["receipt"]["turn"], answer["receipt"]["seat"]) == (turn, seat)
            receipts += 1
            views[seat] = update["view"]
            if views[seat]["turn"] == turn:
                assert views[seat]["legal_actions"] == []
                continue
            for index, each in enumerate(sockets):
                if index != seat:
                    # Nothing comes in between, so an answer that is still hidden made no message.
                    views[index] = each.receive()["view"]
                    assert views[index]["seq"] == views[seat]["seq"]
            index = receipts % len(tokens)
            polled = game.client.get(game.path, key=tokens[index]).ok()
            assert timeless(views[index]) == timeless(polled)
        for token, each in zip(tokens, sockets, strict=True):
            assert each.events() == game.client.get(f"{game.path}/events", key=token).ok()["events"]
            assert all(update["view"]["seed"] is None for update in each.updates())
        assert all(view["receipt"] for view in views[:-1])
        game.post("/unseal").ok()
        assert [each.receive()["view"]["seed"] for each in sockets[:-1]] == ["pushed"] * len(
            views[1:]
        )


def test_a_socket_resumes_on_another_instance_and_an_action_is_one_request_on_both_ways(instances):
    game = instances[0].new_game("wuzifei")
    (seat,) = game.created["to_act"]
    with Socket(instances[0], game.tokens[seat], game=game.id) as first:
        view = first.receive()["view"]
        move, turn = view["legal_actions"][0], view["turn"]
        answer = first.act("one key", turn, move)
    resign(game)
    with Socket(instances[1], game.tokens[seat], game=game.id, after=view["seq"]) as second:
        update = second.receive()
        assert [e["seq"] for e in update["events"]] == [*range(turn, game.view()["seq"] + 1)]
        assert second.act("one key", turn, move) == answer
        assert second.act("one key", turn, RESIGN)["problem"]["code"] == "idempotency_key_reused"
    body = {"action": move, "turn": turn, "after": view["seq"]}
    again = game.post("/actions", body, seat, headers={"Idempotency-Key": "one key"}).ok()
    assert again["receipt"] == answer["receipt"]
    assert [event["seq"] for event in again["events"]] == [*range(turn, again["seq"] + 1)]


def test_updates_are_narrated_in_the_hellos_language_as_a_poll_is(server):
    game = server.new_game("wuzifei")
    with Socket(server, game.tokens[0], game=game.id, narrate=True, language="zh") as seat:
        seat.receive()
        resign(game)
        seat.view_when(lambda view: view["status"] == "finished")
    polled = game.get("/events?narrate=true", 0, headers={"Accept-Language": "zh"}).ok()
    assert [line for each in seat.updates() for line in each["narration"]] == polled["narration"]
    assert polled["narration"][0]["text"] == "对局已创建。"


def test_a_match_is_followed_from_hand_to_hand_and_resumed_in_an_earlier_one(instances):
    match = Match(instances[0], "wuzifei", hands=3, private_metadata={"cost": 1})
    watcher = match.post("/spectators").ok()["token"]
    with (
        Socket(instances[1], match.tokens[0], match=match.id) as chair,
        Socket(instances[0], watcher, match=match.id) as spectator,
    ):
        first = chair.receive()["view"]
        assert chair.receive()["match"]["chair"] == 0
        spectator.receive("match")
        for _ in range(3):
            resign(match.game())
        for each in (chair, spectator):
            while each.receive("match")["match"]["status"] == "playing":
                pass
    hands = match.view()["games"]
    expected = [(h["id"], seq) for h in hands for seq in range(1, match.game().view()["seq"] + 1)]

    def seen(each):
        return [(u["view"]["id"], event["seq"]) for u in each.updates() for event in u["events"]]

    assert seen(chair) == seen(spectator) == expected
    seats = {hand["id"]: hand["chairs"].index(0) for hand in hands}
    assert all(update["view"]["seat"] == seats[update["view"]["id"]] for update in chair.updates())
    assert "cost" not in json.dumps([chair.messages, spectator.messages])
    hello = {"match": match.id, "game": first["id"], "after": first["seq"]}
    with Socket(instances[1], match.tokens[0], **hello) as late:
        late.view_when(lambda view: view["id"] == hands[-1]["id"])
        assert seen(late) == expected[first["seq"] :]


def test_changes_that_make_no_event_are_pushed(instances):
    game = instances[0].new_game(seats=[{}, {"invite": True}, {}], bot_delay_ms=9000)
    with Socket(instances[1], game.tokens[0], game=game.id) as seat:
        seat.receive()
        game.post("/pause").ok()
        assert seat.receive()["view"]["paused"]
        game.post("/auto", {"on": True}, 2).ok()
        assert seat.receive()["view"]["seats"][2]["auto"]
        game.post("/join", {"invitation": game.created["seats"][1]["invitation"], "player": "li"})
        assert seat.receive()["view"]["seats"][1]["player"] == "guest:li"
        assert seat.act("1", 3, {"type": "pass"})["problem"]["code"] == "game_paused"
        game.post("/abort").ok()


def test_a_replaced_token_is_shown_nothing_more_even_by_the_worker_that_moves(instances):
    game = instances[0].new_game("wuzifei")
    (seat,) = game.created["to_act"]
    with Socket(instances[0], game.tokens[1 - seat], game=game.id) as old:
        old.receive()
        instances[1].post(f"{game.path}/tokens", {"seat": 1 - seat}).ok()
        game.act(seat, RESIGN, game.created["turn"]).ok()
        assert old.close_code() == 4401
        assert [message["type"] for message in old.messages] == ["update", "problem"]


def test_a_replaced_chair_token_and_a_revoked_key_end_their_sockets(instances):
    one, other = instances
    match = Match(one, "wuzifei", hands=2, break_seconds=600)
    resign(match.game())
    with Socket(other, match.tokens[0], match=match.id) as chair:
        chair.receive("match")
        match.post("/tokens", {"chair": 0}).ok()
        assert chair.close_code() == 4401
    made, game = caipan(one.environment, "keys", "create"), one.new_game("wuzifei")
    with Socket(other, made.stdout.strip(), game=game.id) as key:
        key.receive()
        caipan(one.environment, "keys", "revoke", made.stderr.split()[3].rstrip("."))
        resign(game)
        assert (key.close_code(), len(key.updates())) == (4401, 1)


def test_a_refused_hello_says_why(server):
    game, other = server.new_game(), server.new_game()
    token, watcher = game.tokens[0], game.post("/spectators").ok()["token"]
    for hello, code, close in [
        ({"token": "cpt_unknown", "game": game.id}, "unauthorized", 4401),
        ({"token": token, "game": other.id}, "forbidden", 4403),
        ({"token": token, "match": "m_0"}, "forbidden", 4403),
        ({"token": token, "game": game.id, "seat": 1}, "forbidden", 4403),
        ({"token": watcher, "game": game.id, "seat": 1}, "forbidden", 4403),
        ({"token": SERVER_KEY, "game": "g_\0"}, "invalid_request", 4422),
        ({"token": SERVER_KEY, "game": "g_0"}, "not_found", 4404),
        ({"token": token}, "invalid_request", 4422),
        ({"token": token, "game": game.id, "after": -1}, "invalid_request", 4422),
    ]:
        with Socket(server, **hello) as refused:
            assert refused.close_code() == close, hello
            assert [message["problem"]["code"] for message in refused.messages] == [code]
    assert server.get("/v1/socket").problem == (400, "websocket_required")


def test_refusals_are_those_of_the_route_and_leave_the_socket_open(server):
    game = server.new_game(first_seat=0)
    turn, watcher = game.created["turn"], game.post("/spectators").ok()["token"]
    with Socket(server, game.tokens[1], game=game.id, match="", language="zh-CN") as seat:
        for number, (at, action) in enumerate([(turn, {"type": "pass"}), (turn, 7), (1, RESIGN)]):
            over_http = game.act(1, action, at, headers={"Accept-Language": "zh"}).json
            problem = seat.act(str(number), at, action)["problem"]
            assert {**problem, "request_id": ""} == {**over_http, "request_id": ""}
        for text in ("{", "[]", '{"type": "hello"}', '{"type": "action"}'):
            seat.connection.send(text)
            assert seat.receive()["problem"]["status"] in (400, 422)
        seat.connection.send(['{"type"', ':"ping"}'])
        assert seat.receive() == {"type": "pong"}
        seat.connection.send(" " * 20_000)
        assert seat.close_code() == 1009
    with Socket(server, watcher, game=game.id) as spectator:
        assert spectator.act("1", turn, {"type": "pass"}, seat=0)["problem"]["code"] == "forbidden"
    with Socket(server, SERVER_KEY, game=game.id, seat=0) as key:
        assert key.act("1", turn, {"type": "pass"})["receipt"]["seat"] == 0


def test_rates_and_places_are_limited_and_a_shutdown_says_to_reconnect(tmp_path):
    with Server(tmp_path, workers=1, seat_rate_limit="4/minute", max_waiters=3) as server:
        game = server.new_game()
        with Socket(server, game.tokens[0], game=game.id) as eager:
            eager.receive()
            for _ in range(4):
                eager.send(type="ping")
            assert eager.receive("problem")["retry_after"] > 0
            assert [message["type"] for message in eager.messages].count("pong") == 3
            eager.connection.ping()
            assert eager.close_code() == 4429
        with Socket(server, game.tokens[1], game=game.id) as seat:
            seat.receive()
            with Socket(server) as silent, Socket(server) as third, Socket(server) as fourth:
                assert fourth.close_code() == 1013
                server.process.send_signal(signal.SIGTERM)
                assert [each.close_code() for each in (seat, silent, third)] == [1012] * 3
        assert server.process.wait(10) == 0


def _deaf_client(server, token, game):
    """It says hello with no compression, and never reads."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(
        b"GET /v1/socket HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    assert connection.recv(2048).startswith(b"HTTP/1.1 101")
    hello = json.dumps({"type": "hello", "token": token, "game": game.id}).encode()
    connection.sendall(bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0]) + hello)
    return connection


def test_clients_that_never_read_or_never_say_hello_are_dropped_and_hold_up_nobody(server):
    game, chance = server.new_game("mahjong", rules="mcr", seed="deaf"), random.Random(0)
    with (
        _deaf_client(server, game.tokens[0], game) as deaf,
        Socket(server, game.tokens[1], game=game.id) as seat,
        Socket(server) as silent,
    ):
        end = game.play_out(lambda view: chance.choice(view["legal_actions"]))
        assert seat.view_when(lambda view: view["status"] != "playing")["seq"] == end["seq"]
        assert silent.close_code() == 4408
        time.sleep(1)
        deaf.settimeout(10)
        assert 20_000 < len(deaf.makefile("rb").read()) < 100_000


def _serve_with(limit):
    imports = "import app.server.gunicorn_config, app.api.sockets.session, app.cli"
    return [sys.executable, "-c", f"{imports}; app.api.sockets.{limit}; app.cli.main()", "serve"]


def test_a_silent_client_is_pinged_and_is_dropped_unless_it_answers(tmp_path):
    with Server(tmp_path, workers=1, program=_serve_with("replies.QUIET_SECONDS = 1")) as server:
        game = server.new_game("wuzifei")
        with (
            Socket(server, game.tokens[0], game=game.id) as answering,
            _deaf_client(server, game.tokens[1], game) as silent,
        ):
            silent.settimeout(10)
            ping, normal_close = b"\x89\x00", b"\x88\x02\x03\xe8"
            assert silent.makefile("rb").read().endswith(ping + normal_close)
            time.sleep(1)
            assert answering.act("a", game.created["turn"], RESIGN)["type"] == "answer"


@pytest.mark.parametrize("largest_at_once", [64 << 10, 2900])
def test_a_crowd_and_large_updates_take_their_turns_and_miss_nothing(tmp_path, largest_at_once):
    program, chance = _serve_with(f"session.SMALL_ANSWER = {largest_at_once}"), random.Random(0)
    with Server(tmp_path, workers=1, program=program) as server, ExitStack() as stack:
        game = server.new_game("mahjong", rules="mcr", seed="crowd")
        sockets = [stack.enter_context(Socket(server, t, game=game.id)) for t in game.tokens * 3]
        end = game.play_out(lambda view: chance.choice(view["legal_actions"]))
        for each in sockets:
            each.view_when(lambda view: view["status"] != "playing")
            assert [event["seq"] for event in each.events()] == list(range(1, end["seq"] + 1))
