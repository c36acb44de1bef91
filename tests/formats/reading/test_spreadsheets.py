"""xlsx files as openpyxl writes them, and ods files written by hand."""

import io
import zipfile
from datetime import date
from fractions import Fraction

import openpyxl
import pytest
from openpyxl.styles import Border, Side

from queensquare.core.errors import NotASquare, OverLimit, Unreadable
from queensquare.settings import Settings
from tests.formats.reading.bodies import SQUARE, read, read_all, read_blanks
from tests.known_squares import LO_SHU, rows

OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"
SHEET = "xl/worksheets/sheet1.xml"


def xlsx(*sheets, top=1, left=1, bordered=False, **more):
    book = openpyxl.Workbook()
    for cells in sheets:
        sheet = book.create_sheet()
        for r, row in enumerate(cells, top):
            for c, value in enumerate(row, left):
                if value is not None or bordered:
                    sheet.cell(r, c, value).border = Border(top=Side("thin"))
        for place, value in more.items():
            sheet[place] = value
    del book["Sheet"]
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(body, old, new):
    archive = zipfile.ZipFile(io.BytesIO(body))
    files = {name: archive.read(name) for name in archive.namelist()}
    assert old in files[SHEET]
    return zipped(files | {SHEET: files[SHEET].replace(old, new, 1)})


def ods(*sheets):
    spaces = " ".join(f'xmlns:{n[0]}="{OPEN_DOCUMENT}:{n}:1.0"' for n in ("office", "table"))
    tables = "".join(f"<t:table>{sheet}</t:table>" for sheet in sheets)
    return zipped({"content.xml": f"<o:document-content {spaces}>{tables}</o:document-content>"})


def ods_row(*cells, repeats=1):
    return f'<t:table-row t:number-rows-repeated="{repeats}">{"".join(cells)}</t:table-row>'


def ods_cell(value=None, repeats=1):
    number = "" if value is None else f'o:value-type="float" o:value="{value}"'
    return f'<t:table-cell t:number-columns-repeated="{repeats}" {number}/>'


def ods_rows(square):
    return "".join(ods_row(*map(ods_cell, row), ods_cell(repeats=16_000)) for row in square)


FAR = ods_row(ods_cell(repeats=1024), repeats=1_000_000)
NOTE = "<t:table-cell><o:annotation><p>1</p></o:annotation><p>A <b>note</b></p></t:table-cell>"


@pytest.mark.parametrize(
    "body",
    [
        xlsx(SQUARE),
        xlsx(SQUARE, top=4, left=3, A1="Mine", H5="Sum:", I5=34),
        xlsx([[str(cell) for cell in row] for row in SQUARE]),
        xlsx(SQUARE, A1048576="far away"),
        edited(xlsx(SQUARE, A1="=0+1"), b"<v />", b"<v>1</v>"),
        ods(ods_rows(SQUARE) + FAR),
        ods(FAR + ods_row(NOTE) + ods_rows(SQUARE), ""),
    ],
    ids=range(7),
)
def test_one_square(body):
    assert read(body)[0] == SQUARE


def test_one_square_to_a_sheet():
    assert read_all(xlsx(LO_SHU, [], SQUARE)) == [LO_SHU, SQUARE]
    assert read_all(ods(ods_rows(LO_SHU), ods_rows(SQUARE))) == [LO_SHU, SQUARE]


def test_repeats_and_decimals():
    assert read(ods(ods_row(ods_cell(1.125, 3), repeats=3)))[0] == [[Fraction(9, 8)] * 3] * 3
    body = edited(xlsx([[0.5, 1.125], ["1/3", 1e-7]]), b"0.5", b"0.10000000000000001")
    assert sum(read(body)[0], []) == list(map(Fraction, ["0.1", "1.125", "1/3", "1e-7"]))


PUZZLE = rows("_ _ 6/_ 5 _/_ 9 _")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (xlsx(PUZZLE), PUZZLE),
        (ods(ods_rows(PUZZLE) + FAR), PUZZLE),
        (xlsx(rows("8 _ _/_ 5 _/_ _ 2"), top=3, left=2, A1="Puzzle"), rows("8 _ _/_ 5 _/_ _ 2")),
        (xlsx(rows("8 _ 6/_ _ _/_ _ _"), bordered=True), rows("8 _ 6/_ _ _/_ _ _")),
    ],
    ids=range(4),
)
def test_blanks(body, expected):
    assert read_blanks(body)[0] == expected


@pytest.mark.parametrize(
    "body",
    [xlsx(PUZZLE[::-1], top=2, left=2, B2=4), xlsx(rows("8 _ _/_ 5 _/_ _ _"), bordered=True)],
    ids=range(2),
)
def test_blanks_whose_extent_is_unclear(body):
    with pytest.raises(NotASquare, match="two readings"):
        read_blanks(body)


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        (xlsx(SQUARE, B2="=A1+5"), NotASquare, "UNCALCULATED"),
        (xlsx(SQUARE, B2=date(2031, 1, 2)), NotASquare, "DATE"),
        (xlsx(SQUARE, B2=True), NotASquare, "BOOLEAN"),
        (xlsx(SQUARE, B2=1 / 3), NotASquare, "rounds past 15 digits"),
        (xlsx(SQUARE, B2=10**17), NotASquare, "rounds past 15 digits"),
        (xlsx(SQUARE, A1048576=5), NotASquare, "line 1048576"),
        (xlsx(SQUARE, XFD1048576=5), OverLimit, "column 16384"),
        (ods(ods_row(ods_cell(1, 4), repeats=10**6)), OverLimit, "order"),
        (ods(ods_row(ods_cell(1, 10**8))), OverLimit, "order"),
        (
            edited(xlsx(SQUARE), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
            Unreadable,
            "damaged",
        ),
        (edited(xlsx(SQUARE), b"<sheetData>", b"<a>" * 9999), Unreadable, "damaged"),
        (xlsx(SQUARE)[:-99], Unreadable, "cut short"),
        (zipped({"a.csv": "1"}), Unreadable, "no xlsx or ods"),
    ],
    ids=range(13),
)
def test_refusals(body, kind, words):
    with pytest.raises(kind, match=words):
        read(body)


def test_the_unpacked_size_counts_against_the_body_limit():
    body = edited(xlsx(SQUARE), b"<sheetData>", b"<sheetData>" + b" " * 100_000)
    assert read(body)[0] == SQUARE
    with pytest.raises(OverLimit, match="once unpacked"):
        read(body, Settings(max_body_bytes=100_000))
