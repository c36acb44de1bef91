"""Positions of Wythoff's game, in every form."""

import pytest

from queensquare.core.errors import OverLimit, Unreadable
from queensquare.formats.reading.positions import read_positions
from queensquare.settings import Settings


@pytest.mark.parametrize(
    "body",
    [
        '{"positions": [[12, 14], {"a": 0, "b": "5"}]}',
        '[[12, 14], {"a": 0, "b": 5}]',
        "12 14\n0 5",
        "\ufeffa,b\r\n12,14\r\n\r\n0,5\r\n",
        "2\n12\t14  # lost?\n0;5\n",
        "(12, 14)\r(0, 5)",
        "[12, 14]\n[0, 5]",
        "# two games\n12 14\n# 3 4 5\n0 5",
        "game,B,A,level\nGame 1,14,12,3\nlast one,5,0,10",
        "| a | b |\n|---|---|\n| 12 | 14 |\n| 0 | 5 |",
    ],
)
def test_forms(body):
    assert read_positions(body.encode(), Settings()) == [(12, 14), (0, 5)]


@pytest.mark.parametrize(
    ("body", "words", "index"),
    [
        ("1 2\n3 4 5", "Line 2 must hold two piles", 1),
        ("1 2\n3", "Line 2 must hold two piles", 1),
        ("1,000", "two piles", 0),
        ("1 2\n3 -4", "at least 0", 1),
        ("1 2\nx y", "an integer", 1),
        ("1.5 2", "an integer", 0),
        ("3\n1 2\n3 4", "but 2 follow", None),
        ("[[1, 2],\n[3, 4", "JSON cannot be read", None),
        ("no piles", "must be", None),
    ],
)
def test_refusals(body, words, index):
    with pytest.raises(Unreadable, match=words) as refusal:
        read_positions(body.encode(), Settings())
    assert refusal.value.facts.get("index") == index


def test_the_limit_holds_for_text():
    with pytest.raises(OverLimit):
        read_positions(b"1 2\n" * 3, Settings(max_batch_positions=2))


def test_line_ends_are_counted_before_they_are_read():
    with pytest.raises(OverLimit, match="words, lines"):
        read_positions(b"\n" * 200_000 + b"1 2", Settings())
