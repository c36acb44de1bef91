"""The playground, the contract and its page. They take no slot, however slow the client."""

import hashlib
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, abort, request

import queensquare
from queensquare.api.http import caching
from queensquare.api.http.answers import whole_answer
from queensquare.api.http.route import route
from queensquare.api.schemas.base import Query

bp = Blueprint("pages", __name__)

_PACKAGE = Path(queensquare.__file__).parent
_SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"
_PLAYGROUND = _PACKAGE / "playground"
# HTML is left out here, so that no page is served without its Content-Security-Policy.
_ASSETS = {path.name: path for path in _PLAYGROUND.iterdir() if path.suffix != ".html"} | {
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
    "default-src 'none'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; "
)


@route(bp.get("/openapi.yaml"), takes=Query, gives=None, cached=False)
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
    path = _PLAYGROUND / name
    response = _file(path)
    scripts = " ".join(["script-src 'self'", *_inline_script_hashes(path.read_text("utf-8"))])
    response.headers["Content-Security-Policy"] = f"{_POLICY}{scripts}; {policy}"
    return response


def _inline_script_hashes(html: str) -> list[str]:
    """The policy's sources that allow a page's own inline scripts, and no others."""
    scripts = re.findall("<script>(.*?)</script>", html, re.DOTALL)
    digests = (hashlib.sha256(script.encode()).digest() for script in scripts)
    return [f"'sha256-{b64encode(digest).decode()}'" for digest in digests]


@bp.get("/static/<name>")
def asset(name: str) -> Response:
    return _file(_ASSETS.get(name) or abort(404))


def _file(path: Path) -> Response:
    """Not Flask's `send_file`: a slow download would then hold a thread."""
    body, tag = _contents(path, path.stat().st_mtime_ns)
    return caching.conditional(
        request.environ, tag, "no-cache", lambda: whole_answer(body, _FILE_TYPES[path.suffix])
    )


@cache  # so that all downloads share one copy
def _contents(path: Path, _modified: int) -> tuple[bytes, str]:
    body = path.read_bytes()
    return body, caching.etag(body)
