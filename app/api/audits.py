"""Routes for records: exporting, auditing, replaying and importing them."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Annotated, Literal, NotRequired, TypedDict

from app.api import queries
from app.api.answers import written_in_parts
from app.api.games import ReplayQuery
from app.api.posted_files import MOST_GAMES as MOST_GAMES
from app.api.posted_files import MOST_GAMES_WITH_KEY, PostedGames
from app.api.routes import EVERY_CREDENTIAL, KEYS, OPEN, Call, Routes
from app.service.archive import imports
from app.service.archive.disputes import ImportedDispute, try_importing
from app.service.archive.imports import ImportedGame
from app.service.games import auditing, sealing
from app.service.idempotency import recall
from caipan.auditing.audit import Examination
from caipan.auditing.findings import Audit
from caipan.jsonio import Written, parse_json
from caipan.questions import fields
from caipan.questions.files import Audits, FileReplay, examine_all, replay_one
from caipan.questions.request import Read, Request
from caipan.records.formats.recognition import RULE_SET_NAMES, GivenRules, read_given_rules
from caipan.records.record import FORMAT, Record
from caipan.rules.errors import InputError
from caipan.rules.inputs import read_object, wrong_type

routes = Routes("Audits")

_EXAMPLE = {
    "format": FORMAT,
    "game": "doudizhu",
    "deal": {
        "hands": ["3456789TJQKA2222B", "333444555666777KK", "888999TTTJJJQQQKR"],
        "kitty": "AAA",
    },
    "actions": [
        {"seat": 0, "type": "bid", "value": 3},
        {"seat": 0, "type": "play", "cards": "3456789TJQK"},
        {"seat": 1, "type": "pass"},
        {"seat": 2, "type": "pass"},
        {"seat": 0, "type": "play", "cards": "AAAA"},
        {"seat": 1, "type": "pass"},
        {"seat": 2, "type": "pass"},
        {"seat": 0, "type": "play", "cards": "2222"},
        {"seat": 1, "type": "pass"},
        {"seat": 2, "type": "pass"},
        {"seat": 0, "type": "play", "cards": "B"},
    ],
    "result": {"scores": [48, -24, -24]},
}


def _read_options(text: str) -> object:
    try:
        return read_object(parse_json(text))
    except InputError:
        raise wrong_type(text, "a JSON object", " JSON 对象") from None


class FileQuery(Request):
    rules = fields.choice("The rule set of a log that does not name its own.", RULE_SET_NAMES)
    options = Read(
        _read_options,
        {"type": "string", "examples": ['{"base_score": 1}']},
        "Its options, as a JSON object.",
    )

    def given(self) -> GivenRules:
        return read_given_rules(self.rules, self.options)


class AuditQuery(FileQuery):
    explain = queries.flag("Search for `valid_under`.")


class FileReplayQuery(ReplayQuery, FileQuery):
    index = queries.whole("Which game of the file, from 0.", 0, MOST_GAMES_WITH_KEY).or_else(0)


class Imports(TypedDict):
    items: list[ImportedGame]
    disputes: NotRequired[
        Annotated[list[ImportedDispute], "One for each dispute in the file, if it has any."]
    ]


class PublicKey(TypedDict):
    id: str
    algorithm: Literal["ed25519"]
    public_key: Annotated[str, "64 hex digits."]
    current: Annotated[bool, "New signatures are made with this one."]


class SigningKeys(TypedDict):
    keys: list[PublicKey]


@routes.get("/v1/games/{id}/record", EVERY_CREDENTIAL, Record)
def get_record(call: Call) -> Record:
    """Export a game that is over, as a signed record."""
    sealing.check_unsealed(call.service, call.caller, call.id)
    return auditing.export_game(call.service, call.id)


@routes.get("/v1/games/{id}/audit", EVERY_CREDENTIAL, Audit)
def audit_game(call: Call) -> Audit:
    """Audit a stored game that is over."""
    sealing.check_unsealed(call.service, call.caller, call.id)
    return auditing.examine_stored(call.service, call.id).audit


@routes.post("/v1/audits", OPEN, Audits, takes_file=True, example=_EXAMPLE)
def audit_records(call: Call, query: AuditQuery) -> object:
    """Audit records or logs. Nothing is stored."""
    examined = _examined(call, call.games(), query)
    return written_in_parts({"audits": map(attrgetter("audit"), examined)}, call.language)


@routes.post("/v1/replays", OPEN, FileReplay, takes_file=True, example=_EXAMPLE)
def replay_record(call: Call, query: FileReplayQuery) -> object:
    """Replay one game of a record or log. Nothing is stored."""
    trusted = call.service.keyring.trusted()
    frames, seats = replay_one(
        call.games(), trusted, query.index, query.seat, query.seq, query.given(), call.language
    )
    return written_in_parts({"frames": frames, "seats": seats}, call.language)


@routes.post(
    "/v1/imports", KEYS, Imports, takes_file=True, example=_EXAMPLE, status=201, stores=True
)
def import_records(call: Call, query: AuditQuery) -> bytes:
    """Store records or logs, valid or not, with the status `imported`."""
    if kept := recall(call.service, call.retry()):
        return kept
    # Each game has its own transaction, so that play goes on. A repeat finds those stored already.
    games = call.games()
    stored_ids: list[str | None] = [None]

    def store(examination: Examination) -> ImportedGame:
        stored = imports.import_game(call.service, examination)
        stored_ids.append(stored["id"])
        return stored

    # A file may hold nothing but the disputes of games that are stored already.
    examined = _examined(call, games, query) if games or not games.has_disputes else ()
    answer: dict[str, object] = {"items": map(store, examined)}
    if games.has_disputes:
        answer["disputes"] = (
            try_importing(call.service, text, stored_ids[games_above])
            for games_above, text in games.disputes()
        )
    written = written_in_parts(answer, call.language)
    return call.store(lambda _transaction: Written(written))


@routes.get("/v1/signing-keys", OPEN, SigningKeys)
def list_signing_keys(call: Call) -> SigningKeys:
    """List the public keys that sign records and receipts, old ones too."""
    keyring = call.service.keyring
    current = keyring.signer.key_id
    return SigningKeys(
        keys=[
            PublicKey(
                id=key_id, algorithm="ed25519", public_key=key.hex(), current=key_id == current
            )
            for key_id, key in sorted(
                keyring.trusted().items(), key=lambda item: item[0] != current
            )
        ]
    )


def _examined(call: Call, games: PostedGames, query: AuditQuery) -> Iterator[Examination]:
    return examine_all(games, call.service.keyring.trusted(), query.given(), query.explain)
