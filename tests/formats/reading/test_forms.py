"""One square, as programs print it and people paste it."""

import json
from fractions import Fraction

import numpy as np
import pytest

from queensquare.core import magic_square
from tests.formats.reading.bodies import FLAT, SQUARE, named, npy, read, table

PLAIN = [
    json.dumps(SQUARE),
    json.dumps({"order": "x", "square": SQUARE, "more": {"square": 1}}, indent=2),
    json.dumps(sum(SQUARE, [])),
    json.dumps([[str(cell) for cell in row] for row in SQUARE]),
    json.dumps(np.array(SQUARE, float).tolist()).encode("utf-16"),
    *(table(separator) for separator in (",", ";", "\t", " ", "|", ", ", " ; ", "   ")),
    *(table(end=end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", ",\n", ",,, \n", ";\n")),
    *(table().encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")),
    *(table(cell=cell) for cell in ('"{}"', "+{}", "{}.0", "{}.", "{:.3f}", "{}e0", "{:03}")),
    *(table(" ", cell) for cell in ("{:.18e}", "{:5}", "{:.4f}", "{}\N{NO-BREAK SPACE}")),
    table(";", "{},00"),
    table(cell='="{}"'),
    table(" ", line="\t{}"),
    table("\t").replace("\t7", "  7"),
    table(" | ", line="| {} |"),
    table() + "\x1a",
    table(" ", end="; "),
    table(" ", end=" / ")[:-3],
    table(" ", "\x1b[1;32m{}\x1b[0m"),
    table("，").translate({ord(str(k)): 0xFF10 + k for k in range(10)}),
    table(" ").translate({ord(str(k)): 0x0660 + k for k in range(10)}),
    table().translate({ord(str(k)): 0x0966 + k for k in range(10)}),
    table(" & ", line="{} \\\\"),
    table(" ", line="⎢{}⎥"),
    str(np.array(SQUARE)),
    str(np.array(SQUARE, float)),
    str([list(row) for row in np.array(SQUARE)]),
    str(tuple(map(tuple, SQUARE))),
    table(", ", line="[{}]"),
    "[" + table(" ", end="; ") + "]",
    "[" + table(", ", end=";\n").replace("6, ", "6, ...\n", 1) + "];",
    str(SQUARE).replace("[", "{").replace("]", "}"),
    *(npy(np.array(SQUARE, kind)) for kind in ("u1", ">i2", "i8", "u8", "f2", "f8", "g")),
    npy(np.asfortranarray(SQUARE)),
    npy(np.ravel(SQUARE)),
]


CELLS = ", ".join(map(str, FLAT))


LITERALS = [
    f"Matrix(4, 4, {SQUARE});",
    f"def cols(m):\n    return np.transpose(m), np.array(m).T\nm = {SQUARE}",
    f"b = reshape(a, (n, n))\nsums = [0] * 8\nmagic = func(matrix(data))\nm = {SQUARE}",
    f"np.array({SQUARE}).T.T",
    f"s = '[{CELLS}]'",
    "class Magic {\n  void main() {\n    int[][] a = {"
    + table(", ", line="{{{}}}", end=",")
    + "};",
    f"Matrix({SQUARE})",
    table(", ", line="<{}>"),
    "<" + table(" | ", line="<{}>", end=", ")[:-2] + ">",
    "matrix(" + table(line="[{}]", end=",")[:-1] + ")",
    table("  ", line="        [ {} ]", end="\n        [    ]\n").replace(
        "\n        [    ]\n        [ 8", "\n(%o7)   [    ]\n        [ 8"
    ),
    "m = \n[" + table(", ", line="| {}") + "|];\n----------\n==========",
    "m = [" + table(", ", line="| {}", end=" ") + "|];",
    f"m = array2d(1..4, 1..4, [{CELLS}]);",
    f"m <- matrix(c({CELLS}), nrow = 4, byrow = TRUE)",
    f"matrix(c({CELLS.replace('7,', '7,' + chr(10))}), 4, 4, byrow=T)",
    "rbind(" + table(", ", "{}L", "c({})", ",\n")[:-2] + ")",
    "int m[4][4] = {\n" + table(", ", line="  {{{}}}, // row {index}") + "};",
    "var m = new int[4,4] { " + table(", ", line="{{ {} }}", end=", ") + "};",
    "m := [4][4]int{" + table(", ", line="{{{}}}", end=", ") + "}",
    "let m: [[u8; 4]; 4] = [" + table(", ", "{}u8", "[{}]", ", ") + "];",
    "vec![" + table(", ", line="vec![{}]", end=", ") + "]",
    "listOf(" + table(", ", line="listOf({})", end=", ")[:-2] + ")",
    "[|" + table("; ", line="[|{}|]", end="; ") + "|]",
    "#2A(" + table(" ", line="({})", end=" ") + ")",
    "const m = [\n" + table(", ", "{}n", "  [ {} ],") + "]",
    f"np.array([{CELLS}]).reshape(4, 4)",
    "np.matrix('" + table(" ", end="; ")[:-2] + "')",
    f"tensor({SQUARE}, device='cuda:0')",
    f"<tf.Tensor: shape=(4, 4), dtype=int32, numpy=\n{np.array(SQUARE)!r}>",
    str({"order": 4, "square": SQUARE, "size": [4, 4]}),
    "square:\n" + table(", ", line="  - [{}]"),
    "x = np.array([" + table(" ") + "])",
    "[" + table(", ", "Fraction({}, 1)", "[{}]", ", ") + "]",
    "[" + table(", ", "Decimal('{}')", "[{}]", ", ") + "]",
]


MARKUP = [
    "<p>Order 4<table>" + table("", "<td>{}", "<tr>{}") + "</table>",
    "<!DOCTYPE html><style>td {width: 30px}</style><script>a = '<tr><td>9'</script><TABLE>"
    "<tr><th colspan=5>Mine</th></tr><tr><th></th><th>A</th><th>B</th><th>C</th><th>D</th></tr>"
    + table("\n", '<TD width="3"><p><b>&nbsp;{}</b></p></TD>', "<TR><th>{number}</th>{}</TR>")
    + "</TABLE>",
    r"$$\begin{pmatrix}" + table(" & ", end=r"\\") + r"\end{pmatrix}$$",
    "\\begin{table}[h]\\begin{tabular}{|*{4}{p{2cm}|}} % 4 & 4 \\\\\n\\hline\n"
    + table("&", r"\cellcolor{{red!20}}$\mathbf{{{}}}$", r"{} \\[2pt] \cline{{1-4}}")
    + r"\end{tabular}\caption{Order 4}\end{table}",
    '{| border="1"\n|+ Order 4\n' + table(" || ", "'''{}'''", "|-\n| {}") + "|}",
    "{|\n" + table("\n", '| style="width:2em" | {}', "|- align=center\n{}") + "|}",
]


@pytest.mark.parametrize("body", LITERALS + MARKUP, ids=named)
def test_literals_and_markup(body):
    assert read(body)[0] == SQUARE


@pytest.mark.parametrize("body", PLAIN, ids=named)
def test_forms_with_nothing_to_skip(body):
    assert read(body) == (SQUARE, [])


WIDE = magic_square(30).cells()


def in_blocks(heading, label="", between="\n"):
    return between.join(
        heading(range(start, min(start + 13, 30)))
        + table(" ", "{:4}", label + "{}", square=WIDE[:, start : start + 13].tolist())
        for start in (0, 13, 26)
    )


@pytest.mark.parametrize(
    "printed",
    [
        str(WIDE),
        repr(WIDE),
        "ans =\n\n" + in_blocks(lambda c: f" Columns {c[0] + 1} through {c[-1] + 1}:\n\n"),
        in_blocks(lambda c: "".join(f" [,{k + 1}]" for k in c) + "\n", "[{number},] ", ""),
        in_blocks(
            lambda c: "  " + " ".join(map(str, c)) + "  \\" * (c[-1] < 29) + "\n", "{index} "
        ),
        in_blocks(lambda c: "".join(f"  V{k}" for k in c) + "\n", "{number} ", ""),
    ],
    ids=["numpy print", "numpy repr", "octave", "r", "pandas", "r data frame"],
)
def test_wide_printouts(printed):
    assert read(printed)[0] == WIDE.tolist()


@pytest.mark.parametrize("order", [40, 300])
@pytest.mark.parametrize("separator", ["\n", " ", ","])
def test_a_long_run_of_cells(order, separator):
    cells = np.arange(order * order).reshape(order, order)
    assert read(separator.join(map(str, cells.flat)))[0] == cells.tolist()


def test_entities_in_wikitext():
    assert read("{|\n| 3 || &minus;4\n|-\n| &minus;2 || 0\n|}")[0] == [[3, -4], [-2, 0]]


def test_a_line_with_the_size_above_decimals():
    assert read("30 30\n" + table(" ", "{}.00", square=WIDE.tolist()))[0] == WIDE.tolist()


def test_a_long_line_of_mixed_numbers():
    cells = [10**30, *range(200 * 200 - 3), "1/3", 2**40]
    assert sum(read(" ".join(map(str, cells)))[0], []) == list(map(Fraction, cells))
