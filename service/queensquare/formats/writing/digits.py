"""Many numbers as text at once, several times faster than Python formats them one by one.

The text of an array is an array of bytes with one more axis. Each number has a field of the same
width, padded with spaces. Numbers and denominators must fit in 64 bits.
"""

import numpy as np
from numpy.typing import NDArray

from queensquare.core.squares.grid import Grid
from queensquare.core.squares.rational import Scale

Fields = NDArray[np.uint8]
_SPACE = ord(" ")

# Four digits are looked up at a time, as one 32-bit word. The second half of each table is for
# a group with digits before it, which keeps its zeros.
_GROUP = 10_000
_INNER = [b"%04d" % group for group in range(_GROUP)]
_LAST_GROUPS = np.array([b"%4d" % group for group in range(_GROUP)] + _INNER).view(np.uint32)
_OTHER_GROUPS = _LAST_GROUPS.copy()
_OTHER_GROUPS[:1].view(np.uint8).fill(_SPACE)


def integers(values: Grid, width: int, after: bytes = b"") -> Fields:
    """`b"%*d" % (width, value) + after` for each value.

    >>> integers(np.array([-12345, 0]), 7, b";").tobytes()
    b' -12345;      0;'
    """
    if values.min() >= 0:
        return _unsigned(values, width, after)
    return _signed(np.abs(values), values < 0, width, after)


def rationals(numerators: Grid, scale: Scale, width: int, after: bytes = b"") -> Fields:
    """`as_text(scale.number(numerator))` for each, in the same way.

    >>> rationals(np.array([-1, 2, 8]), Scale(4), 6).tobytes()
    b' -0.25   0.5     2'
    >>> rationals(np.array([-1, 2, 8]), Scale(4, wrote_fractions=True), 6).tobytes()
    b'  -1/4   1/2     2'
    """
    sizes, places = np.abs(numerators.astype(np.int64)).view(np.uint64), scale.decimal_places
    if places is None:
        common = np.gcd(sizes % scale.denominator, scale.denominator)
        heads, below = sizes // common, scale.denominator // common
        tails = _unsigned(below, len(str(scale.denominator)) + 1)
        tails[..., 0] = ord("/")
        tails[below == 1] = _SPACE
    else:
        heads, rest = np.divmod(sizes, scale.denominator)
        # A leading 1 keeps the zeros that follow the point, and then becomes the point.
        tails = _unsigned(rest * (10**places // scale.denominator) + 10**places, places + 1)
        tails[..., 0] = ord(".")
        ended = np.ones(rest.shape, dtype=bool)
        for place in range(places, -1, -1):
            ended &= tails[..., place] <= ord("0")  # which the point is too
            np.copyto(tails[..., place], _SPACE, where=ended)
    fields = _signed(heads, numerators < 0, width, after)
    # Join each head to its tail without their spaces, and put the result at the right.
    joined = np.concatenate([fields[..., :width], tails], axis=-1)
    filled = joined != _SPACE
    lengths = filled.sum(axis=-1, dtype=np.uint8, keepdims=True)
    fields[..., :width] = _SPACE
    fields[..., :width][np.arange(width, 0, -1, dtype=np.uint8) <= lengths] = joined[filled]
    return fields


def _unsigned(values: Grid, width: int, after: bytes = b"") -> Fields:
    fields = np.empty((*values.shape, width + len(after)), dtype=np.uint8)
    fields[..., width:] = list(after)
    rest, table = values.view(f"u{values.itemsize}"), _LAST_GROUPS
    for end in range(width, 0, -4):
        higher = rest // _GROUP
        words = table.take(np.minimum(rest, rest - higher * _GROUP + _GROUP))
        if end >= 4:
            fields[..., end - 4 : end].view(np.uint32)[..., 0] = words
        else:
            for index in range(end):  # NumPy copies a short last axis slowly
                fields[..., index] = words[..., None].view(np.uint8)[..., 4 - end + index]
        rest, table = higher, _OTHER_GROUPS
    return fields


def _signed(sizes: Grid, negative: NDArray[np.bool_], width: int, after: bytes) -> Fields:
    fields = _unsigned(sizes, width, after)
    for index in range(width - 1):
        last_space = (fields[..., index] == _SPACE) & (fields[..., index + 1] != _SPACE)
        np.copyto(fields[..., index], ord("-"), where=last_space & negative)
    return fields
