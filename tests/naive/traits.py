"""Traits by their definitions, in plain Python. Nothing here imports the package."""

from itertools import product
from math import isqrt, prod

from tests.naive.squares import agree, cells, columns, diagonals, magic, normal, symmetries


def lines(square):
    return square + columns(square) + diagonals(square)


def franklin(square):
    n, half, total = len(square), len(square) // 2, sum(square[0])
    if n % 8:
        return False
    depths = [*range(half), *reversed(range(half))]
    for turned in symmetries(square):
        if any(2 * sum(row[:half]) != total for row in turned):
            return False
        if any(sum(turned[(r + depths[c]) % n][c] for c in range(n)) != total for r in range(n)):
            return False
    return agree(
        [square[r - y][c - x] for y, x in product((0, 1), repeat=2)]
        for r, c in product(range(n), repeat=2)
    )


def gnomon(square):
    if len(square) != 4:
        return False
    quadrants = [turned[0][:2] + turned[1][:2] for turned in symmetries(square)]
    return magic(square) and agree(square + quadrants)


def multiplicative(square):
    products = set(map(prod, lines(square)))
    return len(square) >= 2 and len(products) == 1 and products != {0}


def heterosquare(square):
    totals = list(map(sum, lines(square)))
    return len(square) >= 2 and normal(square) and all(totals.count(each) == 1 for each in totals)


def antimagic(square):
    totals = sorted(map(sum, lines(square)))
    return heterosquare(square) and totals == [totals[0] + k for k in range(len(totals))]


def latin(square):
    values = sorted(set(cells(square)))
    return len(square) >= 2 and all(sorted(line) == values for line in square + columns(square))


def is_prime(number):
    """By division where that is quick, and else by Miller–Rabin with the first twelve primes."""
    if number != int(number) or not 2 <= (number := int(number)) < 2**64:
        return False
    if number < 10**8:
        return all(number % divisor for divisor in range(2, isqrt(number) + 1))
    exponents = [number - 1]
    while exponents[-1] % 2 == 0:
        exponents.append(exponents[-1] // 2)
    return all(
        pow(base, exponents[-1], number) == 1
        or any(pow(base, exponent, number) == number - 1 for exponent in exponents[1:])
        for base in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    )


def prime(square):
    return all(map(is_prime, cells(square)))


def traits(square):
    checks = franklin, gnomon, multiplicative, antimagic, heterosquare, latin, prime
    return [check.__name__ for check in checks if check(square)]
