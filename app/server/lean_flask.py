"""Flask, without the work on each request that this service has no use for."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from flask import Flask, Request
from werkzeug.routing import Map, MapAdapter

_LONGEST_KEPT_PATH = 64


class LeanFlask(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is a coroutine, so no request need stop to find that out."""
        return func

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """The API never names its own host, so no call need stop to parse and check that."""
        if (
            request
            and request.path.startswith("/v1/")
            and len(request.path) <= _LONGEST_KEPT_PATH
            and "HTTP_UPGRADE" not in request.environ
        ):
            return _adapter_for(self.url_map, request.path, request.method)
        return super().create_url_adapter(request)


class _MatchedOnce(MapAdapter):
    """A table asks for the same few paths, and each of Werkzeug's matches leaves a cycle behind."""

    _matched: Any = None

    def match(self, *arguments: Any, **options: Any) -> Any:
        if arguments or options != {"return_rule": True}:
            return super().match(*arguments, **options)
        self._matched = self._matched or super().match(return_rule=True)
        return self._matched


@lru_cache(maxsize=2048)
def _adapter_for(routes: Map, path: str, method: str) -> MapAdapter:
    return _MatchedOnce(routes, "", "/", "", "http", path, method)
