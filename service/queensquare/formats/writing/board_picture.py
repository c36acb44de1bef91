"""A picture of the queen's board."""

from collections.abc import Iterator, Sequence
from math import ceil

from queensquare.core.wythoff.pairs import lower
from queensquare.core.wythoff.play import Piles
from queensquare.formats.writing import svg

_GOLD = "#c98a12"


def board(a: range, b: range, losing: Sequence[Piles], values: list[list[int]] | None) -> bytes:
    """The queen's board, with a to the right and b upwards, and the two golden rays."""
    size = 24 if values is not None or max(len(a), len(b)) <= 48 else 8
    width, height = len(a) * size, len(b) * size
    left, top = 24 + 7 * len(_short(b[-1])), 16

    def centre(i: float, j: float) -> tuple[float, float]:
        return (i + 0.5) * size, height - (j + 0.5) * size

    parts = [f'<svg x="{left}" y="{top}" width="{width}" height="{height}" font-size="10">']
    if values is not None:
        low, high = min(map(min, values)), max(map(max, values))
        for i, column in enumerate(values):
            for j, value in enumerate(column):
                x, y = centre(i, j)
                parts.append(
                    svg.box(x - size / 2, y - size / 2, size, size, svg.shade(value, low, high))
                )
    for ray in _rays(a, b):
        (x, y), (u, v) = (centre(*end) for end in ray)
        parts.append(f'<path class="ray" d="M{x:g} {y:g}L{u:g} {v:g}" stroke="{_GOLD}"/>')
    for cell in losing:
        x, y = centre(cell.a - a.start, cell.b - b.start)
        parts.append(svg.box(x - size / 2, y - size / 2, size, size, "#f0b63c", ' class="losing"'))
    parts.append(svg.grid_lines(0, 0, len(a), len(b), size, svg.GREY))
    if values is not None and high < 1000:  # longer numbers do not fit a cell; the shade remains
        for i, column in enumerate(values):
            parts += [svg.text(*centre(i, j), value) for j, value in enumerate(column)]
    parts.append('</svg><g font-size="11">')

    for i in _ticks(a, ceil((len(_short(a[-1])) * 7 + 10) / size)):
        parts.append(svg.text(left + centre(i, 0)[0], top + height + 12, _short(a[i])))
    for j in _ticks(b, ceil(16 / size)):
        parts.append(svg.text(left - 6, top + centre(0, j)[1], _short(b[j]), ' text-anchor="end"'))
    parts.append(svg.text(left + width + 12, top + height - 6, "a", ' font-style="italic"'))
    parts += [svg.text(left + 4, 7, "b", ' font-style="italic"'), "</g>"]
    return svg.document(left + width + 32, top + height + 28, "Wythoff's board", parts)


def _ticks(piles: range, at_least: int) -> list[int]:
    step = next(step for step in (1, 2, 5, 10) if step >= at_least)
    return [k for k, pile in enumerate(piles) if pile % step == 0] or [0]


def _short(pile: int) -> str:
    return str(pile) if pile < 10**7 else f"…{pile % 10**6:06}"


def _rays(a: range, b: range) -> Iterator[list[tuple[float, float]]]:
    """The ends of b = φa and of a = φb, in cells from the window's corner, where they are near."""
    for along, up, mirrored in ((a, b, False), (b, a, True)):
        # In thousandths of a cell, and in integers until the numbers are small.
        steps = (-1 if along.start else 0, len(along))
        ends = [(k, lower(1000 * (along.start + k)) - 1000 * up.start) for k in steps]
        if ends[0][1] < 1000 * len(up) and ends[1][1] > -1000:
            yield [(y / 1000, k) if mirrored else (k, y / 1000) for k, y in ends]
