"""An entry whose place is known, and whose cells are still text."""

from dataclasses import dataclass, field

from queensquare.core.errors import Refusal
from queensquare.formats.reading.rows.row import Row
from queensquare.formats.reading.shapes import Cells


@dataclass(slots=True)
class Found:
    # n rows of n cells; or a problem, whose message goes on from a subject: "has 2 rows of 3…"
    square: list[Cells] | Refusal
    notes: list[str] = field(default_factory=list)
    name: str = ""
    rows: list[Row] = field(default_factory=list)  # those that it comes from, if it is not an array
    order_is_inferred: bool = False
