import io

import numpy as np
import pytest

from tests.naive import building
from tests.naive import squares as naive


def test_a_sum_gives_whole_numbers_where_it_can(client):
    even, gapped = (client.get(f"/squares/4?sum={total}").json for total in (50, 51))
    assert sorted(naive.cells(even["square"])) == list(range(5, 21))
    assert (gapped["method"], gapped["magic_constant"]) == ("random", 51)
    assert naive.magic(gapped["square"]) and building.gaps(gapped["square"]).count(2) == 1


@pytest.mark.parametrize(
    ("query", "constant", "first_row"),
    [
        ("3?sum=16", "16", ["25/3", "4/3", "19/3"]),
        ("3?start=0.1&step=.1", "1.5", ["0.8", "0.1", "0.6"]),
        ("3?start=1/12&step=1/12&ints=string", "5/4", ["2/3", "1/12", "1/2"]),
        ("3?start=2.0&step=4/2", 30, [16, 2, 12]),
        # The notation is the whole square's, though this window holds a whole number.
        ("3?step=0.5&rows=0:1&cols=1:2", "9", ["1"]),
        (
            "4000000000?start=-9000000000000000000&rows=0:1&cols=0:1",
            str(-4 * 10**27 - 2 * 10**9),
            [str(-9 * 10**18)],
        ),
    ],
)
def test_numbers_and_their_notation(client, query, constant, first_row):
    answer = client.get(f"/squares/{query}").json
    assert (answer["magic_constant"], answer["square"][0]) == (constant, first_row)


def test_fractions_in_other_formats(client):
    assert client.get("/squares/3?sum=16&format=csv").text.startswith("25/3,4/3,19/3\n")
    assert ">25/3<" in client.get("/squares/3?sum=16&format=svg").text


@pytest.mark.parametrize("method", ["random", "franklin", "bimagic"])
def test_special_methods_take_every_option(client, method):
    url = f"/squares/16?method={method}&seed=3"
    whole = np.load(io.BytesIO(client.get(f"{url}&format=npy").data))
    window = client.get(f"{url}&start=0&step=-2&rows=2:5&cols=9:16").json["square"]
    assert window == (2 - 2 * whole[2:5, 9:16]).tolist()
    last = client.get(f"{url}&explain=true").json["explanation"][-1]["grids"][-1]
    assert last["cells"] == whole.astype(str).tolist()


def test_every_method_is_in_one_list(client):
    (methods,) = client.get("/squares/methods?order=24").json.values()
    assert [(each["name"], each["orders"]) for each in methods[-1:]] == [("franklin", "8k")]


def test_a_figure_has_regions_only_where_something_is_outlined(client):
    steps = client.get("/squares/6?explain=true").json["explanation"]
    assert "regions" not in steps[0]["grids"][0]
    centre = {"row": 2, "col": 2, "height": 2, "width": 2, "label": "U"}
    assert centre in steps[-1]["grids"][0]["regions"]


@pytest.mark.parametrize(
    ("query", "status", "facts"),
    [
        ("4?sum=50&start=1", 400, {"parameter": "sum"}),
        ("4?step=0.0", 400, {"parameter": "step"}),
        ("4?step=0/7", 400, {"parameter": "step"}),
        ("4?sum=1/0", 400, {"parameter": "sum"}),
        ("3?sum=16&format=npy", 422, {"parameter": "format"}),
        ("12?method=bimagic", 422, {"nearest_orders": [9, 16]}),
        ("1001?step=1/2", 422, {"limit_name": "max_big_side"}),
        ("1001?sum=1", 422, {"limit_name": "max_big_side"}),
        (f"3?start=1/{10**60}&step=1/{10**60 + 1}", 422, {"limit_name": "max_cell_digits"}),
        (f"3?start={10**60}&step=1/{10**60}", 422, {"limit_name": "max_cell_digits"}),
    ],
)
def test_refusals(client, query, status, facts):
    problem = client.get(f"/squares/{query}").json
    assert problem["status"] == status and facts.items() <= problem.items()


@pytest.mark.parametrize(("start", "cell"), [("1½", "3/2"), ("1 1/2", "3/2"), ("0,25", "0.25")])
def test_a_parameter_is_spelt_as_a_cell_may_be(client, start, cell):
    assert client.get(f"/squares/1?start={start}").json["square"] == [[cell]]


def test_the_lesson_of_one_cell_takes_no_step(client):
    assert len(client.get("/squares/1?step=1/2&explain=true").json["explanation"]) == 1


def test_a_small_sum_comes_with_the_least_for_positive_numbers(client):
    least = "the least sum for different positive whole numbers is 34"
    assert least in client.get("/squares/4?sum=16").json["notes"][0]
    assert least in client.get("/squares/4?sum=16&format=csv").headers["Queensquare-Note"]
    assert client.get("/squares/4?sum=34").json["notes"] == []
