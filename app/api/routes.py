"""Declaring a route: its access, input and answer, from which `openapi.yaml` is written too."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast, get_type_hints
from wsgiref.types import WSGIEnvironment

from app.api.gate import Gate, Who, address_of
from app.api.posted_files import PostedGames
from app.api.rates import INCLUDED_MILLISECONDS
from app.service.idempotency import Outcome, Retry, bare_key, once
from app.service.keys.access import KEY_ROLES, Caller
from app.service.live.scheduler import Job
from app.service.service import Service, Transaction
from caipan.jsonio import read_typed, write_exact, write_json
from caipan.questions.request import Request
from caipan.rules.errors import InputError, Refusal
from caipan.rules.text import Language, Text

T = TypeVar("T")

SERVER: tuple[Who, ...] = ("server",)
KEYS: tuple[Who, ...] = KEY_ROLES
PLAYERS: tuple[Who, ...] = ("server", "seat")
EVERY_CREDENTIAL: tuple[Who, ...] = ("server", "auditor", "seat")
#: Spectators too.
WATCHERS: tuple[Who, ...] = (*EVERY_CREDENTIAL, "spectator")
#: No credential is needed, and a wrong one is ignored.
OPEN: tuple[Who, ...] = ()

LONGEST_IDEMPOTENCY_KEY = 255
#: With no credential, the key alone guards the idempotency record, and so the token in it.
SHORTEST_GUEST_IDEMPOTENCY_KEY = 32


@dataclass(slots=True)
class Call:
    """One request, admitted and read."""

    service: Service
    gate: Gate
    environ: WSGIEnvironment
    caller: Caller
    language: Language
    #: The `{id}` of the path.
    id: str = ""
    #: The body as it came, on a route that takes files.
    file: bytes | None = None
    #: The body as decoded JSON, on any other.
    given: object = None
    #: When the last byte came, on a route of play that changes a game.
    arrived: int = 0
    #: What the request counts for against its caller's rate.
    items: int = 1
    _games: PostedGames | None = None
    _retry: Retry | None = None
    _made: tuple[bytes, object] = b"", None

    def games(self) -> PostedGames:
        """Those of the file, which is then let go. Ask for `retry` first."""
        if self._games is None:
            self._games, self.file = PostedGames(self.file or b"", self.caller.has_key), None
            self.charge(len(self._games))
        return self._games

    def charge(self, items: int) -> None:
        """The first item was paid for on admission. Work that starts again pays once."""
        self.gate.rates.charge(self.caller, address_of(self.environ), items - self.items)
        self.items = max(1, items)

    def charge_work(self, job: Job) -> None:
        extra = int(1000 * job.cpu_seconds) - INCLUDED_MILLISECONDS * self.items
        if extra > 0:
            self.gate.rates.charge_work(self.caller, address_of(self.environ), extra)

    def retry(self) -> Retry | None:
        key = self.environ.get("HTTP_IDEMPOTENCY_KEY", "").strip()
        if self._retry or not key:
            return self._retry
        shortest = 1 if self.caller.secret else SHORTEST_GUEST_IDEMPOTENCY_KEY
        if len(key) < shortest or len(bare_key(key)) > LONGEST_IDEMPOTENCY_KEY:
            raise InputError(
                "bad_idempotency_key",
                Text(
                    f"Idempotency-Key needs {shortest} to {LONGEST_IDEMPOTENCY_KEY} characters.",
                    f"Idempotency-Key 的长度应为 {shortest} 到 {LONGEST_IDEMPOTENCY_KEY} 个字符。",
                ),
            )
        content = write_exact(self.given, sort_keys=True) if self.file is None else self.file
        request = self.environ["PATH_INFO"].encode() + b"\n" + content
        self._retry = Retry.of(self.caller, key, request)
        return self._retry

    def store(self, work: Callable[[Transaction], object]) -> bytes:
        """Does `work` in one transaction, and only once for each Idempotency-Key."""

        def written(transaction: Transaction) -> Outcome:
            outcome = work(transaction)
            if isinstance(outcome, Refusal):
                return outcome
            self._made = write_json(outcome, self.language), outcome
            return self._made[0]

        retry = self.retry()
        with self.service.turnstile.passing(self.id, self.caller.secret):
            return once(self.service, retry, written)

    def read_back(self, answer: bytes, kind: type[T]) -> T:
        """What `store` gave, as a value. Only an answer that was kept from before is parsed."""
        return cast(T, self._made[1]) if answer is self._made[0] else read_typed(answer, kind)


View = TypeVar("View", bound=Callable[..., object])


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    tag: str
    #: It takes the Call, and a `query` or `body` whose annotation is the Request to read.
    #: Its name is the operation id, and its docstring the summary and description.
    view: Callable[..., object]
    who: tuple[Who, ...]
    #: A TypedDict. The view returns one, or its JSON.
    answer: type
    query: type[Request] | None = None
    body: type[Request] | None = None
    example: Mapping[str, object] | None = None
    status: int = 200
    #: Takes an Idempotency-Key.
    stores: bool = False
    #: The body is a file of games, not one JSON object.
    takes_file: bool = False
    #: A table waits on it, so it goes before other work, and its own work must be short. A route
    #: whose view waits needs it too: other routes take one request from a caller at a time.
    is_play: bool = False
    #: Its view holds a seat's token against the game's row before all else. So the gate may go by
    #: an earlier lookup.
    checks_token: bool = False
    #: It takes what the view does, and waits for news before work that may be long.
    waits: Callable[..., None] | None = None

    @property
    def flask_rule(self) -> str:
        return re.sub(r"\{(\w+)\}", r"<\1>", self.path)


class Routes(list[Route]):
    def __init__(self, tag: str) -> None:
        super().__init__()
        self.tag = tag

    def get(
        self, path: str, who: tuple[Who, ...], answer: type, **more: Any
    ) -> Callable[[View], View]:
        return self._declare("GET", path, who, answer, more)

    def post(
        self, path: str, who: tuple[Who, ...], answer: type, **more: Any
    ) -> Callable[[View], View]:
        return self._declare("POST", path, who, answer, more)

    def _declare(
        self, method: str, path: str, who: tuple[Who, ...], answer: type, more: Mapping[str, Any]
    ) -> Callable[[View], View]:
        def declare(view: View) -> View:
            hints = get_type_hints(view)
            query, body = hints.get("query"), hints.get("body")
            self.append(Route(method, path, self.tag, view, who, answer, query, body, **more))
            return view

        return declare
