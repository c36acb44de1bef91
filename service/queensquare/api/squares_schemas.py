"""What the routes for squares take and give."""

from typing import get_args

from marshmallow import Schema, ValidationError
from marshmallow.fields import Boolean, Integer, List, Nested, Raw, String

from queensquare.api.answers import MEDIA_TYPES
from queensquare.api.fields import (
    Choice,
    Flag,
    Parsed,
    Seconds,
    Several,
    Span,
    Unbounded,
    Whole,
)
from queensquare.api.limits import settings
from queensquare.api.query import Parameters
from queensquare.core.squares import order4, puzzles
from queensquare.core.squares.completion.task import REQUIREMENTS, Numbers
from queensquare.core.squares.construction.methods import METHODS
from queensquare.core.squares.transforms import parse_operation

ORDER = Whole(1, limit="max_order")


def _not_zero(step: int) -> None:
    if step == 0:
        raise ValidationError("must not be 0")


class BuildParameters(Parameters):
    method = Choice(METHODS)
    start = Whole(None, digits="max_cell_digits", load_default=1)
    step = Whole(None, digits="max_cell_digits", load_default=1, validate=_not_zero)
    seed = Whole()
    rows = Span(Whole(limit="max_order"))
    cols = Span(Whole(limit="max_order"))
    format = Choice(MEDIA_TYPES)
    explain = Flag()


class MethodsParameters(Parameters):
    order = Whole(1, limit="max_order")


class VerifyParameters(Parameters):
    sums = Flag()


class TransformParameters(Parameters):
    ops = Several(
        Parsed(parse_operation),
        required=True,
        error_messages={"required": "is required, as in ops=rotate90,complement"},
    )
    format = Choice(MEDIA_TYPES)


class KindParameters(Parameters):
    kind = Choice(["magic", "semi_magic"], load_default="magic")


class CatalogParameters(KindParameters):
    dudeney_type = Choice(order4.DUDENEY_TYPES)
    pattern = Parsed(order4.least_pattern)
    offset = Whole(load_default=0)
    limit = Whole(1, limit="max_catalog_page", load_default=100)


class PatternsParameters(KindParameters):
    format = Choice(["json", "svg"])


class CompleteParameters(Parameters):
    numbers = Choice(get_args(Numbers))
    sum = Whole(None, digits="max_cell_digits")
    require = Several(Choice(REQUIREMENTS), load_default=())
    limit = Whole(1, limit="max_solutions", load_default=1)
    timeout = Seconds(load_default=lambda: min(5, settings().max_search_seconds))


class PuzzleParameters(Parameters):
    seed = Whole(load_default=0)
    difficulty = Choice(puzzles.ORDERS, load_default="easy")


class SquareSchema(Schema):
    """All but `square` itself, which is streamed after these."""

    order = Integer()
    method = String()
    magic_constant = Unbounded()
    window = Raw()
    explanation = Raw()


class MethodSchema(Schema):
    name = String()
    orders = String(attribute="orders.text")
    promises = List(String())
    summary = String()


class MethodsSchema(Schema):
    methods = Nested(MethodSchema, many=True)


class ViolationSchema(Schema):
    line = String()
    index = Integer()
    sum = Unbounded()
    expected = Unbounded()


class ChangeSchema(Schema):
    row = Integer()
    col = Integer()
    old = Unbounded()
    new = Unbounded()


class SumsSchema(Schema):
    rows = Unbounded()
    columns = Unbounded()
    diagonal = Unbounded()
    anti_diagonal = Unbounded()


class IdentitySchema(Schema):
    pattern = String()
    dudeney_type = String()
    frenicle_index = Integer()


class VerdictSchema(Schema):
    order = Integer()
    classification = String()
    magic_constant = Unbounded()
    magic = Boolean()
    semi_magic = Boolean()
    normal = Boolean()
    distinct = Boolean()
    pandiagonal = Boolean()
    associative = Boolean()
    most_perfect = Boolean()
    bordered = Boolean()
    multimagic_degree = Integer()
    violations = Nested(ViolationSchema, many=True)
    violation_count = Integer()
    duplicates = Unbounded()
    missing = Unbounded()
    fix = Nested(ChangeSchema, many=True)
    order4 = Nested(IdentitySchema)
    notes = List(String())
    sums = Nested(SumsSchema)


class TransformedSchema(Schema):
    """All but `square` itself, which is streamed after these."""

    order = Integer()
    magic = Boolean()
    classification = String()
    magic_constant = Unbounded()
    notes = List(String())


class EntrySchema(IdentitySchema):
    square = Unbounded()


class CatalogSchema(Schema):
    total = Integer()
    squares = Nested(EntrySchema, many=True)


class PatternSchema(Schema):
    pattern = String()
    dudeney_type = String()
    count = Integer()
    example = Unbounded()


class PatternsSchema(Schema):
    patterns = Nested(PatternSchema, many=True)


class CompletionSchema(Schema):
    order = Integer()
    numbers = String()
    status = String()
    square = Unbounded()
    solutions = Unbounded()
    exhaustive = Boolean()
    reason = String()
    notes = List(String())


class PuzzleSchema(Schema):
    order = Integer()
    difficulty = String()
    magic_constant = Unbounded()
    square = Unbounded()
    solution = Unbounded()
