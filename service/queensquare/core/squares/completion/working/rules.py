"""The rules that look at a line or two. Each gives its first deduction, or None."""

from collections import Counter, defaultdict
from fractions import Fraction

from queensquare.core.squares.completion.working.state import Deduction, Value, Working
from queensquare.core.squares.question.wording import capitalised, listed

_CENTRE = 4
# In a 3×3: each corner, and the two edge cells that do not touch it.
_FACING = {0: (5, 7), 2: (3, 7), 6: (1, 5), 8: (1, 3)}
# Nobody tries more numbers than this with a pencil, or in more blanks of one line.
_MOST_UNUSED, _MOST_BLANKS = 200, 3
_MOST_LISTED = 12


def wrong_line(w: Working) -> Deduction | None:
    for line, blanks, total in zip(w.task.lines, w.blanks, w.totals, strict=True):
        if w.constant is not None and not blanks and total != w.target(line):
            added = f"{w.joined('+', w.known(line.cells))} = {w.write(total)}"
            text = f"But {line.name} adds up to {added}, not {w.write(w.target(line))}."
            return Deduction("line", text)
    return None


def magic_sum(w: Working) -> Deduction | None:
    task, n = w.task, w.task.order

    def found(why: str, working: str, constant: Value) -> Deduction:
        text = f"{why}, so every line adds up to {working} = {w.write(constant)}."
        return Deduction("sum", text, value=constant)

    if w.constant is not None:
        return None
    if task.constant is not None and not task.pool:
        text = f"Every line is to add up to {w.write(task.constant)}."
        return Deduction("sum", text, value=task.constant)
    if task.constant is not None:
        which = "given numbers" if task.given else f"numbers from 1 to {n * n}"
        total = w.write(sum(task.pool))
        why = f"The {which} add up to {total} and the rows share that equally"
        return found(why, f"{total} ÷ {n}", task.constant)
    for line, blanks, added in zip(task.lines, w.blanks, w.totals, strict=True):
        if not blanks:
            working = w.joined("+", w.known(line.cells))
            if len(line.cells) == n:
                return found(f"{capitalised(line.name)} is full", working, added)
            why = f"{capitalised(line.name)} is worth two average cells"
            return found(why, f"({working}) ÷ 2 × {n}", Fraction(added * n, 2))
    if n == 3 and (middle := w.cells[_CENTRE]) is not None:
        return found(
            "In a 3×3 the sum is three times the centre", f"3 × {w.term(middle)}", 3 * middle
        )
    return None


def last_blank(w: Working) -> Deduction | None:
    for line, blanks, total in zip(w.task.lines, w.blanks, w.totals, strict=True):
        if w.constant is None or len(blanks) != 1:
            continue
        target, known, n = w.target(line), w.known(line.cells), w.task.order
        if n == 1:
            value: Value = w.constant
            text = "The only cell is a whole line, so it is the sum"
        elif not known:  # the centre of an associative square
            value = Fraction(w.constant, n)
            text = f"The centre is its own opposite, so it is {w.write(w.constant)} ÷ {n}"
        else:
            value, has = target - total, listed([*map(w.write, known)])
            if len(line.cells) != n:
                has += f" and must add up to {w.write(w.constant)} × 2 ÷ {n} = {w.write(target)}"
            text = f"{capitalised(line.name)} has {has}, so its last cell is "
            text += w.joined("−", [target, *known])
        return Deduction("line", f"{text} = {w.write(value)}.", blanks[0], value)
    return None


def centre(w: Working) -> Deduction | None:
    if w.task.order != 3 or w.cells[_CENTRE] is not None:
        return None
    if w.constant is not None:
        value = Fraction(w.constant, 3)
        text = f"In a 3×3 the centre is a third of the sum: {w.write(w.constant)} ÷ 3"
        return Deduction("centre", f"{text} = {w.write(value)}.", _CENTRE, value)
    for cell in range(_CENTRE):
        if len(ends := w.known([cell, 8 - cell])) == 2:
            value = Fraction(sum(ends), 2)
            text = f"In a 3×3 the centre is halfway between opposite cells: ({w.joined('+', ends)})"
            return Deduction("centre", f"{text} ÷ 2 = {w.write(value)}.", _CENTRE, value)
    return None


def corner(w: Working) -> Deduction | None:
    for cell, edges in _FACING.items() if w.task.order == 3 else ():
        if len(blanks := [each for each in (cell, *edges) if w.cells[each] is None]) != 1:
            continue
        known = w.known(edges)
        if (tip := w.cells[cell]) is None:
            value: Value = Fraction(sum(known), 2)
            working = f"({w.joined('+', known)}) ÷ 2"
        else:
            value, working = 2 * tip - known[0], f"2 × {w.term(tip)} − {w.term(known[0])}"
        text = (
            "In a 3×3 a corner is half the sum of the two edge cells that do not touch it, so "
            f"{w.task.place(blanks[0])} is {working} = {w.write(value)}."
        )
        return Deduction("corner", text, blanks[0], value)
    return None


def only_number(w: Working) -> Deduction | None:
    """A blank whose short lines can be finished with only one number in it, or with none."""
    if not (unused := _unused(w)):
        return None
    demands: defaultdict[int, list[tuple[str, set[Value]]]] = defaultdict(list)
    for line, blanks, total in zip(w.task.lines, w.blanks, w.totals, strict=True):
        if not 2 <= len(blanks) <= _MOST_BLANKS:
            continue
        need = w.target(line) - total
        options = {value for value in unused if _is_part(value, need, len(blanks), unused)}
        says = (
            f"{capitalised(line.name)} needs {w.write(need)} more from {len(blanks)} unused numbers"
        )
        if not options:
            return Deduction("numbers", f"{says}, but none add up to that.")
        if len(options) <= _MOST_LISTED:
            says += f", so each is {listed([*map(w.write, sorted(options))], 'or')}"
        for cell in blanks:
            demands[cell].append((f"{says}.", options))
    for cell, lines in sorted(demands.items()):
        if len(fitting := set.intersection(*(options for _, options in lines))) < 2:
            text, place = " ".join(says for says, _ in lines), w.task.place(cell)
            if not fitting:
                return Deduction("numbers", f"{text} So no number fits in {place}.")
            [value] = fitting
            return Deduction(
                "numbers", f"{text} So only {w.write(value)} fits in {place}.", cell, value
            )
    return None


def _unused(w: Working) -> Counter[Value]:
    """Empty if there are too many to try."""
    numbers: range | tuple[int, ...] = w.task.pool
    if w.task.numbers == "distinct" and w.constant is not None and w.constant <= _MOST_UNUSED:
        numbers = range(1, int(w.constant))
    unused = Counter[Value](numbers) - Counter(w.known(range(len(w.cells))))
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
