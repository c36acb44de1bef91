"""The parts of every SVG picture. They hold numbers and our own labels, never a user's text."""

from collections.abc import Iterable

INK, GREY = "#1f2733", "#c4cad3"
_PALE, _DEEP = (253, 250, 240), (104, 164, 204)  # black print stays legible on both


def document(width: float, height: float, title: str, parts: Iterable[str]) -> bytes:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" role="img" font-family="Helvetica,Arial,sans-serif" '
        f'text-anchor="middle" fill="{INK}">\n<title>{title}</title>\n'
        f'<rect width="100%" height="100%" fill="#fff"/>\n{"".join(parts)}</svg>\n'
    ).encode()


def text(x: float, y: float, label: object, more: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" dy=".35em"{more}>{label}</text>\n'


def box(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{fill}"{more}/>'


def grid_lines(x: float, y: float, across: int, down: int, size: float, colour: str) -> str:
    lines = [f"M{x + k * size:g} {y:g}v{down * size:g}" for k in range(across + 1)]
    lines += [f"M{x:g} {y + k * size:g}h{across * size:g}" for k in range(down + 1)]
    return f'<path d="{"".join(lines)}" stroke="{colour}" stroke-width=".7" fill="none"/>\n'


def shade(value: int, low: int, high: int) -> str:
    share = (value - low) / max(high - low, 1)
    return "#" + "".join(
        f"{round(pale + share * (deep - pale)):02x}"
        for pale, deep in zip(_PALE, _DEEP, strict=True)
    )
