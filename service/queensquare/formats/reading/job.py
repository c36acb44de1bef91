"""What one reading is for, and the limits that it works within."""

from dataclasses import dataclass
from math import isqrt
from typing import Literal

from queensquare.core.errors import OverLimit
from queensquare.settings import Limit, Settings

MARGIN = 16  # how many rows or columns may stand around the largest square
LEAST_ORDER = 3  # of a square that only its shape shows: 3 rows of 4 are a mistake
MOST_IN_TEXT = LEAST_ORDER**2 - 3  # numbers; more are a square that lost a cell or two
PIECE = 1 << 16  # bytes worked on at once: they fit the CPU's cache, and other threads get turns
_SPARE_CELLS = 1 << 16  # for titles, labels and padding, however low the limits are set
_SPARE_ROWS = 4  # to each square, for its title, order, header and totals

Zero = Literal["blank", "number", "guess"]


@dataclass(frozen=True)
class Job:
    settings: Settings
    order_limit: Limit
    blanks: bool = False
    zero: Zero = "number"
    several: bool = False

    @property
    def total_limit(self) -> Limit:
        """The order of a square with as many cells as the whole body may have."""
        if self.blanks and self.several:
            return self.settings.max_big_body_order  # blanks are Python objects, as big cells are
        return self.order_limit

    def check_order(self, order: int) -> None:
        self.order_limit.check(order, "The order of the square")

    def check_count(self, squares: int) -> None:
        self.settings.max_batch_squares.check(squares, "The squares in one body")

    def check_cells(self, cells: int, big: int = 0) -> None:
        """All the squares together may have as many cells as one."""
        for count, limit, what in (
            (cells, self.total_limit, "The order"),
            (big, self.settings.max_big_body_order, "With cells past 64 bits, the order"),
        ):
            if count > limit**2:
                raise limit.refusal(f"{what} of one square with all the body's cells")

    def check_growth(self, rows: int, cells: int, big: int = 0) -> None:
        """While reading: stop once the input outgrows any squares allowed, with their margins."""
        self.check_cells(cells - self._spare(cells), big - self._spare(big))
        # k squares with c cells in all have at most √(kc) rows.
        if rows > _SPARE_ROWS * self._most_squares + isqrt(self._most_squares * cells):
            raise self.too_many_lines()

    @property
    def most_blocks(self) -> int:
        return (_SPARE_ROWS + 1) * self._most_squares

    @property
    def _most_squares(self) -> int:
        return max(self.settings.max_batch_squares, self.order_limit, Settings.max_batch_squares)

    def too_many_lines(self) -> OverLimit:
        if self.several:
            return self.settings.max_batch_squares.refusal("There are too many lines. The squares")
        return self.order_limit.refusal("There are too many lines. The order")

    @staticmethod
    def _spare(cells: int) -> int:
        return _SPARE_CELLS + 2 * MARGIN * isqrt(cells)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
