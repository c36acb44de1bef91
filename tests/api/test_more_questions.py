"""Products, primes, pools, counts and the nearest square, over HTTP."""

import pytest

from queensquare.api import create_app
from queensquare.settings import Settings
from tests.known_squares import rows
from tests.limits import grid

TIMES = "18 1 12\n4 6 9\n3 36 2"
NINE = "1,2,3,4,5,6,7,8,9"


def complete(client, query, body=""):
    return client.post(f"/squares/complete?order=3&{query}", data=body)


def test_a_product_and_its_working(client):
    answer = complete(client, "operation=product&explain=1", "18 1 12\n4 _ _\n_ _ _").json
    assert (answer["numbers"], answer["square"]) == ("distinct", rows(TIMES.replace("\n", "/")))
    assert answer["explanation"][1]["rule"] == "product" and "count" not in answer


def test_zero_is_a_blank_in_a_product_square_and_a_number_in_a_pool_that_has_it(client):
    answer = complete(client, "product=216&numbers=any", "18 1 0\n0 0 0\n0 0 0").json
    assert answer["square"][0] == [18, 1, 12]
    answer = complete(client, f"pool=0,{NINE}", "7 0 0\n0 0 0\n0 0 0").json
    assert (answer["numbers"], answer["status"]) == ("pool", "impossible")


def test_a_picture_says_which_numbers_a_product_square_took(client):
    assert "positive whole numbers" in complete(client, "product=125&format=svg").text
    assert "does not say" not in complete(client, f"pool=0,{NINE}&format=svg").text


def test_a_count_is_not_bound_by_the_limit_on_solutions(client):
    answer = client.post("/squares/complete?order=4&count=true&timeout=20&ints=string").json
    assert (answer["count"], answer["exhaustive"], len(answer["solutions"])) == (7040, True, 1)


def test_a_class_is_marked_against_a_product(client):
    body = f"Ada\n{TIMES}\n\nBen\n8 1 6\n3 5 7\n4 9 2"
    results = client.post("/squares/verify/batch?product=216", data=body).json["results"]
    assert [[fault["kind"] for fault in each["faults"]] for each in results] == [[], ["magic"]]


def test_the_nearest_square(client):
    body = "Ada\n16 2 12\n6 10 14\n8 18 4.5"
    answer = client.post("/squares/nearest?by=total&start=2&step=2", data=body).json
    assert (answer["square"], answer["distance"]) == (rows("16 2 12/6 10 14/8 18 4"), "0.5")
    assert answer["changes"] == [{"row": 2, "col": 2, "old": "4.5", "new": 4}]


def test_the_nearest_square_takes_blanks_and_requirements(client):
    body = "1 8 13 12\n14 11 2 7\n4 5 _ _\n_ _ _ 99"
    answer = client.post("/squares/nearest?require=pandiagonal", data=body).json
    assert answer["square"][2:] == rows("4 5 16 9/15 10 3 6")
    assert answer["changes"] == [{"row": 3, "col": 3, "old": 99, "new": 6}]


def test_one_huge_prime_does_not_stop_the_marking_of_a_class(client):
    body = f"Ada\n17 89 71\n113 59 5\n47 29 101\n\nBen\n17 89 71\n113 59 5\n47 29 {2**64 + 13}"
    results = client.post("/squares/verify/batch?numbers=primes", data=body).json["results"]
    assert [each["correct"] for each in results] == [True, False]


def test_nearest_is_not_taken_for_an_order(client):
    assert client.get("/squares/nearest").status_code == 405


MALFORMED = {
    "a product of 0": ("product=0", "product"),
    "a negative product": ("product=-8", "product"),
    "a product that is not whole": ("product=2.5", "product"),
    "a product and a sum": ("product=216&sum=15", "product"),
    "the operation product and a sum": ("operation=product&sum=15", "operation"),
    "an unknown operation": ("operation=power", "operation"),
    "a short pool": ("pool=1,2,3", "pool"),
    "an empty pool": ("pool=", "pool"),
    "a pool with repeats": (f"pool={NINE},4/2", "pool"),
    "a pool and a start": (f"pool={NINE}&start=1", "pool"),
}


@pytest.mark.parametrize("route", ["complete", "verify", "verify/batch"])
@pytest.mark.parametrize(("query", "parameter"), MALFORMED.values(), ids=MALFORMED)
def test_a_malformed_question(client, route, query, parameter):
    answer = client.post(f"/squares/{route}?order=3&{query}", data=TIMES)
    assert (answer.status_code, answer.json["parameter"]) == (400, parameter)


REFUSED = {
    "a count with no bound": ("complete?order=3&numbers=primes&count=1", "", "count"),
    "a count as CSV": ("complete?order=3&count=1&format=csv", "", "count"),
    "a pool too short for the body": (f"complete?pool={NINE}", grid(4, None), "pool"),
    "nearest at order 5": ("nearest", grid(5), "largest_nearest_order"),
    "a long product": (f"complete?order=3&product={10**100}", "", "max_cell_digits"),
    "a product at a huge order": ("verify?product=8&order=4000&start=1", "1", "max_product_order"),
}


@pytest.mark.parametrize(("path", "body", "blamed"), REFUSED.values(), ids=REFUSED)
def test_refusals(client, path, body, blamed):
    answer = client.post(f"/squares/{path}", data=body)
    assert answer.status_code == 422
    assert answer.json.get("limit_name", answer.json.get("parameter")) == blamed


def test_the_cells_to_be_marked_as_primes_have_a_limit():
    client = create_app(Settings(max_batch_primes=9)).test_client()
    answers = [client.post("/squares/verify?numbers=primes", data=grid(n)) for n in (3, 4)]
    assert [answer.json.get("limit_name") for answer in answers] == [None, "max_batch_primes"]
