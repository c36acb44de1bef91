"""The routes about the service itself: health, metrics, the contract and the two pages."""

from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, abort
from marshmallow import Schema
from marshmallow.fields import String
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

import queensquare
from queensquare.api import watching
from queensquare.api.answers import json_answer, whole_answer
from queensquare.api.caching import conditional
from queensquare.api.query import Parameters, Query, takes

bp = Blueprint("operations", __name__)

_PACKAGE = Path(queensquare.__file__).parent
_SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"
_ASSETS = {path.name: path for path in (_PACKAGE / "playground").iterdir()} | {
    name: _SWAGGER_UI / name for name in ("swagger-ui.css", "swagger-ui-bundle.js")
}
_FILE_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".yaml": "application/yaml",
}
# A wheel has the contract inside the package, and a checkout has it at the top.
_CONTRACT_HOME = _PACKAGE if (_PACKAGE / "openapi.yaml").exists() else _PACKAGE.parents[1]

_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; "
)


class HealthSchema(Schema):
    status = String()
    version = String()


@bp.get("/health")
@takes(Parameters)
def health(query: Query) -> Response:
    response = json_answer(
        HealthSchema, {"status": "ok", "version": queensquare.__version__}, query
    )
    response.cache_control.no_store = True
    return response


@bp.get("/metrics")
@takes(Schema)
def metrics(_: Query) -> Response:
    headers = {"Cache-Control": "no-store"}
    return Response(watching.metrics(), headers=headers, content_type=CONTENT_TYPE_PLAIN_0_0_4)


@bp.get("/openapi.yaml")
@takes(Schema)
def contract(_: Query) -> Response:
    return _file(_CONTRACT_HOME / "openapi.yaml")


@bp.get("/")
def playground() -> Response:
    return _page("index.html", "style-src 'self'; img-src 'self'")


@bp.get("/docs")
def docs() -> Response:
    # Swagger UI styles its elements inline, and draws its icons from data: URLs.
    return _page("docs.html", "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:")


def _page(name: str, policy: str) -> Response:
    response = _file(_ASSETS[name])
    response.headers["Content-Security-Policy"] = _POLICY + policy
    return response


@bp.get("/static/<name>")
def asset(name: str) -> Response:
    return _file(_ASSETS.get(name) or abort(404))


def _file(path: Path) -> Response:
    """Not Flask's `send_file`: a slow download would then hold a thread, but no slot."""
    body = path.read_bytes()
    return conditional(body, "no-cache", lambda: whole_answer(body, _FILE_TYPES[path.suffix]))
