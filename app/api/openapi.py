"""Writes `openapi.yaml` from the declared routes: `make openapi`."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, Literal, NotRequired, TypedDict

import yaml

from app.api.catalogue import all_routes
from app.api.codes import PROBLEM_CODES
from app.api.json_schemas import Schemas, open_string, prose, request_fields
from app.api.problems import MEDIA_TYPE, Problem
from app.api.routes import LONGEST_IDEMPOTENCY_KEY, Route
from app.api.sockets.replies import PATH as SOCKET_PATH
from app.resources import OPENAPI
from caipan import __version__
from caipan.jsonio import read_stored, write_json
from caipan.questions.request import JsonSchema
from caipan.records.record import Record
from caipan.records.signing import Signature
from caipan.referee.log import (
    AbortedEvent,
    AnyResult,
    CommitAction,
    CommitmentsEvent,
    CreatedEvent,
    Envelope,
    SeedAction,
    SeedsEvent,
)
from caipan.rules.deck import SwapDirection
from caipan.rules.registry import GAMES
from caipan.rules.wire import Multiplier, Pieces

_DESCRIPTION = """\
Caipan (裁判) is a referee for Dou Dizhu, mahjong and Wuzifei.

A "no" is an answer: a readable question gets 200, with a `reason` when the answer is no. An error \
is an RFC 9457 problem with a stable `code`. Messages are English, or Chinese under \
`Accept-Language: zh`. Null means absent, and an unknown field is refused by name.

Stored games take `Authorization: Bearer` with a server key, an auditor key or a seat's token.

Webhooks tell of endings and disputes. The manual has them, and the messages of the socket."""
_WHO = {
    "server": "a server key",
    "auditor": "an auditor key",
    "seat": "a seat's token",
    "spectator": "a spectator's token",
    "guest": "a guest, where guest tables are on",
    "anyone": "anyone",
}
_PARAMETERS = {
    "Id": {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}},
    "Language": {
        "name": "Accept-Language",
        "in": "header",
        "description": "`zh` for messages in Chinese.",
        "schema": {"type": "string"},
    },
    "IdempotencyKey": {
        "name": "Idempotency-Key",
        "in": "header",
        "description": "A repeat within 24 hours gets the first answer. Guests: 32+ characters.",
        "schema": {"type": "string", "maxLength": LONGEST_IDEMPOTENCY_KEY},
    },
}
_SITE = {
    "/healthz": ("get_health", "Check that the process answers.", "application/json"),
    "/readyz": ("get_readiness", "Check that a move could be stored.", "application/json"),
    "/metrics": ("get_metrics", "Prometheus metrics, over all workers.", "text/plain"),
}


class EndEvent(TypedDict):
    """The game is over."""

    type: Literal["end"]
    seat: None
    result: AnyResult
    multipliers: NotRequired[list[Multiplier]]


class Deal(TypedDict):
    """Where every card or tile starts."""

    hands: list[Pieces]
    kitty: NotRequired[Pieces]
    first_seat: NotRequired[int]
    wild_ranks: NotRequired[Pieces]
    wall: NotRequired[Pieces]
    walls: NotRequired[list[Pieces]]
    swap_direction: NotRequired[SwapDirection]


def specification() -> dict[str, Any]:
    schemas = Schemas(
        {"$Cause": open_string(cause for kind in GAMES.values() for cause in kind.causes)}
    )
    _add_game_schemas(schemas)
    paths: dict[str, Any] = {}
    for route in all_routes():
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    paths[SOCKET_PATH] = {"get": _socket_operation()}
    paths |= {path: {"get": _site_operation(*details)} for path, details in _SITE.items()}
    problem = {MEDIA_TYPE: {"schema": schemas.of_type(Problem)}}
    tags = dict.fromkeys(each["tags"][0] for path in paths.values() for each in path.values())
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Caipan",
            "version": __version__,
            "description": _DESCRIPTION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "tags": [{"name": tag} for tag in tags],
        "paths": paths,
        "components": {
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
            "parameters": _PARAMETERS,
            "responses": {"Problem": {"description": "An error.", "content": problem}},
            "schemas": dict(sorted(schemas.items())),
        },
    }


def _add_game_schemas(schemas: Schemas) -> None:
    kinds = GAMES.values()
    actions = [CommitAction, SeedAction, *(action for kind in kinds for action in kind.actions)]
    events = [CreatedEvent, CommitmentsEvent, SeedsEvent]
    events += [*(event for kind in kinds for event in kind.events), EndEvent, AbortedEvent]
    schemas.add_union(
        "Event", "type", [schemas.of_typed_dict(each, extra=Envelope) for each in events]
    )
    schemas.add_union("Action", "type", map(schemas.of_type, actions))
    schemas.add_union("ActionInput", "type", [schemas.of_type(each, True) for each in actions])
    schemas.add_union("State", "game", [schemas.of_type(kind.view) for kind in kinds])
    schemas.add_union("Result", "game", [schemas.of_type(kind.result) for kind in kinds])
    schemas.of_type(Deal, as_input=True)
    schemas.of_type(Signature)
    schemas["Code"] = open_string(PROBLEM_CODES)


def _operation(route: Route, schemas: Schemas) -> dict[str, Any]:
    summary, _, description = prose(route.view.__doc__ or "").partition("\n\n")
    who = "For " + " or ".join(_WHO[each] for each in route.who or ("anyone",)) + "."
    needs_nothing = not route.who or {"anyone", "guest"} & set(route.who)
    answer = {"application/json": {"schema": schemas.of_type(route.answer)}}
    return {
        "operationId": route.view.__name__,
        "tags": [route.tag],
        "summary": summary.rstrip("."),
        "description": f"{description}\n\n{who}".strip(),
        "security": [{}, {"bearer": []}] if needs_nothing else [{"bearer": []}],
        "parameters": _parameters(route, schemas),
        **_request_body(route, schemas),
        "responses": _responses(route.status, answer),
    }


def _parameters(route: Route, schemas: Schemas) -> list[JsonSchema]:
    shared = {"Id": "{id}" in route.path, "Language": True, "IdempotencyKey": route.stores}
    parameters: list[JsonSchema] = [
        {"$ref": f"#/components/parameters/{name}"} for name, used in shared.items() if used
    ]
    for name, field in (request_fields(route.query) if route.query else {}).items():
        schema = schemas.of_field(field)
        described = {"description": schema.pop("description"), "schema": schema}
        parameters.append({"name": name, "in": "query", **described})
    return parameters


def _request_body(route: Route, schemas: Schemas) -> dict[str, Any]:
    example = {"example": route.example or {}}
    if route.takes_file:
        record = schemas.of_type(Record)
        records = {"anyOf": [record, {"type": "array", "items": record}]}
        text = {"type": "string", "description": "JSON Lines of records, or a Botzone text log."}
        content = {
            "application/json": {"schema": records, **example},
            "text/plain": {"schema": text},
        }
    elif route.body:
        content = {"application/json": {"schema": schemas.of_request(route.body), **example}}
    else:
        return {}
    return {"requestBody": {"required": bool(route.example), "content": content}}


def _responses(status: int, content: Mapping[str, Any]) -> dict[str, Any]:
    problem = {"$ref": "#/components/responses/Problem"}
    answer = {"description": HTTPStatus(status).phrase, "content": content}
    return {str(status): answer, "4XX": problem, "503": problem}


def _socket_operation() -> dict[str, Any]:
    answers = _responses(HTTPStatus.SWITCHING_PROTOCOLS.value, {})
    del answers["101"]["content"]
    return {
        "operationId": "open_socket",
        "tags": ["Games"],
        "summary": "Open a WebSocket that follows a game or a match",
        "description": "Use a WebSocket client: any other request is 400 `websocket_required`. The "
        "first message, `hello`, carries the credential.",
        "security": [],
        "responses": answers,
    }


def _site_operation(name: str, summary: str, media_type: str) -> dict[str, Any]:
    status = {
        "type": "object",
        "properties": {"status": {"type": "string"}},
        "required": ["status"],
    }
    schema = status if media_type == "application/json" else {"type": "string"}
    return {
        "operationId": name,
        "tags": ["Operations"],
        "summary": summary.rstrip("."),
        "security": [],
        "responses": _responses(HTTPStatus.OK.value, {media_type: {"schema": schema}}),
    }


def as_yaml() -> str:
    # The trip through JSON unshares objects, which YAML would write as aliases.
    document = read_stored(write_json(specification()).decode())
    text = yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=100)
    return "# Generated by `make openapi`. Change the schemas, not this file.\n" + text


if __name__ == "__main__":
    OPENAPI.write_text(as_yaml(), encoding="utf-8")
