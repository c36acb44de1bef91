"""Primes, prime factors and whole roots, all exact."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import isqrt

import numpy as np

from queensquare.core.errors import OverLimit
from queensquare.core.squares.grid import Grid, dtype_for

SIEVED = 10**6  # the primes below this are kept in a table


@cache
def small_primes() -> Grid:
    """The primes below `SIEVED`, by the sieve of Eratosthenes."""
    sieve = np.ones(SIEVED, dtype=bool)
    for k in range(2, isqrt(SIEVED) + 1):
        if sieve[k]:
            sieve[k * k :: k] = False
    return np.flatnonzero(sieve)[2:]


def factorised(number: int) -> Counter[int]:
    """The exponent of each prime. Raises `OverLimit` if the large factors make over 10¹².

    >>> factorised(2_000_006)
    Counter({2: 1, 1000003: 1})
    """
    primes, found = small_primes(), Counter[int]()
    primes = primes[: primes.searchsorted(min(isqrt(number), SIEVED), "right")]
    for prime in primes[np.array(number, dtype_for(number)) % primes == 0].tolist():
        while number % prime == 0:
            number, found[prime] = number // prime, found[prime] + 1
    if number > SIEVED**2:
        why = f"The product's prime factors above {SIEVED} must multiply to at most {SIEVED**2}."
        raise OverLimit(why, limit_name="largest_factor", limit=SIEVED**2, parameter="product")
    return found + Counter([number] if number > 1 else [])


def whole_root(number: int | Fraction, degree: int) -> int | None:
    """The root of a positive number, if that is whole. Newton's method comes down to it.

    >>> whole_root(216, 3), whole_root(200, 3)
    (6, None)
    """
    root = 1 << int(number).bit_length() // degree + 1
    while root**degree > number:
        root = ((degree - 1) * root + number // root ** (degree - 1)) // degree
    return root if root**degree == number else None
