"""The HTTP layer. A request goes down once and comes back once: schema, core, schema or writer."""

from flask import Flask, Request
from werkzeug.routing import MapAdapter

from queensquare.api import operations, problems, squares, wythoff
from queensquare.api.envelope import Envelope
from queensquare.settings import Settings, from_environment

__all__ = ["create_app"]


class _Service(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route looks at the host, and Flask's look at it is a tenth of a small request."""
        if request is None:
            return None
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI application, by default with the settings in the environment."""
    settings = settings or from_environment()
    app = _Service(__name__, static_folder=None)
    app.extensions["queensquare"] = settings
    app.url_map.merge_slashes = False  # its redirects are HTML
    app.url_map.converters["order"] = squares.OrderConverter
    for topic in (squares, wythoff, operations):
        app.register_blueprint(topic.bp)
    app.register_error_handler(Exception, problems.handle)
    app.wsgi_app = Envelope(app.wsgi_app, settings)  # type: ignore[method-assign]
    return app
