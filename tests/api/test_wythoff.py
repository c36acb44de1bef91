import pytest

from tests.naive import wythoff as naive


def test_piles_of_four_thousand_digits(client):
    a, b = 10**4000 - 1, 7 * 10**3999
    answer = client.get(f"/wythoff/{a}/{b}?explain=true").json
    assert answer["position"] == {"a": a, "b": b}
    assert naive.is_losing_pair(**answer["best_move"]["to"])
    assert naive.fibonacci_value(answer["explanation"]["a"]["zeckendorf"]) == a
    assert naive.is_losing_pair(a, answer["explanation"]["a"]["partner"])


@pytest.mark.parametrize("misere", ["true", "0"])
def test_a_batch_answers_as_the_position_route_does(client, misere):
    positions = [(a, b) for a in (0, 1, 2, 5, 10**150) for b in (0, 2, 3)]
    forms = [lambda a, b: [a, str(b)], lambda a, b: {"a": str(a), "b": b}, lambda a, b: [a, b]]
    body = {"positions": [forms[k % 3](*position) for k, position in enumerate(positions)]}
    results = client.post(f"/wythoff/batch?misere={misere}", json=body).json["results"]
    assert results == [client.get(f"/wythoff/{a}/{b}?misere={misere}").json for a, b in positions]
    assert results[0]["outcome"] == ("win" if misere == "true" else "loss")


@pytest.mark.parametrize(
    ("path", "moves", "complete"),
    [
        ("12/14/line?limit=4", 4, False),
        ("12/14/line?limit=5", 5, True),
        ("12/14/line?misere=1", 6, True),
        ("1000/1618/line", 100, False),
        ("0/0/line", 0, True),
    ],
)
def test_lines(client, path, moves, complete):
    answer = client.get(f"/wythoff/{path}").json
    assert (len(answer["moves"]), answer["complete"]) == (moves, complete)


def test_pairs(client):
    assert len(client.get("/wythoff/pairs").json["pairs"]) == 20
    # Doubles first go wrong here.
    (pair,) = client.get("/wythoff/pairs?start=102334155&count=1").json["pairs"]
    assert pair == {"n": 102334155, "a": 165580140, "b": 267914295}


def test_the_board(client):
    table = naive.tablebase(150, True)
    answer = client.get("/wythoff/board?a=0:3&b=1:5&misere=true&show=remoteness").json
    assert answer["losing"] == [{"a": 0, "b": 1}, {"a": 2, "b": 2}]
    assert answer["values"] == [[table[a, b][1] for b in range(1, 5)] for a in range(3)]
    assert list(client.get("/wythoff/board").json) == ["losing"]
    assert client.get("/wythoff/board?format=svg").mimetype == "image/svg+xml"
