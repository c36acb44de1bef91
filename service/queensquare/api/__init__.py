"""The HTTP layer: routes declare, schemas describe, and `http` serves."""

from flask import Flask, Request
from werkzeug.routing import MapAdapter

from queensquare.api.http.admission import Admission
from queensquare.api.http.converters import OrderConverter
from queensquare.api.http.middleware import Middleware
from queensquare.api.http.problems import handle
from queensquare.api.http.state import State
from queensquare.api.routes import (
    building,
    completing,
    monitoring,
    order4,
    pages,
    problems,
    puzzles,
    reading,
    verifying,
    wythoff,
)
from queensquare.settings import Settings, from_environment

__all__ = ["create_app"]

_TOPICS = (
    building,
    completing,
    monitoring,
    order4,
    pages,
    problems,
    puzzles,
    reading,
    verifying,
    wythoff,
)


class _Service(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route looks at the host, and Flask's look at it is a tenth of a small request."""
        if request is None or self.config["TRUSTED_HOSTS"] is not None:
            return super().create_url_adapter(request)
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI application, by default with the settings in the environment."""
    settings = settings or from_environment()
    app = _Service(__name__, static_folder=None)
    app.extensions["queensquare"] = State(settings, Admission(settings))
    app.url_map.merge_slashes = False  # its redirects are HTML
    app.url_map.converters["order"] = OrderConverter
    for topic in _TOPICS:
        app.register_blueprint(topic.bp)
    app.register_error_handler(Exception, handle)
    app.wsgi_app = Middleware(app.wsgi_app, settings)  # type: ignore[method-assign]
    return app
