"""The HTTP layer. `routes` has the views, `schemas` what they take and give, `http` the rest."""

from flask import Flask

from queensquare.api.http.admission import Admission
from queensquare.api.http.converters import OrderConverter
from queensquare.api.http.middleware import Middleware
from queensquare.api.http.problems import handle
from queensquare.api.http.shortcuts import AppForAnyHost
from queensquare.api.http.state import State
from queensquare.api.routes import (
    building,
    completing,
    monitoring,
    nearest,
    order4,
    pages,
    problems,
    puzzles,
    reading,
    transforming,
    verifying,
    wythoff,
)
from queensquare.settings import Settings, from_environment

__all__ = ["create_app"]

_TOPICS = (
    building,
    completing,
    monitoring,
    nearest,
    order4,
    pages,
    problems,
    puzzles,
    reading,
    transforming,
    verifying,
    wythoff,
)


def create_app(settings: Settings | None = None) -> Flask:
    """Return the WSGI application. Without `settings` they are read from the environment, which
    raises `BadSetting` if one is wrong."""
    settings = settings or from_environment()
    app = AppForAnyHost(__name__, static_folder=None)
    app.extensions["queensquare"] = State(settings, Admission(settings))
    app.url_map.merge_slashes = False  # its redirects are HTML
    app.url_map.converters["order"] = OrderConverter
    for topic in _TOPICS:
        app.register_blueprint(topic.bp)
    app.register_error_handler(Exception, handle)
    app.wsgi_app = Middleware(app.wsgi_app, settings)  # type: ignore[method-assign]
    return app
