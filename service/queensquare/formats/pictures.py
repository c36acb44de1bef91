"""SVG pictures. They hold numbers and our own labels, never a user's text."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt

import numpy as np

from queensquare.core.squares.order4 import PatternCount
from queensquare.core.wythoff.pairs import lower
from queensquare.core.wythoff.play import Piles
from queensquare.formats.writing import Sheet

_INK, _GOLD, _RULE = "#1f2733", "#c98a12", "#c4cad3"
_PALE, _DEEP = (253, 250, 240), (104, 164, 204)  # black print stays legible on both
_DIGIT = 0.64  # a digit's width, as a share of the font size


def _document(width: float, height: float, title: str, parts: Iterable[str]) -> bytes:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" role="img" font-family="Helvetica,Arial,sans-serif" '
        f'text-anchor="middle" fill="{_INK}">\n<title>{title}</title>\n'
        f'<rect width="100%" height="100%" fill="#fff"/>\n{"".join(parts)}</svg>\n'
    ).encode()


def _text(x: float, y: float, label: object, more: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" dy=".35em"{more}>{label}</text>\n'


def _box(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{fill}"{more}/>'


def _rules(x: float, y: float, across: int, down: int, size: float, colour: str) -> str:
    lines = [f"M{x + k * size:g} {y:g}v{down * size:g}" for k in range(across + 1)]
    lines += [f"M{x:g} {y + k * size:g}h{across * size:g}" for k in range(down + 1)]
    return f'<path d="{"".join(lines)}" stroke="{colour}" stroke-width=".7" fill="none"/>\n'


def _shade(value: int, low: int, high: int) -> str:
    share = (value - low) / max(high - low, 1)
    return "#" + "".join(
        f"{round(pale + share * (deep - pale)):02x}"
        for pale, deep in zip(_PALE, _DEEP, strict=True)
    )


def square(sheet: Sheet) -> bytes:
    """The cells, shaded by value so that the method's pattern shows."""
    cells, margin = np.concatenate(list(sheet.blocks)).tolist(), 12
    low, high = min(map(min, cells)), max(map(max, cells))
    size = max(56, ceil(sheet.cell_width * _DIGIT * 20) + 14)
    parts = ['<g font-size="20">']
    for r, row in enumerate(cells):
        for c, value in enumerate(row):
            x, y = margin + c * size, margin + r * size
            parts.append(_box(x, y, size, size, _shade(value, low, high)))
            parts.append(_text(x + size / 2, y + size / 2, value))
    width, height = sheet.width * size, sheet.height * size
    parts += ["</g>", _rules(margin, margin, sheet.width, sheet.height, size, _INK)]
    parts.append(_box(margin, margin, width, height, "none", f' stroke="{_INK}" stroke-width="2"'))
    title = f"A grid of {sheet.height} by {sheet.width} numbers"
    return _document(width + 2 * margin, height + 2 * margin, title, parts)


def patterns(counts: Sequence[PatternCount]) -> bytes:
    """Each pattern of order 4, with a line joining every two cells that sum to 17."""
    size, tile = 30, 160
    across = ceil(sqrt(len(counts)))
    parts = []
    for k, each in enumerate(counts):
        x, y = 20 + k % across * tile, 20 + k // across * (tile + 10)
        label = f"Type {each.dudeney_type}" if each.dudeney_type else f"No. {k + 1}"
        parts += [
            f'<g transform="translate({x} {y})"><title>{each.pattern}</title>',
            _rules(0, 0, 4, 4, size, _RULE),
            *_pair_lines(each.pattern.replace("/", ""), size),
            _text(2 * size, 4 * size + 15, f"{label} · {each.count}", ' font-size="13"'),
            "</g>\n",
        ]
    height = ceil(len(counts) / across) * (tile + 10) + 10
    return _document(across * tile, height, "Patterns of complementary pairs at order 4", parts)


def _pair_lines(letters: str, size: int) -> Iterator[str]:
    for letter in sorted(set(letters)):
        (r, c), (s, d) = divmod(letters.index(letter), 4), divmod(letters.rindex(letter), 4)
        # A line that would run through other cells' centres bows, so that no two overlap.
        through = {abs(s - r), abs(d - c)} in ({2}, {3}, {0, 2}, {0, 3})
        bow = 0 if not through else 0.25 if r == s or c == d else 0.1
        points = [(c, r), ((c + d) / 2 + bow * (s - r), (r + s) / 2 - bow * (d - c)), (d, s)]
        start, bend, end = (f"{(x + 0.5) * size:g} {(y + 0.5) * size:g}" for x, y in points)
        pen = 'fill="none" stroke-linecap="round" stroke-width'
        yield f'<path d="M{start}Q{bend} {end}" stroke="#2f6f9f" {pen}="1.6"/>'
        yield f'<path d="M{start}h.01M{end}h.01" stroke="{_INK}" {pen}="6"/>'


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
                parts.append(_box(x - size / 2, y - size / 2, size, size, _shade(value, low, high)))
    for ray in _rays(a, b):
        (x, y), (u, v) = (centre(*end) for end in ray)
        parts.append(f'<path class="ray" d="M{x:g} {y:g}L{u:g} {v:g}" stroke="{_GOLD}"/>')
    for cell in losing:
        x, y = centre(cell.a - a.start, cell.b - b.start)
        parts.append(_box(x - size / 2, y - size / 2, size, size, "#f0b63c", ' class="losing"'))
    parts.append(_rules(0, 0, len(a), len(b), size, _RULE))
    if values is not None and high < 1000:  # longer numbers do not fit a cell; the shade remains
        for i, column in enumerate(values):
            parts += [_text(*centre(i, j), value) for j, value in enumerate(column)]
    parts.append('</svg><g font-size="11">')

    for i in _ticks(a, ceil((len(_short(a[-1])) * 7 + 10) / size)):
        parts.append(_text(left + centre(i, 0)[0], top + height + 12, _short(a[i])))
    for j in _ticks(b, ceil(16 / size)):
        parts.append(_text(left - 6, top + centre(0, j)[1], _short(b[j]), ' text-anchor="end"'))
    parts.append(_text(left + width + 12, top + height - 6, "a", ' font-style="italic"'))
    parts += [_text(left + 4, 7, "b", ' font-style="italic"'), "</g>"]
    return _document(left + width + 32, top + height + 28, "Wythoff's board", parts)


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
