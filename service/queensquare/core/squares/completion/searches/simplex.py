"""Exact linear programming: how large or small can a form be, while none of them is negative?

This is the simplex method with integer pivoting: all entries share one denominator, and every
division is exact. Ties go to the lowest number (Bland's rule), so it cannot cycle.
"""

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.completion.lattice import FIXED, Lattice, LinearForm, fixed_value


def constant_bounds(solutions: Lattice) -> tuple[int, int | None] | None:
    """The least and the most that the magic constant can be, if no cell may be negative.

    The most is None if there is no bound. The result is None if no constant is possible.
    """
    if (constant := fixed_value(solutions.constant)) is not None:
        return constant, constant
    if all(fixed_value(cell) is None for cell in solutions.cells):
        return 0, None  # there are no clues
    tableau = Tableau([solutions.constant, *solutions.cells])
    if not tableau.make_feasible():
        return None
    least, most = tableau.least(0), tableau.most(0)
    return (least, most) if most is None or least <= most else None


class Tableau:
    """The simplex tableau. Its variables are the forms, numbered by their place in the list.

    A variable is either a column, whose value is 0 for now, or a row. A row holds the variable's
    multiples of the columns and then its value, all over the denominator.
    """

    def __init__(self, forms: list[LinearForm]) -> None:
        parameters = sorted({key for form in forms for key in form} - {FIXED})
        keys = [*parameters, FIXED]
        self.rows = {i: [form.get(key, 0) for key in keys] for i, form in enumerate(forms)}
        self.columns = [-1] * len(parameters)
        self.denominator = 1
        # A parameter may have either sign, so each gives its column to a form and is forgotten.
        for column in range(len(parameters)):
            variable = next((i for i, row in self.rows.items() if row[column]), None)
            if variable is not None:
                self._pivot(variable, column)
                del self.rows[-1]

    def make_feasible(self) -> bool:
        """Move to a point where no form is negative, if there is one."""
        while negative := [i for i, row in self.rows.items() if row[-1] < 0]:
            if (column := self._improving(min(negative), 1)) is None:
                return False
            self._pivot(min(negative), column)
        return True

    def most(self, variable: int) -> int | None:
        """The largest value, rounded down, or None if it has none. Call `make_feasible` first."""
        return self._value(variable) // self.denominator if self._push(variable, 1) else None

    def least(self, variable: int) -> int:
        """The smallest value, rounded up. Call `make_feasible` first."""
        self._push(variable, -1)
        return -(-self._value(variable) // self.denominator)

    def _value(self, variable: int) -> int:
        return self.rows[variable][-1] if variable in self.rows else 0

    def _push(self, variable: int, sign: int) -> bool:
        """Move the variable as far up, or down, as it goes. False if that is without end."""
        while (column := self._improving(variable, sign)) is not None:
            first, room, rate = None, 1, 0  # the row that reaches 0 first, after room / rate
            for i, row in sorted(self.rows.items()):
                if row[column] < 0 and row[-1] * rate < room * -row[column]:
                    first, room, rate = i, row[-1], -row[column]
            if first is None:
                return False
            self._pivot(first, column)
        return True

    def _improving(self, variable: int, sign: int) -> int | None:
        """A column whose growth moves the variable in the direction of the sign."""
        if variable not in self.rows:
            return self.columns.index(variable) if sign > 0 else None
        helpful = [j for j, entry in enumerate(self.rows[variable][:-1]) if entry * sign > 0]
        return min(helpful, key=self.columns.__getitem__, default=None)

    def _pivot(self, variable: int, column: int) -> None:
        """Let a row and a column change places."""
        checkpoint()
        pivot_row, old = self.rows.pop(variable), self.denominator
        sign, new = (1 if pivot_row[column] > 0 else -1), abs(pivot_row[column])
        for row in self.rows.values():
            if (times := sign * row[column]) or new != old:
                row[:] = [(a * new - b * times) // old for a, b in zip(row, pivot_row, strict=True)]
                row[column] = times
        solved = [-sign * entry for entry in pivot_row]
        solved[column] = sign * old
        self.rows[self.columns[column]] = solved
        self.columns[column], self.denominator = variable, new
