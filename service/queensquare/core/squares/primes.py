"""An exact test for primes below 2^64, by Miller and Rabin's method."""

PRIMES_BELOW = 2**64

_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
# The first composite number that passes for the bases 2, 3, 5 and 7.
_FIRST_TO_FOOL_FOUR = 3_215_031_751
# Jim Sinclair's bases, for which no composite number below PRIMES_BELOW passes.
_SEVEN_BASES = (2, 325, 9375, 28178, 450775, 9780504, 1795265022)


def is_prime(number: int) -> bool:
    """In at most seven modular powers. From PRIMES_BELOW up, only the answer False is certain.

    >>> is_prime(2**61 - 1), is_prime(151 * 751 * 28351)
    (True, False)
    """
    if number < 2:
        return False
    for prime in _SMALL_PRIMES:
        if number % prime == 0:
            return number == prime
    if number >= PRIMES_BELOW:
        return _passes(number, 3)  # more bases would take longer, and still prove nothing
    bases = _SMALL_PRIMES[:4] if number < _FIRST_TO_FOOL_FOUR else _SEVEN_BASES
    return all(_passes(number, base) for base in bases)


def _passes(number: int, base: int) -> bool:
    """Modulo a prime, base^(number − 1) is 1, and the only square roots of 1 are ±1."""
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    power = pow(base, (number - 1) >> twos, number)
    if power == 1:
        return True
    for _ in range(twos):
        if power == number - 1:
            return True
        power = power * power % number
    return False
