"""A whole class's work: every entry in its place, under its name."""

import json

import pytest

from queensquare.core.errors import Unreadable
from queensquare.formats.reading import File, read_squares
from tests.formats.reading.bodies import DEFAULTS, SQUARE, entries, read, table
from tests.formats.reading.workbooks import ods, ods_rows, workbook
from tests.known_squares import LO_SHU, rows

TURNED = rows("2 7 6/9 5 1/4 3 8")
WRONG = rows("8 1 6/3 5 7/5 9 2")
BLANK = [[None] * 3] * 3
# What each pupil handed in. Every way of saving the class must give the same five entries.
CLASS = {
    "Ada": LO_SHU,
    "Ben Li": [],
    "Zoë": rows("8 1 6/3 _ 7/4 9 2"),
    "Dev": WRONG,
    "Eli": TURNED,
}


def flat(square, separator=",", width=9):
    cells = ["" if cell is None else str(cell) for row in square for cell in row]
    return separator.join(cells or [""] * width)


def grid(square, separator=" "):
    return "".join(f"{flat([row], separator)}\n" for row in square)


def roster(line="{name},{cells}", separator=",", pupils=CLASS):
    return "".join(
        line.format(name=name, cells=flat(square, separator), k=k) + "\n"
        for k, (name, square) in enumerate(pupils.items(), 1)
    )


def titled(title="{}", separator=" ", gap="\n"):
    return gap.join(
        f"{title.format(name)}\n{grid(each, separator)}" for name, each in CLASS.items()
    )


def html_table(square):
    cells = ("".join(f"<td>{cell or ''}</td>" for cell in row) for row in square or [[None]])
    return "".join(f"<tr>{row}</tr>" for row in cells)


HEADER = "Name," + ",".join(f"c{k}" for k in range(1, 10)) + "\n"
WAYS = {
    "a sheet each": workbook(CLASS),
    "a sheet each, in ods": ods({name: ods_rows(each) for name, each in CLASS.items()}),
    "a name in each A1": workbook({f"S{k}": [[n], *s] for k, (n, s) in enumerate(CLASS.items())}),
    "roster": HEADER + roster(),
    "roster with no header": roster(),
    "roster under a title": "Class 5B,,,,,,,,,\n,,,,,,,,,\n" + HEADER + roster(),
    "roster under numbers": "Pupil,1,2,3,4,5,6,7,8,9\n" + roster(),
    "roster under letters": "Who,a,b,c,d,e,f,g,h,i\n" + roster(),
    "roster in semicolons": roster("{name};{cells}", ";").encode("cp1252"),
    "roster in tabs": roster("{name}\t{cells}", "\t").encode("utf-16"),
    "roster with colons": roster("{name}: {cells}", " "),
    "roster with numbers first": roster("{k},{name},{cells}"),
    "roster with text columns": roster('{name},5B,"late, again",{cells},seen'),
    "roster with grades": roster("{name},F,{cells},A"),
    "roster with times": roster("2031-05-06 07:08:09,{name},{cells}"),
    "roster with empty lines": HEADER + roster().replace("\n", "\n\n"),
    "roster with line breaks in remarks": roster('{name},{cells},"seen\r\nby ""me"""'),
    "roster with totals": HEADER + roster() + "Total,22,18,20,18,15,22,21,22,18\n",
    "roster with totals set apart": roster() + "\nTotal,22,18,20,18,15,22,21,22,18",
    "roster with a sum last": HEADER.replace("\n", ",Sum\n") + roster("{name},{cells},15"),
    "roster with a mark for the absent": HEADER + roster().replace("," * 9, ",-" * 9),
    "roster with marks and no header": roster().replace("," * 9, ",?" * 9),
    "roster with an average": HEADER + roster() + "Average,5,4,5,4,5,6,5,5,5\n",
    "roster with a footer": HEADER + roster() + "\nExported on Monday\n",
    "a form with the name last": "Time,"
    + HEADER[5:-1]
    + ",Your name\n"
    + roster("9:1{k},{cells},{name}"),
    "a form with one answer": "Time,Name,Square\n" + roster("9:1{k},{name},{cells}", " "),
    "a form of two columns": "Name,Square\n" + roster("{name},{cells}", " "),
    "a form with words for headings": "ID,Name,Top,Mid,End,West,Centre,East,Low,Base,Last,Total\n"
    + roster("{k},{name},{cells},45"),
    "roster in Markdown": roster("| {name} | {cells} |", " | "),
    "roster in a sheet": workbook({"5B": [[n, *sum(s, [])] for n, s in CLASS.items()]}),
    "titles": titled(),
    "titles with colons": titled("{}:"),
    "titles with no gaps": titled(gap=""),
    "titles under a heading": "Magic squares, week 3\n\n" + titled("Name: {}"),
    "titles and remarks": titled("{}\n\nHere is my square.\n"),
    "titles that say absent": titled().replace("Ben Li", "Ben Li (absent)"),
    "titles side by side": workbook(
        {
            "5B": [
                [cell for name in CLASS for cell in (name, None, None, None)],
                *([c for s in CLASS.values() for c in (*(s or BLANK)[r], None)] for r in range(3)),
            ]
        }
    ),
    "names beside the first rows": "\n".join(
        name + (grid([[None, *row] for row in each], ",") or "\n") for name, each in CLASS.items()
    ),
    "JSON pairs": json.dumps([[name, each or None] for name, each in CLASS.items()]),
    "JSON by class": json.dumps({"5B": CLASS | {"Ben Li": None}}),
    "HTML headings and remarks": "".join(
        f"<h2>{n}</h2><p>Answer:</p>" + f"<table>{html_table(s)}</table>" * bool(s)
        for n, s in CLASS.items()
    ),
    "titles of three lines": titled("Name: {}\nClass: 5B\nDate: 3 March"),
    "a chat": "".join(f"[09:01, 3/3/31] {n}: {grid(s) or 'absent'}\n" for n, s in CLASS.items()),
    "titles in CSV": titled("{},,", ",", ",,\n"),
    "titles in Markdown": titled("## {}\n"),
    "titles in a sheet": workbook({"5B": [r for n, s in CLASS.items() for r in ([n], *s, [])]}),
    "rows on one line": "".join(
        f"{n}: {' / '.join(grid(s).splitlines())}\n" for n, s in CLASS.items()
    ),
    "literals": "".join(f"{name}: {each or ''}\n" for name, each in CLASS.items()),
    "JSON by key": json.dumps({name: each or None for name, each in CLASS.items()}),
    "JSON items": json.dumps([{"name": name, "square": each} for name, each in CLASS.items()]),
    "JSON items of another key": json.dumps([{"id": n, "answer": s} for n, s in CLASS.items()]),
    "JSON Lines": "\n".join(json.dumps({"name": n, "square": s}) for n, s in CLASS.items()),
    "HTML headings": "".join(
        f"<h2>{n}</h2><table>{html_table(s)}</table>" for n, s in CLASS.items()
    ),
    "HTML captions": "".join(
        f"<table><caption>{n}</caption>{html_table(s)}</table>" for n, s in CLASS.items()
    ),
    "a file each": [File(grid(each).encode(), f"{name}.txt") for name, each in CLASS.items()],
}


@pytest.mark.parametrize("order", [None, 3])
@pytest.mark.parametrize("way", WAYS)
def test_every_pupil_is_named_and_in_place(way, order):
    found = entries(WAYS[way], order)
    assert len(found) == len(CLASS), found
    for (name, square), (pupil, expected) in zip(found, CLASS.items(), strict=True):
        assert pupil in name
        assert isinstance(square, str) if pupil in ("Ben Li", "Zoë") else square == expected


def test_one_answer_among_absent_pupils_keeps_them_all():
    found = entries(json.dumps({"Ada": None, "Ben": LO_SHU, "Cy": "absent"}))
    assert [name for name, _ in found] == ["Ada", "Ben", "Cy"]


def test_unfinished_lines_do_not_join_into_a_square():
    pupils = {
        name: [row, [None] * 6] for name, row in zip(("Ada", "Ben", "Cy"), LO_SHU, strict=True)
    }
    found = entries(HEADER + roster(pupils=pupils))
    assert [(name, "empty cell" in why) for name, why in found] == [(n, True) for n in pupils]


@pytest.mark.parametrize("header", [HEADER, ""], ids=["header", "no header"])
def test_a_name_may_look_like_a_blank(header):
    pupils = {"Li": LO_SHU, "Na": WRONG, "Ed": TURNED}
    assert entries(header + roster(pupils=pupils)) == list(pupils.items())


def test_a_cell_too_many_is_not_cut_off():
    (_, ben) = entries(f"{HEADER}Ada,{flat(LO_SHU)}\nBen,{flat(LO_SHU)},7")
    assert ben == ("Ben", "Ben (line 3) has 10 cells, but a square of order 3 has 9.")


def test_a_name_on_each_row_names_its_square():
    pupils = {"Ada": LO_SHU, "Ben": WRONG}
    body = "".join(f"{name},{flat([row])}\n" for name, each in pupils.items() for row in each)
    assert entries(body) == list(pupils.items())


def test_a_square_down_each_column_is_not_cut_across():
    body = grid(list(zip(*(sum(each, []) for each in (LO_SHU, WRONG, TURNED)), strict=True)))
    assert "down each column" in entries(body, order=3)[0][1]


@pytest.mark.parametrize(
    ("square", "order"),
    [("8 1 6/3 5 7/4 2 9", None), ("1 2 3/4 5 6/7 8 9", 3)],
    ids=["rows right", "order given"],
)
def test_a_wrong_square_may_have_the_right_sum_beside_every_line(square, order):
    body = grid([[*row, 15] for row in [*rows(square), [15] * 3]])
    assert entries(body, order) == [(None, rows(square))]


@pytest.mark.parametrize("order", [None, 3])
def test_three_squares_side_by_side_are_not_a_square_to_a_line(order):
    pupils = {"Ada": LO_SHU, "Ben": WRONG, "Cy": TURNED}
    lines = (flat(row) for row in zip(*pupils.values(), strict=True))
    assert entries("\n".join(["Ada,,,Ben,,,Cy,,", *lines]), order) == list(pupils.items())


@pytest.mark.parametrize(
    "body",
    ["8,1,,15\n3,5,,15\n4,9,,15", "8,1,6\n3,5,7\n,,\n15,15,15"],
    ids=["empty column", "empty row"],
)
def test_totals_do_not_take_the_place_of_what_was_left_empty(body):
    ((_, problem),) = entries(body)
    assert isinstance(problem, str)


@pytest.mark.parametrize(
    "sums", ["\nRow sums: 15 15 16\nColumn sums: 16 15 15", ">>> m.sum(0)\n[15 15 15]"]
)
def test_sums_printed_below_a_square_are_no_entry(sums):
    assert entries(grid(WRONG) + sums) == [(None, WRONG)]


def test_a_number_in_a_name_does_not_make_thousands_of_the_cells():
    large = [[cell + 100 for cell in row] for row in LO_SHU]
    pupils = {"Pupil 1": large, "Pupil 2": WRONG, "Pupil 3": TURNED}
    assert entries(roster(pupils=pupils)) == list(pupils.items())


def test_a_third_pupil_is_not_the_totals_of_two():
    names = enumerate(["Ada", "Ben", "Cy"], 1)
    pupils = {name: [[k * cell for cell in row] for row in LO_SHU] for k, name in names}
    assert entries(roster(pupils=pupils)) == list(pupils.items())


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(f"Ada\n{grid(LO_SHU)}Ben\n{grid(WRONG)}Cy", id="text"),
        pytest.param(HEADER + roster() + "\nCy,,,,,,,,,", id="roster, after a gap"),
        pytest.param(WAYS["HTML headings"] + "<h2>Cy</h2>", id="HTML"),
        pytest.param(json.dumps({"Ada": {"square": LO_SHU}, "Cy": {"square": None}}), id="JSON"),
    ],
)
def test_the_last_pupil_may_be_absent(body):
    name, problem = entries(body)[-1]
    assert name == "Cy" and isinstance(problem, str)


def test_text_below_a_square_is_not_noted_on_the_next():
    body = f"{grid(LO_SHU)}Ada\n\n{grid(WRONG)}Ben"
    first, second = (" ".join(each.notes) for each in read_squares([File(body.encode())], DEFAULTS))
    assert "Ada" in first and "Ada" not in second and "Ben" in second


def test_a_name_that_its_sheet_has_too_is_given_once():
    assert entries(workbook({"Ben": [["Ben"], *LO_SHU]})) == [("Ben", LO_SHU)]


def test_a_remark_is_no_part_of_an_absent_pupils_name():
    assert [name for name, _ in entries(roster("{name},{cells},seen"))] == list(CLASS)


def test_a_line_with_no_name_leaves_the_others_theirs():
    assert [name for name, _ in entries(f",{flat(WRONG)}\nAda,{flat(LO_SHU)}")] == [None, "Ada"]


@pytest.mark.parametrize("wrapping", ["```csv\n{}```", "sep=,\n{}"], ids=["fence", "hint"])
def test_a_note_to_a_program_is_no_name(wrapping):
    assert entries(wrapping.format(grid(LO_SHU, ","))) == [(None, LO_SHU)]


@pytest.mark.parametrize(
    "header",
    [
        pytest.param(sorted(f"c{k}" for k in range(1, 17)), id="sorted as text"),
        pytest.param([f"r{r}c{c}" for c in range(4) for r in range(4)], id="by column"),
    ],
)
def test_a_roster_whose_columns_are_out_of_order_is_refused(header):
    with pytest.raises(Unreadable, match="out of order"):
        entries(f"Name,{','.join(header)}\nAda,{flat(SQUARE)}")


@pytest.mark.parametrize(
    "slip",
    ["8 1 6\n3 5 7", "8 1 6\n3 S 7\n4 9 2", "8 1\n3 5 7\n4 9 2", "8 1 6\n5\n4 9 2", "8 1 6", "7",
     "absent", "8 1 6\n3 five 7\n4 9 2", "8 1 6 5\n3 5 7\n4 9 2", "8x 1x 6\n3x 5x 7\n4x 9x 2"],
)  # fmt: skip
@pytest.mark.parametrize("place", range(3))
def test_one_slip_changes_no_other_entry(slip, place):
    squares = [grid(LO_SHU), grid(WRONG)]
    squares.insert(place, slip + "\n")
    names = ["Ada", "Ben", "Cy"]
    found = entries("\n".join(f"{name}\n{each}" for name, each in zip(names, squares, strict=True)))
    assert [name for name, _ in found] == names
    assert found.pop(place)[1].startswith(names[place])
    assert [square for _, square in found] == [LO_SHU, WRONG]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (workbook({"Ben": LO_SHU[:2]}), "Sheet Ben has 2 rows of 3 cells; a row is missing"),
        (workbook({"Ben": []}), "Sheet Ben is empty."),
        (workbook({"Ben": [[7]]}), "Sheet Ben has no table of numbers, but begins '7'"),
        (workbook({"Ben": [[8, "one", 6], *LO_SHU[1:]]}), "Sheet Ben has 'one' in row 1, column 2"),
        (workbook({"Ben": rows("8 1 6/3 5 _/4 9 2")}), "has an empty cell in row 2, column 3."),
        ([File(b"8 1 6\n3 5\n4 9 2", "ben.txt")], "File ben.txt has 2 cells in row 2, but 3 in"),
        ([File(b"%PDF-1.7", "ben.pdf")], "File ben.pdf is a PDF."),
        ([File(b"", "ben.csv")], "File ben.csv is empty."),
        (
            [File(b"PK\x03\x04", "ben.xlsx")],
            "File ben.xlsx cannot be read. The workbook is damaged",
        ),
        (
            f"Ada,{flat(LO_SHU)}\nBen,8,1,6",
            "Ben (line 2) has 3 cells, but a square of order 3 has 9.",
        ),
        (
            f"Ada,{flat(LO_SHU)}\nBen,8,1,6,3,5,7,4,9,two",
            "Ben (line 2) has 'two' in row 3, column 3",
        ),
        (json.dumps([LO_SHU, None]), "Item 2 has no square."),
        (json.dumps([{"draft": WRONG, "final": LO_SHU}]), "Item 1 has two members that may be"),
        (json.dumps([LO_SHU, [LO_SHU, LO_SHU]]), "Item 2 has 2 rows of 3"),
        (f"{json.dumps(LO_SHU)}\n{json.dumps(LO_SHU)}\n[[8, 1", "Item 3 is not valid JSON."),
    ],
    ids=lambda case: case if isinstance(case, str) and case[:1].isupper() else "",
)
def test_a_problem_speaks_of_the_users_file(body, problem):
    said = entries(body)[-1][1]
    assert problem in said and "curl" not in said


def test_curl_is_blamed_only_for_a_body_with_no_line_ends():
    line = table(end="")
    assert "--data-binary" in entries(line)[0][1]
    assert "curl" not in entries(line + "\n")[0][1] + entries([File(line.encode(), "a.csv")])[0][1]


def test_a_name_joins_the_files_the_sheets_and_the_title():
    body = workbook({"Week 3": [["Ada"], *LO_SHU]})
    assert entries([File(body, "5b.xlsx")]) == [("5b.xlsx / Week 3 / Ada", LO_SHU)]
    assert entries(grid(LO_SHU)) == [(None, LO_SHU)]


def test_a_remark_names_nobody():
    body = f"{grid(LO_SHU)}Sum: 15\n\n{grid(WRONG)}8 + 1 + 6 = 15\n"
    assert entries(body) == [(None, LO_SHU), (None, WRONG)]


def test_squares_side_by_side_take_the_names_above_them():
    beside = [[*a, None, *b] for a, b in zip(LO_SHU, WRONG, strict=True)]
    body = "Ada,,,,Dev,,\n" + grid(beside, ",")
    assert entries(body) == [("Ada", LO_SHU), ("Dev", WRONG)]


def test_two_pupils_may_have_one_name():
    body = f'{{"Ada": {LO_SHU}, "Ada": {WRONG}}}'
    assert entries(body) == [("Ada", LO_SHU), ("Ada", WRONG)]


@pytest.mark.parametrize("names", [["Ada 7", "Ben 32"], ["Pupil 1", "Pupil 2"], ["Ada 7", "Ben"]])
def test_a_name_may_end_in_a_number(names):
    pupils = dict(zip(names, [WRONG, WRONG[::-1]], strict=True))
    assert entries(roster(pupils=pupils)) == list(pupils.items())


def test_a_number_in_a_name_does_not_make_up_for_a_lost_cell():
    found = entries(f"Ada 7,{flat(LO_SHU)[:-2]}\nBen,{flat(WRONG)}")
    assert found[0][0] == "Ada 7" and "has 8 cells" in found[0][1]


def test_ids_need_the_order_or_a_right_answer():
    wrong = {"20417": WRONG, "20381": WRONG[::-1]}
    assert "2 rows of 10" in entries(roster(pupils=wrong))[0][1]
    assert entries(roster(pupils=wrong), order=3) == list(wrong.items())
    some_right = wrong | {"20500": LO_SHU}
    assert entries(roster(pupils=some_right)) == list(some_right.items())


def test_a_mark_after_the_cells_is_no_cell():
    body = roster("{name},{cells},1{k}", pupils={"Ada": LO_SHU, "Dev": WRONG})
    assert all(isinstance(square, str) for _, square in entries(body, order=3))


def test_half_an_answer_is_no_smaller_square():
    half = flat(SQUARE).rsplit(",", 7)[0] + "," * 7
    assert "an empty cell in row 3" in entries(f"Ada,{flat(SQUARE)}\nBen,{half}")[1][1]


@pytest.mark.parametrize("count", [8, 9, 10, 11])
def test_a_class_about_as_tall_as_it_is_wide(count):
    pupils = {f"Pupil {chr(65 + k) * 2}": [WRONG, LO_SHU][k % 2] for k in range(count)}
    assert entries(roster(pupils=pupils)) == list(pupils.items())


def test_nine_wrong_answers_need_the_order():
    lines = (flat(WRONG) + "\n") * 9
    assert [len(square) for _, square in entries(lines)] == [9]
    assert entries(lines, order=3) == [(None, WRONG)] * 9


def test_a_last_line_that_sums_the_others_is_totals():
    pupils = {"Ada": LO_SHU, "Dev": WRONG, "Eli": TURNED}
    totals = [sum(column) for column in zip(*(sum(s, []) for s in pupils.values()), strict=True)]
    assert entries(roster(pupils=pupils) + f"Summe,{flat([totals])}") == list(pupils.items())


@pytest.mark.parametrize(
    "body",
    [
        grid(WRONG) + grid(WRONG[::-1]),
        grid([a + b for a, b in zip(WRONG, WRONG[::-1], strict=True)]),
        f"{flat(WRONG)}\n{flat(WRONG[::-1])}",
        f"{flat(WRONG)},{flat(WRONG[::-1])}",
        json.dumps([sum(WRONG, []), sum(WRONG[::-1], [])]),
    ],
    ids=["stacked", "side by side", "one to a line", "all on one line", "flat in JSON"],
)
def test_only_the_order_cuts_a_rectangle_with_nothing_magic_in_it(body):
    ((_, problem),) = entries(body)
    assert "give their order" in problem
    assert entries(body, order=3) == [(None, WRONG), (None, WRONG[::-1])]


def test_a_square_of_another_order_is_read_as_it_is():
    assert entries(grid(LO_SHU) + "\n" + table(), order=3) == [(None, LO_SHU), (None, SQUARE)]


def test_a_route_for_one_square_passes_over_empty_sheets():
    square, notes = read(workbook({"Sheet1": LO_SHU, "Sheet2": []}))
    assert (square, notes) == (LO_SHU, ["Sheet Sheet2 is empty."])


@pytest.mark.parametrize(
    "body",
    ["Traceback:\n  File 'a.py', line 3\nKeyError: 1", "It ended with\n1", "Total: 34 34"],
)
def test_a_number_or_two_among_text_is_no_square(body):
    with pytest.raises(Unreadable, match="at least 3 rows of 3"):
        entries(body)
