"""A product square, seen as one square of exponents for each prime.

The lines have one product exactly when each prime's exponents have one sum. So every prime poses
a question about sums, and CP-SAT answers them together, with the cells kept different.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from math import factorial, prod
from time import monotonic

from queensquare.core.cancellation import checkpointed
from queensquare.core.errors import OverLimit
from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.searches.progress import STILL_SEARCHING, Search
from queensquare.core.squares.completion.searches.simplex import constant_bounds
from queensquare.core.squares.completion.searches.time_sharing import needing_cpsat, until
from queensquare.core.squares.factors import factorised
from queensquare.core.squares.question import Filling, Question

Listed = dict[int, Counter[int]]  # numbers to choose from, each with its prime factors
_MOST_DIVISORS = 10**15  # CP-SAT gives each divisor of the product a number, in 64 bits
_OTHER = 1  # stands for each prime that divides neither a clue nor the product


class Exponents:
    """What the lines say of each prime's exponents, and the search that goes on from there."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.factors = {clue: factorised(clue) for clue in question.clues}
        self.of_product = factorised(question.product or 1)
        self.primes = sorted(set(self.of_product).union(*self.factors.values()))
        self.solutions = {p: lattice.solve(self._about(p)) for p in [_OTHER, *self.primes]}
        # The least and the most for each prime's exponent in the product, if any will do.
        self.bounds = {
            prime: bounds
            for prime, found in self.solutions.items()
            if found and found.denominator == 1 and (bounds := constant_bounds(found))
        }
        self.is_bounded = bool(question.listed) or self.bounds[_OTHER] == (0, 0)

    def _about(self, prime: int) -> Question:
        """The question about sums that the exponents of this prime must answer."""
        question = self.question
        cells = tuple(clue and self.factors[clue][prime] for clue in question.cells)
        constant = self.of_product[prime] if question.product else None
        return Question(question.order, cells, question.require, "any", constant)

    def why_impossible(self) -> Iterator[str]:
        """The reasons that need no search."""
        question, bounds = self.question, self.bounds
        for prime in sorted(self.solutions.keys() - bounds.keys()):
            yield f"No numbers in the blanks give every line its share of the prime factor {prime}."
        is_known = all(least == most for least, most in bounds.values())
        product = prod(prime**least for prime, (least, _) in bounds.items())
        for line in question.lines[: 2 * question.order + 2] if is_known else ():
            if product % (clues := prod(question.cells[cell] or 1 for cell in line.cells)):
                has = f"The clues in {line.name} make {clues}"
                yield f"{has}, which does not divide the product of every line, {product}."
        if question.kind.may_repeat or max(question.copies.values(), default=1) > 1:
            return
        divisors = prod(least + 1 for least, _ in bounds.values())
        if is_known and divisors < (size := len(question.cells)):
            yield f"The {size} cells must all divide {product}, which has only {divisors} divisors."
        forms = zip(*(found.cells for found in self.solutions.values() if found), strict=True)
        seen: dict[str, int] = {}
        for cell, each in enumerate(forms):
            if (first := seen.setdefault(str([sorted(f.items()) for f in each]), cell)) != cell:
                where = f"in {question.place(first)} and in {question.place(cell)}"
                yield f"The line products force the same number {where}."

    def search(self, limit: int, deadline: float, tidy: bool = True) -> Search:
        """Find up to `limit` fillings: the first with a small product, or else each only once."""
        question, found = self.question, list[Filling]()
        cpsat = yield from needing_cpsat(question)
        for ranges, listed, is_all in self._rounds(widening=tidy and not question.product):
            layers = {prime: (self._about(prime), each) for prime, each in ranges.items()}
            if tidy and not question.product and not found:
                halfway = (monotonic() + deadline) / 2
                for smaller, _ in until(halfway, cpsat.smaller_products(question, layers, listed)):
                    found += smaller
                    yield STILL_SEARCHING
                yield found[-1:], False
            if found or is_all:
                with closing(cpsat.search_products(question, layers, listed, limit)) as reports:
                    yield from ((fillings, ended and is_all) for fillings, ended in reports)

    def _rounds(self, widening: bool) -> Iterator[tuple[dict[int, range], Listed | None, bool]]:
        """Ever more to choose from, since CP-SAT is quickest and tidiest with little.

        A round has the exponents that each prime may have in the product, the listed numbers if
        there are any, and whether it leaves nothing out.
        """
        question, size = self.question, len(self.question.cells)
        if question.listed:
            numbers = [k for k in question.unused if not (question.product or k) % k]
            for most in (size * 2**k for k in count(1)) if widening else [len(numbers)]:
                listed = self._with_factors(numbers[:most])
                everything = sum([*listed.values(), *self.factors.values()], Counter[int]())
                yield self._ranges(everything), listed, most >= len(numbers)
                if most >= len(numbers):
                    return
        # If the product has no bound, it may be k! times the least that the clues allow.
        for k in [1] if self.is_bounded else count(question.order + 1):
            room = factorised(factorial(k)) + Counter(dict.fromkeys(self.primes, k // 3))
            ranges = self._ranges(room)
            if (divisors := prod(each.stop for each in ranges.values())) > _MOST_DIVISORS:
                if self.is_bounded:
                    why = f"The divisors of the product must be at most {_MOST_DIVISORS}."
                    raise OverLimit(why, limit_name="most_divisors", limit=_MOST_DIVISORS)
                return
            if divisors >= 3 * size or self.is_bounded:
                yield ranges, None, self.is_bounded

    def _ranges(self, room: Counter[int]) -> dict[int, range]:
        """Each prime's exponents in the product. Those with no bound get so much room."""
        ranges = {}
        for prime in sorted({*self.primes, *room}):
            least, most = self.bounds.get(prime, self.bounds[_OTHER])
            ranges[prime] = range(least, 1 + (least + room[prime] if most is None else most))
        return ranges

    def _with_factors(self, numbers: list[int]) -> Listed:
        """The numbers' factors, leaving out those with a prime that too few of the others share."""
        factors = [(number, factorised(number)) for number in checkpointed(numbers)]
        times = Counter(prime for _, each in factors for prime in each)
        rare = {prime for prime in times if times[prime] < self.question.order} - {*self.primes}
        return {number: each for number, each in factors if rare.isdisjoint(each)}
