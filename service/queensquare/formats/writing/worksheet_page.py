"""A worksheet as a page to print. Lengths are in millimetres."""

from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from math import sqrt

from jinja2 import Environment, StrictUndefined, Template

from queensquare.core.squares.rational import as_text
from queensquare.core.squares.worksheets import Worksheet, WorksheetPuzzle

_WIDTH, _GAP = 180, 6  # the width fits within the margins of both A4 and Letter
_CHARACTER, _LINE = 0.7, 1.15  # a bold digit's width and a line's height, in font sizes
_PADDING = 2  # in a cell, both sides together
_SMALLEST_UNBROKEN_FONT = 2  # a number that would need smaller print runs over several lines


@dataclass(frozen=True)
class Page:
    html: bytes
    content_security_policy: str  # it allows the page's own style, and nothing else


def page(worksheet: Worksheet, title: str, number: int) -> Page:
    """The puzzles, and then their key. Each printed page has the title and the number."""
    puzzles = worksheet.puzzles
    order = puzzles[0].order
    longest = max(len(as_text(cell)) for each in puzzles for row in each.solution for cell in row)
    style = (
        _source("worksheet_page.css")
        # Handwriting needs more room than print.
        + f".puzzles {{ {_sizes(order, longest, side=13.5, font=5, room=3.2)} }}\n"
        + f".answers {{ {_sizes(order, longest, side=7, font=3.2, room=2.2)} }}\n"
    )
    digest = b64encode(sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    heading = {"title": title.strip() or "Magic squares", "number": number}
    html = _template().render(vars(worksheet) | heading, style=style, policy=policy)
    return Page(html.encode(), policy)


def _sizes(order: int, longest: int, side: float, font: float, room: float) -> str:
    """CSS variables for as many grids side by side as leave a cell `side`, and `room` a digit."""
    wanted = max(side, longest * room + _PADDING)
    across = max(1, int(_WIDTH / (order * wanted + _GAP)))
    column = _WIDTH / across
    width = min((column - _GAP) / order, 1.5 * wanted)
    height = min(width, 1.5 * side)
    inside = width - _PADDING
    font = min(font, inside / (longest * _CHARACTER))
    if font < _SMALLEST_UNBROKEN_FONT:
        area = inside * (height - _PADDING)
        font = min(_SMALLEST_UNBROKEN_FONT, sqrt(area / (longest * _CHARACTER * _LINE)))
    caption = min(3.5, 22 / sqrt(longest))  # so that it never covers more than a few lines
    sizes = dict(column=column, grid=order * width, cell=height, font=font, caption=caption)
    # Rounded down, so that the last grid of a row never wraps.
    return " ".join(f"--{name}: {int(size * 10) / 10}mm;" for name, size in sizes.items())


def _numbers(puzzle: WorksheetPuzzle) -> list[str]:
    """All the numbers of a puzzle, from its start to its last."""
    cells = sorted((cell for row in puzzle.solution for cell in row), reverse=puzzle.step < 0)
    return [as_text(cell) for cell in cells]


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"text": as_text, "numbers": _numbers}
    return environment.from_string(_source("worksheet_page.html"))


@cache
def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
