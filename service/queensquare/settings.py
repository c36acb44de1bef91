"""Every limit and setting. `max_side` is read from QUEENSQUARE_MAX_SIDE, and so on."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from queensquare.core.errors import OverLimit, quoted

_PREFIX = "QUEENSQUARE_"
_ORIGINS = re.compile(r"\*|(https?://[a-z0-9.:\[\]-]+(,(?!$)|$))*")
# Python will not print an integer of over 4,300 digits, and answers are longer than questions.
_MOST_DIGITS = 4000


class BadSetting(ValueError):
    """A setting is malformed or out of range. The message names its variable."""


class Limit(int):
    """The largest size allowed. It knows the name of its setting, for use in a refusal."""

    name = ""

    def check(self, size: float, what: str, **facts: object) -> None:
        """Raise `OverLimit` if the size is larger. `what` begins the message."""
        if size > self:
            raise self.refusal(what, **facts)

    def check_digits(self, number: int, what: str) -> None:
        """Raise `OverLimit` if the number has more digits than this."""
        if abs(number) >= self._power_of_ten:
            raise self.refusal(f"The digits in {what}")

    @cached_property
    def _power_of_ten(self) -> int:
        return int(10**self)

    def refusal(self, what: str, **facts: object) -> OverLimit:
        message = f"{what} must be at most {self}."
        return OverLimit(message, limit_name=self.name, limit=int(self), **facts)


@dataclass(frozen=True)
class Settings:
    # Building squares. "Big" means that a value does not fit in a signed 64-bit integer.
    max_side: Limit = Limit(10_000)
    max_big_side: Limit = Limit(1_000)
    max_order: Limit = Limit(10**15)
    max_seeded_order: Limit = Limit(10**6)
    max_picture_side: Limit = Limit(64)
    max_cell_digits: Limit = Limit(100)
    # Reading squares, and working on them.
    max_body_bytes: Limit = Limit(128 * 2**20)
    max_body_words: Limit = Limit(1_000_000)
    max_body_order: Limit = Limit(4_096)
    max_big_body_order: Limit = Limit(1_000)
    max_batch_primes: Limit = Limit(200_000)
    max_batch_squares: Limit = Limit(10_000)
    max_multimagic_order: Limit = Limit(1_024)
    max_operations: Limit = Limit(32)
    max_product_order: Limit = Limit(30)
    max_traits_order: Limit = Limit(64)
    max_transform_order: Limit = Limit(2_048)
    max_catalog_page: Limit = Limit(1_000)
    max_complete_order: Limit = Limit(30)
    max_pool: Limit = Limit(1_000)
    max_solutions: Limit = Limit(1_000)
    max_search_seconds: Limit = Limit(20)
    max_worksheet_puzzles: Limit = Limit(60)
    # Wythoff's game. "Bulk" means a line, a batch, a board or a pair number.
    max_pile_digits: Limit = Limit(4_000)
    max_bulk_digits: Limit = Limit(200)
    max_line_moves: Limit = Limit(1_000)
    max_batch_positions: Limit = Limit(10_000)
    max_batch_bytes: Limit = Limit(4 * 2**20)
    max_pairs: Limit = Limit(10_000)
    max_explained_pairs: Limit = Limit(1_000)
    max_tolerance: Limit = Limit(1_000)
    max_sum_games: Limit = Limit(100)
    max_path_positions: Limit = Limit(512)
    max_board_side: Limit = Limit(256)
    max_grundy_pile: Limit = Limit(1_023)
    # Serving.
    threads: int = 8
    heavy_slots: int = 4
    buffer_bytes: int = 128 * 2**20
    queue_length: int = 64
    queue_seconds: int = 30
    idle_seconds: int = 15
    transfer_seconds: int = 600
    cors_origins: str = "*"

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, int) and value < 1:
                raise BadSetting(f"{_variable(name)} must be at least 1.")
            if name.endswith("_digits") and value > _MOST_DIGITS:
                raise BadSetting(f"{_variable(name)} must be at most {_MOST_DIGITS}.")
            if name.startswith("max_"):
                vars(self)[name] = limit = Limit(value)
                limit.name = name
        if self.heavy_slots >= self.threads:
            raise BadSetting(
                f"{_variable('heavy_slots')} ({self.heavy_slots}) must be less than "
                f"{_variable('threads')} ({self.threads}), to leave a thread for light work."
            )
        if not _ORIGINS.fullmatch(self.cors_origins):
            raise BadSetting(
                f"{_variable('cors_origins')} must be * or a list such as "
                f"https://a.example,https://b.example, not {quoted(self.cors_origins)}."
            )

    @property
    def longest_wait(self) -> int:
        """The seconds for which a request may get no answer: the queue, a search, and a margin."""
        return self.queue_seconds + self.max_search_seconds + 10


def _variable(name: str) -> str:
    return _PREFIX + name.upper()


def from_environment(environment: Mapping[str, str] = os.environ) -> Settings:
    """The settings that QUEENSQUARE_ variables give. Raises `BadSetting` if one is wrong."""
    known = {_variable(field.name): field for field in fields(Settings)}
    values: dict[str, Any] = {}
    for variable, text in environment.items():
        if variable not in known:
            # Other names are ignored: Kubernetes sets QUEENSQUARE_PORT for a service of that name.
            if variable.startswith(f"{_PREFIX}MAX_"):
                raise BadSetting(f"{quoted(variable, 80)} is not a setting.")
        elif known[variable].type is str:
            values[known[variable].name] = text.replace(" ", "").lower()
        elif re.fullmatch("[0-9]{1,18}", text):
            values[known[variable].name] = int(text)
        else:
            raise BadSetting(f"{variable} must be a number of 1 to 18 digits, not {quoted(text)}.")
    return Settings(**values)
