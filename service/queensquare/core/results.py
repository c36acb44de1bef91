"""What lets results print as squares, and work with NumPy and with `dataclasses`."""

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from queensquare.core.errors import NotASquare
from queensquare.core.squares.rational import as_text

Class = TypeVar("Class", bound=type)


class HoldsSquare:
    """A result that stands for its `square`, a list of rows or None, in `print` and `asarray`."""

    def __str__(self) -> str:
        if (rows := vars(self)["square"]) is None:
            return repr(self)
        return aligned([["_" if cell is None else as_text(cell) for cell in row] for row in rows])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if (rows := vars(self)["square"]) is None:
            raise NotASquare(f"This {type(self).__name__} has no square.")
        # Left to itself, NumPy would round some integers past 63 bits to floats.
        fits = all(type(cell) is int and abs(cell) < 2**63 for row in rows for cell in row)
        return np.array(rows, (np.int64 if fits else object) if dtype is None else dtype, copy=copy)


def aligned(rows: list[list[str]]) -> str:
    """A line for each row, with the cells in columns of one width."""
    width = max(len(cell) for row in rows for cell in row)
    return "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)


def also_a_dataclass(struct: Class) -> Class:
    """Let `dataclasses.asdict`, `fields` and `replace` take a msgspec struct. It adds no method."""
    dataclass(init=False, repr=False, eq=False, match_args=False)(struct)
    return struct
