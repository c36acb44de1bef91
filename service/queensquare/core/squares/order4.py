"""Every normal square of order 4 whose rows and columns agree, enumerated on first use.

Sixteen numbers below 16 fit one 64-bit *key*, and keys sort as the squares do, read row by row.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, permutations
from typing import Literal

import numpy as np

from queensquare.core import arguments
from queensquare.core.errors import NotApplicable, quoted
from queensquare.core.results import HoldsSquare
from queensquare.core.squares.grid import Grid, oriented

# As Dudeney drew them in Amusements in Mathematics: equal letters sum to 17.
_DUDENEY = {
    "I": "abcd/efgh/cdab/ghef",
    "II": "abcd/badc/efgh/fehg",
    "III": "abcd/efgh/hgfe/dcba",
    "IV": "abcd/abcd/efgh/efgh",
    "V": "abcd/efgh/abcd/efgh",
    "VI": "abcd/efgh/efgh/abcd",
    "VII": "abcd/ebcf/eghf/aghd",
    "VIII": "abcd/efgh/afgd/ebch",
    "IX": "abcd/aefd/gefh/gbch",
    "X": "abcd/efgh/ebch/afgd",
    "XI": "abcd/adcb/efgh/ehgf",
    "XII": "abcd/efgh/abdc/efhg",
}
DUDENEY_TYPES = list(_DUDENEY)
Kind = Literal["magic", "semi_magic"]
KINDS: tuple[Kind, ...] = ("magic", "semi_magic")

_SYMMETRIES = np.array([oriented(np.arange(16).reshape(4, 4), k).ravel() for k in range(8)])
_PLACE_VALUES = np.uint64(16) ** np.arange(15, -1, -1, dtype=np.uint64)
_TURNED_PLACE_VALUES = _PLACE_VALUES[_SYMMETRIES].T  # these give the keys of all eight orientations


@dataclass(frozen=True)
class Identity:
    pattern: str
    dudeney_type: str | None
    frenicle_index: int | None


@dataclass(frozen=True)
class CatalogEntry(Identity, HoldsSquare):
    square: list[list[int]]


@dataclass(frozen=True)
class Page:
    total: int
    squares: list[CatalogEntry]


@dataclass(frozen=True)
class PatternCount:
    pattern: str
    dudeney_type: str | None
    count: int
    example: list[list[int]]


@dataclass(frozen=True)
class PatternList:
    patterns: list[PatternCount]


def order4_catalog(
    kind: Kind = "magic",
    *,
    dudeney_type: str | None = None,
    pattern: str | None = None,
    offset: int = 0,
    limit: int = 100,
) -> Page:
    """List the normal squares of order 4, a page at a time, in Frénicle's standard order.

    A square stands for its eight rotations and reflections.

    Args:
        kind: "magic", or "semi_magic" for those whose diagonals spoil them.
        dudeney_type: keep only this type, "I" to "XII".
        pattern: keep only the squares whose cells that sum to 17 lie as the equal letters do in
            text such as "abcd/efgh/hgfe/dcba".
        offset, limit: how many matching squares to skip, and the most to give.

    Returns:
        A `Page`: the `total` that match, and this page's `squares`.

    Raises:
        Refusal: if the pattern is malformed, or another argument is invalid.

    >>> order4_catalog(dudeney_type="XII").total
    8
    """
    if dudeney_type is not None:
        arguments.one_of(dudeney_type, "dudeney_type", DUDENEY_TYPES)
    if not isinstance(pattern, str | None):
        raise arguments.bad_argument("pattern", "text such as abcd/efgh/hgfe/dcba", pattern)
    offset = arguments.integer(offset, "offset", minimum=0)
    limit = arguments.integer(limit, "limit", minimum=1)
    return catalog(_is_magic(kind), dudeney_type, pattern, offset, limit)


def order4_patterns(kind: Kind = "magic") -> PatternList:
    """List the ways in which the pairs of cells that sum to 17 lie in a normal square of order 4.

    Args:
        kind: "magic" or "semi_magic", as for `order4_catalog`.

    Returns:
        A `PatternList`. Each of its `patterns` has a `count` of squares and an `example`.

    Raises:
        Refusal: if the kind is neither of those.
    """
    return PatternList(pattern_counts(_is_magic(kind)))


def _is_magic(kind: object) -> bool:
    return arguments.one_of(kind, "kind", KINDS) == "magic"


def identify(cells: Grid, magic: list[bool]) -> list[Identity]:
    """The pattern, type and catalog number of each of a stack of normal, semi-magic squares."""
    keys = _frenicle_keys(cells.reshape(16, -1).T - 1)
    return list(map(_identity, keys.tolist(), magic))


@lru_cache(maxsize=1024)  # room for all 880 magic squares
def _identity(key: int, magic: bool) -> Identity:
    turned = _digits(np.array(key, dtype=np.uint64))[_SYMMETRIES]
    pattern = min(map(_lettered, np.minimum(turned, 15 - turned).tolist()))
    if not magic:
        return Identity(pattern, None, None)
    index = int(np.searchsorted(_square_keys(True), np.uint64(key)))
    return Identity(pattern, _types()[pattern], index + 1)


def _lettered(labels: list[int]) -> str:
    """Letter the labels in order of first appearance. For one square, NumPy would be slower."""
    letters = dict(zip(dict.fromkeys(labels), "abcdefgh", strict=True))
    return "{}{}{}{}/{}{}{}{}/{}{}{}{}/{}{}{}{}".format(*map(letters.get, labels))


def catalog(
    magic: bool, dudeney_type: str | None, pattern: str | None, offset: int, limit: int
) -> Page:
    """The magic squares, or those that are only semi-magic, in Frénicle form and order."""
    keys, patterns = _square_keys(magic), _patterns_of(magic)
    chosen = np.ones(len(keys), dtype=bool)
    if dudeney_type is not None:
        chosen &= magic & (patterns == _pattern_key(_DUDENEY[dudeney_type]))
    if pattern is not None:
        chosen &= patterns == _pattern_key(pattern)
    ranks = np.flatnonzero(chosen).tolist()
    return Page(len(ranks), [_entry(magic, rank) for rank in ranks[offset : offset + limit]])


def pattern_counts(magic: bool) -> list[PatternCount]:
    """Each pattern with its first square, sorted by Dudeney type or else alphabetically."""
    _, firsts, counts = np.unique(_patterns_of(magic), return_index=True, return_counts=True)
    found = [
        PatternCount(entry.pattern, entry.dudeney_type, int(count), entry.square)
        for entry, count in zip((_entry(magic, int(k)) for k in firsts), counts, strict=True)
    ]
    return sorted(found, key=lambda one: list(_types()).index(one.pattern)) if magic else found


def square_at(rank: int, magic: bool = True) -> Grid:
    """The square at this place in Frénicle order, counted from 0."""
    return _digits(_square_keys(magic)[rank]).astype(np.int64).reshape(4, 4) + 1


def least_pattern(text: str) -> str:
    """A pattern in any orientation and lettering, in its standard form.

    >>> least_pattern("abcd/efgh/efgh/abcd")
    'abba/cddc/effe/ghhg'
    """
    return _spelled(_pattern_key(text))


def _entry(magic: bool, rank: int) -> CatalogEntry:
    pattern = _spelled(_patterns_of(magic)[rank])
    square = square_at(rank, magic).tolist()
    if magic:
        return CatalogEntry(pattern, _types()[pattern], rank + 1, square)
    return CatalogEntry(pattern, None, None, square)


@cache
def _types() -> dict[str, str]:
    return {least_pattern(drawn): name for name, drawn in _DUDENEY.items()}


@cache
def _square_keys(magic: bool) -> Grid:
    """The sorted keys of all the magic squares, or of all that are only semi-magic.

    The rows split 0..15 into four sets with equal sums, and so do the columns. So take every two
    such splits whose sets all cross, and put their rows and columns in every order.
    """
    lines = [frozenset(four) for four in combinations(range(16), 4) if sum(four) == 30]
    partitions: list[list[frozenset[int]]] = [[]]
    for _ in range(4):
        partitions = [
            [*chosen, line]
            for chosen in partitions
            for unused in [frozenset(range(16)).difference(*chosen)]
            for line in lines
            if line <= unused and min(unused) in line
        ]
    crossings = np.array(
        [
            [[min(row & col) for col in cols] for row in rows]
            for rows, cols in combinations(partitions, 2)
            if all(row & col for row in rows for col in cols)
        ],
        dtype=np.uint8,
    )
    # Reflection reverses an order, so half of the orders are enough.
    orders = np.array([order for order in permutations(range(4)) if order[0] < order[3]])
    cells = crossings[:, orders[:, None, :, None], orders[None, :, None, :]].reshape(-1, 16)
    diagonals = (cells[:, ::5].sum(axis=1) == 30) & (cells[:, 3:13:3].sum(axis=1) == 30)
    return np.sort(_frenicle_keys(cells[diagonals == magic]))


@cache
def _patterns_of(magic: bool) -> Grid:
    cells = _digits(_square_keys(magic)[:, None])
    return _pattern_keys(np.minimum(cells, 15 - cells))


def _keys(digits: Grid) -> Grid:
    keys: Grid = digits.astype(np.uint64) @ _PLACE_VALUES
    return keys


def _digits(keys: Grid) -> Grid:
    digits: Grid = (keys // _PLACE_VALUES % 16).astype(np.uint8)
    return digits


def _frenicle_keys(cells: Grid) -> Grid:
    least: Grid = np.minimum.reduce(cells.astype(np.uint64) @ _TURNED_PLACE_VALUES, axis=1)
    return least


def _pattern_keys(labels: Grid) -> Grid:
    """The key of each pattern: the least of its eight orientations, once relettered.

    A pattern is a row of 16 labels from 0 to 7, each used twice.
    """
    rows, keys = np.arange(len(labels)), []
    for symmetry in _SYMMETRIES:
        turned = labels[:, symmetry]
        first_seen = np.empty((len(labels), 8), dtype=np.uint8)
        for place in range(15, -1, -1):
            first_seen[rows, turned[:, place]] = place
        letters = first_seen.argsort(axis=1, kind="stable").argsort(axis=1, kind="stable")
        keys.append(_keys(np.take_along_axis(letters, turned, axis=1)))
    least: Grid = np.min(keys, axis=0)
    return least


def _pattern_key(text: str) -> Grid:
    letters = text.lower().replace("/", "")
    shaped = [len(row) for row in text.split("/")] == [4] * 4 and len(letters) == 16
    if not shaped or any(not "a" <= c <= "z" or letters.count(c) != 2 for c in letters):
        raise NotApplicable(
            f"{quoted(text)} is no pattern: write four rows of four letters, each letter twice, "
            "as in abcd/efgh/hgfe/dcba."
        )
    key: Grid = _pattern_keys(np.unique(list(letters), return_inverse=True)[1][None, :])[0]
    return key


def _spelled(key: Grid) -> str:
    letters = "".join("abcdefgh"[digit] for digit in _digits(key))
    return "/".join(letters[start : start + 4] for start in range(0, 16, 4))
