import json
from dataclasses import asdict
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from queensquare.api import create_app
from queensquare.api.routes import transforming, verifying
from queensquare.core import verify
from queensquare.core.squares.conversion import as_scaled
from queensquare.core.squares.rational import Scale, ScaledGrid
from queensquare.formats.reading import Entry
from queensquare.settings import Settings
from tests.known_squares import DURER, LO_SHU, rows


@pytest.fixture
def post(client, monkeypatch):
    """Send a square past the reader, which has tests of its own."""

    def send(url, square, client=client):
        for routes in (transforming, verifying):
            monkeypatch.setattr(
                routes, "read_squares", lambda *_, **__: [Entry(None, as_scaled(square), [])]
            )
        return client.post(url, data="1")

    return send


def times(unit, square=LO_SHU):
    return [[cell * unit for cell in row] for row in square]


# Between them, no member of these is null or empty.
@pytest.mark.parametrize("square", [DURER, rows("8 1 6/3 5 7/4 9 3")])
def test_every_field_of_a_verdict_reaches_the_answer(client, square):
    answer = client.post("/squares/verify?sums=true", json=square).json
    assert answer == asdict(verify(square)) | {"name": None, "notes": []}


def test_sums_come_only_when_asked_for(client):
    assert "sums" not in client.post("/squares/verify", json=DURER).json


def test_traits_are_null_above_their_limit():
    client = create_app(Settings(max_traits_order=3)).test_client()
    small, large = (client.post("/squares/verify", json=each).json for each in (LO_SHU, DURER))
    assert (small["traits"], large["traits"]) == ([], None)
    assert large["progression"] == {"start": 1, "step": 1}


def test_a_progression_follows_ints(client):
    answer = client.post("/squares/verify?ints=string", json=times(-2)).json
    assert answer["progression"] == {"start": "-18", "step": "2"}


@pytest.mark.parametrize(
    ("unit", "constant", "step"),
    [
        (Decimal("0.1"), "1.5", "0.1"),
        (Decimal("2e-9"), "0.00000003", "0.000000002"),
        (Fraction(1, 12), "5/4", "1/12"),
        (Fraction(1, 5), "3", "1/5"),
    ],
)
def test_numbers_that_are_not_whole_are_strings(post, unit, constant, step):
    answer = post("/squares/verify?sums=true", times(unit)).json
    assert answer["magic_constant"] == answer["sums"]["diagonal"] == constant
    assert answer["sums"]["rows"] == [constant] * 3
    assert answer["progression"] == {"start": step, "step": step}
    assert answer["magic"] and not answer["normal"] and answer["missing"] is None


def test_a_fix_is_in_the_squares_notation(post):
    square = times(Fraction(1, 4))
    square[0][0] = Fraction(1, 2)
    answer = post("/squares/verify", square).json
    assert answer["fix"] == [{"row": 0, "col": 0, "old": "1/2", "new": "1"}]
    assert answer["violations"][0] == {"line": "row", "index": 0, "sum": "13/4", "expected": "15/4"}
    assert answer["duplicates"] == ["1/2"]


def test_transform_keeps_the_notation(post):
    url, square = "/squares/transform?ops=complement", times(Decimal("0.5"))
    answer = json.loads(post(url, square).data)
    assert (answer["magic_constant"], answer["square"][0]) == ("7.5", ["3", "0.5", "4"])
    assert post(f"{url}&format=csv", square).text == "3,0.5,4\n3.5,2.5,1.5\n1,4.5,2\n"
    refusal = post(f"{url}&format=npy", square)
    assert (refusal.status_code, refusal.json["parameter"]) == (422, "format")


@pytest.mark.parametrize(("denominator", "status"), [(10**18, 200), (10**19, 422)])
def test_a_long_denominator_makes_a_square_big(post, denominator, status):
    client = create_app(Settings(max_big_body_order=2)).test_client()
    square = ScaledGrid(np.array(LO_SHU), Scale(denominator))
    assert post("/squares/transform?ops=transpose", square, client).status_code == status
