"""The tables of an HTML page. Each is named by its caption, or else by the heading above it."""

import re
from html.parser import HTMLParser

from queensquare.core.errors import Unreadable
from queensquare.formats.reading.parts.part import Fields, Part, Table
from queensquare.formats.reading.reading import Reading

SIGN = b"<"
TABLE = re.compile(rb"<t(?:able|r)[\s>]", re.IGNORECASE)

_NAMING = {"caption", "h1", "h2", "h3", "h4", "h5", "h6", "p"}
# A browser does not show what these hold as plain digits, so they make their cell no number.
_NOT_PLAIN = {"sup", "sub", "s", "del", "strike", "mfrac", "msqrt", "mroot", "msup", "msub", "img"}
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


def parts(text: bytes, reading: Reading) -> list[Part]:
    # The parser goes through tags and attributes in Python.
    reading.spend(len(text) / 16 + text.count(b"<") / 2 + sum(map(text.count, b"& \t\n")) / 8)
    parser = _Tables(reading)
    try:
        parser.feed(text.decode())
    except AssertionError:  # the parser's way to reject a section that starts with <![
        raise Unreadable(f"The HTML is malformed at line {parser.getpos()[0]}.") from None
    if parser.cells:
        raise Unreadable("The HTML ends inside a row. Is it cut short?")
    parser.end_table()
    return parser.parts


class _Tables(HTMLParser):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self.reading = reading
        self.parts: list[Part] = []
        self.lines: list[Fields] = []
        self.cells: list[list[str]] = []
        self.name: list[str] = []
        self.text: list[str] | None = None  # the cell or the name that is being read

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.reading.spend(0.25 + len(attrs) / 4)
        if tag in ("table", "tr"):
            self.end_row()
            if tag == "table":
                self.end_table()
        elif tag in ("td", "th"):
            self.text = []
            self.cells.append(self.text)
        elif tag in _NAMING and not self.cells:
            self.text = self.name = []
        if self.cells and self.text is not None and (attrs or tag in _NOT_PLAIN):
            values = dict(attrs)
            if "hidden" in values or _HIDING.search(values.get("style") or ""):
                self.text.append("<hidden>")
            elif tag in _NOT_PLAIN:
                self.text.append(f"<{tag}>")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("table", "tr"):
            self.end_row()
            if tag == "table":
                self.end_table()
        elif tag in ("td", "th") or (tag in _NAMING and not self.cells):
            self.text = None

    def handle_data(self, data: str) -> None:
        if self.text is not None and not self.cdata_elem:
            # 2<br>3 must not close up into 23.
            parted = self.text and self.text[-1][-1:].isdigit() and data[:1].isdigit()
            self.text.append("¦" + data if parted else data)

    def end_row(self) -> None:
        if self.cells:
            self.lines.append((len(self.lines) + 1, list(map("".join, self.cells))))
        self.cells, self.text = [], None

    def end_table(self) -> None:
        if self.lines:
            subject = f"Table {len(self.parts) + 1}"
            self.parts.append(Part(Table(self.lines), "".join(self.name), subject))
            self.lines, self.name = [], []
