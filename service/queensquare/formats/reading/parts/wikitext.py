"""Tables in wikitext, each named by its caption. All that is outside them is skipped."""

import re
from html import unescape

from queensquare.core.errors import Unreadable
from queensquare.formats.reading.parts.part import Part, Table
from queensquare.formats.reading.reading import Reading

SIGN = b"{|"
TABLE = re.compile(rb"^[: ]*+\{\|", re.MULTILINE)


def parts(text: bytes, reading: Reading) -> list[Part]:
    reading.spend(len(text) / 16 + sum(map(text.count, (b"\n", b"||", b"!!", b"&"))) / 2)
    found: list[Part] = []
    rows: list[list[str]] | None = None
    name = ""
    for written in text.decode().split("\n"):
        line = written.strip(": \t\r")
        if line.startswith("{|"):
            rows, name = [[]], ""
        elif rows is None or not line.startswith(("|", "!")):
            continue
        elif line.startswith("|}"):
            lines = list(enumerate(filter(None, rows), 1))
            found.append(Part(Table(lines), name, f"Table {len(found) + 1}"))
            rows = None
        elif line.startswith("|-"):
            rows.append([])
        elif line.startswith("|+"):
            name = _shown(line[2:])
        else:
            rows[-1] += map(_shown, re.split(r"\|\||!!", line[1:]))
    if rows is not None:
        raise Unreadable("The wikitext table has no |}. Is it cut short?")
    return found


def _shown(cell: str) -> str:
    """A cell's attributes stand before a single bar, and apostrophes make it bold."""
    return unescape(cell.split("|", 1)[-1].strip(" '"))
