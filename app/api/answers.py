"""Writing an answer, in the caller's language."""

import io
from collections.abc import Callable, Iterable
from functools import lru_cache
from http import HTTPStatus
from typing import TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Response
from werkzeug.http import parse_accept_header

from app.service.errors import Denied
from caipan.jsonio import Written, write_json
from caipan.pacing import paced
from caipan.rules.text import Language, Text

T = TypeVar("T")

LARGEST_ANSWER = 16 << 20
_FULL_PAGE = 4 << 20
_LONGEST_HEADER = 256


def language_of(environ: WSGIEnvironment) -> Language:
    header = environ.get("HTTP_ACCEPT_LANGUAGE")
    return _preferred(header[:_LONGEST_HEADER]) if header else "en"


@lru_cache(maxsize=256)
def _preferred(header: str) -> Language:
    for tag, quality in parse_accept_header(header):
        primary = tag.lower().replace("_", "-").partition("-")[0]
        if quality > 0 and primary in ("en", "zh"):
            return "zh" if primary == "zh" else "en"
    return "en"


class _Array:
    """Items are written into one block. Many small ones would stay in the heap once freed."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._data = io.BytesIO()
        self._data.write(b"[")
        self.count = 0

    @property
    def size(self) -> int:
        return self._data.tell()

    def add(self, item: object) -> int:
        """Gives the size so far."""
        self._data.writelines((b"," if self.count else b"", write_json(item, self._language)))
        self.count += 1
        return self.size

    def closed(self) -> Written:
        self._data.write(b"]")
        return Written(self._data.getvalue())


def written_items(items: Iterable[object], language: Language) -> Written:
    """For a long array. Its items are made and written one by one, up to the largest answer."""
    array = _Array(language)
    # No name holds on to an item while the next is made.
    for size in paced(map(array.add, items)):
        if size > LARGEST_ANSWER:
            raise _too_large(array.count - 1)
    return array.closed()


def written_page(
    fetch: Callable[[int | None], tuple[list[T], str | None]],
    cursor: int | None,
    limit: int,
    language: Language,
) -> object:
    """For items that can each be large, so that the page may have to end early.

    `fetch` gives the one item after a cursor, and the next cursor.
    """
    array = _Array(language)
    for _ in paced(range(limit)):
        items, following = fetch(cursor)
        while items:
            array.add(items.pop(0))
        cursor = None if following is None else int(following)
        if cursor is None or array.size > _FULL_PAGE:
            break
    return {"items": array.closed(), "next_cursor": None if cursor is None else str(cursor)}


def written_answer(answer: object, language: Language, bounded: bool) -> bytes:
    """`answer` may be JSON that is written already."""
    data = answer if isinstance(answer, bytes) else write_json(answer, language)
    if bounded and len(data) > LARGEST_ANSWER:
        raise _too_large(0)
    return data


def _too_large(fitting: int) -> Denied:
    size = LARGEST_ANSWER >> 20
    en, zh = (
        (f" The first {fitting} items fit.", f"前 {fitting} 项未超限。") if fitting else ("", "")
    )
    message = Text(
        f"An answer may take at most {size} MiB. Ask for less at a time.{en}",
        f"响应最多 {size} MiB。请分多次请求。{zh}",
    )
    return Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "answer_too_large", message)


def json_response(
    answer: object, language: Language, status: int = 200, media_type: str = "application/json"
) -> Response:
    """`answer` may be JSON that is written already."""
    return Response(
        written_answer(answer, language, bounded=False), status, content_type=media_type
    )
