"""One way to call the API, whether in process or over a socket."""

import json
import time
from typing import NamedTuple

SERVER_KEY = "a-server-key-for-tests-only"


class Answer(NamedTuple):
    status: int
    #: With lower-case names.
    headers: dict
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def problem(self):
        """Its status and code."""
        assert self.headers["content-type"] == "application/problem+json", self.data
        return self.status, self.json["code"]

    def ok(self):
        assert 200 <= self.status < 300, self.data.decode()
        return self.json


class Client:
    """A subclass provides `send(method, path, data, headers)`. `key=None` sends no credential."""

    def request(self, method, path, body=None, key=SERVER_KEY, headers=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        credential = {"Authorization": f"Bearer {key}"} if key else {}
        return self.send(method, path, data, {**credential, **(headers or {})})

    def get(self, path, **more):
        return self.request("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.request("POST", path, body, **more)

    def new_game(self, game="doudizhu", **fields):
        return Game(self, self.post("/v1/games", {"game": game, **fields}).ok())


class Game:
    """A stored game. `seat=None` uses the server key, and a number that seat's token."""

    def __init__(self, client, created):
        self.client = client
        self.created = created
        self.id = created["id"]
        self.path = f"/v1/games/{self.id}"
        self.tokens = [seat["token"] for seat in created["seats"]]

    def key(self, seat):
        return SERVER_KEY if seat is None else self.tokens[seat]

    def get(self, tail="", seat=None, **more):
        return self.client.get(self.path + tail, key=self.key(seat), **more)

    def post(self, tail, body=None, seat=None, **more):
        return self.client.post(self.path + tail, body, key=self.key(seat), **more)

    def view(self, seat=None):
        return self.get(seat=seat).ok()

    def act(self, seat, action, turn=None, **more):
        body = {"action": action, "turn": self.view(seat)["turn"] if turn is None else turn}
        return self.post("/actions", body, seat, **more)

    def play_out(self, choose=None):
        """Plays each seat by its hint, or by `choose(view)`. Gives the final view."""
        view = self.view()
        while view["status"] in ("seeding", "playing"):
            for seat in view["to_act"]:
                if choose:
                    action = choose(self.view(seat))
                else:
                    action = self.get("/hint", seat).ok()["action"]
                self.act(seat, action, view["turn"]).ok()
            view = self.view()
        return view

    def wait_until(self, condition, seat=None, seconds=30):
        give_up, view = time.monotonic() + seconds, self.view(seat)
        while not condition(view):
            assert time.monotonic() < give_up, f"still {view['status']} at {view['seq']}"
            view = self.get(f"/events?after={view['seq']}&wait=1", seat).ok()["view"]
        return view

    def wait_for_end(self):
        return self.wait_until(lambda view: view["status"] not in ("seeding", "playing"))
