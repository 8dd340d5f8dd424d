"""Requests that are well formed, but cannot be granted."""

from http import HTTPStatus

from app.rules.text import Text


class Denied(Exception):
    def __init__(
        self, status: HTTPStatus, code: str, message: Text, retry_after: int | None = None
    ) -> None:
        super().__init__(code)
        self.status = status
        self.code = code
        self.message = message
        self.retry_after = retry_after


def forbidden(en: str, zh: str) -> Denied:
    return Denied(HTTPStatus.FORBIDDEN, "forbidden", Text(en, zh))


def not_found(en: str, zh: str) -> Denied:
    return Denied(HTTPStatus.NOT_FOUND, "not_found", Text(en, zh))
