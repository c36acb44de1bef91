"""Pictures of a square, and of the patterns of order 4."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil, sqrt
from textwrap import wrap

import numpy as np

from queensquare.core.squares.order4 import PatternCount
from queensquare.formats.writing import svg
from queensquare.formats.writing.grids import OutputGrid

_DIGIT = 0.64  # a digit's width, as a share of the font size
_CAPTION_FONT, _CAPTION_WIDTH = 13, 300  # a smaller square is centred above a caption this wide


def square(grid: OutputGrid, caption: str = "") -> bytes:
    """The cells, shaded by value so that the method's pattern shows. A blank is left white."""
    cells, margin = np.concatenate(list(grid.blocks)).tolist(), 12
    values = [value for row in cells for value in row if value is not None]
    low, high = min(values, default=0), max(values, default=0)
    size = max(56, ceil(grid.cell_width * _DIGIT * 20) + 14)
    parts = ['<g font-size="20">']
    for r, row in enumerate(cells):
        for c, value in enumerate(row):
            x, y = margin + c * size, margin + r * size
            if value is not None:
                parts.append(svg.box(x, y, size, size, svg.shade(value, low, high)))
                parts.append(svg.text(x + size / 2, y + size / 2, grid.cell_text(value)))
    width, height = grid.width * size, grid.height * size
    parts += ["</g>", svg.grid_lines(margin, margin, grid.width, grid.height, size, svg.INK)]
    parts.append(
        svg.box(margin, margin, width, height, "none", f' stroke="{svg.INK}" stroke-width="2"')
    )
    title = f"A grid of {grid.height} by {grid.width} numbers"
    if caption:
        extra = max(_CAPTION_WIDTH - width, 0)
        parts = [f'<g transform="translate({extra / 2:g} 0)">', *parts, "</g>"]
        width += extra
        height += margin
        for line in wrap(caption, int(width / (_DIGIT * _CAPTION_FONT))):
            height += _CAPTION_FONT + 4
            font = f' font-size="{_CAPTION_FONT}"'
            parts.append(svg.text(margin + width / 2, height, escape(line), font))
    return svg.document(width + 2 * margin, height + 2 * margin, title, parts)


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
            svg.grid_lines(0, 0, 4, 4, size, svg.GREY),
            *_pair_lines(each.pattern.replace("/", ""), size),
            svg.text(2 * size, 4 * size + 15, f"{label} · {each.count}", ' font-size="13"'),
            "</g>\n",
        ]
    height = ceil(len(counts) / across) * (tile + 10) + 10
    return svg.document(across * tile, height, "Patterns of complementary pairs at order 4", parts)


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
        yield f'<path d="M{start}h.01M{end}h.01" stroke="{svg.INK}" {pen}="6"/>'
