"""Whether an integer goes into JSON as a number or as a string.

JavaScript and jq read every JSON number as a double, and round a large one without a warning.
"""

from typing import Literal

Ints = Literal["auto", "number", "string"]  # the values of the parameter `ints`

LARGEST_SAFE = 2**53 - 1  # a double tells every integer up to this from its neighbours

_DIGITS_TO_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_LONG_NUMBER = b"0" * len(str(LARGEST_SAFE))


def needs_strings(ints: Ints, *integers: int) -> bool:
    """Whether to write these integers as strings. They share one type, as a square's cells do.

    >>> needs_strings("auto", 1, 2**53 - 1), needs_strings("auto", 1, -(2**53))
    (False, True)
    """
    if ints == "auto":
        return max(map(abs, integers), default=0) > LARGEST_SAFE
    return ints == "string"


def may_be_rounded(json: bytes) -> bool:
    """Whether JSON text has enough digits in a row to make an integer past `LARGEST_SAFE`."""
    return _LONG_NUMBER in json.translate(_DIGITS_TO_ZEROS)
