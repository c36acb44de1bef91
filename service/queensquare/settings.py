"""Every limit and setting. `max_side` is read from QUEENSQUARE_MAX_SIDE, and so on."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from queensquare.core.errors import OverLimit, quoted

_PREFIX = "QUEENSQUARE_"
_ORIGINS = re.compile(r"\*|(https?://[a-z0-9.:\[\]-]+(,(?!$)|$))*")
# Python will not print an integer of over 4,300 digits, and answers are longer than questions.
_MOST_DIGITS = 4000


class BadSetting(ValueError):
    pass


@dataclass(frozen=True)
class Settings:
    # Building squares. "Big" means that a value does not fit in a signed 64-bit integer.
    max_side: int = 10_000
    max_big_side: int = 1_000
    max_order: int = 10**15
    max_seeded_order: int = 10**6
    max_picture_side: int = 64
    max_cell_digits: int = 100
    # Reading squares, and working on them.
    max_body_bytes: int = 128 * 2**20
    max_body_order: int = 4_096
    max_big_body_order: int = 1_000
    max_multimagic_order: int = 1_024
    max_operations: int = 32
    max_transform_order: int = 2_048
    max_catalog_page: int = 1_000
    max_complete_order: int = 30
    max_solutions: int = 1_000
    max_search_seconds: int = 20
    # Wythoff's game. "Bulk" means a line, a batch, a board or a pair number.
    max_pile_digits: int = 4_000
    max_bulk_digits: int = 200
    max_line_moves: int = 1_000
    max_batch_positions: int = 10_000
    max_batch_bytes: int = 4 * 2**20
    max_pairs: int = 10_000
    max_explained_pairs: int = 1_000
    max_board_side: int = 256
    max_grundy_pile: int = 1_023
    # Serving.
    threads: int = 8
    heavy_slots: int = 4
    idle_seconds: int = 15
    transfer_seconds: int = 600
    cors_origins: str = "*"

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, int) and value < 1:
                raise BadSetting(f"{_variable(name)} must be at least 1.")
            if name.endswith("_digits") and value > _MOST_DIGITS:
                raise BadSetting(f"{_variable(name)} must be at most {_MOST_DIGITS}.")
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

    def check(self, name: str, value: float, what: str, **facts: object) -> None:
        """Refuse a value that is over the limit of that name."""
        if value > getattr(self, name):
            raise self.refusal(name, what, **facts)

    def refusal(self, name: str, what: str, **facts: object) -> OverLimit:
        limit = getattr(self, name)
        return OverLimit(f"{what} must be at most {limit}.", limit_name=name, limit=limit, **facts)


def _variable(name: str) -> str:
    return _PREFIX + name.upper()


def from_environment(environment: Mapping[str, str] = os.environ) -> Settings:
    known = {_variable(field.name): field for field in fields(Settings)}
    values: dict[str, Any] = {}
    for variable, text in environment.items():
        if variable not in known:
            # Other names are let be: Kubernetes sets QUEENSQUARE_PORT for a service of that name.
            if variable.startswith(f"{_PREFIX}MAX_"):
                raise BadSetting(f"{quoted(variable, 80)} is not a setting.")
        elif known[variable].type is str:
            values[known[variable].name] = text.replace(" ", "").lower()
        elif re.fullmatch("[0-9]{1,18}", text):
            values[known[variable].name] = int(text)
        else:
            raise BadSetting(f"{variable} must be a number of 1 to 18 digits, not {quoted(text)}.")
    return Settings(**values)
