"""A picture of the queen's board."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, hypot

from queensquare.core.wythoff.moves import Piles
from queensquare.core.wythoff.rules import NORMAL, Rule
from queensquare.formats.writing import svg

_GOLD = "#c98a12"
_PLAYER_COLOURS = "#1846a3", "#c2261d"

Point = tuple[float, float]


def board(
    a: range,
    b: range,
    losing: Sequence[Piles],
    values: list[list[int]] | None,
    path: Sequence[Piles] = (),
    rule: Rule = NORMAL,
) -> bytes:
    """The queen's board, with a to the right and b upwards.

    The rule's losing pairs follow two rays. The path is a game, whose moves are drawn as arrows.
    """
    size = 24 if values is not None or max(len(a), len(b)) <= 48 else 8
    width, height = len(a) * size, len(b) * size
    left, top = 24 + 7 * len(_short(b[-1])), 16

    def centre(i: float, j: float) -> Point:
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
    for ray in _rays(a, b, rule):
        (x, y), (u, v) = (centre(*end) for end in ray)
        parts.append(f'<path class="ray" d="M{x:g} {y:g}L{u:g} {v:g}" stroke="{_GOLD}"/>')
    for cell in losing:
        x, y = centre(cell.a - a.start, cell.b - b.start)
        parts.append(svg.box(x - size / 2, y - size / 2, size, size, "#f0b63c", ' class="losing"'))
    parts.append(svg.grid_lines(0, 0, len(a), len(b), size, svg.GREY))
    for turn, (here, to) in enumerate(pairwise(path)):
        if ends := _visible_part(here, to, a, b):
            parts.append(
                _arrow(centre(*ends[0]), centre(*ends[1]), size, _PLAYER_COLOURS[turn % 2])
            )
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


def _rays(a: range, b: range, rule: Rule) -> Iterator[list[Point]]:
    """The ends of the two rays, in cells from the window's corner, where they are near."""
    for along, up, mirrored in ((a, b, False), (b, a, True)):
        # In thousandths of a cell, and in integers until the numbers are small.
        steps = (-1 if along.start else 0, len(along))
        ends = [(k, rule.ray(1000 * (along.start + k)) - 1000 * up.start) for k in steps]
        if ends[0][1] < 1000 * len(up) and ends[1][1] > -1000:
            yield [(y / 1000, k) if mirrored else (k, y / 1000) for k, y in ends]


def _visible_part(here: Piles, to: Piles, a: range, b: range) -> list[Point]:
    """A move's ends, in cells from the window's corner, cut off a little outside the window.

    The cut is exact, because a move may start too far away for a float to say where it passes.
    """
    margin = 3  # so that an arrow's head, drawn at a cut, stays out of sight
    axes = [(here.a - a.start, here.a - to.a, len(a)), (here.b - b.start, here.b - to.b, len(b))]
    enters, leaves = Fraction(0), Fraction(1)  # as shares of the move
    for start, taken, side in axes:
        if taken:
            enters = max(enters, Fraction(start - side - margin, taken))
            leaves = min(leaves, Fraction(start + margin, taken))
        elif not 0 <= start < side:
            return []
    if enters >= leaves:
        return []
    across, up = (
        [float(start - at * taken) for at in (enters, leaves)] for start, taken, _ in axes
    )
    return list(zip(across, up, strict=True))


def _arrow(tail: Point, tip: Point, size: int, colour: str) -> str:
    """It stops short of both cells' centres, where their numbers stand."""
    length = hypot(tip[0] - tail[0], tip[1] - tail[1])
    if length < size / 2:  # only a cut leaves so little, and that lies out of sight
        return ""
    dx, dy = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    gap, head, shaft = (size / 4, 8, 1.1) if size > 8 else (1, 5, 0.8)

    def point(back: float, aside: float) -> str:
        return f"{tip[0] - back * dx - aside * dy:.1f},{tip[1] - back * dy + aside * dx:.1f}"

    edge = [(length - gap, shaft), (gap + head, shaft), (gap + head, head / 1.8)]
    outline = [*edge, (gap, 0), *((back, -aside) for back, aside in reversed(edge))]
    points = " ".join(point(*corner) for corner in outline)
    return f'<polygon class="move" points="{points}" fill="{colour}"/>\n'
