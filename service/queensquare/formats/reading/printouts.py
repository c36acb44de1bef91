"""What programs print, rewritten as a plain table with one line for each row."""

import re
from io import BytesIO
from itertools import islice

from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.formats.reading.encoding import recoded
from queensquare.formats.reading.rows import MARGIN, Job

WORD = re.compile(rb"[A-DF-Za-df-z\x80-\xff]")  # e may be an exponent

_LOOKALIKES = {
    "\N{MINUS SIGN}\N{EN DASH}": "-",
    "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}\N{FIGURE SPACE}\u3000": " ",
    "\N{ZERO WIDTH NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{LEFT-TO-RIGHT MARK}": "",
    "\N{LINE SEPARATOR}\N{NEXT LINE}": "\n",
    "│┃║": "|",
    "─━═┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝╒╤╕╞╪╡╘╧╛╭╮╰╯": "=",
    "‘’": "'",
    "“”": '"',
    "…⋮⋯⋱": "...",
}
_PLAINER = {ord(each): plain for some, plain in _LOOKALIKES.items() for each in some}
_NUMPY_WRAPPER = re.compile(rb"(?<=\[)(?:np\.\w{1,12}+|array)\(")
# Either rows within brackets, or a bracket and two cells: "Table [1]" is neither.
_LITERAL = re.compile(
    rb"""[\[{(]\s*+(?:[\[{(]\s*+)++"""
    rb"""|[\[{(](?=\s*+["']?[-+\d._?]++["']?[\s,;]++["']?[-+\d._?])"""
)
_CLOSER = {ord("["): b"]", ord("{"): b"}", ord("("): b")"}
_ROW_OF_NUMBERS = re.compile(rb"^[\s,;|\[{(]*+[-+]?\d[-+\d.\s,;|\]})]*+$")
_NUMPY_FOOTER = re.compile(rb"dtype=[\w.'<>]++|shape=\([\d, ]*+\)")
_ELLIPSIS = re.compile(rb"\.\.(?<![^\s,;|]\.\.)\.*+(?![^\s,;|])")
_SCALE = re.compile(rb"\s*+1(\.0)?e[+-]\d+\s*+\*")
_RULE = re.compile(rb"(?=[\s|+:]*+[=-])[\s|+:=-]{3,}+\Z")
_HEADING = re.compile(rb"\s*+(?:Columns? \d++(?: (?:through|to|and) \d++)?:?\s*+$|\[,\d)")
_R_LABEL = re.compile(rb"^\s*+\[\d++,\]")


def table_lines(text: bytes, job: Job, notes: list[str]) -> list[bytes]:
    if not text.isascii():
        text = recoded(text, "utf-8", table=_PLAINER)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text = _without_brackets(text.rstrip(b"\x1a"), job, notes)  # DOS ends a file with Ctrl-Z
    lines = _lines(text, job)
    if any(b"." in line and _ELLIPSIS.search(line) and not WORD.search(line) for line in lines):
        raise NotASquare('The "..." hides cells. Print the square in full, or save it to a file.')
    lines = _side_by_side(lines, notes)
    if any(map(_SCALE.match, lines)):
        raise NotASquare("The cells are printed with a common scale factor. Print them in full.")
    unruled = [line for line in lines if not _RULE.match(line)]
    if len(unruled) < len(lines):
        notes.append("Skipped the table's ruled lines.")
    return [line for line in unruled if line.strip(b" ")]


def _lines(text: bytes, job: Job) -> list[bytes]:
    # A body of bare line ends would make millions. Wrapped printouts do need many to a row.
    most = 4 * MARGIN * (job.largest + MARGIN)
    lines = [line.removesuffix(b"\n") for line in islice(BytesIO(text), most)]
    if len(lines) == most:
        raise job.order_limit.refusal("There are too many lines. The order")
    job.check_line(max(map(len, lines), default=0))
    return lines


def _without_brackets(text: bytes, job: Job, notes: list[str]) -> bytes:
    """Array literals, as Python, NumPy, MATLAB and Mathematica write them."""
    if wrapper := _NUMPY_WRAPPER.search(text, 0, 4096):
        text = text.replace(wrapper[0], b"").replace(b")", b"")
    if not (opening := _LITERAL.search(text, 0, 4096)):
        return text
    opener = opening[0].rstrip()[-1]
    start, end = text.index(opener, opening.start()), text.rfind(_CLOSER[opener]) + 1
    before, literal, after = text[:start], text[start:end], text[max(start, end) :]
    if literal.count(opener) != literal.count(_CLOSER[opener]) or not literal:
        raise Unreadable("The brackets make no array of rows. Is the body cut short?")
    if any(map(_ROW_OF_NUMBERS.match, _lines(before, job) + _lines(after, job))):
        if b"\n" in literal or literal.count(opener) > 1:
            raise NotASquare("There are numbers outside the brackets. Send one square at a time.")
        return text  # the brackets belong to a title
    if len(after := after.strip()) > 4096 or re.search(rb"\d", _NUMPY_FOOTER.sub(b"", after)):
        shown = after[:200].decode(errors="ignore")
        raise NotASquare(f"The square is followed by {quoted(shown)}. Send it alone.")
    for outside in (before, after):
        if shown := outside.decode().strip(" \t\n,;()"):
            notes.append(f"Skipped {quoted(shown)}.")

    if literal.count(opener) > 1:  # each row has brackets, and may run over several lines
        ends = bytes.maketrans(b"\n" + _CLOSER[opener], b" \n")
    else:
        literal = literal.replace(b"...\n", b" ")  # MATLAB's continuation
        ends = bytes.maketrans(b";" + _CLOSER[opener], b"\n\n")
    lines = _lines(literal.translate(ends, bytes([opener])), job)
    return b"\n".join(line.strip(b" \t,;") for line in lines)


def _side_by_side(lines: list[bytes], notes: list[str]) -> list[bytes]:
    """Wide matrices are printed a block of columns at a time."""
    starts = [k for k, line in enumerate(lines) if _HEADING.match(line)]
    if starts:  # MATLAB, Octave and R head each block with the number of its first column
        blocks = [
            [_R_LABEL.sub(b"", line) for line in lines[start + 1 : stop] if line.strip()]
            for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True)
        ]
        width = 0
        for start, block in zip(starts, blocks, strict=True):
            if not block or int(re.findall(rb"\d{1,9}", lines[start])[0]) != width + 1:
                raise NotASquare("The blocks of columns do not follow on. Send one whole square.")
            width += len(block[0].split())
        notes.append("Skipped the labels of the printed matrix.")
        return lines[: starts[0]] + _joined(blocks)
    return _by_row_labels(lines) or lines


def _by_row_labels(lines: list[bytes]) -> list[bytes] | None:
    """R's and pandas's tables give each block an indented header, and the same row labels."""
    lines = [line for line in lines if line and not line.isspace()]
    top = next((k for k, line in enumerate(lines) if line.startswith(b" ")), len(lines))
    labels = [line[:64].split()[:1] for line in lines[top:]]
    if not labels[1:] or labels[1] not in labels[3:]:
        return None
    height = labels.index(labels[1], 3) - 1
    starts = range(0, len(labels) - height + 1, height)
    if len(starts) < 2 or any(labels[k + 1 : k + height] != labels[1:height] for k in starts):
        return None
    blocks = [[line.rstrip(b" \\") for line in lines[top + k : top + k + height]] for k in starts]
    if blocks[0][0] == blocks[1][0] or any(
        len(header.split()) != len(first.split()) - 1 for header, first, *_ in blocks
    ):
        return None
    for block in blocks[1:]:
        block[1:] = [line.strip().partition(b" ")[2] for line in block[1:]]
    return lines[:top] + _joined(blocks) + lines[top + starts[-1] + height :]


def _joined(blocks: list[list[bytes]]) -> list[bytes]:
    height = min(map(len, blocks))
    if any(len(block) != height for block in blocks[:-1]):
        raise NotASquare("The blocks of columns differ in height. Is the printout cut short?")
    return [b" ".join(parts) for parts in zip(*blocks, strict=False)] + blocks[-1][height:]
