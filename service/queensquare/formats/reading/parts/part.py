"""A part of a body: a file, a sheet, a table or a JSON item."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from queensquare.core.errors import NotASquare, Refusal
from queensquare.formats.reading.shapes import Cells

Fields = tuple[int, list[str]]  # a line's number, and its fields


class NoCells(NotASquare):
    """An empty sheet, or a name with nothing under it."""


class File(NamedTuple):
    data: bytes
    name: str | None = None  # None for a body that is not in a form


@dataclass(frozen=True)
class Table:
    """Lines that the form has cut into fields already."""

    lines: Iterable[Fields]
    is_sheet: bool = False  # which does not show where a grid ends


@dataclass(frozen=True)
class Array:
    """Rows from JSON or npy. Nothing in them is a title or a margin."""

    rows: list[Cells]
    is_item: bool = False  # of a list, and so exactly one entry


@dataclass(frozen=True)
class Part:
    content: bytes | Table | Array | Refusal  # bytes are text in UTF-8
    name: str = ""
    subject: str = ""  # what a message calls it, such as "Sheet Ben"
    notes: tuple[str, ...] = ()
