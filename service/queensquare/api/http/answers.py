"""From a view's result to a response."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from string import punctuation
from threading import Lock
from urllib.parse import quote

import msgspec
from flask import Response
from marshmallow import Schema
from marshmallow.fields import Nested

from queensquare.api.http.negotiation import MEDIA_TYPES
from queensquare.api.http.shortcuts import PlainResponse
from queensquare.api.http.sizes import SMALL_ANSWER_BYTES, TRANSFER_BYTES
from queensquare.api.http.state import settings
from queensquare.api.schemas.base import ResultSchema
from queensquare.api.schemas.fields import INTS
from queensquare.core.squares.rational import as_text
from queensquare.formats.writing import grids, square_pictures
from queensquare.formats.writing.grids import OutputGrid
from queensquare.formats.writing.integers import Ints, may_be_rounded, needs_strings

_LONGEST_NOTE_HEADER = 2000  # some proxies allow 4 KiB for all the headers together
_PRINTABLE_ASCII = " " + punctuation.replace("%", "")
_UNBUFFERED = "X-Accel-Buffering", "no"  # nginx then neither buffers nor caches the answer
# Streams take turns, so that light requests compete with one busy thread and not with dozens.
# Beside eight streams, a move's 99th percentile is 40 ms with this lock, and over 110 ms without.
_STREAMING = Lock()
_ENCODER = msgspec.json.Encoder(enc_hook=as_text, decimal_format=as_text)  # Fraction and Decimal


@dataclass(frozen=True)
class GridResult:
    """A result whose `square` may be too large to dump. In JSON it is streamed after `members`."""

    members: Mapping[str, object]
    grid: OutputGrid


@dataclass(frozen=True)
class GridList:
    """Several results, which are streamed as the member `squares`. A dict is one with no grid."""

    squares: list[GridResult | dict[str, object]]


class _Stream(Response):
    held_bytes = 0


def dumped(schema: Schema, result: object, ints: Ints) -> bytes:
    """The result as JSON, by way of its schema."""
    INTS.set(ints)
    return msgspec.json.encode(schema.dump(result, many=False))


def json_answer(schema: ResultSchema, result: object, ints: Ints) -> Response:
    if isinstance(result, GridResult):
        return _whole_or_streamed(_grid_json(schema, result, ints), [result.grid], "json")
    if isinstance(result, GridList):
        squares = [each.grid for each in result.squares if isinstance(each, GridResult)]
        return _whole_or_streamed(_grid_list_json(schema, result, ints), squares, "json")
    if schema.mirrors_result and ints != "string":
        text = _ENCODER.encode(result)
        if ints == "number" or not may_be_rounded(text):
            return whole_answer(text + b"\n", MEDIA_TYPES["json"])
    return whole_answer(dumped(schema, result, ints) + b"\n", MEDIA_TYPES["json"])


def grid_answer(grid: OutputGrid, format: str, caption: str = "") -> Response:
    """A grid in any format but JSON. Only a picture shows the caption.

    Raises `Refusal` if the format cannot hold the grid.
    """
    if format == "svg":
        check_picture_side(max(grid.height, grid.width))
        return svg_answer(square_pictures.square(grid, caption))
    write = {"csv": grids.as_csv, "text": grids.as_text, "npy": grids.as_npy}
    return _whole_or_streamed(write[format](grid), [grid], format)


def check_picture_side(side: int) -> None:
    settings().max_picture_side.check(side, "The side of a picture", parameter="format")


def svg_answer(picture: bytes) -> Response:
    return whole_answer(picture, MEDIA_TYPES["svg"])


def whole_answer(body: bytes, media_type: str) -> Response:
    response = PlainResponse(body, mimetype=media_type)
    if len(body) > SMALL_ANSWER_BYTES:
        response.headers.add(*_UNBUFFERED)
    return response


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


def held_bytes(response: Response) -> int:
    """The most memory that an answer holds while it is sent."""
    if isinstance(response, _Stream):
        return response.held_bytes
    return sum(map(len, response.response))


def _grid_json(schema: Schema, result: GridResult, ints: Ints) -> Iterator[bytes]:
    strings = needs_strings(ints, *result.grid.bounds)
    return grids.as_json(result.grid, dumped(schema, result.members, ints), strings)


def _grid_list_json(schema: Schema, result: GridList, ints: Ints) -> Iterator[bytes]:
    """Small squares go out together, and not in a write for each."""
    squares, waiting = schema.fields["squares"], bytearray(b'{"squares":[')
    assert isinstance(squares, Nested)
    for square in result.squares:
        if isinstance(square, GridResult):
            chunks: Iterable[bytes] = _grid_json(squares.schema, square, ints)
        else:
            chunks = [dumped(squares.schema, square, ints) + b"\n"]
        for chunk in chunks:
            if len(waiting) > SMALL_ANSWER_BYTES:
                yield bytes(waiting)
                waiting.clear()
            waiting += chunk
        waiting[-1:] = b","  # in place of the line end after a square
    yield bytes(waiting[:-1] + b"]}\n")


def _whole_or_streamed(chunks: Iterator[bytes], squares: list[OutputGrid], format: str) -> Response:
    size = sum(grid.height * grid.width * (grid.cell_width + 1) for grid in squares)
    if size <= SMALL_ANSWER_BYTES:
        return whole_answer(b"".join(chunks), MEDIA_TYPES[format])
    stream = _Stream(_in_turn(chunks), headers=[_UNBUFFERED], mimetype=MEDIA_TYPES[format])
    stream.held_bytes = max(TRANSFER_BYTES, sum(grid.stored_bytes for grid in squares))
    return stream


def _in_turn(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The lock is held while a chunk is worked out, and never while one waits for its client."""
    while True:
        with _STREAMING:
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk
