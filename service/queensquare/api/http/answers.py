"""From a view's result to a response."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from string import punctuation
from threading import Lock
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Response
from marshmallow import Schema
from marshmallow.fields import Nested
from werkzeug.utils import get_content_type

from queensquare.api.http.cost import LIGHT_ANSWER_BYTES, STREAM_BYTES
from queensquare.api.http.negotiation import MEDIA_TYPES
from queensquare.api.http.state import settings
from queensquare.api.schemas.fields import INTS
from queensquare.formats.writing import grids, square_pictures
from queensquare.formats.writing.grids import Sheet
from queensquare.formats.writing.integers import Ints, may_be_rounded, needs_strings

_LONGEST_NOTE_HEADER = 2000  # some proxies allow 4 KiB for all the headers together
_PRINTABLE_ASCII = " " + punctuation.replace("%", "")
_UNBUFFERED = "X-Accel-Buffering", "no"  # nginx then neither buffers nor caches the answer
# Streams take turns, so that light requests compete with one busy thread and not with dozens.
_STREAMING = Lock()


@dataclass(frozen=True)
class GridResult:
    """A result whose `square` may be too large to dump. In JSON it is streamed after `members`."""

    members: Mapping[str, object]
    sheet: Sheet


@dataclass(frozen=True)
class GridList:
    """Several of those, as the member `squares`."""

    squares: list[GridResult]


class _Stream(Response):
    held_bytes = 0


class _Whole(Response):
    """Werkzeug revises each response for cases that a plain 200 does not have, which takes a tenth
    of a small request's time."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        if self.status_code != 200 or self._on_close or environ["REQUEST_METHOD"] == "HEAD":
            return super().__call__(environ, start_response)
        start_response(self.status, self.headers.to_wsgi_list())
        return self.response


def dumped(schema: Schema, result: object, ints: Ints) -> bytes:
    INTS.set(ints)
    return msgspec.json.encode(schema.dump(result, many=False))


def json_answer(schema: Schema, result: object, ints: Ints, bulk: bool) -> Response:
    """A `bulk` result is written as it stands, since dumping it would cost more than solving it.
    The contract tests hold that to the schema's dump."""
    if isinstance(result, GridResult):
        return _chunked(_grid_json(schema, result, ints), [result.sheet], "json")
    if isinstance(result, GridList):
        sheets = [each.sheet for each in result.squares]
        return _chunked(_grid_list_json(schema, result, ints), sheets, "json")
    if bulk and ints != "string":
        text = msgspec.json.encode(result)
        if ints == "number" or not may_be_rounded(text):
            return whole_answer(text + b"\n", MEDIA_TYPES["json"])
    return whole_answer(dumped(schema, result, ints) + b"\n", MEDIA_TYPES["json"])


def add_notes(response: Response, result: object) -> None:
    """Repeat a result's `notes` in a header, since only JSON has a place for them."""
    members = result.members if isinstance(result, GridResult) else result
    if isinstance(members, dict) and (notes := members.get("notes")):
        # Notes quote the user's text, so anything but printable ASCII is percent-encoded.
        header = ""
        for character in " ".join(notes):
            if len(header) > _LONGEST_NOTE_HEADER:
                header += "..."
                break
            header += quote(character, _PRINTABLE_ASCII, errors="replace")
        response.headers["Queensquare-Note"] = header


def sheet_answer(sheet: Sheet, format: str) -> Response:
    """A grid in any format but JSON."""
    if format == "svg":
        side = max(sheet.height, sheet.width)
        settings().max_picture_side.check(side, "The side of a picture", parameter="format")
        return svg_answer(square_pictures.square(sheet))
    write = {"csv": grids.as_csv, "text": grids.as_text, "npy": grids.as_npy}
    return _chunked(write[format](sheet), [sheet], format)


def svg_answer(picture: bytes) -> Response:
    return whole_answer(picture, MEDIA_TYPES["svg"])


def whole_answer(body: bytes, media_type: str) -> Response:
    response = _Whole(body, content_type=_content_type(media_type))
    if len(body) > LIGHT_ANSWER_BYTES:
        response.headers.add(*_UNBUFFERED)
    return response


@cache
def _content_type(media_type: str) -> str:
    return get_content_type(media_type, "utf-8")


def held_bytes(response: Response) -> int:
    """The most memory that an answer holds while it is sent."""
    return response.held_bytes if isinstance(response, _Stream) else response.content_length or 0


def _grid_json(schema: Schema, result: GridResult, ints: Ints) -> Iterator[bytes]:
    strings = needs_strings(ints, *result.sheet.bounds)
    return grids.as_json(result.sheet, dumped(schema, result.members, ints), strings)


def _grid_list_json(schema: Schema, result: GridList, ints: Ints) -> Iterator[bytes]:
    """Small squares go out together, and not in a write for each."""
    squares, waiting = schema.fields["squares"], bytearray(b'{"squares":[')
    assert isinstance(squares, Nested)
    for square in result.squares:
        for chunk in _grid_json(squares.schema, square, ints):
            if len(waiting) > LIGHT_ANSWER_BYTES:
                yield bytes(waiting)
                waiting.clear()
            waiting += chunk
        waiting[-1:] = b","  # in place of the line end after a square
    yield bytes(waiting[:-1] + b"]}\n")


def _chunked(chunks: Iterator[bytes], sheets: list[Sheet], format: str) -> Response:
    size = sum(sheet.height * sheet.width * (sheet.cell_width + 1) for sheet in sheets)
    if size <= LIGHT_ANSWER_BYTES:
        return whole_answer(b"".join(chunks), MEDIA_TYPES[format])
    stream = _Stream(_in_turn(chunks), headers=[_UNBUFFERED], mimetype=MEDIA_TYPES[format])
    stream.held_bytes = STREAM_BYTES + sum(sheet.bytes_if_stored for sheet in sheets)
    return stream


def _in_turn(chunks: Iterator[bytes]) -> Iterator[bytes]:
    while True:
        with _STREAMING:
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk
