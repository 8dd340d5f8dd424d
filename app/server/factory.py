"""The application factory."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from app.api.allowance import scheduled
from app.api.catalogue import all_routes
from app.api.cors import allow_origins
from app.api.dispatch import endpoint
from app.api.gate import Gate
from app.api.problems import handle_errors
from app.api.site import site_blueprint
from app.api.sockets.replies import Shared
from app.api.sockets.upgrade import socket_blueprint
from app.server.lean_flask import LeanFlask
from app.server.observing import observed, record_request
from app.service.live.background import Background
from app.service.service import Service


def create_app(service: Service) -> Flask:
    """It touches no database: `service.startup.prepare` does that, once."""
    app = LeanFlask("caipan", static_folder=None)
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    background = app.extensions["background"] = Background(service)
    app.before_request(background.start)

    gate = Gate(service)
    for route in all_routes():
        view = endpoint(route, service, gate)
        app.add_url_rule(route.flask_rule, route.view.__name__, view, methods=[route.method])
    app.register_blueprint(socket_blueprint(Shared(service, gate, record_request)))
    app.register_blueprint(site_blueprint(service))
    handle_errors(app)

    settings = service.settings
    if settings.cors_origins:
        allow_origins(app, settings.cors_origins)
    wsgi = observed(scheduled(app.wsgi_app))
    if settings.trusted_proxies:
        wsgi = ProxyFix(wsgi, x_for=settings.trusted_proxies, x_proto=0)
    app.wsgi_app = wsgi  # type: ignore[method-assign, assignment]
    return app
