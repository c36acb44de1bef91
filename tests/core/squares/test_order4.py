import pytest

from queensquare.core.errors import NotApplicable
from queensquare.core.squares import order4
from queensquare.core.squares.verdict import verify
from tests.known_squares import DURER, SAGRADA_FAMILIA
from tests.naive import squares as naive

# Each Dudeney type's count and first Frénicle index.
TYPES = {
    "I": (48, 102), "II": (48, 21), "III": (48, 112), "IV": (96, 24), "V": (96, 32),
    "VI": (304, 1), "VII": (56, 268), "VIII": (56, 8), "IX": (56, 23), "X": (56, 238),
    "XI": (8, 181), "XII": (8, 3),
}  # fmt: skip


def everything(magic, dudeney_type=None, pattern=None):
    return order4.catalog(magic, dudeney_type, pattern, 0, 100_000).squares


def naive_pattern(square):
    def lettered(turned):
        letters = {}
        return "/".join(
            "".join(letters.setdefault(min(x, 17 - x), chr(97 + len(letters))) for x in row)
            for row in turned
        )

    return min(map(lettered, naive.symmetries(square)))


@pytest.mark.parametrize(("magic", "total", "stride"), [(True, 880, 1), (False, 67_808, 37)])
def test_the_catalog_is_whole_and_in_frenicle_order(magic, total, stride):
    entries = everything(magic)
    squares = [entry.square for entry in entries]
    assert len(squares) == total
    assert all(before < after for before, after in zip(squares, squares[1:], strict=False))
    for entry in entries[::stride]:
        assert naive.normal(entry.square) and naive.semi_magic(entry.square)
        assert naive.magic(entry.square) is magic
        assert entry.square == min(naive.symmetries(entry.square))
        assert entry.pattern == naive_pattern(entry.square)


def test_dudeneys_types():
    found = {name: everything(True, name) for name in order4.DUDENEY_TYPES}
    assert {name: (len(some), some[0].frenicle_index) for name, some in found.items()} == TYPES
    counted = [(each.dudeney_type, each.count) for each in order4.pattern_counts(True)]
    assert counted == [(name, count) for name, (count, _) in TYPES.items()]
    assert everything(False, "VI") == []


def test_semi_magic_patterns():
    patterns = order4.pattern_counts(False)
    assert (len(patterns), sum(each.count for each in patterns)) == (496, 67_808)
    assert all(naive_pattern(each.example) == each.pattern for each in patterns)


def test_a_square_is_identified_in_every_orientation():
    for square in naive.symmetries(DURER):
        assert verify(square).order4 == order4.Identity("abcd/efgh/hgfe/dcba", "III", 175)
    semi_magic = [DURER[1], DURER[0], *DURER[2:]]
    assert verify(semi_magic).order4 == order4.Identity(naive_pattern(semi_magic), None, None)
    assert verify(SAGRADA_FAMILIA).order4 is None


def test_a_pattern_filters_in_any_orientation_and_lettering():
    assert everything(True, pattern="ZYXW/efgh/efgh/zyxw") == everything(True, "VI")


@pytest.mark.parametrize("text", ["", "abcdefghhgfedcba", "aaaa/efgh/hgfe/dccd", "1234/5678" * 2])
def test_bad_patterns(text):
    with pytest.raises(NotApplicable, match="no pattern"):
        order4.least_pattern(text)
