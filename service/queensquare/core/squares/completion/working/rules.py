"""The rules that look at a line or two. Each gives its first deduction, or None."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations, takewhile

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.completion.working.state import SUM, Deduction, Value, Working
from queensquare.core.squares.question.wording import capitalised, listed

CENTRE = 4
# In a 3×3: each corner, and the two edge cells that do not touch it.
FACING = {0: (5, 7), 2: (3, 7), 6: (1, 5), 8: (1, 3)}
# Nobody tries more numbers than this with a pencil, or in more blanks of one line.
_MOST_UNUSED, _MOST_BLANKS = 200, 3
_MOST_LISTED = 12


def wrong_line(working: Working) -> Deduction | None:
    """Find a full line with the wrong sum, which is a clash."""
    for line, blanks, total in zip(
        working.question.lines, working.blanks, working.totals, strict=True
    ):
        if working.constant is not None and not blanks and total != working.target(line):
            added, target = working.added(line.cells), working.write(working.target(line))
            text = f"But {line.name} adds up to {added}, not {target}."
            return Deduction("line", text, [SUM, *line.cells])
    return None


def wrong_three_by_three(working: Working) -> Deduction | None:
    """Find a 3×3's centre that does not go with the sum, or a corner with its edge cells."""
    if working.question.order != 3:
        return None
    middle, constant = working.cells[CENTRE], working.constant
    if middle is not None and constant is not None and constant != 3 * middle:
        text = (
            f"But in a 3×3 the sum must be three times the centre: 3 × {working.term(middle)} = "
            f"{working.write(3 * middle)}, not {working.write(constant)}."
        )
        return Deduction("centre", text, [SUM, CENTRE])
    for cell, edges in FACING.items():
        if len(known := working.known([cell, *edges])) == 3 and 3 * known[0] != sum(known):
            text = (
                "In a 3×3 the two edge cells that do not touch a corner add up to twice that "
                f"corner. But {working.question.place(cell)} is {working.write(known[0])}, and "
                f"those cells add up to {working.added(edges)}, not {working.write(2 * known[0])}."
            )
            return Deduction("corner", text, [cell, *edges])
    return None


def crossing_lines(working: Working) -> Deduction | None:
    """Before the sum is known: find two lines that lack only the same cell, and yet differ."""
    lines, firsts = working.question.lines, dict[int, int]()
    for index, blanks in enumerate(working.blanks if working.constant is None else ()):
        if len(blanks) == 1 and len(lines[index].cells) == working.question.order:
            first = firsts.setdefault(blanks[0], index)
            if working.totals[first] != working.totals[index]:
                one, other = lines[first], lines[index]
                text = (
                    f"{capitalised(one.name)} and {other.name} share their only empty cell, so "
                    "their other cells must add up to the same. But they add up to "
                    f"{working.added(one.cells)} and to {working.added(other.cells)}."
                )
                return Deduction("line", text, [*one.cells, *other.cells])
    return None


def magic_sum(working: Working) -> Deduction | None:
    """Find the magic constant: from the question, the numbers, a full line or a 3×3's centre."""
    question, n = working.question, working.question.order

    def found(why: str, arithmetic: str, constant: Value, *uses: int) -> Deduction:
        text = f"{why}, so every line adds up to {arithmetic} = {working.write(constant)}."
        return Deduction("sum", text, uses, value=constant)

    if working.constant is not None:
        return None
    if question.constant is not None and not question.fixed_numbers:
        text = f"Every line is to add up to {working.write(question.constant)}."
        return Deduction("sum", text, (), value=question.constant)
    if question.constant is not None:
        which = f"numbers from 1 to {n * n}" if question.numbers == "normal" else "given numbers"
        total = working.write(sum(question.fixed_numbers))
        why = f"The {which} add up to {total} and the rows share that equally"
        return found(why, f"{total} ÷ {n}", question.constant)
    for line, blanks, added in zip(question.lines, working.blanks, working.totals, strict=True):
        if not blanks:
            arithmetic = working.joined("+", working.known(line.cells))
            if len(line.cells) == n:
                return found(f"{capitalised(line.name)} is full", arithmetic, added, *line.cells)
            why = f"{capitalised(line.name)} is worth two average cells"
            return found(why, f"({arithmetic}) ÷ 2 × {n}", Fraction(added * n, 2), *line.cells)
    if n == 3 and (middle := working.cells[CENTRE]) is not None:
        why = "In a 3×3 the sum is three times the centre"
        return found(why, f"3 × {working.term(middle)}", 3 * middle, CENTRE)
    return None


def last_blank(working: Working) -> Deduction | None:
    """Fill the one blank that is left in a line."""
    for line, blanks, total in zip(
        working.question.lines, working.blanks, working.totals, strict=True
    ):
        if working.constant is None or len(blanks) != 1:
            continue
        target, known, n = working.target(line), working.known(line.cells), working.question.order
        if n == 1:
            value: Value = working.constant
            text = "The only cell is a whole line, so it is the sum"
        elif not known:  # the centre of an associative square
            value = Fraction(working.constant, n)
            text = (
                f"The centre is its own opposite, so it is {working.write(working.constant)} ÷ {n}"
            )
        else:
            value, has = target - total, listed([*map(working.write, known)])
            if len(line.cells) != n:
                constant = working.write(working.constant)
                has += f" and must add up to {constant} × 2 ÷ {n} = {working.write(target)}"
            text = f"{capitalised(line.name)} has {has}, so its empty cell is "
            text += working.joined("−", [target, *known])
        text += f" = {working.write(value)}."
        return Deduction("line", text, [SUM, *line.cells], blanks[0], value)
    return None


def centre(working: Working) -> Deduction | None:
    """Fill the centre of a 3×3."""
    if working.question.order != 3 or working.cells[CENTRE] is not None:
        return None
    if working.constant is not None:
        value = Fraction(working.constant, 3)
        text = f"In a 3×3 the centre is a third of the sum: {working.write(working.constant)} ÷ 3"
        return Deduction("centre", f"{text} = {working.write(value)}.", [SUM], CENTRE, value)
    for cell in range(CENTRE):
        if len(ends := working.known([cell, 8 - cell])) == 2:
            value = Fraction(sum(ends), 2)
            added = working.joined("+", ends)
            text = f"In a 3×3 the centre is halfway between opposite cells: ({added})"
            text += f" ÷ 2 = {working.write(value)}."
            return Deduction("centre", text, [cell, 8 - cell], CENTRE, value)
    return None


def corner(working: Working) -> Deduction | None:
    """In a 3×3, a corner is the average of the two edge cells that do not touch it."""
    for cell, edges in FACING.items() if working.question.order == 3 else ():
        if len(blanks := [each for each in (cell, *edges) if working.cells[each] is None]) != 1:
            continue
        known = working.known(edges)
        if (tip := working.cells[cell]) is None:
            value: Value = Fraction(sum(known), 2)
            arithmetic = f"({working.joined('+', known)}) ÷ 2"
        else:
            value, arithmetic = (
                2 * tip - known[0],
                f"2 × {working.term(tip)} − {working.term(known[0])}",
            )
        text = (
            "In a 3×3 a corner is half the sum of the two edge cells that do not touch it, so "
            f"{working.question.place(blanks[0])} is {arithmetic} = {working.write(value)}."
        )
        return Deduction("corner", text, [cell, *edges], blanks[0], value)
    return None


def only_number(working: Working) -> Deduction | None:
    """Find a blank in which only one unused number, or none, lets its lines be finished."""
    if not (unused := _unused(working)):
        return None
    everything = range(SUM, len(working.cells))  # each cell takes a number out of those unused
    demands: defaultdict[int, list[tuple[str, set[Value]]]] = defaultdict(list)
    for line, blanks, total in zip(
        working.question.lines, working.blanks, working.totals, strict=True
    ):
        if not 2 <= len(blanks) <= _MOST_BLANKS:
            continue
        checkpoint()
        need = working.target(line) - total
        options = {value for value in unused if _is_part(value, need, len(blanks), unused)}
        name = capitalised(line.name)
        says = f"{name} needs {working.write(need)} more from {len(blanks)} unused numbers"
        if not options:
            return Deduction("numbers", f"{says}, but none add up to that.", everything)
        if len(options) <= _MOST_LISTED:
            says += f", so each is {listed([*map(working.write, sorted(options))], 'or')}"
        for cell in blanks:
            demands[cell].append((f"{says}.", options))
    for cell, lines in sorted(demands.items()):
        if len(fitting := set.intersection(*(options for _, options in lines))) < 2:
            pairs = (two for two in combinations(lines, 2) if two[0][1] & two[1][1] == fitting)
            enough = next(pairs, None) or lines
            text, place = " ".join(says for says, _ in enough), working.question.place(cell)
            if not fitting:
                return Deduction("numbers", f"{text} So no number fits in {place}.", everything)
            [value] = fitting
            return Deduction(
                "numbers",
                f"{text} So only {working.write(value)} fits in {place}.",
                everything,
                cell,
                value,
            )
    return None


def _unused(working: Working) -> Counter[Value]:
    """The numbers not yet placed, or none if they are too many to try by hand."""
    question, constant = working.question, working.constant
    if constant is None or question.kind.may_repeat:
        return Counter()
    numbers: Iterable[int] = question.listed
    if not numbers and constant <= _MOST_UNUSED:
        numbers = takewhile(lambda value: value < constant, question.kind.choices(question, 1))
    unused = Counter[Value](numbers) - Counter(working.known(range(len(working.cells))))
    return unused if len(unused) <= _MOST_UNUSED else Counter()


def _is_part(value: Value, need: Value, count: int, unused: Counter[Value]) -> bool:
    """Whether `count` unused numbers, of which this is one, add up to the need."""
    if unused[value] < 1 or count == 1:
        return unused[value] > 0 and value == need
    unused[value] -= 1
    others = [need - value] if count == 2 else unused
    found = any(_is_part(other, need - value, count - 1, unused) for other in others)
    unused[value] += 1
    return found
