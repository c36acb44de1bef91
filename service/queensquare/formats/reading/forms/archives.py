"""What xlsx and ods share: XML in a zip file, read as a stream within bounds."""

import zipfile
import zlib
from collections.abc import Iterator
from decimal import Decimal
from io import BytesIO
from xml.parsers.expat import ExpatError

from defusedxml.ElementTree import DefusedXMLParser

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare, Unreadable
from queensquare.formats.reading.job import MARGIN, PIECE, Job

SheetRow = tuple[int, dict[int, str]]  # its number from 1, and its cells' text by column from 0
# An element's name, its attributes where it starts or None where it ends, and the text before.
Event = tuple[str, dict[str, str] | None, str]

LONGEST_TEXT = 4400  # of a cell, past which it is cut; any number that long is over the limit
_MOST_FILES = _MOST_NAMES = 25_000
_MOST_DEPTH = 64
_FLOAT_DIGITS = 15  # what a spreadsheet's floating-point numbers keep
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, ValueError)


class Archive:
    def __init__(self, body: bytes, job: Job) -> None:
        if body.count(b"PK\x01\x02") > _MOST_FILES:
            raise Unreadable("The zip file holds too many files for a workbook.")
        try:
            self._zip = zipfile.ZipFile(BytesIO(body))
        except _DAMAGE:
            raise Unreadable("The workbook is damaged or cut short.") from None
        # zipfile gives no more of a file than its entry declares.
        size = sum(entry.file_size for entry in self._zip.infolist())
        job.settings.max_body_bytes.check(size, "The workbook's size in bytes, once unpacked,")

    def has(self, name: str) -> bool:
        return name in self._zip.NameToInfo

    def events(self, name: str) -> Iterator[Event]:
        events: list[Event] = []
        text, depth, unanswered = "", 0, 0

        def start(name: str, attributes: dict[str, str] | None = None) -> None:
            nonlocal text, depth
            events.append((name.rpartition("}")[2], attributes, text))
            text, depth = "", depth + (-1 if attributes is None else 1)

        def data(more: str) -> None:
            nonlocal text
            text = (text + more)[:LONGEST_TEXT]

        parser = DefusedXMLParser(forbid_dtd=True).parser
        parser.ordered_attributes, parser.DefaultHandlerExpand = False, None
        parser.CommentHandler = parser.ProcessingInstructionHandler = None
        parser.StartElementHandler = parser.EndElementHandler = start
        parser.CharacterDataHandler = data
        try:
            if self._zip.getinfo(name).compress_type > zipfile.ZIP_DEFLATED:
                raise ValueError("the other methods unpack without a bound")
            with self._zip.open(name) as file:
                while piece := file.read(PIECE):
                    checkpoint()
                    parser.Parse(piece, False)
                    unanswered = 0 if events else unanswered + 1
                    if unanswered > 16 or depth > _MOST_DEPTH or len(parser.intern) > _MOST_NAMES:
                        raise ValueError("no workbook is made like this")
                    yield from events
                    events.clear()
                parser.Parse(b"", True)
        except (*_DAMAGE, ExpatError):
            raise Unreadable("The workbook is damaged, encrypted or cut short.") from None


def check_column(col: int, row: int, job: Job) -> None:
    if col >= job.settings.max_body_order + MARGIN:
        raise job.order_limit.refusal(f"Row {row} has a cell in column {col + 1}. The order")


def whole(text: str) -> int:
    """A count or an index in an attribute."""
    if not text.isascii() or not text.isdecimal() or len(text) > 9:
        raise Unreadable("The workbook is damaged: it has a count that is no number.")
    return int(text)


def float_text(saved: str, row: int, col: int) -> str:
    """The shortest decimal for a saved number, with an exponent unless it is whole, so that its
    point cannot be taken for a thousands mark."""
    if saved.isdecimal() and len(saved) <= _FLOAT_DIGITS:
        return saved
    try:
        number = Decimal(repr(float(saved)))
    except ValueError:
        return "#NUM!"
    digits = "".join(map(str, number.as_tuple().digits)).rstrip("0")
    if not number.is_finite() or len(digits) > _FLOAT_DIGITS or abs(number) >= 10**_FLOAT_DIGITS:
        raise NotASquare(
            f"The sheet's row {row}, column {col + 1} holds {number}, but a spreadsheet rounds "
            f"past {_FLOAT_DIGITS} digits. Type it as text, such as '1/3."
        )
    return str(int(number)) if number == int(number) else f"{number:f}e0"
