"""Who may call a route, and how often."""

import time
from collections.abc import Callable, Collection
from typing import Literal
from wsgiref.types import WSGIEnvironment

from app.api.rates import Rates
from app.service.errors import forbidden, invalid_credential, unauthorized
from app.service.keys.access import ANYONE, TOKENS, Caller, Role, hash_of, identify
from app.service.service import Service
from app.store.database import Unavailable
from caipan.rules.text import Text

#: `guest` is a caller with no credential, where guest tables are on.
Who = Role | Literal["guest"]
#: Waits for the caller's turn. Refusals come after it, or they could flood the worker.
Queue = Callable[[Caller], None]

_LONGEST_CREDENTIAL = 512
#: On open routes a key only lifts limits, so it is looked up no more often than this.
_TRUST_SECONDS = 5
_MOST_REMEMBERED = 1024
_SEAT_SECONDS, _MOST_SEATS = 60, 4096

_ROLES = {
    "server": Text("a server key", "服务端密钥"),
    "auditor": Text("an auditor key", "审计密钥"),
    "seat": Text("a seat's token", "座位令牌"),
}


def _at_once(_caller: Caller) -> None:
    pass


class Gate:
    def __init__(self, service: Service) -> None:
        self._service = service
        self.rates = Rates(service.settings)
        self._recent: dict[str, tuple[float, Caller]] = {}
        self._seats: dict[tuple[str | None, str], tuple[float, Caller]] = {}

    def admit_anyone(self, environ: WSGIEnvironment, queue: Queue = _at_once) -> Caller:
        """For open routes, which go on when the database is away."""
        secret = _credential(environ)
        caller = self._recent_key(secret) if secret and not secret.startswith(TOKENS) else ANYONE
        queue(caller)
        self.rates.charge(caller, address_of(environ))
        return caller

    def admit(
        self,
        environ: WSGIEnvironment,
        roles: Collection[Who],
        game_id: str | None,
        queue: Queue = _at_once,
        match_id: str | None = None,
    ) -> Caller:
        secret = _credential(environ)
        caller = ANYONE if secret is None else identify(self._service, secret, game_id)
        queue(caller or ANYONE)
        self.rates.charge(caller or ANYONE, address_of(environ))
        if caller is None:
            raise invalid_credential()
        self.check_access(caller, roles, game_id, match_id)
        if caller.role == "seat" and game_id:
            if len(self._seats) >= _MOST_SEATS:
                self._seats.clear()
            self._seats[secret, game_id] = time.monotonic() + _SEAT_SECONDS, caller
        return caller

    def admit_known_seat(
        self, environ: WSGIEnvironment, game_id: str, queue: Queue
    ) -> Caller | None:
        """A seat that was lately admitted to this game. Its token may have been replaced since."""
        until, caller = self._seats.get((_credential(environ), game_id), (0, ANYONE))
        if time.monotonic() >= until:
            return None
        queue(caller)
        self.rates.charge(caller, address_of(environ))
        return caller

    def check_access(
        self,
        caller: Caller,
        roles: Collection[Who],
        game_id: str | None,
        match_id: str | None = None,
    ) -> None:
        is_guest = caller is ANYONE and "guest" in roles and self._service.settings.guests
        if caller.role not in roles and not is_guest:
            needed = [_ROLES[role] for role in roles if role in _ROLES]
            en = " or ".join(role.en for role in needed)
            zh = "或".join(role.zh for role in needed)
            if caller is ANYONE:
                raise unauthorized(
                    f'Send {en} as "Authorization: Bearer …".',
                    f"请在“Authorization: Bearer …”中提供{zh}。",
                )
            raise forbidden(f"This needs {en}.", f"此操作需要{zh}。")
        is_token = caller.role in ("seat", "spectator")
        if is_token and game_id not in (None, caller.game_id):
            raise forbidden("This token is for another game.", "这个令牌属于另一局对局。")
        if is_token and match_id not in (None, caller.match_id):
            raise forbidden("This token is not for this match.", "这个令牌不属于这场比赛。")

    def _recent_key(self, secret: str) -> Caller:
        digest, now = hash_of(secret), time.monotonic()
        until, caller = self._recent.get(digest, (0, ANYONE))
        if now < until:
            return caller
        if len(self._recent) >= _MOST_REMEMBERED:
            self._recent.clear()
        # While the database is slow or away, other requests go by the last answer.
        self._recent[digest] = (now + _TRUST_SECONDS, caller) if until else (0, caller)
        try:
            caller = identify(self._service, secret) or ANYONE
        except Unavailable:
            now = time.monotonic()
        self._recent[digest] = (now + _TRUST_SECONDS, caller)
        return caller


def address_of(environ: WSGIEnvironment) -> str:
    return str(environ.get("REMOTE_ADDR", ""))


def _credential(environ: WSGIEnvironment) -> str | None:
    """None if there is none. One that is not a bearer's is empty, and so matches nothing."""
    header = environ.get("HTTP_AUTHORIZATION")
    if not header:
        return None
    scheme, _, secret = header.strip().partition(" ")
    return secret.strip()[:_LONGEST_CREDENTIAL] if scheme.lower() == "bearer" else ""
