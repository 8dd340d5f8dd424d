"""Times: whole milliseconds inside, RFC 3339 in UTC outside."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated

from caipan.rules.errors import InputError
from caipan.rules.inputs import read_text
from caipan.rules.text import Text, quote

Time = Annotated[str, "$Time"]

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)
_EARLIEST, _LATEST = ((end - _EPOCH) // _MILLISECOND for end in (datetime.min, datetime.max))
_ENDINGS = [f".{milliseconds:03}Z" for milliseconds in range(1000)]


def is_time(milliseconds: int) -> bool:
    """Whether it falls in the years 1 to 9999, and so can be written."""
    return _EARLIEST <= milliseconds <= _LATEST


def write_time(milliseconds: int) -> str:
    return _written_second(milliseconds // 1000) + _ENDINGS[milliseconds % 1000]


@lru_cache(maxsize=256)
def _written_second(seconds: int) -> str:
    return (_EPOCH + timedelta(seconds=seconds)).isoformat()


def write_time_if(milliseconds: int | None) -> str | None:
    return None if milliseconds is None else write_time(milliseconds)


def read_time(value: object) -> int:
    """A date or a time. One with no offset is in UTC."""
    text = read_text(value, 64).strip().upper()
    # A "+" that was not escaped in a query string arrives as a space.
    if len(text) > 19 and text[-6] == " ":
        text = f"{text[:-6]}+{text[-5:]}"
    try:
        moment = datetime.fromisoformat(text)
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        found = quote(value)
        raise InputError(
            "bad_time",
            Text(
                f"{found} is not a date or time such as 2026-01-31 or 2026-01-31T08:00:00Z.",
                f"{found} 不是有效的日期或时间，应形如 2026-01-31 或 2026-01-31T08:00:00Z。",
            ),
        ) from None
    return (moment - _EPOCH) // _MILLISECOND
