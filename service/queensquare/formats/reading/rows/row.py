"""A line, once it is cut."""

import re
from dataclasses import dataclass
from enum import Enum

from queensquare.formats.reading.shapes import Cells

# Besides the characters that part cells in text:
SPACES, BRACKETS, FIELDS = " ", "[", ""

_ORDER = re.compile(r"(\d++)(?: (?:x )?\1)?")
_NO_DIGITS = str.maketrans("", "", "0123456789")


class Kind(Enum):
    EMPTY = "empty"
    RULE = "rule"  # a ruled line, or any other that has only punctuation
    TEXT = "text"
    CELLS = "cells"


@dataclass(slots=True)
class Row:
    """In `Ben,late,8,1,6,seen` two pieces are `before` the `cells`, and one is `after` them."""

    line: int
    kind: Kind
    cells: Cells = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    prefix: str = ""  # words in the same field as the first cell, as in `Row 1: 8,1,6`
    separator: str = SPACES
    width: int = 0  # how many cells it has, not counting empty fields that only pad it
    length: int = 0  # in characters
    source: str | list[str] = ""  # the line or its fields, unless it has only plain numbers

    @property
    def pieces(self) -> list[str]:
        return [*self.before, *self.cells, *self.after]

    @property
    def label(self) -> str:
        if not (self.before or self.prefix):
            return ""
        return " ".join(filter(None, (*self.before, self.prefix)))

    @property
    def has_words(self) -> bool:
        return bool(self.before or self.prefix or self.after)

    @property
    def has_name(self) -> bool:
        """Whether its label is such as `Ada Li`, and unlike `INFO`, `Row` or `>`."""
        return (
            self.label.istitle() and self.label.replace(" ", "").isalpha() and self.label != "Row"
        )

    @property
    def gives_order(self) -> bool:
        """As `4`, `4 4` and `4 x 4` do."""
        if self.width > 3:
            return False
        cells = [cell for cell in self.cells if cell]
        return len(cells) == self.width and bool(_ORDER.fullmatch(" ".join(cells)))

    @property
    def stem(self) -> str:
        """What `Row 1:` and `Row 2:` have in common."""
        return self.label[:200].translate(_NO_DIGITS)

    @property
    def text(self) -> str:
        """Its beginning, for a name or a message."""
        return " ".join(filter(None, (*self.before, self.prefix, *self.cells[:40], *self.after)))
