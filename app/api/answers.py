"""Writing an answer, in the caller's language."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from http import HTTPStatus
from typing import TypeVar, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response
from werkzeug.datastructures import Headers
from werkzeug.http import parse_accept_header

from app.service.errors import Denied
from caipan.jsonio import Written, write_json
from caipan.pacing import paced
from caipan.rules.text import Language, Text

T = TypeVar("T")

LARGEST_ANSWER = 16 << 20
_FULL_PAGE = 4 << 20
_LONGEST_HEADER = 256


class PlainResponse(Response):
    """One written body, with a length and no `Location`. It needs none of Werkzeug's mending."""

    def __init__(self, body: bytes, status: int, media_type: str, *more: tuple[str, str]) -> None:
        self.response, self.status_code = [body], status
        self.direct_passthrough, self._on_close = False, []
        self._headers = [*more, ("Content-Type", media_type), ("Content-Length", str(len(body)))]

    @cached_property
    def headers(self) -> Headers:  # type: ignore[override]
        """Only a hook asks for them. Making them costs a request more than its JSON does."""
        return Headers(self._headers)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_hooked = "headers" in vars(self)
        start_response(self.status, self.headers.to_wsgi_list() if is_hooked else self._headers)
        return () if environ["REQUEST_METHOD"] == "HEAD" else cast("list[bytes]", self.response)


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


def written_in_parts(answer: Mapping[str, object], language: Language) -> bytes:
    """For long arrays, given as iterators. Their items are made and written one by one.

    All goes into one block, since many small ones would stay in the heap once they are freed.
    """
    data = io.BytesIO()
    for place, (name, value) in enumerate(answer.items()):
        data.write(b"%b%b:" % (b"," if place else b"{", write_json(name)))
        if not isinstance(value, Iterator):
            data.write(write_json(value, language))
            continue
        data.write(b"[")
        # No name holds on to an item while the next is made.
        for count, item in enumerate(paced(map(partial(write_json, language=language), value))):
            data.writelines((b"," if count else b"", item))
            if data.tell() > LARGEST_ANSWER:
                raise _too_large(count)
        data.write(b"]")
    data.write(b"}")
    return data.getvalue()


def written_page(
    fetch: Callable[[int | None], tuple[list[T], str | None]],
    cursor: int | None,
    limit: int,
    language: Language,
) -> object:
    """For items that can each be large, so that the page may have to end early.

    `fetch` gives the one item after a cursor, and the next cursor.
    """
    written: list[Written] = []
    size = 0
    for _ in paced(range(limit)):
        items, following = fetch(cursor)
        while items:
            data = write_json(items.pop(0), language)
            size += len(data)
            written.append(Written(data))
        cursor = None if following is None else int(following)
        if cursor is None or size > _FULL_PAGE:
            break
    return {"items": written, "next_cursor": None if cursor is None else str(cursor)}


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
    return PlainResponse(written_answer(answer, language, bounded=False), status, media_type)
