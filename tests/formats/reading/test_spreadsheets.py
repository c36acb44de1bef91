"""What only a sheet has: its numbers, its formulas and its unmarked edges."""

from datetime import date
from fractions import Fraction

import pytest

from queensquare.core import puzzle
from queensquare.core.errors import NotASquare, OverLimit, Unreadable
from queensquare.formats.reading import File, read_puzzles, read_squares
from queensquare.settings import Settings
from tests.formats.reading.bodies import DEFAULTS, SQUARE, entries, read, read_blanks
from tests.formats.reading.workbooks import (
    edited,
    ods,
    ods_cell,
    ods_row,
    ods_rows,
    workbook,
    xlsx,
    zipped,
)
from tests.known_squares import LO_SHU, rows

FAR = ods_row(ods_cell(repeats=1024), repeats=1_000_000)
NOTE = "<t:table-cell><o:annotation><p>1</p></o:annotation><p>A <b>note</b></p></t:table-cell>"
ONE_SQUARE = {
    "plain": xlsx(SQUARE),
    "among remarks": xlsx(SQUARE, top=4, left=3, A1="Mine", H5="Sum:", I5=34),
    "as text": xlsx([[str(cell) for cell in row] for row in SQUARE]),
    "far from a word": xlsx(SQUARE, A1048576="far away"),
    "with a formula": edited(xlsx(SQUARE, A1="=0+1"), b"<v />", b"<v>1</v>"),
    "with a wrong dimension": edited(xlsx(SQUARE), b'"A1:D4"', b'"A1:C3"'),
    "above faults that are not its own": xlsx(SQUARE, A6="Mean", B6=2**0.5, A7="Sum", B7="=A1+B1"),
    "with totals and no corner": xlsx([*([*row, 34] for row in SQUARE), [34] * 4]),
    "ods": ods(ods_rows(SQUARE) + FAR),
    "ods under a comment": ods(FAR + ods_row(NOTE) + ods_rows(SQUARE)),
}


@pytest.mark.parametrize("case", ONE_SQUARE)
def test_one_square(case):
    assert read(ONE_SQUARE[case])[0] == read_blanks(ONE_SQUARE[case])[0] == SQUARE


STYLES = "urn:oasis:names:tc:opendocument:xmlns:style:1.0"
HIDING = f'<s:style s:name="no" xmlns:s="{STYLES}"><s:p t:display="false"/></s:style>'


@pytest.mark.parametrize(
    "body",
    [
        workbook({"Key": SQUARE, "Ada": LO_SHU}, hidden=["Key"]),
        ods({'Key" t:style-name="no': HIDING + ods_rows(SQUARE), "Ada": ods_rows(LO_SHU)}),
    ],
    ids=["xlsx", "ods"],
)
def test_a_hidden_sheet_is_skipped_with_a_note(body):
    (entry,) = read_squares([File(body)], DEFAULTS)
    assert (entry.name, entry.notes) == ("Ada", ["Skipped the hidden sheet 'Key'."])


@pytest.mark.parametrize(
    ("saved", "shown"),
    [(1.3**2, "1.69"), (0.1 * 3, "0.3"), (1.125, "1.125"), (1e-7, "1e-7"), (1 / 3, "1/3"),
     (0.333333333333333, "1/3"), (-22 / 7, "-22/7"), (1 / 11, "1/11"), (10**15 - 1, "9" * 15)],
)  # fmt: skip
def test_a_float_is_what_the_spreadsheet_shows(saved, shown):
    for body in xlsx([[saved] * 3] * 3), ods(ods_row(ods_cell(saved, 3), repeats=3)):
        assert read(body)[0] == [[Fraction(shown)] * 3] * 3


PUZZLE = rows("_ _ 6/_ 5 _/_ 9 _")
CORNER = rows("8 _ _/_ 5 _/_ _ _")
DIAGONAL = rows("8 _ _/_ 5 _/_ _ 2")
EDGES = {
    "from A1": (xlsx(PUZZLE), None, PUZZLE, True),
    "ods": (ods(ods_rows(PUZZLE) + FAR), None, PUZZLE, True),
    "at least 3": (xlsx(CORNER), None, CORNER, True),
    "an empty row inside": (xlsx(rows("8 1 _/_ _ _/4 _ _")), None, rows("8 1 _/_ _ _/4 _ _"), True),
    "under a title": (xlsx(DIAGONAL, top=3, left=2, A1="Puzzle"), None, DIAGONAL, True),
    "by the order": (xlsx(CORNER), 4, rows("8 _ _ _/_ 5 _ _/_ _ _ _/_ _ _ _"), False),
    "by its borders": (xlsx(CORNER, top=5, left=5, bordered=True), None, CORNER, False),
    "by its marks": (xlsx([[c or "_" for c in row] for row in CORNER], top=2), None, CORNER, False),
}


@pytest.mark.parametrize(("body", "order", "square", "inferred"), EDGES.values(), ids=EDGES)
def test_where_a_puzzle_ends(body, order, square, inferred):
    (entry,) = read_puzzles([File(body)], DEFAULTS, order)
    assert (entry.square, entry.order_is_inferred) == (square, inferred)


@pytest.mark.parametrize("order", [3, 4, 5])
def test_our_puzzles_as_sheets_are_themselves_or_known_to_be_in_doubt(order):
    puzzles = {str(seed): puzzle(order, "easy", seed=seed).square for seed in range(12)}
    body = workbook(puzzles)
    assert entries(body, order, blanks=True) == list(puzzles.items())
    for entry in read_puzzles([File(body)], DEFAULTS):
        assert entry.square == puzzles[entry.name] or entry.order_is_inferred


def test_puzzles_one_below_another():
    squares = [rows("8 _ 6/_ _ _/4 _ 2"), DIAGONAL]
    body = xlsx([*squares[0], [], *squares[1]])
    assert [square for _, square in entries(body, blanks=True)] == squares


LONG_TEXT = f'<t:table-cell t:number-columns-repeated="4096"><p>{"word " * 800}</p></t:table-cell>'
ENTITY = b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'
EMPTY_CELLS = b"<sheetData><row>" + b"<c/>" * 3_000_000 + b"</row>"
REFUSED = {
    "a formula with no value": (xlsx(SQUARE, B2="=A1+5"), NotASquare, "never calculated"),
    "a formula saved as 0": (
        edited(xlsx(SQUARE, B2="=A1"), b"<v />", b"<v>0</v>"),
        NotASquare,
        "never calculated",
    ),
    "a date": (xlsx(SQUARE, B2=date(2031, 1, 2)), NotASquare, "row 2, column 2, a date"),
    "true": (xlsx(SQUARE, B2=True), NotASquare, "'TRUE' in row 2, column 2"),
    "a root": (xlsx(SQUARE, B2=2**0.5), NotASquare, "rounded to 15 digits"),
    "18 digits": (xlsx(SQUARE, B2=10**17), NotASquare, "rounded to 15 digits"),
    "many rows": (ods(ods_row(ods_cell(1, 4), repeats=10**6)), OverLimit, "words"),
    "many columns": (ods(ods_row(ods_cell(1, 10**8))), OverLimit, "words"),
    "a long text, repeated": (ods(ods_row(LONG_TEXT, repeats=4096)), OverLimit, "words"),
    "many empty cells": (edited(xlsx(SQUARE), b"<sheetData>", EMPTY_CELLS), OverLimit, "words"),
    "an entity": (edited(xlsx(SQUARE), b"<worksheet", ENTITY), Unreadable, "damaged"),
    "open tags": (edited(xlsx(SQUARE), b"<sheetData>", b"<a>" * 9999), Unreadable, "damaged"),
    "cut short": (xlsx(SQUARE)[:-99], Unreadable, "cut short"),
    "another zip": (zipped({"a.csv": "1"}), Unreadable, "no xlsx or ods"),
}


@pytest.mark.parametrize(("body", "kind", "words"), REFUSED.values(), ids=REFUSED)
def test_refusals(body, kind, words):
    with pytest.raises(kind, match=words):
        read(body)


def test_the_unpacked_size_counts_against_the_body_limit():
    body = edited(xlsx(SQUARE), b"<sheetData>", b"<sheetData>" + b" " * 100_000)
    assert read(body)[0] == SQUARE
    with pytest.raises(OverLimit, match="once unpacked"):
        read(body, Settings(max_body_bytes=100_000))
