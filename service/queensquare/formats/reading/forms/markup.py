"""Tables in HTML, LaTeX and wikitext, as lines whose cells need no more cutting."""

import re
from collections.abc import Iterator
from functools import partial
from html import unescape
from html.parser import HTMLParser

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import Unreadable
from queensquare.formats.reading.forms import cutting
from queensquare.formats.reading.job import PIECE
from queensquare.formats.reading.tokens import Line, Table

SEPARATOR = "\x1f"  # ASCII's own mark between fields, which no cell holds

_LONGEST_ROW = 16 * PIECE
_HTML = re.compile(rb"<t(?:able|r)[\s>]", re.IGNORECASE)
_LATEX = re.compile(rb"\\begin\s*+\{(?:array|tabular[x*]?|longtable|\w{0,9}[mM]atrix\*?)\}")
_WIKI = re.compile(rb"^[: ]*+\{\|", re.MULTILINE)
_LATEX_BREAK = re.compile(rb"(?<!\\)%[^\n]*+|(\\\\(?:\[[\w. -]*+\])?|\\cr\b|\\end\b|\\begin\b)")
_ARGUMENT = r"\s*+\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,20}\}){0,40}+\}){0,20000}+\}"  # three braces deep
_TERM = r"\s*+(?:\{\s*+(-?\d++)\s*+\}|(\d))"
# In this order. A command that is not listed stays, and makes its cell no number.
_LATEX_TO_TEXT = [
    (re.compile(pattern), text)
    for pattern, text in {
        r"(?<!\\)%[^\n]*+": "",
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


def table(text: bytes) -> Table | None:
    head = text[: 16 * PIECE]
    for sign, mark, rows in (
        (b"<", _HTML, _html),
        (b"\\begin", _LATEX, _latex),
        (b"{|", _WIKI, _wiki),
    ):
        if sign[:1] in head and sign in head and mark.search(head):
            notes = ["Skipped the markup, and all that is outside its tables."]
            return cutting.table(partial(rows, text), SEPARATOR.encode(), fields, notes)
    if re.match(rb"\s*+<(?:[?!]|svg|html)", head):
        raise Unreadable("The body is markup with no table. Send JSON, a table or a spreadsheet.")
    return None


def fields(line: str) -> list[str]:
    return line.split(SEPARATOR)


def as_line(number: int, cells: list[str]) -> Line:
    return number, SEPARATOR.join(" ".join(cell.split()) for cell in cells).encode(errors="replace")


def _check_row(size: int, number: int) -> None:
    if size > _LONGEST_ROW:
        raise Unreadable(f"The row or tag at line {number} of the markup does not end.")


class _HtmlRows(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.cells: list[str] = []
        self.size = 0
        self.in_cell = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("table", "tr"):
            self.handle_endtag(tag)
        elif tag in ("td", "th"):
            self.cells.append("")
            self.in_cell = True
        # 2<sup>3</sup> and 2<br>3 must not close up into 23.
        self.handle_data({"sup": "^", "sub": "_", "br": "¶", "p": "¶", "div": "¶"}.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self.in_cell &= tag not in ("td", "th", "tr", "table")
        if tag in ("table", "tr") and self.cells:
            self.lines.append(as_line(self.getpos()[0], [c.strip("¶ \t\r\n") for c in self.cells]))
            self.cells, self.size = [], 0
        if tag == "table":
            self.lines.append((self.getpos()[0], b""))

    def handle_data(self, data: str) -> None:
        if self.in_cell and not self.cdata_elem:
            self.cells[-1] += data
            self.size += len(data) + 1


def _html(text: bytes) -> Iterator[Line]:
    parser, start = _HtmlRows(), 0
    while start < len(text):
        checkpoint()
        stop = text.find(b"<", start + PIECE // 4, start + PIECE)
        stop = start + PIECE if stop < 0 else stop
        try:
            parser.feed(text[start:stop].decode(errors="ignore"))
        except AssertionError:  # the parser's way to reject a section that starts with <![
            raise Unreadable(f"The HTML is malformed at line {parser.getpos()[0]}.") from None
        if parser.cdata_elem:  # a script or a style sheet, of which only the end matters
            parser.rawdata = parser.rawdata[-16:]
        _check_row(max(parser.size, 8 * len(parser.rawdata)), parser.getpos()[0])
        yield from parser.lines
        parser.lines, start = [], stop
    if parser.cells:
        raise Unreadable("The HTML ends inside a row. Is the body cut short?")


def _latex_breaks(text: bytes) -> Iterator[re.Match[bytes]]:
    position = 0
    while position < len(text):
        checkpoint()
        if match := _LATEX_BREAK.search(text, position, position + _LONGEST_ROW):
            yield match
        position = match.end() if match else position + _LONGEST_ROW


def _latex(text: bytes) -> Iterator[Line]:
    start, number, inside = 0, 1, False
    for match in _latex_breaks(text):
        if not match[1]:  # a comment
            continue
        if inside:
            _check_row(match.start() - start, number)
            row = text[start : match.start()].decode(errors="replace")
            for pattern, plain in _LATEX_TO_TEXT:
                row = pattern.sub(plain, row)
            if row.strip():
                yield as_line(number + text.count(b"\n", start, match.start()), row.split("&"))
        number, start = number + text.count(b"\n", start, match.end()), match.end()
        if match[1] in (rb"\begin", rb"\end"):
            yield number, b""
            inside = bool(_LATEX.match(text, match.start()))
    if inside:
        raise Unreadable(r"The LaTeX table has no \end. Is the body cut short?")


def _wiki(text: bytes) -> Iterator[Line]:
    cells: list[str] = []
    inside, size = False, 0
    for number, written in cutting.split_lines(text):
        checkpoint()
        _check_row(size := size * bool(cells) + len(written), number)
        line = str(written, "utf-8", "replace").strip(": \t")
        if line.startswith(("{|", "|-", "|}")):
            if cells:
                yield as_line(number - 1, cells)
            if not line.startswith("|-"):  # a table begins or ends
                yield number, b""
            cells, inside = [], line[1] != "}"
        elif inside and line.startswith(("|", "!")) and not line.startswith("|+"):
            # A cell's attributes stand before a single bar.
            parts = re.split(r"\|\||!!", line[1:])
            cells += [unescape(part.split("|", 1)[-1].strip(" '")) for part in parts]
    if inside:
        raise Unreadable("The wikitext table has no |}. Is the body cut short?")
