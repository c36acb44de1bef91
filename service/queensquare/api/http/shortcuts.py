"""Two steps of Flask's that a small request can do without.

Each saves 4% of its time, which alone would not be worth a subclass. They stay because the rates
in benchmarks/load.py have no margin: see docs/performance.md.
"""

from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from werkzeug.routing import MapAdapter


class AppForAnyHost(Flask):
    """It does not parse the Host header, which no route uses, unless TRUSTED_HOSTS is set."""

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None or self.config["TRUSTED_HOSTS"] is not None:
            return super().create_url_adapter(request)
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)


class PlainResponse(Response):
    """It sends a 200 as it is, where Werkzeug would copy and revise the headers."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        if self.status_code != 200 or self._on_close or environ["REQUEST_METHOD"] == "HEAD":
            return super().__call__(environ, start_response)
        start_response(self.status, self.headers.to_wsgi_list())
        return self.response
