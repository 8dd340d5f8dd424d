"""Decoding stored values, which somebody may have edited into nonsense."""

from collections.abc import Iterable
from typing import TypeVar

from caipan.jsonio import NotJson, checked, read_stored
from caipan.rules.text import Text
from caipan.times import is_time

T = TypeVar("T")

DAMAGED = Text("The game's stored rows are damaged.", "这局对局保存的数据行已损坏。")


class DamagedRows(Exception):
    """A game's rows are not what the service could have written."""


def typed(value: object, kind: type[T]) -> T:
    """The value itself, if it has this type."""
    try:
        return checked(value, kind)
    except NotJson as fault:
        raise DamagedRows from fault


def check_columns(rows: Iterable[tuple[object, ...]], kind: type[tuple[object, ...]]) -> None:
    """`kind` is the rows' NamedTuple. SQLite lets any column hold a value of any type."""
    for row in rows:
        # A row that is already an instance of the type would pass unchecked.
        typed(tuple(row), kind)


def unpack(text: str | None, kind: type[T]) -> T:
    """A column of JSON that has this type. Fields that the type lacks are kept."""
    return typed(_parsed(text), kind)


def unpack_object(text: str | None) -> dict[str, object]:
    """With fields of any type. `unpack` would spend longer on the type than on the text."""
    if not isinstance(value := _parsed(text), dict):
        raise DamagedRows
    return value


def _parsed(text: str | None) -> object:
    if not isinstance(text, str):
        raise DamagedRows
    try:
        return read_stored(text)
    except NotJson as fault:
        raise DamagedRows from fault


def unpack_if(text: str | None, kind: type[T]) -> T | None:
    return None if text is None else unpack(text, kind)


def check_times(*times: int | None) -> None:
    if not all(time is None or is_time(time) for time in times):
        raise DamagedRows
