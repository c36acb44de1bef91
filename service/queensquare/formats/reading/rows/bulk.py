"""The quick way through lines that hold only plain numbers, as the service writes them.

It gives what `numbers.read_ratio` would for each cell, or declines.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import accumulate, pairwise
from typing import overload

import numpy as np

from queensquare.core.squares.grid import Grid, dtype_for
from queensquare.formats.reading.numbers import common_denominator, rescaled
from queensquare.formats.reading.reading import CHUNK_BYTES, Reading

WORTHWHILE_BYTES = 512  # on less, NumPy's overhead outweighs its speed

_END = b"\0"  # of a line; no text holds one
_LEAD = b" " * 24  # so that whole words can be read back from the end of any number
_MOST_DIGITS = 18  # what 64 bits always hold
# For each k, what keeps the values of the last k of eight ASCII digits, read as one word.
_LAST_DIGITS = np.array([0x0F0F0F0F0F0F0F0F >> 8 * (8 - k) << 8 * (8 - k) for k in range(9)], "u8")

Text = bytes | memoryview


@dataclass(slots=True, eq=False)
class PlainCells(Sequence[str]):
    """Cells that are parsed already. To other steps they look like any cells."""

    numerators: Grid
    denominator: int = 1
    has_fractions: bool = False  # and not decimals

    def __len__(self) -> int:
        return len(self.numerators)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> "PlainCells": ...
    def __getitem__(self, index: int | slice) -> "str | PlainCells":
        if isinstance(index, slice):
            return PlainCells(self.numerators[index], self.denominator, self.has_fractions)
        return str(Fraction(int(self.numerators[index]), self.denominator))


def parse(lines: Sequence[Text], separator: bytes, reading: Reading) -> list[PlainCells | None]:
    """Each line's cells. None where it or a line near it is not plain, or all are too short."""
    if reading.blanks or sum(map(len, lines)) < WORTHWHILE_BYTES:
        return [None] * len(lines)
    parsed: list[PlainCells | None] = []
    for batch in _batches(lines):
        if len(batch[0]) > 2 * CHUNK_BYTES:
            parsed.append(_long_line(batch[0], separator, reading))
        else:
            parsed += _parse(list(map(bytes, batch)), separator, reading) or [None] * len(batch)
    return parsed


def _batches(lines: Sequence[Text]) -> Iterator[list[Text]]:
    """About a chunk's worth at a time. A line that is longer comes alone."""
    batch: list[Text] = []
    size = 0
    for line in lines:
        if batch and size + len(line) > 2 * CHUNK_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(line)
        size += len(line) + 8
    yield batch


def _long_line(line: Text, separator: bytes, reading: Reading) -> PlainCells | None:
    parts: list[PlainCells] = []
    start = 0
    while start < len(line):
        chunk = bytes(line[start : start + CHUNK_BYTES])
        end = chunk.rfind(separator) if start + len(chunk) < len(line) else len(chunk)
        if end <= 0 or not (parsed := _parse([chunk[:end]], separator, reading)):
            return None
        parts += parsed
        start += end + 1
    limit = reading.settings.max_cell_digits
    common = common_denominator((part.denominator for part in parts), limit)
    arrays = []
    for part in parts:
        arrays.append(rescaled(part.numerators, common, part.denominator))
        if arrays[-1].dtype == object:
            reading.check_cells(0, big=sum(map(len, parts)))
    return PlainCells(np.concatenate(arrays), common, any(part.has_fractions for part in parts))


def _parse(lines: list[bytes], separator: bytes, reading: Reading) -> list[PlainCells] | None:
    reading.spend(10)
    is_aligned = separator == b" " and len(set(map(len, lines))) == 1
    if separator != b"," and not is_aligned and _may_mark_thousands(lines):
        return None
    lines = [line.strip(b" \r\n") for line in lines]
    parsed = short_numbers(lines, separator, reading) or long_numbers(lines, separator, reading)
    if parsed:
        reading.count_plain(sum(map(len, parsed)), big=parsed[0].numerators.dtype == object)
    return parsed


def _may_mark_thousands(lines: list[bytes]) -> bool:
    """Whether the first point has three digits after it, as in 1.234."""
    after = next((line for line in lines if b"." in line), b"").partition(b".")[2][:4]
    return len(after) > 2 and after[:3].isdigit() and not after[3:].isdigit()


def short_numbers(
    lines: list[bytes], separator: bytes, reading: Reading
) -> list[PlainCells] | None:
    """Numbers of up to 18 digits, by arithmetic on the bytes of all the lines at once."""
    written = _END.join([_LEAD, *lines, b""])
    unquoted = written.replace(b'"', b"") if b'"' in written else written
    text = unquoted.replace(b".", b"") if b"." in unquoted else unquoted
    codes = np.frombuffer(text, np.uint8)
    is_digit = codes - ord("0") < 10
    edges = (is_digit[1:] != is_digit[:-1]).nonzero()[0]
    before, last = edges[::2], edges[1::2]  # for each number: the byte before it, its last digit
    lengths = last - before
    longest, has_points = int(lengths.max(initial=0)), len(text) < len(unquoted)
    if not 0 < longest <= min(_MOST_DIGITS, reading.settings.max_cell_digits):
        return None

    # Every byte must be a digit, a sign, a slash, a space or a separator, each in its place.
    explained = len(_LEAD) + np.count_nonzero(is_digit) + len(lines) + 1
    negative = below = None
    if b"-" in text:
        negative = (codes[before] == ord("-")) & ~is_digit[before - 1]
        explained += np.count_nonzero(negative)
    if b"/" in text:
        below = (codes[before] == ord("/")) & is_digit[before - 1]  # the denominators
        explained += np.count_nonzero(below)
        if has_points or (below[1:] & below[:-1]).any():
            return None
    for space in b" \n\r".replace(separator, b""):
        if text.find(space, len(_LEAD)) > 0:
            explained += np.count_nonzero(codes[len(_LEAD) :] == space)
    separators = np.count_nonzero(codes[len(_LEAD) :] == ord(separator))
    ends = last if below is None else last[~np.roll(below, -1)]  # of the cells
    if explained + separators != len(codes) or len(written) - len(unquoted) not in (
        0,
        2 * len(ends),
    ):
        return None
    if separator != b" ":  # then one must follow each cell but a line's last, and none is spare
        following = codes[1:].take(ends)
        if separators + len(lines) != len(ends):
            return None
        if not ((following == ord(separator)) | (following == 0)).all():
            return None

    values, denominator = _values(text, last, lengths, longest), 1
    if negative is not None:
        np.negative(values, out=values, where=negative)
    if has_points or below is not None:
        if below is not None:
            values, bottoms = values[~below], np.where(below, values, 1)[~np.roll(below, -1)]
        elif (places := _places(unquoted, before, last)) is not None:
            bottoms = 10**places
        else:
            return None
        if not bottoms.all():
            return None
        limit = reading.settings.max_cell_digits
        denominator = common_denominator(np.unique(bottoms).tolist(), limit)
        if max(denominator, 1) >= 2**63 or (abs(values) / bottoms).max() * denominator > 9e18:
            return None
        values *= denominator // bottoms
    if (longest < 10 and denominator == 1) or abs(values).max() < 2**31:
        values = values.astype(np.int32)
    line_ends = [len(_LEAD)]
    for _ in lines:
        line_ends.append(text.index(_END, line_ends[-1] + 1))
    starts = ends.searchsorted(line_ends).tolist()
    return [PlainCells(values[a:b], denominator, below is not None) for a, b in pairwise(starts)]


def long_numbers(lines: list[bytes], separator: bytes, reading: Reading) -> list[PlainCells] | None:
    """Numbers of any length, by Python's `int`."""
    text, limit = separator.join(lines), reading.settings.max_cell_digits
    if text.translate(None, b'0123456789-./" \r\n' + separator):
        return None
    rows = [line.replace(b'"', b"").split(separator.strip(b" ") or None) for line in lines]
    cells = [cell for row in rows for cell in row]
    is_whole = b"/" not in text and b"." not in text
    reading.spend(len(cells) / (16 if is_whole else 3))
    if text.count(b'"') not in (0, 2 * len(cells)) or not all(rows):
        return None
    try:
        if is_whole:
            values, denominator = list(map(int, cells)), 1
        else:
            ratios = list(map(_ratio, cells))
            denominator = common_denominator((bottom for _, bottom in ratios), limit)
            values = [top * (denominator // bottom) for top, bottom in ratios]
    except ValueError:  # the cells are read one by one, which names the cause
        return None
    array = np.array(values, dtype_for(min(values), max(values)))
    starts = accumulate(map(len, rows), initial=0)
    return [PlainCells(array[a:b], denominator, b"/" in text) for a, b in pairwise(starts)]


def _ratio(cell: bytes) -> tuple[int, int]:
    top, slash, bottom = cell.strip().partition(b"/")
    if not slash:
        top, point, places = top.partition(b".")
        if not point or (places.isdigit() and top[-1:].isdigit()):
            return int(top + places), 10 ** len(places)
    elif bottom.isdigit() and int(bottom) and top[-1:].isdigit():
        return int(top), int(bottom)
    raise ValueError(cell)


def _places(text: bytes, before: Grid, last: Grid) -> Grid | None:
    """The digits after each number's point. None unless every point is inside its own number."""
    points = (np.frombuffer(text, np.uint8) == ord(".")).nonzero()[0]
    points -= np.arange(len(points))  # where the next byte stands once all points are gone
    owners = last.searchsorted(points)
    if owners[-1] == len(last) or (points <= before[owners] + 1).any():
        return None
    if (owners[1:] == owners[:-1]).any():
        return None
    places = np.zeros(len(last), int)
    places[owners] = last[owners] + 1 - points
    return places


def _values(text: bytes, last: Grid, lengths: Grid, longest: int) -> Grid:
    """Eight digits at a time: each multiplication joins neighbours, into 2, 4 and then 8 digits."""
    words = np.ndarray(len(text) - 7, "<u8", text, strides=(1,))  # one starts at every byte
    parts: list[Grid] = []
    for done in range(0, longest, 8):
        part = words.take(last - (7 + done))
        part &= _LAST_DIGITS.take(lengths - done if done else lengths, mode="clip")
        for digits, mask in ((1, 0x00FF00FF00FF00FF), (2, 0x0000FFFF0000FFFF), (4, 0)):
            part *= (10**digits << 8 * digits) + 1
            part >>= 8 * digits
            if mask:
                part &= mask
        parts.append(part.view(np.int64) * 10**done if done else part.view(np.int64))
    return reduce(np.add, parts)
