"""The README and the docs say what the service does."""

import doctest
import json
import os
import re
import socket
import subprocess

import pytest

from queensquare.settings import Settings
from tests.servers import COMMAND, TOP
from tests.tools import program

PAGES = [TOP / "README.md", *sorted(TOP.glob("docs/*.md"))]


def examples():
    """Each block's commands, with what each prints."""
    for page in PAGES:
        for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            steps = [each.split("\n", 1) for each in re.split(r"^\$ ", block, flags=re.M)[1:]]
            yield pytest.param(steps, id=f"{page.stem}: {steps[0][0][-50:]}")


@pytest.mark.parametrize("steps", list(examples()))
def test_console_examples(url, tmp_path, monkeypatch, steps):
    monkeypatch.setenv("PATH", os.path.dirname(COMMAND), prepend=os.pathsep)
    for command, output in steps:
        for needed in re.findall(r"\b(curl|jq)\b", command):
            program(needed)
        command = command.replace("localhost:8000", url)
        run = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, check=True)
        meaning = json.loads if output.startswith("{") else str  # long JSON is wrapped on the page
        printed = run.stdout.decode("utf-8-sig").replace("\r\n", "\n")  # as a terminal shows it
        assert meaning(printed) == meaning(output)


@pytest.mark.parametrize("steps", [each for each in examples() if each.id.startswith("recipes")])
def test_a_recipe_fails_loudly_when_the_service_is_down(tmp_path, steps):
    script = "\n".join(["set -e", *(command.split("; echo")[0] for command, _ in steps[:2])])
    with socket.socket() as closed:  # bound but not listening
        closed.bind(("127.0.0.1", 0))
        script = script.replace("localhost:8000", f"127.0.0.1:{closed.getsockname()[1]}")
        run = subprocess.run(script, shell=True, cwd=tmp_path, capture_output=True)
    assert run.returncode and b"curl: (7)" in run.stderr


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```pycon" in page.read_text("utf-8")], ids=lambda p: p.stem
)
def test_python_examples(page):
    result = doctest.testfile(str(page), False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize(("name", "default"), vars(Settings()).items())
def test_every_setting_is_listed_with_its_default(name, default):
    text = "".join(page.read_text("utf-8") for page in PAGES).replace(",", "")
    shown = name if name.startswith("max_") else f"QUEENSQUARE_{name.upper()}"
    assert f"| `{shown}` | {default} |" in text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
