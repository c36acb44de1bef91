"""JSON and JSON Lines: a grid, a list of items, or an object that holds either."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from queensquare.core.errors import NotASquare, Refusal, Unreadable, quoted
from queensquare.formats.reading.parts.part import Array, NoCells, Part
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows import bulk
from queensquare.formats.reading.shapes import Cells, is_square_count

_OPENING = re.compile(rb'\s*+(?:(?P<object>\[?\s*+\{\s*+["}])|\[|null\s)')
_NEXT_VALUE = re.compile(r"\S")
_BETWEEN_ROWS = re.compile(rb"\s*+,\s*+")
_LARGE = 1 << 20  # bytes, from which plain rows are parsed in bulk
_OUR_MEMBERS = ("square", "squares")  # of this service's answers, whose other members are ignored
_NAME_MEMBERS = ("name", "id", "title", "label", "pupil", "student")
_KNOWN_MEMBERS = (*_OUR_MEMBERS, *_NAME_MEMBERS, "grid", "matrix", "data", "result", "solution")


class _Object(list[tuple[str, Any]]):
    """Its members in order, so that two pupils of one name are both kept."""


_DECODER = json.JSONDecoder(
    object_pairs_hook=_Object, parse_int=str, parse_float=str, parse_constant=str
)


def parts(text: bytes, reading: Reading) -> list[Part]:
    """Nothing if the text only begins like JSON, as a MATLAB matrix does."""
    if not (opening := _OPENING.match(text)):
        return []
    outline, plain = _without_plain_rows(text, reading) if len(text) > _LARGE else (text, {})
    marks = sum(map(outline.count, (b":", b"[", b"{")))
    reading.spend(marks + outline.count(b",") / 4 + len(outline) / 64)
    source = outline.decode()
    try:
        values = list(_values(source))
    except RecursionError:
        raise Unreadable("The JSON is nested too deeply. A square is an array of rows.") from None
    except json.JSONDecodeError as error:
        values = _lines(source, reading)
        if not values and opening["object"]:
            where = quoted(source[error.pos :], 20) if error.pos < len(source) else "the end"
            why = error.msg.lower().removesuffix(" at")
            raise Unreadable(f"It is not valid JSON: {why} at {where}.") from None
    reading.check_count(len(values) // 2)
    if len(values) > 1 and not any(map(_holds_arrays, values)):
        return []  # rows in brackets, one to a line
    walk = _Walk(plain, reading)
    return walk.document(values[0]) if len(values) == 1 else walk.items(values)


def _values(source: str) -> Iterator[Any]:
    position = 0
    while following := _NEXT_VALUE.search(source, position):
        if position and following[0] not in "[{n":
            raise json.JSONDecodeError("Extra data", source, following.start())
        value, position = _DECODER.raw_decode(source, following.start())
        yield value


def _lines(source: str, reading: Reading) -> list[Any]:
    """JSON Lines in which some line is broken; or nothing, if half of them are."""
    reading.spend(2 * source.count("\n"))
    values: list[Any] = []
    for line in filter(str.strip, source.split("\n")):
        values.append(Unreadable("It is not valid JSON."))
        with suppress(json.JSONDecodeError, RecursionError):
            values[-1] = _DECODER.decode(line)
    return values if 2 * sum(map(_holds_arrays, values)) >= max(len(values), 2) else []


def _without_plain_rows(text: bytes, reading: Reading) -> tuple[bytes, dict[str, Cells]]:
    """The text with a key in place of each plain row's cells, and the cells by those keys.

    So a large square never exists as Python objects.
    """
    kept: list[bytes] = []
    plain: dict[str, Cells] = {}
    done = 0
    for spans in _runs_of_rows(text, reading):
        lines = [memoryview(text)[start:stop] for start, stop in spans]
        for (start, stop), cells in zip(spans, bulk.parse(lines, b",", reading), strict=True):
            if cells is not None:
                kept += text[done:start], b'"\\u0000%d"' % len(plain)
                plain[f"\0{len(plain)}"], done = cells, stop
    reading.spend((len(text) - done) / 128)  # before it is copied
    return b"".join([*kept, text[done:]]), plain


def _runs_of_rows(text: bytes, reading: Reading) -> Iterator[list[tuple[int, int]]]:
    """Where the cells of the innermost arrays are, for each run of them."""
    run: list[tuple[int, int]] = []
    stop = 0
    while (start := text.find(b"[", stop)) >= 0 <= (stop := text.find(b"]", start)):
        reading.spend(0.5)
        start = text.rfind(b"[", start, stop)
        if run and not _BETWEEN_ROWS.fullmatch(text, run[-1][1] + 1, start):
            yield run
            run = []
        run.append((start + 1, stop))
    yield run


def _holds_arrays(value: Any) -> bool:
    """Whether it is an object, or an array that begins with an array or an object."""
    return isinstance(value, list) and bool(value) and isinstance(value[0], list | tuple)


def _depth(value: Any, most: int = 8) -> int:
    """How many arrays deep the value goes: 1 for a flat list, and 2 for a grid."""
    if not most or not isinstance(value, list):
        return 0
    if isinstance(value, _Object):
        return max((_depth(each, most - 1) for _, each in value), default=0)
    first = next((each for each in value if each is not None), None)
    if isinstance(first, _Object):
        return 3
    is_words = isinstance(first, str) and first[:2].isalpha()
    return 0 if is_words or not value else 1 + _depth(first, most - 1)


def _is_named_pair(value: Any) -> bool:
    """As `Object.entries` and `dict.items` give them: `["Ada", [[8, 1, 6], …]]`."""
    is_pair = type(value) is list and len(value) == 2 and type(value[0]) is str
    return is_pair and (_holds_arrays(value[1]) or value[1] is None and value[0][:2].isalpha())


def _are_items(value: list[Any]) -> bool:
    """Whether an array lists squares, and not rows or cells."""
    if any(map(_holds_arrays, value)) or all(map(_is_named_pair, value or [None])):
        return True
    flat = [each for each in value if each is not None]
    return len(flat) < len(value) and any(
        isinstance(each, list) and is_square_count(len(each)) for each in flat
    )


def _is_by_key(value: Any) -> bool:
    """Whether it is an object of several grids, or of one beside a null for an absent pupil."""
    if not isinstance(value, _Object) or any(k.lower() in _KNOWN_MEMBERS for k, _ in value):
        return False
    grids = [each for _, each in value if _depth(each) > 1]
    absent = [each for _, each in value if each is None or _lacks_square(each)]
    return bool(grids) and len(grids) + len(absent) > 1


def _lacks_square(value: Any) -> bool:
    return isinstance(value, _Object) and any(k in _KNOWN_MEMBERS and v is None for k, v in value)


class _Walk:
    def __init__(self, plain: dict[str, Cells], reading: Reading) -> None:
        self.plain, self.reading = plain, reading

    def document(self, value: Any) -> list[Part]:
        if _is_by_key(value):
            return self.by_key(value)
        name, value, notes = _unwrapped(value)
        if isinstance(value, _Object):
            return self.by_key(value)
        if isinstance(value, list) and _are_items(value):
            return self.items(value)
        if isinstance(value, Unreadable):
            raise value
        return [Part(self.content(value, is_item=False), name, notes=notes)]

    def by_key(self, members: _Object, above: str = "") -> list[Part]:
        """Squares under their pupils' names, perhaps within their classes'."""
        self.reading.check_count(len(members))
        found = []
        for key, each in members:
            if not above and isinstance(each, _Object) and _is_by_key(each):
                found += self.by_key(each, f"{key} / ")
            else:
                found.append(self.item(each, f"Member {quoted(key)}", above + key))
        return found

    def items(self, values: list[Any]) -> list[Part]:
        self.reading.check_count(len(values))
        return [self.item(each, f"Item {k}") for k, each in enumerate(values, 1)]

    def item(self, value: Any, subject: str, key: str = "") -> Part:
        name, value, notes = _unwrapped(value)
        content = self.content(value, is_item=True)
        return Part(content, " / ".join(filter(None, (key, name))), subject, notes)

    def content(self, value: Any, is_item: bool) -> Array | Refusal:
        if isinstance(value, Refusal):
            return value
        if isinstance(value, _Object):
            both = " and ".join([quoted(key) for key, each in value if _depth(each)][:2])
            return NotASquare(f"has two members that may be the square: {both}.")
        if not isinstance(value, list):
            return NoCells("has no square. A square is an array of rows.")
        if list not in map(type, value):
            cells = self.cells(value)
            if is_item and 0 < len(cells) < 9:  # such as one row of a square
                return NotASquare("is a short list of cells. Send a square as an array of rows.")
            return Array([cells], is_item)
        for r, row in enumerate(value):
            if type(row) is not list:
                return NotASquare(f"has no array of cells as row {r + 1}.", row=r)
        return Array(list(map(self.cells, value)), is_item)

    def cells(self, row: list[Any]) -> Cells:
        if len(row) == 1 and type(row[0]) is str and row[0] in self.plain:
            return self.plain.pop(row[0])
        return [cell if type(cell) is str else _as_text(cell) for cell in row]


def _as_text(cell: Any) -> str:
    return "[…]" if isinstance(cell, list) else json.dumps(cell)


def _unwrapped(value: Any) -> tuple[str, Any, tuple[str, ...]]:
    """An object's name, the member that holds its squares, and notes. Other values stay as they
    are, and so does an object with several such members."""
    names: list[str] = []
    notes: list[str] = []
    if _is_named_pair(value):
        *names, value = value
    while isinstance(members := value, _Object):
        if any(key == "window" for key, _ in members):
            notes.append("The input is only a window of a larger square.")
        names += [each for key, each in members if key.lower() in _NAME_MEMBERS]
        found = [(key, each) for key, each in members if key == _OUR_MEMBERS[0]]
        found = found or [(key, each) for key, each in members if key == _OUR_MEMBERS[1]]
        found = found or _members_with_squares(members)
        if len(found) > 1:
            break
        if not found:
            value = Unreadable('It needs a member "square" that is an array of rows.')
            break
        key, value = found[0]
        if key.lower().removesuffix("s") in ("column", "col"):
            value = NotASquare(f"fills the square by column ({quoted(key)}). Send its rows.")
        elif key not in _OUR_MEMBERS and len(notes) < 8:
            notes.append(f"Took the member {quoted(key)} for the square.")
    return " / ".join(name for name in names if name and type(name) is str), value, tuple(notes)


def _members_with_squares(members: _Object) -> list[tuple[str, Any]]:
    """Grids come before flat lists, which may be only their labels."""
    depths = [_depth(each) for _, each in members]
    least = 2 if max(depths, default=0) > 1 else 1
    return [member for member, depth in zip(members, depths, strict=True) if depth >= least]
