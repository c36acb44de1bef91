"""One reader for squares as people have them. Data goes down these five steps once:

1. parts/     bytes → parts     a file, a sheet, a table or a JSON item, with its name
2. rows/      part  → rows      each line is cut into its cells, and the words beside them
3. blocks     rows  → blocks    empty lines, rules, titles and order lines part them
4. entries/   block → entries   a roster, a square, several squares, or a problem
5. cells      cells → numbers   exactly

JSON and npy skip steps 2 and 3. What could only be guessed is a problem of that entry alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from queensquare.core.errors import NotASquare, Refusal, Unreadable
from queensquare.core.squares.rational import ScaledGrid
from queensquare.formats.reading import cells, entries, wording
from queensquare.formats.reading.blocks import blocks
from queensquare.formats.reading.cells import Partial, without_zeros
from queensquare.formats.reading.entries.found import Found
from queensquare.formats.reading.numbers import Notation, parse_number
from queensquare.formats.reading.parts import parts
from queensquare.formats.reading.parts.part import Array, File, NoCells, Part, Table
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.lines import rows_of_table, rows_of_text
from queensquare.formats.reading.shapes import Cells
from queensquare.settings import Limit, Settings

__all__ = [
    "Entry",
    "File",
    "Partial",
    "only_square",
    "parse_number",
    "read_puzzles",
    "read_squares",
    "without_zeros",
]

Square = TypeVar("Square", ScaledGrid, Partial)
ToNumbers = Callable[[list[Cells], Notation, Reading], Square]


@dataclass(slots=True)
class Entry(Generic[Square]):
    """Something that was handed in as a square."""

    name: str | None
    square: Square | Refusal  # or why it cannot be read
    notes: list[str]
    order_is_inferred: bool = False  # a sheet did not show where the puzzle ends


def read_squares(
    files: Sequence[File], settings: Settings, order: int | None = None, limit: Limit | None = None
) -> list[Entry[ScaledGrid]]:
    """Every entry in the files, in reading order.

    `order` settles how a rectangle is cut, and `limit` bounds a square's order.
    Raises `OverLimit`; or `Unreadable`, for a body that holds no entry at all.
    """
    reading = Reading(settings, limit or settings.max_body_order, order=order)
    return _read(files, cells.scaled, reading)


def read_puzzles(
    files: Sequence[File], settings: Settings, order: int | None = None
) -> list[Entry[Partial]]:
    """The same for squares with blanks, which come out as None. A 0 stays a number."""
    reading = Reading(settings, settings.max_complete_order, blanks=True, order=order)
    return _read(files, cells.partial, reading)


def only_square(found: list[Entry[Square]]) -> tuple[Square, Entry[Square]]:
    """The square and its entry, for a caller that takes one. Empty sheets are only noted.

    Raises the entry's problem, or `NotASquare` if there are several entries.
    """
    entry, *others = [each for each in found if not isinstance(each.square, NoCells)] or found[:1]
    if others:
        problems: list[str] = [str(e.square) for e in found if isinstance(e.square, Refusal)]
        count = len(others) + 1
        several = f"The body holds {count} squares, and this route takes one."
        advice = "Send several to /squares/verify/batch."
        raise NotASquare(" ".join([several, advice, *problems[:1]]), count=count)
    if isinstance(entry.square, Refusal):
        raise entry.square
    entry.notes += [str(each.square) for each in found if each is not entry][:8]
    return entry.square, entry


def _read(
    files: Sequence[File], to_numbers: ToNumbers[Square], reading: Reading
) -> list[Entry[Square]]:
    result: list[Entry[Square]] = []
    for file in files:
        for part, found in _found_in_file(file, reading):
            reading.check_count(len(result) + len(found))
            for each in found:
                result.append(_entry(file, part, each, len(found) == 1, to_numbers, reading))
    return result


def _found_in_file(file: File, reading: Reading) -> list[tuple[Part, list[Found]]]:
    """A file of a form that cannot be read is an entry. A whole body that cannot be is refused."""
    try:
        return [(part, _found_in_part(part, reading)) for part in parts(file.data, reading)]
    except Unreadable as refusal:
        part, found = Part(refusal), Found(refusal)
        if file.name is None:
            raise wording.problem(refusal, file, part, found, is_alone=True) from None
        return [(part, [found])]


def _found_in_part(part: Part, reading: Reading) -> list[Found]:
    """Steps 2 to 4."""
    reading.spend(2)
    content = part.content
    if isinstance(content, Refusal):
        return [Found(content)]
    if isinstance(content, Array):
        return entries.of_array(content, reading)
    if isinstance(content, Table):
        rows, is_sheet = list(rows_of_table(content, reading)), content.is_sheet
    else:
        rows, is_sheet = list(rows_of_text(content, reading)), False
    found = entries.of_rows(rows, is_sheet, reading)
    found = found or entries.of_blocks(blocks(rows, reading), is_sheet, reading)
    if not found and not isinstance(content, Table):
        raise Unreadable(f"It {entries.without_cells(rows).square}")
    return found or [entries.without_cells(rows)]


def _entry(
    file: File,
    part: Part,
    found: Found,
    is_alone: bool,
    to_numbers: ToNumbers[Square],
    reading: Reading,
) -> Entry[Square]:
    """Step 5."""
    square: Square | Refusal
    if isinstance(found.square, Refusal):
        square = wording.problem(found.square, file, part, found, is_alone)
    else:
        reading.count_square(len(found.square))
        notation = cells.notation_of(found.square, found.rows, found.notes)
        try:
            square = to_numbers(found.square, notation, reading)
        except NotASquare as refusal:
            square = wording.problem(refusal, file, part, found, is_alone)
    name = wording.name(file, part, found)
    return Entry(name, square, [*part.notes, *found.notes], found.order_is_inferred)
