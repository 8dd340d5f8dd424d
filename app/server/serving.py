"""Starting the service."""

import gc
from typing import Any

from flask import Flask
from gunicorn.app.base import Application

from app.server.factory import create_app
from app.server.installation import open_service, stopping_on_faults
from app.service.service import Service
from app.service.startup import prepare


def prepared_app(service: Service | None = None) -> Flask:
    """Checks the settings and migrates. A fault ends the process with one clear line."""
    with stopping_on_faults():
        service = service or open_service()
        prepare(service)
    # Workers are forked from here, and must not share its connections.
    service.database.close()
    app = create_app(service)
    # Objects loaded by now live for good. Freezing them keeps their pages shared between workers.
    gc.freeze()
    # A table's views are short-lived and make no cycles, but would set off a collection every few
    # moves. Full collections come about as often as by default.
    gc.set_threshold(5000, 3, 3)
    return app


class Server(Application):  # type: ignore[misc]
    def __init__(self, app: Flask, overrides: dict[str, Any]) -> None:
        self._app = app
        self._overrides = overrides
        super().__init__()

    def load_config(self) -> None:
        self.load_config_from_module_name_or_filename("python:app.server.gunicorn_config")
        for name, value in self._overrides.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app
