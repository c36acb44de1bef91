"""Step 3: rows to blocks. Empty lines, rules, titles and order lines part them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from queensquare.formats.reading import arithmetic
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.row import BRACKETS, Kind, Row
from queensquare.formats.reading.shapes import LEAST_ORDER, is_square_count

_MATLAB_HEADING = re.compile(r"Columns? (\d{1,9})\b")
_SUMS = re.compile(r"\b(?:sums?|totals?|diag(?:onal)?s?)\b", re.IGNORECASE)


@dataclass(slots=True)
class Block:
    """Rows of cells that belong together, and all the other rows since the block before."""

    above: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @property
    def width(self) -> int:
        return self.rows[-1].width

    @property
    def has_title(self) -> bool:
        return Kind.TEXT in [row.kind for row in self.above]

    @property
    def is_after_gap(self) -> bool:
        return Kind.EMPTY in [row.kind for row in self.above]

    @property
    def is_complete(self) -> bool:
        """Whether it is a square, or a stack of squares."""
        n = self.width
        if n in (0, 2) or len(self.rows) % n:
            return False
        return all(row.width == n for row in (self.rows[0], *self.rows[-n:]))


def blocks(rows: list[Row], reading: Reading) -> list[Block]:
    """The last block has no rows, and holds what stands below all the others."""
    *found, end = _parted(rows)
    found = _unwrapped(_joined(found, reading), reading)
    return _without_remarks([*found, end])


def _parted(rows: list[Row]) -> Iterator[Block]:
    block = Block()
    for k, row in enumerate(rows):
        is_cells = row.kind is Kind.CELLS
        if is_cells and row.has_words and _is_odd_one_out(rows, k):
            row, is_cells = replace(row, kind=Kind.TEXT), False
        if block.rows and (not is_cells or _begins_another(row, block)):
            yield block
            block = Block()
        if is_cells:
            block.rows.append(row)
        elif row.kind is Kind.TEXT or not block.above or block.above[-1].kind is not row.kind:
            block.above.append(row)
    yield from (block, Block()) if block.rows else (block,)


def _is_odd_one_out(rows: list[Row], k: int) -> bool:
    """As `Sums: 15 15 15` is, beside `Row 1:` and `Row 2:` or above rows with no label."""
    row, above, below = rows[k], rows[max(k - 2, 0) : k], rows[k + 1 : k + 3]
    if is_square_count(row.width) or not row.label:
        return False
    if any(
        len(two) == 2 and "" != two[0].stem == two[1].stem != row.stem for two in (above, below)
    ):
        return _speaks_of_a_square(row)
    is_above_cells = any(each.kind is Kind.CELLS and not each.label for each in below[:1])
    is_constant = is_above_cells and row.width >= LEAST_ORDER and arithmetic.is_constant(row.cells)
    return is_constant and not arithmetic.is_constant(below[0].cells)


def _speaks_of_a_square(row: Row) -> bool:
    """Whether it may give the square's sums, or the numbers to use."""
    return arithmetic.is_constant(row.cells) or arithmetic.is_rising(row.cells)


def _begins_another(row: Row, block: Block) -> bool:
    first, last = block.rows[0], block.rows[-1]
    is_newly_labelled = row.has_words and row.label and not last.label
    if is_newly_labelled and (first.label or block.is_complete or not any(last.cells)):
        return True  # a name before the next square's first row, or a remark
    if row.width == last.width:  # the next pupil, where each row repeats a name
        is_renamed = row.has_words and first is not last and first.label == last.label != row.label
        return is_renamed and (block.is_complete or last.has_name and row.has_name)
    if first is last and first.gives_order:
        return True
    if len(row.cells) == 1 and not row.label and is_square_count(last.width):
        return True  # an order line after a square on one line
    return block.is_complete and (last.width > 1 or not last.label)


def _joined(found: list[Block], reading: Reading) -> list[Block]:
    """Blocks that are too low to be squares may be one: double spacing, or ruled rows."""
    runs: list[list[Block]] = []
    for block in found:
        last = runs[-1][-1] if runs else None
        if last and _is_low(block) and _is_low(last) and not block.has_title:
            runs[-1].append(block)
        else:
            runs.append([block])
    return [block for run in runs for block in (_as_one(run, reading) if run[1:] else run)]


def _is_low(block: Block) -> bool:
    return len(block.rows) < block.width or len(block.rows) == 1


def _as_one(run: list[Block], reading: Reading) -> list[Block]:
    if all(len(block.rows) == 1 for block in run):
        return [each for _, some in groupby(run, _is_lone) for each in _single_rows(list(some))]
    whole = Block(run[0].above, [row for block in run for row in block.rows])
    if len(whole.rows) != whole.width:
        return run
    height = len(run[0].rows)
    is_apart = height > 1 and run[-1].is_after_gap and _is_one_sum(run[-1])
    if is_apart and not arithmetic.is_constant(run[0].rows[0].cells):
        return run  # totals below a row that was left empty
    if run[1].is_after_gap and height >= LEAST_ORDER and whole.width % height == 0:
        # As likely, small squares stand side by side, and more of them below.
        is_one = arithmetic.is_semi_magic([row.cells for row in whole.rows], reading)
        return [whole] if is_one else run
    return [whole]


def _is_one_sum(block: Block) -> bool:
    """Whether it is a line such as `15 15 15`."""
    row, *others = block.rows
    return not others and not is_square_count(row.width) and arithmetic.is_constant(row.cells)


def _is_lone(block: Block) -> bool:
    return block.width == 1 or block.rows[0].gives_order


def _single_rows(run: list[Block]) -> list[Block]:
    """Lines of n² cells are squares alone, unless there are n² of them, or so many and a header."""
    whole = Block(run[0].above, [block.rows[0] for block in run])
    are_squares = is_square_count(whole.width) and not 0 <= len(run) - whole.width <= 1
    return run if are_squares or (_is_lone(whole) and len(run) < LEAST_ORDER**2) else [whole]


def _unwrapped(found: list[Block], reading: Reading) -> list[Block]:
    """MATLAB, R and pandas print a wide matrix a block of columns at a time."""
    result: list[Block] = []
    k = 0
    while k < len(found):
        bands: list[list[Row]] = []
        width = 0
        while k + len(bands) < len(found) and (not bands or width < len(bands[0])):
            band = _columns_from(found[k + len(bands)], width)
            if not band or (bands and len(band) != len(bands[0])):
                break
            bands.append(band)
            width += len(band[0].cells)
        if len(bands) > 1 and width == len(bands[0]):
            reading.spend(width**2 / 8)
            rows = [
                Row(
                    each[0].line,
                    Kind.CELLS,
                    [cell for row in each for cell in row.cells],
                    width=width,
                )
                for each in zip(*bands, strict=True)
            ]
            result.append(Block(found[k].above[:-2], rows))
            k += len(bands)
        else:
            result += found[k : k + (count := max(len(bands), 1))]
            k += count
    return result


def _columns_from(block: Block, first: int) -> list[Row]:
    """The block's rows without their index, if it may hold a matrix's columns from `first` on."""
    if len(block.rows) <= block.width or len(block.rows) < LEAST_ORDER:
        return []
    heading = next((row.text for row in reversed(block.above) if row.kind is Kind.TEXT), "")
    if matlab := _MATLAB_HEADING.match(heading):
        return block.rows if int(matlab[1]) == first + 1 else []
    if heading.startswith("[") and block.rows[0].label.startswith("[1"):  # R's [,1] and [1,]
        return block.rows
    rows = block.rows[block.rows[0].width < block.width :]  # below a header of numbers
    if arithmetic.counts_up([row.cells[0] for row in rows]):
        return [replace(row, cells=row.cells[1:]) for row in rows]
    return []


def _without_remarks(found: list[Block]) -> list[Block]:
    """Rows of numbers that only speak of a square become text."""
    result: list[Block] = []
    above: list[Row] = []
    for k, block in enumerate(found):
        above += block.above
        if block.rows and _is_spacing(block, found[k + 1]):
            above.append(replace(block.rows[0], kind=Kind.EMPTY))
        elif block.rows and _is_remark(block, found[k - 1] if k else Block(), found[k + 1]):
            above += (replace(row, kind=Kind.TEXT) for row in block.rows)
        else:
            result.append(Block(above, block.rows))
            above = []
    return result


def _is_spacing(block: Block, after: Block) -> bool:
    """Whether it has only empty fields, which are no empty puzzle."""
    if any(any(row.cells) for row in block.rows):
        return False
    return not block.is_complete or bool(after.rows)


def _is_remark(block: Block, before: Block, after: Block) -> bool:
    rows, first = block.rows, block.rows[0]
    if len(rows) >= LEAST_ORDER and not first.has_words:
        return False
    if len(rows) < LEAST_ORDER and all(map(_is_slight, rows)):
        return True
    are_sums = all(_SUMS.search(row.label) for row in rows) and bool(before.rows or after.rows)
    if not is_square_count(first.width) and (are_sums or before.rows and _is_one_sum(block)):
        return True
    is_below_grid = len(before.rows) >= LEAST_ORDER and not block.has_title
    is_above_grid = len(after.rows) >= LEAST_ORDER and not after.has_title
    if all(row.has_words for row in rows):
        is_entry = is_square_count(first.width) and not arithmetic.is_constant(first.cells)
        touches_grid = is_below_grid and not block.is_after_gap
        if touches_grid and not is_entry and not any(row.label for row in before.rows):
            return True  # such as the diagonals, or the sums
        beside = before if is_below_grid else after if is_above_grid else None
        if len(rows) > 1 or not beside or beside.rows[0].stem == first.stem:
            return False
        is_roster = is_square_count(beside.width) and beside.width != len(beside.rows)
        return _speaks_of_a_square(first) and not is_roster
    if len(rows) > 1:
        return False
    if is_below_grid:
        columns = arithmetic.columns([row.cells for row in before.rows])
        if arithmetic.are_totals(first.cells, filter(any, columns)):
            return True
    is_entry = is_square_count(first.width) and after.is_after_gap
    return is_above_grid and not is_entry and arithmetic.is_header(first.cells)


def _is_slight(row: Row) -> bool:
    """Whether it is an order line, or a title with a number or two."""
    if row.has_words:
        filled = sum(map(bool, row.cells[:99]))
        return filled < LEAST_ORDER and not is_square_count(row.width) and row.separator != BRACKETS
    return row.width == 1 or row.gives_order
