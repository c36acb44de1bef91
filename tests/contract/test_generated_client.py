import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.contract.document import OPERATIONS, PATH


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder, tools = tmp_path_factory.mktemp("client"), Path(sys.executable).parent
    options = ["--path", PATH, "--output-path", folder / "generated", "--meta", "none"]
    subprocess.run(
        [tools / "openapi-python-client", "generate", *options, "--fail-on-warning"],
        env=os.environ | {"PATH": str(tools)},
        check=True,
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: import_module(f"generated.{name}")


def test_a_generated_client_calls_every_json_route(generated, url):
    models, called = generated("models"), set()
    by_id = {operation["operationId"]: operation for operation in OPERATIONS.values()}

    def call(name, *arguments, **options):
        called.add(name)
        with generated("client").Client(url) as client:
            route = generated(f"api.{by_id[name]['tags'][0]}.{name}")
            return route.sync(*arguments, client=client, **options)

    body = models.SquareBody(call("build_square", 4, start=10**30).square)
    assert call("verify_square", body=body, sums=True).sums.diagonal == str(4 * 10**30 + 30)
    file = generated("types").File
    assert call("verify_square", body=file(b"1 2\n3 4")).violation_count == 4
    assert call("verify_square", body=models.Upload(file(b"7", "one.csv"))).magic_constant == 7
    assert call("read_squares", body=file(b"1 2\n3 4\n\n5 6\n7 8")).squares[1].square[0] == [5, 6]
    assert call("verify_squares", body=file(b"[[[0.5]], [[2]]]")).results[0].magic_constant == "0.5"
    assert call("transform_square", body=body, ops="swap:0:1,rotate90").magic
    assert call("build_square", 2).type_ == models.ProblemType("/problems/no-such-square")
    assert call("list_methods", order=6).methods[0].name == models.MethodName.LUX
    assert call("list_order4_squares", dudeney_type=models.DudeneyType.XI).total == 8
    assert len(call("list_order4_patterns").patterns) == 12
    assert call("build_square", 3, sum_=16).magic_constant == "16"
    assert len(call("set_worksheet", 4, count=2, start="1:20").puzzles) == 2
    puzzle = call("set_puzzle", 3, difficulty=models.Difficulty.HARD)
    partial = models.PartialSquareBody(puzzle.square)
    assert call("complete_square", body=partial, require="associative").square == puzzle.solution
    assert call("nearest_square", body=partial, by=models.Measure.CELLS).square == puzzle.solution

    assert call("analyse_position", 12, 14, ints=models.Ints.STRING).best_move.to.a == "3"
    assert call("analyse_position", 0, 0, explain=True).explanation.a.array is None
    assert call("play_line", 12, 14).complete
    batch = models.Batch([models.Position(1, 2), [3, "4"]])
    assert [each.outcome for each in call("analyse_batch", body=batch).results] == ["loss", "win"]
    assert call("choose_move", 12, 14, level=10, tolerance=1).grade == models.Grade.BEST
    assert call("give_hints", 4, 6).hints[2].move.to.b == 5
    assert call("set_winning_puzzle", moves=3).solution.remoteness == 4
    assert call("review_game", body=models.Batch([[3, 3], [0, 0]])).winner == models.Player.FIRST
    assert call("analyse_sum", body=batch).values == [0, 2]
    assert call("list_pairs", start=2, explain=True).pairs[0].children[0].a == 4
    assert call("show_board", show=models.BoardValues.GRUNDY).values[1][1] == 2
    assert call("describe_problem_type", "busy").title == "Busy"
    assert call("check_health").status == "ok"

    answers = {name: each["responses"]["200"].get("content", {}) for name, each in by_id.items()}
    assert called == {name for name, content in answers.items() if "application/json" in content}
