"""What lets results work with NumPy and with `dataclasses`."""

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from queensquare.core.errors import NotASquare

Class = TypeVar("Class", bound=type)


class HoldsSquare:
    """A result that `numpy.asarray` takes for its `square`, which is a list of rows or None."""

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if (rows := vars(self)["square"]) is None:
            raise NotASquare(f"This {type(self).__name__} has no square.")
        # Left to itself, NumPy would round some integers past 63 bits to floats.
        fits = all(type(cell) is int and abs(cell) < 2**63 for row in rows for cell in row)
        return np.array(rows, (np.int64 if fits else object) if dtype is None else dtype, copy=copy)


def also_a_dataclass(struct: Class) -> Class:
    """Let `dataclasses.asdict`, `fields` and `replace` take a msgspec struct. It adds no method."""
    dataclass(init=False, repr=False, eq=False, match_args=False)(struct)
    return struct
