"""What the caller asked of one reading, and how much work is left to it."""

from dataclasses import dataclass, field
from math import isqrt

from queensquare.core.cancellation import checkpoint
from queensquare.settings import Limit, Settings

CHUNK_BYTES = 1 << 16  # worked on at once: they fit the CPU's cache, and other threads get turns
_MARGIN = 16  # rows or columns around the largest square


@dataclass
class Reading:
    settings: Settings
    order_limit: Limit
    blanks: bool = False
    order: int | None = None
    _words: float = 0
    _plain_cells: int = 0
    _big_cells: int = 0
    _cells: list[int] = field(default_factory=lambda: [0, 0])  # of the squares: all, and big
    _next_checkpoint: float = 0

    def spend(self, words: float) -> None:
        """Count work before it is done in Python. The unit is a word, about five microseconds."""
        self._words += words
        if self._words >= self._next_checkpoint:
            self._next_checkpoint = min(self._words + 2000, self.settings.max_body_words)
            checkpoint()
            if self._words > self.settings.max_body_words:
                raise self.settings.max_body_words.refusal(
                    "Only plain rows of numbers, as CSV or JSON, can fill a large body. "
                    "The words, lines, tags and other cells in it"
                )

    def count_plain(self, cells: int, big: bool = False) -> None:
        """Count cells that were parsed in bulk, to stop once no allowed square has so many."""
        checkpoint()
        self._plain_cells += cells
        self._big_cells += cells * big
        spare = 2 * _MARGIN * isqrt(self._plain_cells)
        self.check_cells(self._plain_cells - spare, self._big_cells - spare)

    def count_square(self, order: int, big: bool = False) -> None:
        """Count a square before its cells become numbers, and again if they prove to be `big`."""
        self.check_order(order)
        self._cells[big] += order * order
        self.check_cells(*self._cells)

    def check_order(self, order: int) -> None:
        self.order_limit.check(order, "The order of the square")

    def check_count(self, entries: int) -> None:
        self.settings.max_batch_squares.check(entries, "The squares in one body")

    def check_cells(self, cells: int, big: int = 0) -> None:
        """All the squares together may have as many cells as the largest one."""
        big_limit = self.settings.max_big_body_order  # blanks are Python objects, as big cells are
        for count, limit, what in (
            (cells, big_limit if self.blanks else self.order_limit, "The order"),
            (big, big_limit, "With cells past 64 bits, the order"),
        ):
            if count > limit**2:
                raise limit.refusal(f"{what} of one square with all the body's cells")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
