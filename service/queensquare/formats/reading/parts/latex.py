"""LaTeX's tables and matrices. All that is outside them is skipped."""

import re

from queensquare.core.errors import Unreadable
from queensquare.formats.reading.parts import code
from queensquare.formats.reading.parts.part import Part, Table
from queensquare.formats.reading.reading import Reading

SIGN = b"\\"
TABLE = re.compile(rb"\\begin\s*+\{(?:array|tabular[x*]?|longtable|\w{0,9}[mM]atrix\*?)\}")

_COMMENT = re.compile(rb"(?<!\\)%[^\n]*+")
_ROW_END = re.compile(r"\\\\(?:\[[\w. -]*+\])?|\\cr\b")
_ARGUMENT = r"\s*+\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,20}\}){0,40}+\}){0,20000}+\}"  # three braces deep
_TERM = r"\s*+(?:\{\s*+(-?\d++)\s*+\}|(\d))"
# In this order. A command that is not listed stays, and makes its cell no number.
_TO_TEXT = [
    (re.compile(pattern), text)
    for pattern, text in {
        rf"^\s*+\{{(?:array|tabular[x*]?|longtable)\}}(?:\[\w\])?{_ARGUMENT}": "",
        r"^\s*+\{\w*[mM]atrix\*?\}": "",
        rf"\\(?:cline|(?:cell|row|text)?color(?:\[\w+\])?|[hv]?phantom|hspace){_ARGUMENT}": "",
        rf"\\[dts]?frac{_TERM}{_TERM}": r" \1\2/\3\4",
        r"\\(?:square|Box|_|cdot|bullet|ast)(?![a-z])": "_",
        r"\\[cdlv]?dots": "...",
        r"\\(?:hline|(?:top|mid|bottom)rule|q?quad)\b": "",
        r"\\(?:(?:text|math)(?:bf|it|rm|sf|tt)?|bf|boxed)\b": "",
        r"\\[,;! ]|[{}$~]": "",
        r"-\s++": "-",
    }.items()
]


def parts(text: bytes, reading: Reading) -> list[Part]:
    reading.spend(len(text) / 16 + 2 * text.count(b"\\") + text.count(b"{"))
    if refusal := code.misleading(text):
        return [Part(refusal)]
    found: list[Part] = []
    for environment in _COMMENT.sub(b"", text).split(rb"\begin")[1:]:
        if TABLE.match(rb"\begin" + environment[:99]):
            inside, end, _ = environment.decode().partition(r"\end")
            if not end:
                raise Unreadable(r"A LaTeX table has no \end, or holds another. Is it cut short?")
            rows = filter(str.strip, map(_plain, _ROW_END.split(inside)))
            lines = [(number, row.split("&")) for number, row in enumerate(rows, 1)]
            found.append(Part(Table(lines), subject=f"Table {len(found) + 1}"))
    return found


def _plain(row: str) -> str:
    for pattern, text in _TO_TEXT:
        row = pattern.sub(text, row)
    return row
