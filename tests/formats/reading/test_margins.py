"""What stands around one square is skipped, and noted."""

import json

import numpy as np
import pytest

from queensquare.core import magic_square
from tests.formats.reading.bodies import FLAT, SQUARE, entries, named, read, table
from tests.known_squares import LO_SHU

WITH_SKIPS = [
    ("Order 4, by the diagonal method\n\n" + table(), "above the square: 'Order 4 by the"),
    (("Carré magique;;;\n;;;\n" + table(";")).encode("cp1252"), "Carré"),
    ("Table [1] (4, 34)\n" + table(" "), "Table"),
    ("# saved by a script\n" + table(" ") + "Magic sum: 34\n", "below the square"),
    ("Numbers 1, 2, ..., 16\n" + table(" ") + "Column 1 sums to 34", "Column 1"),
    ("4 x 4\n" + table(" ") + "Diagonals: 34 34", "'4 x 4'"),
    ("Magic square order 4\n" + table(" "), "above"),
    (table(" ", line="{} | {total}"), "column of totals"),
    (table(" ", line="{} = {total}"), "'= 34'"),
    (table(line="{},,{total}"), "column of totals"),
    ("   0 1 2 3\n" + table(" ", line="r{index} {}"), "before each row"),
    ("name,0,1,2,3\n" + table(line="r{index},{}"), "before each row"),
    ("4\n" + table(" "), "above the square: '4"),
    ("4 4\n" + table(" "), "above the square: '4"),
    ("w,x,y,z\n" + table(), "header"),
    ("0,1,2,3\n" + table(), "header"),
    (",0,1,2,3\n" + table(line="{index},{}"), "row numbers"),
    ("    0   1   2   3\n" + table("  ", line="{index}  {}") + "\n[4 rows x 4 columns]", "header"),
    ('"","V1","V2","V3","V4"\n' + table(line='"{number}",{}'), "row numbers"),
    (table(line="row {number},{}"), "before each row"),
    (table(line="{},{total}"), "column of totals"),
    (table() + "34,34,34,34\n", "row of totals"),
    (table(line="{number},{},{total}") + "Total,34,34,34,34,136\n", "row of totals"),
    ("| a | b | c | d |\n|:-:|:-:|--:|---|\n" + table(" | ", "**{}**", "| {} |"), "a b c d"),
    ("   [,1] [,2] [,3] [,4]\n" + table(" ", line="[{number},] {}"), "before each row"),
    ("A =\n\n" + table(" ", "{:5}"), "'A ='"),
    (repr(np.array(SQUARE, np.int16)), "dtype=int16"),
    (table(end=","), "in a line as 4 rows"),
    (json.dumps({"window": {"row": 0}, "square": SQUARE}), "only a window"),
    (json.dumps({"n": 4, "sums": [34] * 4, "data": {"grid": SQUARE}}), "member 'grid'"),
    (json.dumps({"columns": [0, 1, 2, 3], "index": [0, 1, 2, 3], "data": SQUARE}), "'data'"),
    (json.dumps({"notes": ["a ] b", 'c " [ d'], "cells": SQUARE}), "member 'cells'"),
    (str(list(np.array(SQUARE))), "array"),
    ("\n".join(map(str, FLAT)), "in a line as 4 rows"),
    ("Order 4\n\n" + "\n\n".join(map(str, FLAT)), "in a line as 4 rows"),
    ("4\n" + table(" ", end=" "), "above the square: '4"),
    (table(" ") + "34", "below the square: '34'"),
    (table(line="{},,{total}") + ",,,,,\n34,34,34,34,,34", "column of totals"),
    (table(" ", line="{} | {total}") + "-----+---\n34 34 34 34 | 34", "row of totals"),
    (table(" ", line="{} {total}") + "[4 rows x 4 columns]", "4 rows x"),
    ("Mine\n" + json.dumps({"square": SQUARE, "size": [4, 4]}, indent=1), "Mine"),
    ("name\t1\t2\t3\t4\n" + table("\t", line="\t{}"), "header"),
    ("Numbers: 1 2 3 4 5\n" + table(" ", line="> Row {number} {}"), "'Numbers: 1 2 3 4 5'"),
    (table(" ", line="第{number}行：{}"), "before each row"),
    (table(" ") + "Row sums: 34 34 34 34\nColumn sums: 34 34 34 34", "Column sums"),
    (table(line=",{},{total}") + "Total,34,34,34,34,34", "column of totals"),
    (table(" ", line="1{index} {}"), "row numbers"),
    ("".join(map("{},{}\n".format, ["Top", "Year 2", "Team 17", "Last"], table().split())), "Last"),
    ("Version 1.2\n" + table(";", line="{number};{}"), "Version 1.2"),
    *(
        (table(" ") + remark, "below the square")
        for remark in (
            "Rows: 34 34 34 34\nColumns: 34 34 34 34\nQuadrants: 34 34 34 34\nCorners: 34 34 34 34",
            "Row 1 sum = 34\nRow 2 sum = 34\nRow 3 sum = 34\nRow 4 sum = 34",
            "Row 1 sums to 34\nRow 2 sums to 34",
            "Diagonal 1: 1 6 11 16\nDiagonal 2: 4 7 10 13",
            "1. Check the rows\n2. Check the columns",
            "Try transpose(A) too.",
            "Swap the cells (0, 1) and (2, 2) to see",
            "iter 100 cost 42 temp 9\niter 200 cost 17 temp 8\niter 300 cost 0 temp 7",
            "1/2",
            table(" + ", line="{} = {total}"),
        )
    ),
    (f"Use the numbers {set(FLAT)}\n" + table(" "), "Use the numbers"),
    (f"Use these: {' '.join(map(str, sorted(FLAT, key=str)))}\n" + table(" "), "Use these"),
    ("Is " + table(" ", end=" / ")[:-3] + " magic?", "magic?"),
    (table(" ", line="{} true"), "true"),
    (table(" ", line="out.txt:{number}:{}"), "out.txt:4:"),
    ("<pre>" + table(" ") + "</pre>", "</pre>"),
    (table(" ").replace("\n", "  # top\n", 1), "# top"),
    ("4×4 Matrix{Int64}:\n" + table("  "), "Matrix"),
    ("shape: (4, 4)\n│ a ┆ b ┆ c ┆ d │\n╞═══╪═══╡\n" + table(" ┆ ", line="│ {} │"), "shape"),
    *(
        (table(separator, line=line), "Skipped")
        for separator in (" ", ",", ", ", "\t")
        for line in (
            "2031-05-06 07:08:09,12{index} - root - INFO - {}",
            "2031-05-06T07:08:0{index}.5Z worker 7 says {} (took 3 ms)",
            "[07:08:0{index}] [pid 4242] {}",
            "May  6 07:08:0{index} host magic[4242]: {}",
            "05-06 07:08:09.12{index}  4242  4243 I Magic   : {}",
            "INFO:root:{}",
            "[   12.00{index}] {}",
            "193581768{index} {}",
            "row[{index}]={};",
            "Row {number}: [{}] sum={total}",
            "{number}) {}",
            "{number}. {}",
            "[1] {}",
            "- {}",
            "// {}",
            ">>> {} <br>",
        )
    ),
]


@pytest.mark.parametrize(("body", "noted"), WITH_SKIPS, ids=named)
def test_what_is_skipped_is_noted(body, noted):
    square, notes = read(body)
    assert square == SQUARE
    assert noted in " ".join(notes)


def test_a_sorted_row_after_a_name_is_a_row():
    assert read("Input: 1 2 3\n4 5 6\n7 8 9")[0] == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


def test_an_empty_column_down_the_middle_parts_nothing():
    square = magic_square(8).cells().tolist()
    assert read("".join("{},{},{},{},,{},{},{},{}\n".format(*row) for row in square))[0] == square


def test_totals_with_both_diagonals_are_no_square_on_one_line():
    square = magic_square(7).cells().tolist()
    assert read(table(square=[*square, [175] * 9]))[0] == square


def test_a_first_row_may_look_like_the_header():
    assert read("1,2,3\n1,2,3\n4,5,6\n7,8,9\n12,15,18")[0] == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


@pytest.mark.parametrize(
    "body",
    [
        ",,,,,\n" + table(line=",,{}"),
        table("\t\t"),
        "┌──┬──┐\n" + table("│", line="│{}│") + "└──┴──┘\n",
        table("|", line="|{}|", end="\n|___|___|___|___|\n"),
        table(" ") + "↓ ↓ ↓ ↓",
    ],
    ids=named,
)
def test_rules_and_empty_columns_need_no_note(body):
    assert read(body) == (SQUARE, [])


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("Out[3]= " + str(SQUARE).replace("[", "{").replace("]", "}"), "Out[3]"),
        ("Mine" + table(line=",{}"), "Mine"),
        ("12:00:01 INFO " + table(" "), "12:00:01 INFO"),
        ("a) " + table(" "), "a)"),
        ("A = " + table(" "), "A"),
    ],
    ids=named,
)
def test_words_before_the_first_row_alone_are_a_name(body, name):
    assert entries(body) == [(name, SQUARE)]


@pytest.mark.parametrize("corner", ["34", "136", "", "Total"])
@pytest.mark.parametrize("first", [1, 2], ids=["right", "with a wrong cell"])
def test_a_last_row_and_column_that_sum_the_rest_are_totals(first, corner):
    square = [[first, *SQUARE[0][1:]], *SQUARE[1:]]
    assert read(table(line="{},34", square=square) + "34,34,34,34," + corner)[0] == square


def test_a_semi_magic_table_or_json_is_never_trimmed():
    semi_magic = [[*row, 15] for row in LO_SHU] + [[15, 15, 15, -15]]
    assert read(table(square=semi_magic))[0] == semi_magic
    with_totals = [[*row, 15] for row in LO_SHU] + [[15] * 4]
    assert read(json.dumps(with_totals))[0] == with_totals
