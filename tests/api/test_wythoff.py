import re
import subprocess

import pytest

from tests.naive import wythoff as naive
from tests.servers import TOP
from tests.tools import program


def test_piles_of_four_thousand_digits(client):
    a, b = 10**4000 - 1, 7 * 10**3999
    answer = client.get(f"/wythoff/{a}/{b}?explain=true&ints=number").json
    assert answer["position"] == {"a": a, "b": b}
    assert naive.is_losing_pair(**answer["best_move"]["to"])
    assert naive.fibonacci_value(answer["explanation"]["a"]["zeckendorf"]) == a
    assert naive.is_losing_pair(a, answer["explanation"]["a"]["partner"])


@pytest.mark.parametrize("rule", ["", "misere=true", "tolerance=2", "tolerance=1&misere=true"])
@pytest.mark.parametrize("moves", [1, 3, 10**199], ids=["one", "three", "200 digits"])
def test_a_puzzle_and_its_last_hint_have_the_one_winning_move(client, rule, moves):
    puzzle = client.get(f"/wythoff/puzzle?moves={moves}&seed=5&{rule}").json
    position = "/wythoff/{a}/{b}".format(**puzzle["position"])
    analysis = client.get(f"{position}?{rule}").json
    assert analysis["winning_moves"] == [puzzle["solution"]]
    assert int(analysis["remoteness"]) == 2 * moves - ("misere" not in rule)
    hints = client.get(f"{position}/hint?{rule}").json["hints"]
    assert [hint["move"] for hint in hints] == [None, None, puzzle["solution"]]


@pytest.mark.parametrize(("moves", "status"), [("0", 400), ("1.5", 400), ("9" * 201, 422)])
def test_a_puzzle_refuses_a_bad_number_of_moves(client, moves, status):
    problem = client.get(f"/wythoff/puzzle?moves={moves}").json
    assert (problem["status"], problem["parameter"]) == (status, "moves")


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
    table = naive.tablebase(5, True)
    answer = client.get("/wythoff/board?a=0:3&b=1:5&misere=true&show=remoteness").json
    assert answer["losing"] == [{"a": 0, "b": 1}, {"a": 2, "b": 2}]
    assert answer["values"] == [[table[a, b][1] for b in range(1, 5)] for a in range(3)]
    assert list(client.get("/wythoff/board").json) == ["losing"]
    assert client.get("/wythoff/board?format=svg").mimetype == "image/svg+xml"


def post(client, path, positions):
    return client.post(f"/wythoff/{path}", json={"positions": positions})


def cell(piles):
    return piles["a"], piles["b"]


@pytest.mark.parametrize("misere", [False, True])
def test_every_route_plays_under_the_rule_asked_for(client, misere):
    table, rule = naive.tablebase(20, misere, 2), f"misere={misere}&tolerance=2"
    lost = [at for at, (wins, _) in table.items() if not wins]
    position = client.get(f"/wythoff/12/19?{rule}").json
    best = position["best_move"]
    assert position["remoteness"] == table[12, 19][1] and cell(best["to"]) in lost
    assert post(client, f"batch?{rule}", [[12, 19]]).json["results"] == [position]
    assert client.get(f"/wythoff/12/19/move?{rule}").json == {"move": best, "grade": "best"}

    line = client.get(f"/wythoff/12/19/line?{rule}").json["moves"]
    assert (line[0], len(line)) == (best, position["remoteness"])
    review = post(client, f"review?{rule}", [[12, 19], *(move["to"] for move in line)]).json
    assert [(each["move"], each["grade"]) for each in review["moves"]] == [
        (move, "best") for move in line
    ]
    assert (review["game_over"], review["winner"]) == (True, "first")

    board = client.get(f"/wythoff/board?a=0:21&b=0:21&{rule}").json
    assert list(map(cell, board["losing"])) == lost
    pairs = client.get(f"/wythoff/pairs?count=4&{rule}").json["pairs"]
    assert list(map(cell, pairs)) == [(a, b) for a, b in lost if a <= b][:4]


def test_a_move_depends_on_its_level_and_seed_alone(client):
    def moves(level):
        urls = [f"/wythoff/{10**200}/{10**199}/move?level={level}&seed={k}" for k in range(20)]
        return [cell(client.get(url).json["move"]["to"]) for url in urls]

    assert moves(0) == moves(0)
    assert (len(set(moves(0))), len(set(moves(10)))) == (20, 1)
    assert client.get("/wythoff/0/0/move").json == {"move": None, "grade": None}


def test_a_move_at_four_thousand_digits(client):
    a, b = 10**4000 - 1, 7 * 10**3999
    answer = client.get(f"/wythoff/{a}/{b}/move?tolerance=1000&misere=true&ints=number").json
    assert naive.is_fraenkel_pair(*cell(answer["move"]["to"]), True, 1000)


def test_piles_become_strings_and_small_counts_do_not(client):
    answer = post(client, "sum?ints=string", [[0, 0], [2, 0]]).json
    best = answer["best_move"]
    assert (answer["grundy"], answer["values"], answer["winning_moves"]) == (2, [0, 2], [best])
    assert (best["index"], cell(best["take"]), cell(best["to"])) == (1, ("2", "0"), ("0", "0"))
    chosen = client.get("/wythoff/2/0/move?ints=string").json["move"]
    assert (chosen["to"], chosen["remoteness"]) == ({"a": "0", "b": "0"}, "0")
    assert post(client, "review?ints=string", [[2, 0], [0, 0]]).json["moves"] == [
        {"player": "first", "move": chosen, "grade": "best", "best_move": chosen}
    ]


SVG = "board?format=svg&path="


@pytest.mark.parametrize(("window", "arrows"), [("", 3), ("&a=0:9&b=0:9", 1)])
def test_the_default_window_holds_the_whole_path(client, window, arrows):
    picture = client.get(f"/wythoff/{SVG}90:70,61:40,61:4,0:4&tolerance=1{window}")
    assert picture.text.count('class="move"') == arrows


@pytest.mark.parametrize(
    ("path", "positions", "status", "kind", "facts"),
    [
        ("1/1/move?level=11", None, 400, "invalid-parameter", {"parameter": "level"}),
        (f"1/1/move?level={10**30}", None, 400, "invalid-parameter", {"parameter": "level"}),
        ("1/1/move?level=easy", None, 400, "invalid-parameter", {"parameter": "level"}),
        ("1/1?tolerance=-1", None, 400, "invalid-parameter", {"parameter": "tolerance"}),
        ("1/1?tolerance=1001", None, 422, "over-limit", {"limit_name": "max_tolerance"}),
        ("1/1?tolerance=1&explain=1", None, 422, "not-applicable", {"parameter": "explain"}),
        ("pairs?tolerance=1&explain=1", None, 422, "not-applicable", {"parameter": "explain"}),
        ("board?tolerance=1&show=grundy", None, 422, "not-applicable", {"parameter": "show"}),
        ("board?path=1:1,0:0", None, 422, "not-applicable", {"parameter": "path"}),
        (SVG, None, 400, "invalid-parameter", {"parameter": "path"}),
        (SVG + "1:1,<b>", None, 400, "invalid-parameter", {"parameter": "path"}),
        (SVG + "5:5,4:4,3:1", None, 422, "illegal-move", {"parameter": "path", "index": 2}),
        (SVG + "9" * 201 + ":1", None, 422, "over-limit", {"limit_name": "max_bulk_digits"}),
        (SVG + "1:1," * 512 + "0:0", None, 422, "over-limit", {"limit_name": "max_path_positions"}),
        ("review", [[3, 3], [3, 4]], 422, "illegal-move", {"index": 1, "reason": "a pile grew"}),
        ("review", [], 422, "not-applicable", {}),
        ("review", [[3, 3], [3, -1]], 400, "unreadable-body", {"index": 1}),
        ("sum", [[1, 1]] * 101, 422, "over-limit", {"limit_name": "max_sum_games"}),
        ("sum", [[1, 1], [0, 1024]], 422, "over-limit", {"limit": 1023, "index": 1}),
        ("sum?misere=true", [[1, 1]], 400, "invalid-parameter", {"parameter": "misere"}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_refusals(client, path, positions, status, kind, facts):
    answer = client.get(f"/wythoff/{path}") if positions is None else post(client, path, positions)
    assert (answer.status_code, answer.json["type"]) == (status, f"/problems/{kind}")
    assert facts.items() <= answer.json.items()


def test_the_manuals_front_end_plays_a_whole_game(url, tmp_path):
    (script,) = re.findall(r"```js\n(.*?)```", (TOP / "docs/wythoff.md").read_text("utf-8"), re.S)
    script = script.replace("http://localhost:8000", url).replace("Math.random()", "0.5")
    (tmp_path / "game.mjs").write_text(script, "utf-8")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    mistakes, said, turns = ["99 99", "five three"], [], []
    with subprocess.Popen([program("node"), tmp_path / "game.mjs"], **pipes) as game:
        for line in game.stdout:
            said.append(line)
            if asked := re.match(r"The piles are (\d+) and (\d+)", line):
                a, b = map(int, asked.groups())
                typed = mistakes.pop() if mistakes else f"{a - 1} {b}" if a else f"0 {b - 1}"
                turns.append((a, b))
                print(typed, file=game.stdin, flush=True)
    assert game.returncode == 0
    assert "must be an integer" in said[1] and "a pile grew" in said[3]
    assert turns[:3] == [(12, 14)] * 3 and "blunder" in said[5]
    *_, last_move, verdict = said
    assert "(0, 0)" in last_move
    assert verdict == ("You win.\n" if last_move.startswith("You") else "Level 5 wins.\n")
