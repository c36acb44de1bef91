"""What a lesson is made of: steps, each a sentence with figures."""

from dataclasses import dataclass

import numpy as np

from queensquare.core.squares.grid import Grid
from queensquare.core.squares.rational import as_text


@dataclass(frozen=True)
class Region:
    """A rectangle of a figure's cells, to be outlined and labelled."""

    row: int
    col: int
    height: int
    width: int
    label: str


@dataclass(frozen=True)
class Figure:
    title: str
    cells: list[list[str | None]]
    regions: list[Region] | None


@dataclass(frozen=True)
class Step:
    text: str
    grids: list[Figure]


def step_showing(text: str, *regions: Region, **grids: Grid) -> Step:
    """A step with a figure for each keyword, which is its title with _ for spaces."""
    figures = [
        Figure(
            title.replace("_", " "),
            [[None if cell is None else as_text(cell) for cell in row] for row in grid.tolist()],
            list(regions) or None,
        )
        for title, grid in grids.items()
    ]
    return Step(text, figures)


def tiles(labels: Grid, side: int) -> list[Region]:
    """Square regions that cover a figure, one for each label."""
    return [
        Region(r * side, c * side, side, side, str(label))
        for (r, c), label in np.ndenumerate(labels)
    ]


def only(grid: Grid, shown: Grid) -> Grid:
    """The grid with None wherever `shown` is false."""
    partial = grid.astype(object)
    partial[~shown] = None
    return partial


def from_rows(n: int) -> str:
    """How a lesson makes its two grids of digits, p and q, from one row of them."""
    return (
        "Write these digits in the first row of grid p, and in every second row after it. In the "
        f"other rows, write {n - 1} minus each digit. Grid q has the rows of p as its columns."
    )


def from_digits(square: Grid) -> Step:
    """The last step of a lesson that builds two grids of digits, p and q."""
    return step_showing(
        f"Make each cell from its digits in p and q: {len(square)} × p + q + 1.", Square=square
    )
