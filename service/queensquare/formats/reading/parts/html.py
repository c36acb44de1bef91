"""The tables of an HTML page. Each is named by its caption, or else by the heading above it."""

import re
from html.parser import HTMLParser

from queensquare.core.errors import Unreadable, quoted
from queensquare.formats.reading.parts.part import Fields, NoCells, Part, Table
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
    if parser.heading in parser.names and len(parser.parts) > 1:
        parser.add_absent(parser.heading)
    return parser.parts


class _Tables(HTMLParser):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self.reading = reading
        self.parts: list[Part] = []
        self.tables = 0
        self.heading = ""  # the tag that named the last table
        self.lines: list[Fields] = []
        self.cells: list[list[str]] = []
        self.names: dict[str, list[str]] = {}  # by their tags, since the last table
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
            if tag in self.names and tag.startswith("h"):  # the last such heading had no table
                self.add_absent(tag)
            if tag != "p":
                self.names.pop("p", None)  # which spoke of the table before
            self.text = self.names[tag] = []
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
            # The caption; or else the lowest heading, and the last paragraph.
            self.heading = max((tag for tag in self.names if tag.startswith("h")), default="")
            tags = ["caption"] if "caption" in self.names else [self.heading, "p"]
            self.tables += 1
            self.add(Table(self.lines), f"Table {self.tables}", *tags)
            self.lines, self.names = [], {}

    def add_absent(self, tag: str) -> None:
        self.reading.spend(10)
        self.add(NoCells("has no table."), f"The heading {quoted(self.name(tag))}", tag)

    def add(self, content: Table | NoCells, subject: str, *tags: str) -> None:
        self.parts.append(Part(content, ", ".join(filter(None, map(self.name, tags))), subject))
        self.names.pop("p", None)

    def name(self, tag: str) -> str:
        return "".join(self.names.get(tag, ())).strip().rstrip(":")
