"""A product square, seen as one square of exponents for each prime.

The lines have one product exactly when each prime's exponents have one sum. So every prime poses
a question about sums, and the search answers them together, with the cells kept different.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import factorial, prod
from sys import maxsize
from time import monotonic

from queensquare.core.cancellation import checkpointed
from queensquare.core.errors import OverLimit
from queensquare.core.squares.completion import lattice
from queensquare.core.squares.completion.searches import chosen_numbers
from queensquare.core.squares.completion.searches.progress import (
    STILL_SEARCHING,
    GaveUp,
    Progress,
    Search,
    proving_if,
)
from queensquare.core.squares.completion.searches.simplex import constant_bounds
from queensquare.core.squares.completion.searches.time_sharing import (
    for_a_share,
    needing_cpsat,
    until,
)
from queensquare.core.squares.factors import factorised
from queensquare.core.squares.question import Filling, Question
from queensquare.core.squares.question.contradictions import contradictions
from queensquare.core.squares.question.wording import listed as in_words

# For each prime: the question that its exponents answer, and what they may add up to on a line.
Layers = dict[int, tuple[Question, range]]
Listed = dict[int, Counter[int]]  # numbers to choose from, each with its prime factors
_MOST_DIVISORS = 10**15  # CP-SAT gives each divisor of the product a number, in 64 bits
_LARGEST_FOR_A_BEAM = 20_000  # a product with larger numbers in its pool leaves CP-SAT ample room
_LARGEST_TABLES = 16_000  # blanks times listed numbers. With more, CP-SAT needs over 100 MiB.
_OTHER = 1  # stands for each prime that divides neither a clue nor the product


class Exponents:
    """What the lines say of each prime's exponents, and the search that goes on from there."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.factors = {k: factorised(k) for k in [*question.clues, question.product or 1]}
        self.primes = sorted(set[int]().union(*self.factors.values()))
        self.solutions = {p: lattice.solve(self._about(p)) for p in [_OTHER, *self.primes]}
        # The least and the most for each prime's exponent in the product, if any will do.
        self.bounds = {
            prime: bounds
            for prime, found in self.solutions.items()
            if found and found.denominator == 1 and (bounds := constant_bounds(found))
        }
        self.is_bounded = bool(question.listed) or self.bounds[_OTHER] == (0, 0)
        self.least = {prime: least for prime, (least, _) in self.bounds.items()}
        is_known = all(least == most for least, most in self.bounds.values())
        self.product = prod(map(pow, self.least, self.least.values())) if is_known else None

    def _about(self, prime: int) -> Question:
        """The question about sums that the exponents of this prime must answer."""
        question = self.question
        cells = tuple(clue and self.factors[clue][prime] for clue in question.cells)
        constant = question.product and self.factors[question.product][prime]
        return Question(question.order, cells, question.require, "any", constant)

    def why_impossible(self) -> Iterator[str]:
        """The reasons that need no search. Each assumes that there was none before it."""
        question, product = self.question, self.product
        for prime in sorted(self.solutions.keys() - self.bounds.keys()):
            often = f"as often as {question.product} does" if question.product else "equally often"
            kinds = question.require and in_words(sorted(question.require))
            yield (
                f"Every line must hold the prime factor {prime} {often}. No way of placing it in "
                f"the blanks does that{f' and makes the square {kinds}' if kinds else ''}."
            )
        for line in question.lines[: 2 * question.order + 2]:
            if product and product % (clues := prod(question.cells[k] or 1 for k in line.cells)):
                has = f"The clues in {line.name} make {clues}"
                yield f"{has}, which does not divide the product of every line, {product}."
        if question.kind.may_repeat or len(question.copies) < len(question.given):
            return
        divisors = prod(exponent + 1 for exponent in self.least.values())
        if product and divisors < (size := len(question.cells)):
            yield f"The {size} cells must all divide {product}, which has only {divisors} divisors."
        for pair in lattice.equal_cells(*(each.cells for each in self.solutions.values() if each)):
            first, second = map(question.place, pair)
            yield f"The line products force the same number in {first} and in {second}."

    def search(self, limit: int, deadline: float) -> Search:
        """Find up to `limit` fillings. If the product is open, it first looks for a small one."""
        question, found = self.question, list[Filling]()
        if not any(each and each.parameters for each in self.solutions.values()):
            yield self._forced(), True
            return
        yield from for_a_share(chosen_numbers.BEAM_SHARE, deadline, self._beam())
        cpsat = yield from needing_cpsat(question)
        for layers, listed, is_all in self._rounds():
            if not self.product and not found:
                halfway = (monotonic() + deadline) / 2
                for smaller, _ in until(halfway, cpsat.smaller_products(question, layers, listed)):
                    found += smaller
                    yield STILL_SEARCHING
                yield found[-1:], False
            if found or is_all or self.product:
                yield from proving_if(
                    is_all, cpsat.search_products(question, layers, listed, limit)
                )
        if question.listed:
            raise GaveUp(f"the {_LARGEST_TABLES // len(question.blanks)} smallest numbers that fit")
        raise GaveUp(f"products of small primes, with up to {_MOST_DIVISORS} divisors")

    def each_once(self) -> Search:
        """Every filling of a question that `is_bounded`, with no repeats."""
        yield from self._beam()  # if it runs at all, it ends the count
        cpsat = yield from needing_cpsat(self.question)
        *_, (layers, listed, is_all) = self._rounds()
        yield from proving_if(is_all, cpsat.search_products(self.question, layers, listed, maxsize))

    def _forced(self) -> list[Filling]:
        """The one filling that the lines allow, unless its numbers may not be used."""
        cells = [1] * len(self.question.cells)
        for prime, solutions in self.solutions.items():
            for cell, form in enumerate(solutions.cells if solutions else ()):
                exponent = form.get(lattice.FIXED, 0)
                cells[cell] *= prime**exponent if exponent >= 0 else 0  # 0 is never allowed
        if any(contradictions(replace(self.question, cells=tuple(cells)))):
            return []
        return [tuple(cells[cell] for cell in self.question.blanks)]

    def _beam(self) -> Iterator[Progress]:
        """A known product makes it a question about sums, whose pool is the divisors.

        Each becomes a number whose digits are its exponents, in bases so large that none carries.
        """
        question, n = self.question, self.question.order
        is_small = prod(n * most + 1 for most in self.least.values()) <= _LARGEST_FOR_A_BEAM
        is_small &= len(question.blanks) <= chosen_numbers.FEW_BLANKS
        if not self.product or question.kind.may_repeat or not is_small:
            return
        divisors, place = {0: 1}, 1
        for prime, most in self.least.items():
            powers = range(most + 1)
            divisors = {k + e * place: d * prime**e for k, d in divisors.items() for e in powers}
            place *= n * most + 1
        keys, constant = {divisor: key for key, divisor in divisors.items()}, max(divisors)
        pool = sorted(keys[number] for number in question.listed or keys if number in keys)
        cells = tuple(clue and keys[clue] for clue in question.cells)
        sums = Question(n, cells, question.require, "pool", constant, tuple(pool))
        for found, ended in chosen_numbers.beams(sums, range(constant, constant + 1)):
            yield [tuple(divisors[key] for key in filling) for filling in found], ended

    def _rounds(self) -> Iterator[tuple[Layers, Listed | None, bool]]:
        """Ever more to choose from, since CP-SAT is quickest and tidiest with little.

        A round has its layers, the listed numbers if any, and whether it leaves nothing out.
        """
        question, size = self.question, len(self.question.cells)
        if question.listed:
            numbers = [k for k in question.unused if not (self.product or k) % k]
            last = min(len(numbers), _LARGEST_TABLES // len(question.blanks))
            doublings = range(1, 0 if self.product else (last // size).bit_length())
            for most in [*(size << k for k in doublings), last]:
                listed = self._with_factors(numbers[:most])
                room = sum([*listed.values(), *self.factors.values()], Counter[int]())
                yield self._layers(room), listed, most == len(numbers)
            return
        # A product with no bound may be about k! times the least that the clues allow.
        # The least product with no clues is 7! at order 4, and divides 10! at order 5.
        for k in count(2 * question.order - 1, max(question.order - 2, 1)):
            room = factorised(factorial(k)) + Counter(dict.fromkeys(self.primes, k // 3))
            layers = self._layers(room)
            if (divisors := prod(sums.stop for _, sums in layers.values())) > _MOST_DIVISORS:
                if not self.is_bounded:
                    return
                why = f"The divisors of the product must be at most {_MOST_DIVISORS}."
                raise OverLimit(why, limit_name="most_divisors", limit=_MOST_DIVISORS)
            if self.is_bounded or divisors >= 3 * size:
                yield layers, None, self.is_bounded
            if self.is_bounded:
                return

    def _layers(self, room: Counter[int]) -> Layers:
        """A prime whose exponent in the product has no bound gets so much room above its least."""
        layers = {}
        for prime in sorted({*self.primes, *room}):
            least, most = self.bounds.get(prime, self.bounds[_OTHER])
            most = least + room[prime] if most is None else most
            layers[prime] = self._about(prime), range(least, most + 1)
        return layers

    def _with_factors(self, numbers: list[int]) -> Listed:
        """The numbers' factors, leaving out those with a prime that too few of the others share."""
        factors = [(number, factorised(number)) for number in checkpointed(numbers)]
        times = Counter(prime for _, each in factors for prime in each)
        rare = {prime for prime in times if times[prime] < self.question.order} - {*self.primes}
        return {number: each for number, each in factors if rare.isdisjoint(each)}
