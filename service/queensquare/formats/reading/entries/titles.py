"""The text between blocks: the title of the entry below, a name with no cells, or a remark."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import dropwhile, takewhile
from operator import not_

from queensquare.core.errors import quoted
from queensquare.formats.reading.blocks import Block
from queensquare.formats.reading.entries.found import Found
from queensquare.formats.reading.parts.part import NoCells
from queensquare.formats.reading.rows.row import SPACES, Kind, Row
from queensquare.formats.reading.shapes import LEAST_ORDER

_MOST_NOTES = 8  # on the text at one place
_SMALL_NUMBERS = re.compile(r"-?\d{1,2}( x)?( \d+)?")  # an order or a count, and no pupil's id
_WORDS = re.compile(r"[^\W\d]++(?:[ .'’-]++[^\W\d]++)*+\.?")
_SENTENCE = re.compile(r"(?=.* [a-z])(?:(?:\S++ ){2,}+\S*[.!?]|(?:\S++ ){3,}+\S*:)")
_ABSENT = re.compile(
    r"\w\W++(?:absent|abs|ill|sick|no answer|not (?:hand(?:ed)? in|submit(?:ted)?))\b", re.I
)


def named(blocks: list[Block], found: list[list[Found]]) -> Iterator[Found]:
    """The entries of each block with their titles, and an entry for each name that has no cells.

    The last block has no entries.
    """
    titles = [_title(block, found[k], is_first=not k) for k, block in enumerate(blocks)]
    shapes = cache(lambda: _usual_shapes(blocks, titles))
    for k, (block, entries, title) in enumerate(zip(blocks, found, titles, strict=True)):
        before = found[k - 1] if k else []
        text = [row for row in block.above if row.kind is Kind.TEXT]
        if len(text) > len(title):
            if _is_roster(before) or _is_roster(entries):
                names = _absent_from_roster(block, _is_roster(before), _is_roster(entries))
            else:
                is_tight = k > 1 and not blocks[k - 1].is_after_gap  # titles touch the grids above
                names = _absent_among_titles(block, bool(before), is_tight, shapes())
            lone = {id(row) for row in names} - set(map(id, title))
            absent = {id(row): row for row in text if id(row) in lone or _is_absent(row)}
            for row in absent.values():
                yield Found(NoCells("has no cells."), name=_before_empty_fields(row), rows=[row])
            text = [row for row in text if id(row) not in absent][-_MOST_NOTES:]
            if before and entries and block.is_after_gap:  # text may touch the entry before
                gap = next(row.line for row in block.above if row.kind is Kind.EMPTY)
                before[-1].notes += _skipped([row for row in text if row.line < gap], "below")
                text = [row for row in text if row.line >= gap]
        if entries:
            entries[0].notes[:0] = _skipped(text, "above")
        else:
            before[-1].notes += _skipped(text, "below")
        if title and not (len(entries) > 1 and entries[0].name):
            name = ", ".join([row.text.rstrip(": ") for row in title])
            for entry in entries:
                entry.name = f"{name} / {entry.name}" if entry.name else name
        yield from entries


def _before_empty_fields(row: Row) -> str:
    """In `Ben,,,,,,,,,,late` the name is Ben."""
    fields = list(takewhile(bool, dropwhile(not_, row.pieces)))
    return " ".join(filter(None, (row.prefix, *fields[:40])))


def _skipped(text: list[Row], where: str) -> list[str]:
    return [f"Skipped the text {where} the square: {quoted(row.text)}." for row in text]


def _is_roster(entries: list[Found]) -> bool:
    """Whether they are named, and have a line each."""
    if not entries or not entries[-1].name or len(entries[-1].rows) != 1:
        return False
    return (
        len(entries) > 1
        or entries[0].rows[0].width > 2 * LEAST_ORDER
        and entries[0].rows[0].has_words
    )


def _paragraphs(block: Block) -> list[list[Row]]:
    """The runs of text above it, as empty lines part them."""
    runs: list[list[Row]] = [[]]
    for row in block.above:
        if row.kind is Kind.TEXT:
            runs[-1].append(row)
        elif row.kind is Kind.EMPTY:
            runs.append([])
    return list(filter(None, runs))


def _title(block: Block, entries: list[Found], is_first: bool) -> list[Row]:
    """The last few lines of text above a block, other than a header or an order line."""
    if not entries or _is_roster(entries):
        return []
    paragraphs = _paragraphs(block)
    if len(paragraphs) > 1:  # in `Ada`, `Here is my square.` the title is Ada
        paragraphs.sort(key=lambda rows: not all(_SENTENCE.fullmatch(row.text) for row in rows))
    for paragraph in reversed(paragraphs):
        if title := list(filter(_is_name, paragraph)):
            if _is_like_label(title[-1], block.rows[0].label, is_first):
                return []  # `Ben:` above `Cy: 8 1 6` is a name with no cells
            if not is_first and paragraph[0] is block.above[0]:  # it touches the entry before
                return [] if block.is_after_gap else title[-1:]
            return title[-1:] if title[1:] and title[-2].text.endswith(":") else title[-4:]
    return []


def _is_like_label(row: Row, label: str, is_first: bool) -> bool:
    """Whether it looks like the name beside a square. Above the first, only a colon shows that."""
    if not label or (shape := _shape(label)) not in ("a", "a:"):
        return False
    return _shape(row.text) == shape == "a:" if is_first else _shape(row.text).startswith(shape)


def _is_absent(row: Row) -> bool:
    """Whether it says so of someone, as `Ben (absent)` does. That is never a title or a remark."""
    return bool(_ABSENT.search(row.text[:200]))


def _is_name(row: Row) -> bool:
    if _is_absent(row) or row.width >= LEAST_ORDER and row.label.endswith(":"):  # Sums: 15 15 15
        return False
    if not row.has_words:
        return row.width < LEAST_ORDER and not _SMALL_NUMBERS.fullmatch(row.text)
    if row.separator == SPACES:
        return row.width < LEAST_ORDER or row.text.count(" ") < 5
    is_header = sum(map(bool, row.pieces)) >= LEAST_ORDER and ":" not in row.text
    return not is_header


def _usual_shapes(blocks: list[Block], titles: list[list[Row]]) -> set[str]:
    """One title alone shows how others look only if it ends in a colon."""
    shapes = [_shape(title[0].text) for title in titles if title]
    shapes += ["a:" for block in blocks[:-1] if _shape(block.rows[0].label) == "a:"]
    return {shape for shape in shapes if len(shapes) > 1 or shape.endswith(":")}


def _shape(title: str) -> str:
    """
    >>> _shape("Mary Ann, 5B:")
    'a, 0a:'
    """
    return re.sub(r"\d+", "0", _WORDS.sub("a", title[:200].strip()))


def _absent_among_titles(
    block: Block, is_after_entry: bool, is_tight: bool, usual: set[str]
) -> list[Row]:
    """Lines that look like the titles, and stand where a title would."""
    names = []
    has_no_gaps = not block.is_after_gap and (bool(block.rows) or is_tight)
    for paragraph in _paragraphs(block) if usual else ():
        touches_entry = is_after_entry and paragraph[0] is block.above[0]
        for row in paragraph:
            is_placed = has_no_gaps if touches_entry else row is paragraph[0]
            is_placed = is_placed and not _SENTENCE.fullmatch(row.text)
            if (shape := _shape(row.text)) in usual and (is_placed or shape.endswith(":")):
                names.append(row)
    if is_after_entry and block.rows and block.rows[0].label:
        labels = (row for row in block.above if row.kind is Kind.TEXT)
        names += [row for row in labels if _is_like_label(row, block.rows[0].label, False)]
    return names


def _absent_from_roster(block: Block, is_below: bool, is_above: bool) -> list[Row]:
    """Lines of text in a roster or touching it, but for its header and the titles above that."""
    rows = [row for row in block.above if row.kind is not Kind.RULE]
    headers = [k for k, row in enumerate(rows) if len(set(row.pieces) - {""}) >= LEAST_ORDER**2]
    gaps = [k for k, row in enumerate(rows) if row.kind is Kind.EMPTY]
    if is_below and is_above and not headers:
        return [row for row in rows if row.kind is Kind.TEXT]
    names = rows[: min([*gaps, *headers, len(rows)])] if is_below else []
    for row in rows[max([*(headers or gaps), -1]) + 1 :] if is_above else ():
        # With no header, only empty fields or a colon show that a name is no title.
        is_name = headers or len(row.pieces) > LEAST_ORDER**2 or row.text.endswith(":")
        if row.kind is Kind.TEXT and is_name:
            names.append(row)
    return names
