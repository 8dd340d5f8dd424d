"""Fields of a query string, where every value is text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import cast
from urllib.parse import parse_qs

from caipan.questions import fields
from caipan.questions.request import Read, Request
from caipan.records.reader import LONGEST_NAME
from caipan.rules.errors import InputError
from caipan.rules.inputs import LARGEST_WHOLE, read_choice, read_list, read_whole, wrong_type
from caipan.rules.text import Text
from caipan.times import read_time

_MOST_PLAYERS = 4
_LONGEST_REMEMBERED = 48
_WHOLE = re.compile(r"\s*-?[0-9]{1,30}\s*")
_SECONDS = re.compile(r"\s*[0-9]{1,9}(\.[0-9]{1,20})?\s*")


def read_query(query: type[Request], text: str) -> Request:
    """Polls ask the same few things over and over. So a view must leave its query as it is."""
    if len(text) > _LONGEST_REMEMBERED:
        return _read(query, text)
    return _read_again(cast(type, query), text)


def _read(query: type[Request], text: str) -> Request:
    """An empty value is an absent one, and `_` is the name that cache-busters use."""
    given = parse_qs(text.encode("latin-1", "replace").decode(errors="replace"))
    return query.read(
        {
            name: values if isinstance(query.declared.get(name), Repeated) else values[-1]
            for name, values in given.items()
            if name != "_"
        }
    )


_read_again = lru_cache(maxsize=1024)(_read)


def whole(description: str, low: int = 0, high: int = LARGEST_WHOLE) -> Read[int | None]:
    def read(text: str) -> int:
        return read_whole(int(text) if _WHOLE.fullmatch(text) else text, low, high)

    return Read(read, fields.whole(description, low, high).json_schema)


def flag(description: str) -> Read[bool]:
    def read(text: str) -> bool:
        return read_choice(text, ("true", "false")) == "true"

    return Read(read, {"type": "boolean"}, description).or_else(False)


def seconds(description: str) -> Read[float]:
    def read(text: str) -> float:
        if not _SECONDS.fullmatch(text):
            raise wrong_type(text, "a number of seconds", "秒数")
        return float(text)

    return Read(read, {"type": "number", "minimum": 0}, description).or_else(0)


def time(description: str) -> Read[int | None]:
    return Read(read_time, {"type": "string", "examples": ["2026-01-31T08:00:00Z"]}, description)


def seat(description: str) -> Read[int | None]:
    return whole(description, 0, 3)


class Repeated(Read[Sequence[str]]):
    """A parameter that may be given several times."""


def players() -> Repeated:
    one = fields.text("", LONGEST_NAME)
    several = {"type": "array", "items": one.json_schema, "maxItems": _MOST_PLAYERS}
    field = Repeated(
        lambda names: [one.read(name) for name in read_list(names, str, _MOST_PLAYERS)],
        {"anyOf": [one.json_schema, several]},
        f"Only those that this player was in. Up to {_MOST_PLAYERS} give those that all were in.",
    )
    field.default = ()
    return field


def _read_cursor(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,15}", text):
        message = Text(
            'This is not a "next_cursor" from an earlier page.',
            "这不是之前某一页给出的“next_cursor”。",
        )
        raise InputError("bad_cursor", message)
    return int(text)


class Paging(Request):
    cursor = Read(_read_cursor, {"type": "string"}, "The `next_cursor` of the page before.")
    limit = whole("The most items on a page.", 1, 1000).or_else(50)
