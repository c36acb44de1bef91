"""The quick way through lines that hold only plain numbers: arithmetic on their bytes.

It gives what `numbers.read_ratio` would for each cell, or declines.
"""

from functools import reduce

import numpy as np

from queensquare.core.squares.grid import Grid
from queensquare.formats.reading.numbers import Notation

_END = b"\0"  # of a line; no text holds one
_LEAD = b" " * 24  # so that whole words can be read back from the end of any number
_MOST_DIGITS = 18  # what 64 bits always hold
# For each k, what keeps the values of the last k of eight ASCII digits, read as one word.
_LAST_DIGITS = np.array([0x0F0F0F0F0F0F0F0F >> 8 * (8 - k) << 8 * (8 - k) for k in range(9)], "u8")


def plain_rows(
    lines: list[bytes], separator: bytes, notation: Notation, max_digits: int
) -> tuple[list[Grid], int] | None:
    """Each line's numerators, and their denominator. None unless all cells are plain decimals.

    >>> plain_rows([b"8, -1", b"0.5"], b",", Notation(), 100)
    ([array([ 80, -10], dtype=int32), array([5], dtype=int32)], 10)
    """
    written = _END.join([_LEAD, *lines, b""])
    unquoted = written.replace(b'"', b"") if b'"' in written else written
    text = unquoted.replace(b".", b"") if b"." in unquoted else unquoted
    codes = np.frombuffer(text, np.uint8)
    is_digit = codes - ord("0") < 10
    edges = (is_digit[1:] != is_digit[:-1]).nonzero()[0]
    before, last = edges[::2], edges[1::2]  # for each number: the byte before it, its last digit
    lengths = last - before
    if not 0 < (longest := int(lengths.max(initial=0))) <= _MOST_DIGITS:
        return None
    if len(written) - len(unquoted) not in (0, 2 * len(last)):
        return None

    negative = (codes[before] == ord("-")) & ~is_digit[before - 1] if b"-" in text else None
    line_ends = [len(_LEAD)]
    for _ in lines:
        line_ends.append(text.index(_END, line_ends[-1] + 1))
    explained = len(_LEAD) + np.count_nonzero(is_digit) + len(line_ends)
    explained += 0 if negative is None else np.count_nonzero(negative)
    for space in b" \n\r".replace(separator, b""):
        if text.find(space, len(_LEAD)) > 0:
            explained += np.count_nonzero(codes[len(_LEAD) :] == space)
    separators = np.count_nonzero(codes[len(_LEAD) :] == ord(separator))
    if explained + separators != len(codes):
        return None
    if separator != b" ":  # then one must follow each number but a line's last, and none is spare
        following = codes[1:].take(last)
        if separators + len(lines) != len(last):
            return None
        if not ((following == ord(separator)) | (following == 0)).all():
            return None

    places = _places(unquoted, before, last) if len(text) < len(unquoted) else np.zeros(1, int)
    if places is None or ((places == 3).any() and notation.decimal_mark() != "."):
        return None
    most_places = int(places.max())
    if longest + most_places > min(_MOST_DIGITS, max_digits):
        return None
    values = _values(text, last, lengths, longest)
    if most_places:
        values *= 10 ** (most_places - places)
    if negative is not None:
        np.negative(values, out=values, where=negative)
    values = values.astype(np.int32) if longest + most_places < 10 else values
    starts = last.searchsorted(line_ends).tolist()
    return [values[a:b] for a, b in zip(starts, starts[1:], strict=False)], 10**most_places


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
