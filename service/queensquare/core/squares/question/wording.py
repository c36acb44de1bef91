"""The phrases of faults, reasons and explanations. They count from one, as people do."""

from collections.abc import Sequence
from functools import lru_cache

_ORDINALS = (
    *("", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
    *("seventeenth", "eighteenth", "nineteenth"),
)
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def ordinal(index: int) -> str:
    """
    >>> ordinal(0), ordinal(19), ordinal(22), ordinal(100), ordinal(111)
    ('first', 'twentieth', 'twenty-third', '101st', '112th')
    """
    number = index + 1
    if number < 20:
        return _ORDINALS[number]
    if number >= 100:
        return f"{number}{ordinal((number - 1) % 100)[-2:] if number % 100 else 'th'}"
    tens, units = divmod(number, 10)
    return f"{_TENS[tens]}-{_ORDINALS[units]}" if units else f"{_TENS[tens][:-1]}ieth"


def place(order: int, cell: int) -> str:
    return f"the {ordinal(cell % order)} cell of the {ordinal(cell // order)} row"


@lru_cache(maxsize=256)  # a batch names the same few lines thousands of times
def line_name(order: int, index: int) -> str:
    """A line by its place among the rows, the columns and the two diagonals."""
    if index < 2 * order:
        return f"the {ordinal(index % order)} {'row' if index < order else 'column'}"
    return f"the diagonal from the top {'left' if index == 2 * order else 'right'}"


def broken_diagonal(order: int, way: str, top: int) -> str:
    return f"the broken diagonal down to the {way} from {place(order, top)}"


def listed(items: Sequence[str], word: str = "and") -> str:
    """
    >>> listed(["1"]), listed(["1", "2", "3"], "or")
    ('1', '1, 2 or 3')
    """
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else items[0]


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def requirement_name(requirement: str) -> str:
    """In words that follow "must be"."""
    return "a birthday square (gnomon)" if requirement == "gnomon" else requirement
