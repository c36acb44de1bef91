"""What stands around one square is skipped, and noted."""

import json

import numpy as np
import pytest

from queensquare.core import magic_square
from tests.formats.reading.bodies import FLAT, SQUARE, read, table

WITH_SKIPS = [
    ("Order 4, by the diagonal method\n\n" + table(), "above the square: 'Order 4 by the"),
    (("Carré magique;;;\n;;;\n" + table(";")).encode("cp1252"), "Carré"),
    ("Table [1] (4, 34)\n" + table(" "), "Table"),
    ("sep=;\n" + table(";"), "sep"),
    ("# saved by a script\n" + table(" ") + "Magic sum: 34\n", "below the square"),
    ("Numbers 1, 2, ..., 16\n" + table(" ") + "Column 1 sums to 34", "Column 1"),
    ("4 x 4\n" + table(" ") + "Diagonals: 34 34", "'4 x 4'"),
    ("Magic square order 4\n" + table(" "), "above"),
    (table(" ", line="{} | {total}"), "column of totals"),
    (table(" ", line="{} = {total}"), "'= 34'"),
    (table(line="{},,{total}"), "column of totals"),
    ("   0 1 2 3\n" + table(" ", line="r{index} {}"), "before each row"),
    ("name,0,1,2,3\n" + table(line="r{index},{}"), "before each row"),
    ("4\n" + table(" "), "gives the order"),
    ("4 4\n" + table(" "), "gives the order"),
    ("w,x,y,z\n" + table(), "above"),
    ("0,1,2,3\n" + table(), "header"),
    (",0,1,2,3\n" + table(line="{index},{}"), "row numbers"),
    ("    0   1   2   3\n" + table("  ", line="{index}  {}") + "\n[4 rows x 4 columns]", "header"),
    ('"","V1","V2","V3","V4"\n' + table(line='"{number}",{}'), "row numbers"),
    (table(line="row {number},{}"), "row numbers"),
    (",,,,,\n" + table(line=",,{}"), "empty columns"),
    (table(line="{},{total}"), "column of totals"),
    (table() + "34,34,34,34\n", "row of totals"),
    (table(line="{number},{},{total}") + "Total,34,34,34,34,136\n", "Total"),
    ("| a | b | c | d |\n|:-:|:-:|--:|---|\n" + table(" | ", "**{}**", "| {} |"), "ruled"),
    ("┌──┬──┐\n" + table("│", line="│{}│") + "└──┴──┘\n", "ruled"),
    ("   [,1] [,2] [,3] [,4]\n" + table(" ", line="[{number},] {}"), "row numbers"),
    ("A =\n\n" + table(" ", "{:5}"), "'A ='"),
    (repr(np.array(SQUARE, np.int16)), "dtype=int16"),
    ("Out[3]= " + str(SQUARE).replace("[", "{").replace("]", "}"), "Out[3]="),
    (table(end=","), "on one line, as 4 rows"),
    (json.dumps({"window": {"row": 0}, "square": SQUARE}), "only a window"),
    (json.dumps({"n": 4, "sums": [34] * 4, "data": {"grid": SQUARE}}), "member 'grid'"),
    (json.dumps({"columns": [0, 1, 2, 3], "index": [0, 1, 2, 3], "data": SQUARE}), "'data'"),
    (json.dumps({"notes": ["a ] b", 'c " [ d'], "cells": SQUARE}), "member 'cells'"),
    (str(list(np.array(SQUARE))), "array"),
    ("\n".join(map(str, FLAT)), "one cell to a line"),
    ("Order 4\n\n" + "\n\n".join(map(str, FLAT)), "one cell to a line"),
    ("4\n" + "\n".join(map(str, FLAT)), "number before the cells"),
    ("".join(f"12:00:{k:02} cell {cell}\n" for k, cell in enumerate(FLAT)), "12:00:00 cell"),
    ("4\n" + table(" ", end=" "), "gives the order"),
    (table(" ") + "34", "gives the sum"),
    (table(line="{},,{total}") + ",,,,,\n34,34,34,34,,34", "row of totals"),
    (table(" ", line="{} | {total}") + "-----+---\n34 34 34 34 | 34", "row of totals"),
    (table(" ", line="{} {total}") + "[4 rows x 4 columns]", "4 rows x"),
    (table("\t\t", "{}.000"), "decimal points"),
    ("Mine\n" + json.dumps({"square": SQUARE, "size": [4, 4]}, indent=1), "4 4"),
    ("name\t1\t2\t3\t4\n" + table("\t", line="\t{}"), "name 1 2 3 4"),
    ("Numbers: 1 2 3 4 5\n" + table(" ", line="> Row {number} {}"), "'Numbers: 1 2 3 4 5'"),
    (table(" ", line="第{number}行：{}"), "before each row"),
    (table(" ") + "Row sums: 34 34 34 34\nColumn sums: 34 34 34 34", "Column sums"),
    (table(line=",{},{total}") + "Total,34,34,34,34,34", "column of totals"),
    (table(" + ", line="{} = {total}"), "'+ ='"),
    (table("\t\t"), "empty columns"),
    ("Row 1:\n" + table(" ", end="\nRow 2:\n")[:-7], "Row 1:"),
    (table(" ", line="1{index} {}"), "row numbers"),
    (table(line="Pupil {number}7,{}"), "label's number"),
    ("".join(map("{},{}\n".format, ["Top", "Year 2", "Team 17", "Last"], table().split())), "Top"),
    ("Version 1.2\n" + table(";", line="{number};{}"), "Version 1.2"),
    ("".join(f"{'-' * (k % 4 == 0)} - {cell}\n" for k, cell in enumerate(FLAT)), "one cell"),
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
            "↓ ↓ ↓ ↓",
            "1/2",
            table(" + ", line="{} = {total}"),
        )
    ),
    (f"Use the numbers {set(FLAT)}\n" + table(" "), "Use the numbers"),
    (f"Use these: {' '.join(map(str, sorted(FLAT, key=str)))}\n" + table(" "), "Use these"),
    ("Mine" + table(line=",{}"), "Mine"),
    ("12:00:01 INFO " + table(" "), "INFO"),
    ("a) " + table(" "), "a)"),
    ("Is " + table(" ", end=" / ")[:-3] + " magic?", "magic?"),
    (table(" ", line="{} true"), "true"),
    (table(" ", line="out.txt:{number}:{}"), "out.txt:1:"),
    (table("|", line="|{}|", end="\n|___|___|___|___|\n"), "ruled"),
    (table(" ", "{} cm"), "'cm'"),
    ("<pre>" + table(" ") + "</pre>", "<pre>"),
    (json.dumps({"rows": [{"cells": row} for row in SQUARE]}), "member 'cells'"),
    ("A = " + table(" "), "'A ='"),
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
            "0.0{number} {}",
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


@pytest.mark.parametrize(("body", "noted"), WITH_SKIPS, ids=range(len(WITH_SKIPS)))
def test_what_is_skipped_is_noted(body, noted):
    square, notes = read(body)
    assert square == SQUARE
    assert noted in " ".join(notes)


@pytest.mark.parametrize(
    "body",
    [
        "0\n7",
        "7\n7",
        "7\n\n7",
        "   0\n0  7",
        ",0\nrow0,7",
        ",A\n1,7\nTotal,7",
        "1 x 1\n7; 7",
        "Order 1\n7\t\t\n7\t\t",
        "> 0\n> **7**\nPress any key",
        "A = ((7,),);",
        'Out[3]: [["7"]]',
        "[array([7])]",
        "x = np.array([7]",
        "name;0\nINFO;7\n\nRow sums: 15 15 15",
        "Dürer (1514)\n\n7\n[4 rows x 4 columns]",
        "ans =\n\n7.00  =  7\n\nElapsed 0.25 s",
        "Numbers: 1 2 3 4\n> ;7\n> Total;7",
    ],
)
def test_order_one_within_margins(body):
    assert read(body)[0] == [[7]]


@pytest.mark.parametrize(
    "body",
    [
        "2\n1,2\n60,66\n84,54\n144,120\nElapsed 0.25 s",
        "Table [1] (4, 34)\n\n0, 60, 66\n1, 84, 54\nTotal, 144, 120",
        "A,60,66,=,126\nB,84,54,=,138",
        "Table [1] (4, 34)\n,1,2,\nrow0,60,66,\nrow1,84,54,",
        "Col 1 Col 2\n60 66\n84 54\n\n[4 rows x 4 columns]",
        "60,66\n-----\n84,54\n144,120",
    ],
)
def test_order_two_within_margins(body):
    assert read(body)[0] == [[60, 66], [84, 54]]


def test_a_sorted_row_after_a_name_is_a_row():
    assert read("Input: 1 2 3\n4 5 6\n7 8 9")[0] == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


def test_an_empty_column_down_the_middle_parts_nothing():
    square = magic_square(8).cells().tolist()
    assert read("".join("{},{},{},{},,{},{},{},{}\n".format(*row) for row in square))[0] == square


def test_totals_with_both_diagonals_are_no_square_on_one_line():
    square = magic_square(7).cells().tolist()
    assert read(table(square=[*square, [175] * 9]))[0] == square


def test_a_rule_under_a_lettered_row_does_not_make_it_a_title():
    body = "A 51 2 37\n---\nB 16 30 44\nC 23 58 9\nTotal 90 90 90"
    assert read(body)[0] == [[51, 2, 37], [16, 30, 44], [23, 58, 9]]


def test_a_first_row_may_look_like_the_header():
    assert read("1,2,3\n1,2,3\n4,5,6\n7,8,9\n12,15,18")[0] == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


def test_labels_tell_a_first_row_from_a_header():
    assert read("Row 1;0;1\nRow 2;0;3\nTotal;0;4")[0] == [[0, 1], [0, 3]]


def test_a_grid_that_is_square_is_never_trimmed():
    square, notes = read(table(line="{},{total}") + "34,34,34,34,34")
    assert len(square) == 5
    assert "order 4 with totals" in notes[0]
