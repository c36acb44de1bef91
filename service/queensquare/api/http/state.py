"""What the running app keeps between requests."""

from dataclasses import dataclass
from functools import cached_property

from flask import current_app

from queensquare.api.http import caching
from queensquare.api.http.admission import Admission
from queensquare.settings import Settings


@dataclass(frozen=True, eq=False)
class State:
    settings: Settings
    admission: Admission

    @cached_property
    def etag_key(self) -> bytes:
        return caching.etag_key(self.settings)


def state() -> State:
    current: State = current_app.extensions["queensquare"]
    return current


def settings() -> Settings:
    return state().settings
