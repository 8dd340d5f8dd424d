"""Who is calling. Keys, seat tokens and invitations are stored only as hashes."""

import hashlib
import hmac
import secrets
from functools import lru_cache
from http import HTTPStatus
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from app.service import clock
from app.service.errors import Denied, invalid_credential
from app.service.service import Service
from app.store import games, keys, matches, spectators
from caipan.rules.text import Text

Role = Literal["server", "auditor", "seat", "spectator", "anyone"]
KeyRole = Literal["server", "auditor", "sign_in"]
KEY_ROLES: tuple[Role, ...] = ("server", "auditor")

SEAT_TOKEN, INVITATION, KEY, SIGN_IN_CODE = "cpt_", "cpi_", "cpk_", "cpc_"
CHAIR_TOKEN, SPECTATOR_TOKEN = "cpm_", "cps_"
TOKENS = (SEAT_TOKEN, CHAIR_TOKEN, SPECTATOR_TOKEN)
SIGN_IN_SECONDS = 10 * 60
SESSION_SECONDS = 12 * 60 * 60


class Caller(NamedTuple):
    role: Role
    #: The credential itself, from which the key of its idempotency records is derived.
    secret: str = ""
    game_id: str | None = None
    seat: int | None = None
    key_id: str = ""
    key_name: str = ""
    #: For a match's token, `game_id` and `seat` are set only when it asks about one of its games.
    match_id: str | None = None
    chair: int | None = None
    #: Those of `game_id`'s row, when the token was looked up.
    token_changes: int | None = None
    game_number: int | None = None

    @property
    def has_key(self) -> bool:
        return self.role in KEY_ROLES

    def __repr__(self) -> str:
        return f"Caller({self.role})"


ANYONE = Caller("anyone")


def new_secret(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(32)


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(10)}"


def hash_of(secret: str) -> str:
    # A slow hash would add nothing: these are 256 random bits, not passwords.
    return hashlib.sha256(secret.encode()).hexdigest()


@lru_cache(maxsize=1)
def _hash_of_configured(key: str | None) -> str:
    """With no key it is empty, which no digest is."""
    return hash_of(key) if key else ""


def identify(service: Service, secret: str, game_id: str | None = None) -> Caller | None:
    """`game_id` is the game that the caller asks about, if any."""
    digest = hash_of(secret)
    if hmac.compare_digest(digest, _hash_of_configured(service.settings.api_key)):
        return Caller("server", secret, key_id="settings", key_name="CAIPAN_API_KEY")
    if secret.startswith(TOKENS):
        return service.database.read(lambda connection: _token_holder(connection, secret, game_id))
    if secret.startswith(KEY):
        key = service.database.read(lambda connection: keys.usable(connection, digest, clock.now()))
        if key and key.role != "sign_in":
            role: Role = "server" if key.role == "server" else "auditor"
            return Caller(role, secret, key_id=key.id, key_name=key.name)
    return None


def _token_holder(connection: Connection, secret: str, game_id: str | None) -> Caller | None:
    digest = hash_of(secret)
    if secret.startswith(SEAT_TOKEN):
        seated = games.token_holder(connection, digest)
        if seated is None:
            return None
        game_id, seat, changes, number = seated
        return Caller("seat", secret, game_id, seat, token_changes=changes, game_number=number)
    game_id = game_id if game_id and game_id.isprintable() else None
    if secret.startswith(CHAIR_TOKEN):
        holder = matches.token_holder(connection, digest, game_id)
        if holder is None:
            return None
        game_id = None if holder.seat is None else game_id
        return Caller(
            "seat",
            secret,
            game_id,
            holder.seat,
            match_id=holder.match_id,
            chair=holder.chair,
            token_changes=holder.token_changes,
            game_number=holder.game_number,
        )
    watched = spectators.watched_by(connection, digest, game_id)
    return watched and Caller("spectator", secret, watched.game_id, match_id=watched.match_id)


def check_still_valid(
    connection: Connection, caller: Caller, row: games.GameRow | None = None
) -> None:
    """A token may have been replaced while the body was arriving, or a lock was awaited."""
    if caller.role != "seat" or (row and is_vouched_for(caller, row)):
        return
    if _token_holder(connection, caller.secret, None) is None:
        raise invalid_credential()


def check_credential(service: Service, caller: Caller, row: games.GameRow | None = None) -> Caller:
    """The caller as it is now, after a wait. `row` is the game that it is about to be shown."""
    if row and is_vouched_for(caller, row):
        return caller
    current = identify(service, caller.secret, caller.game_id)
    if current is None:
        raise invalid_credential()
    return current


def is_vouched_for(caller: Caller, row: games.GameRow) -> bool:
    """Whether the row shows that the token still holds, which saves looking it up again."""
    if caller.has_key or caller.game_id != row.id:
        return False
    if caller.role == "spectator":
        return True
    # A chair's new token is counted only in the hand that is in play.
    is_counted = caller.chair is None or row.ended_at is None
    return is_counted and caller.token_changes == row.token_changes


def new_key(role: KeyRole, name: str, seconds: int | None = None) -> tuple[keys.KeyRow, str]:
    """The row to store, and the secret, which is shown once."""
    secret, now = new_secret(SIGN_IN_CODE if role == "sign_in" else KEY), clock.now()
    expires_at = None if seconds is None else now + 1000 * seconds
    return keys.KeyRow(
        f"k_{secrets.token_hex(4)}", hash_of(secret), role, name, now, expires_at
    ), secret


def new_sign_in_code(service: Service) -> str:
    row, code = new_key("sign_in", "console link", SIGN_IN_SECONDS)
    service.database.write(lambda connection: keys.add(connection, row))
    return code


def sign_in_link(url: str, code: str) -> str:
    """The code is in the fragment, which browsers never send."""
    return f"{url.rstrip('/')}/#/sign-in/{code}"


def start_session(connection: Connection, code: str) -> tuple[keys.KeyRow, str]:
    """Trades a sign-in code, once, for a server key that expires."""
    now = clock.now()
    found = keys.usable(connection, hash_of(code), now)
    if not (found and found.role == "sign_in" and keys.revoke(connection, found.id, now)):
        message = Text(
            "This sign-in link has expired or has been used. `caipan keys link` makes another.",
            "这个登录链接已过期或已被使用。可用 `caipan keys link` 重新生成。",
        )
        raise Denied(HTTPStatus.UNAUTHORIZED, "bad_sign_in_code", message)
    row, secret = new_key("server", "console session", SESSION_SECONDS)
    keys.add(connection, row)
    return row, secret
