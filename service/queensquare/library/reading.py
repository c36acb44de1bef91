"""Reading squares in Python, from the same files that the service reads."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar, overload

from queensquare.core import arguments
from queensquare.core.errors import Refusal, Unreadable, quoted
from queensquare.core.results import HoldsSquare
from queensquare.core.squares.conversion import true_cells
from queensquare.core.squares.rational import Number, ScaledGrid
from queensquare.formats import reading
from queensquare.library.wording import without_http
from queensquare.settings import Settings, from_environment

Cell = TypeVar("Cell", bound=Number | None)
Source = os.PathLike[str] | bytes | str

_FILE_NAME = re.compile(r".*\.(csv|tsv|txt|md|json|jsonl|html|tex|xlsx|ods|npy)", re.IGNORECASE)


@dataclass(frozen=True)
class Entry(HoldsSquare, Generic[Cell]):
    """Something that was handed in as a square. It has a `square` or a `problem`, never both."""

    name: str | None
    square: list[list[Cell]] | None
    problem: Refusal | None
    notes: list[str]  # what the reader skipped or assumed


@overload
def read(
    source: Source, *, blanks: Literal[False] = False, order: int | None = None
) -> list[Entry[Number]]: ...
@overload
def read(
    source: Source, *, blanks: bool, order: int | None = None
) -> list[Entry[Number | None]]: ...
def read(source: Source, *, blanks: bool = False, order: int | None = None) -> list[Entry[Any]]:
    """Read every square in a file or a text: CSV, JSON, a workbook, a pasted table and so on.

    Args:
        source: a `Path` to a file, or the contents as bytes or text.
        blanks: whether cells may be blank, as in a puzzle. A blank comes out as None.
        order: the number of rows, if known. It settles how to cut numbers that nothing parts.

    Returns:
        An `Entry` for each square, in reading order. Its `square` is a list of rows. An entry that
        cannot be read has a `problem` in its place, which does not affect the others.

    Raises:
        Refusal: if an argument is invalid, a limit on reading is passed, or bytes or text hold no
            entry at all.
        OSError: if the file cannot be opened.

    >>> ada, ben = read("Ada,8,1,6,3,5,7,4,9,2\\nBen,8,1,6,3,,7,4,9,2")
    >>> ada.name, ada.square
    ('Ada', [[8, 1, 6], [3, 5, 7], [4, 9, 2]])
    >>> print(ben.problem)
    Ben (line 2) has an empty cell in row 2, column 2.
    """
    order = None if order is None else arguments.integer(order, "order", 1)
    reader = reading.read_puzzles if arguments.flag(blanks, "blanks") else reading.read_squares
    limits = from_environment()
    if order:
        limits.max_body_order.check(order, "order", parameter="order")
    try:
        return [_entry(each) for each in reader([_file(source, limits)], limits, order)]
    except Refusal as refusal:
        raise _reworded(refusal) from None


def _file(source: object, limits: Settings) -> reading.File:
    name = None
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            name, data = Path(source).name, file.read(limits.max_body_bytes + 1)
    elif isinstance(source, str):
        if _FILE_NAME.fullmatch(source):
            raise Unreadable(f"Text is read as it is. To read a file, give Path({quoted(source)}).")
        data = source.encode(errors="replace")
    elif isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    else:
        raise arguments.bad_argument("source", "a Path, bytes or text", source)
    limits.max_body_bytes.check(len(data), "The size in bytes")
    return reading.File(data, name)


def _entry(found: reading.Entry[ScaledGrid] | reading.Entry[reading.Partial]) -> Entry[Any]:
    if isinstance(found.square, Refusal):
        return Entry(found.name, None, _reworded(found.square), found.notes)
    if isinstance(found.square, ScaledGrid):
        return Entry(found.name, true_cells(found.square).tolist(), None, found.notes)
    return Entry(found.name, reading.without_zeros(found.square, found.notes), None, found.notes)


def _reworded(refusal: Refusal) -> Refusal:
    return type(refusal)(without_http(str(refusal)), **refusal.facts)
