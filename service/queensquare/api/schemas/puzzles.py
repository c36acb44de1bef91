"""What the routes for puzzles take and give."""

from dataclasses import dataclass
from typing import get_args

from marshmallow.fields import Integer, String

from queensquare.api.schemas.base import JsonQuery, ResultSchema, in_path, parameter
from queensquare.api.schemas.fields import (
    ORDER,
    Choice,
    StrictInteger,
    Unbounded,
)
from queensquare.core.squares.puzzles import Difficulty


@dataclass(frozen=True)
class PuzzleQuery(JsonQuery):
    n: int = in_path(ORDER)
    seed: int = parameter(StrictInteger(load_default=0))
    difficulty: Difficulty = parameter(Choice(get_args(Difficulty), load_default="easy"))


class PuzzleSchema(ResultSchema):
    order = Integer()
    difficulty = String()
    magic_constant = Unbounded()
    square = Unbounded()
    solution = Unbounded()
