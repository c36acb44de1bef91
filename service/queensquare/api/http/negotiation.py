"""Formats, and which of them an Accept header asks for."""

import re
from functools import lru_cache

from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "text": "text/plain",
    "npy": "application/x-npy",
    "svg": "image/svg+xml",
    "html": "text/html",
}
GRID_FORMATS = ("json", "csv", "text", "npy", "svg")

_PARAMETER = re.compile(r';(?!q=)(?:"[^"]*"|[^;,"])*')


@lru_cache(maxsize=64)
def negotiate(accept: str, offered: tuple[str, ...]) -> str:
    """
    >>> negotiate("text/plain;q=0.5, text/csv; header=absent", GRID_FORMATS)
    'csv'
    """
    if "text/html" in accept:  # a browser's address bar, which may rank SVG above JSON
        return "json"
    names = {MEDIA_TYPES[name]: name for name in offered}
    # Each format has one form, and Werkzeug would not take `text/csv;charset=utf-8` for it.
    accept = _PARAMETER.sub("", accept.lower().replace(" ", ""))
    return names.get(parse_accept_header(accept, MIMEAccept).best_match(names) or "", "json")
