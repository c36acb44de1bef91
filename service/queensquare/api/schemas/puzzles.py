"""What the routes for puzzles take and give."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from marshmallow import ValidationError
from marshmallow.fields import Field, Integer, List, Nested, String
from marshmallow.validate import Length

from queensquare import core
from queensquare.api.http.state import settings
from queensquare.api.schemas.base import JsonQuery, ResultSchema, in_path, parameter
from queensquare.api.schemas.building import check_digits
from queensquare.api.schemas.fields import (
    ORDER,
    Choice,
    Exact,
    ExactGrid,
    Rational,
    StrictInteger,
    not_zero,
)
from queensquare.core.errors import quoted
from queensquare.core.squares.puzzles import ORDERS, Difficulty
from queensquare.core.squares.rational import Number


class NumberOrRange(Field[Number | range]):
    """`1/2`; or `-2:2`, which is -2, -1, 0, 1."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> Number | range:
        ends: list[Number] = [Rational().deserialize(end, attr) for end in value.split(":")]
        match ends:
            case [number]:
                return number
            case [int(start), int(stop)] if start < stop:
                return range(start, stop)
        raise ValidationError(
            "must be a number, or a range of whole numbers that ends after it starts, such as "
            f"1:20, not {quoted(value)}"
        )


@dataclass(frozen=True)
class SeededQuery(JsonQuery):
    n: int = in_path(ORDER)
    seed: int = parameter(StrictInteger(load_default=0))
    difficulty: Difficulty = parameter(Choice(ORDERS, load_default="easy"))

    is_heavy = True


@dataclass(frozen=True)
class PuzzleQuery(SeededQuery):
    format: str = parameter(Choice(["json", "csv", "text", "svg"]))


@dataclass(frozen=True)
class WorksheetQuery(SeededQuery):
    count: int = parameter(
        StrictInteger(1, limit=lambda limits: limits.max_worksheet_puzzles, load_default=12)
    )
    start: Number | range = parameter(NumberOrRange(load_default=1))
    step: Number | range = parameter(NumberOrRange(load_default=1, validate=not_zero))
    title: str = parameter(
        String(load_default="", validate=Length(max=100, error="must be at most {max} characters"))
    )
    format: str = parameter(Choice(["json", "html"]))

    def __post_init__(self) -> None:
        for start, step in product(_ends(self.start), filter(None, _ends(self.step))):
            square = core.magic_square(self.n, start=start, step=step)
            check_digits(square, settings().max_cell_digits)


def _ends(choices: Number | range) -> list[Number]:
    return [choices[0], choices[-1]] if isinstance(choices, range) else [choices]


class PuzzleSchema(ResultSchema):
    order = Integer()
    difficulty = String()
    magic_constant = Exact()
    square = ExactGrid()
    solution = ExactGrid()


class WorksheetPuzzleSchema(ResultSchema):
    order = Integer()
    difficulty = String()
    start = Exact()
    step = Exact()
    magic_constant = Exact()
    square = ExactGrid()
    solution = ExactGrid()


class WorksheetSchema(ResultSchema):
    puzzles = Nested(WorksheetPuzzleSchema, many=True)
    notes = List(String())
