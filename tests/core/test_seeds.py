"""Every function that takes a seed takes the same ones."""

import pytest

from queensquare.core import Refusal, choose_move, magic_square, puzzle, worksheet

SEEDED = {
    "magic_square": lambda seed: magic_square(9, seed=seed).cells().tolist(),
    "random magic_square": lambda seed: magic_square(5, "random", seed=seed).cells().tolist(),
    "puzzle": lambda seed: puzzle(4, seed=seed),
    "worksheet": lambda seed: worksheet(4, count=1, seed=seed),
    "choose_move": lambda seed: choose_move(1000, 2000, level=0, seed=seed),
}


@pytest.mark.parametrize("name", SEEDED)
def test_any_integer_is_a_seed_of_its_own(name):
    results = [repr(SEEDED[name](seed)) for seed in (-1, 1, -(2**70), 2**70, -1)]
    assert len(set(results)) == 4 and results[0] == results[-1]


@pytest.mark.parametrize("name", SEEDED)
@pytest.mark.parametrize("seed", [1.0, "1", True], ids=repr)
def test_nothing_else_is_a_seed(name, seed):
    with pytest.raises(Refusal, match="seed must be an integer"):
        SEEDED[name](seed)
