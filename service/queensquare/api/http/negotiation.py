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
    """The offered format that the header ranks highest, or JSON if it accepts none of them.

    >>> negotiate("text/plain;q=0.5, text/csv; header=absent", GRID_FORMATS)
    'csv'
    """
    # Each format has one form, and Werkzeug would not take `text/csv;charset=utf-8` for it.
    ranked = parse_accept_header(_PARAMETER.sub("", accept.lower().replace(" ", "")), MIMEAccept)
    names = {MEDIA_TYPES[name]: name for name in offered}
    # A browser's address bar asks for HTML, and may list SVG beside it. It is not after a picture.
    if "text/html" in ranked.values() and ranked["text/html"] >= ranked[MEDIA_TYPES["svg"]]:
        names.pop(MEDIA_TYPES["svg"], None)
    return names.get(ranked.best_match(names) or "", "json")
