import shlex

import pytest
from click.testing import CliRunner

from queensquare.api.http import log
from queensquare.command import program


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in a folder with a right answer, a wrong one, a class's file and a puzzle."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ada.txt").write_text("8 1 6\n3 5 7\n4 9 2\n")
    (tmp_path / "ben.txt").write_text("8 1 6\n3 5 7\n4 9 3\n")
    (tmp_path / "class.csv").write_text("Cy,2,7,6,9,5,1,4,3,8\nDee,8,1,6,3,,7,4,9,2\n")
    (tmp_path / "puzzle.txt").write_text("8 _ _\n_ 5 _\n4 _ _\n")
    return tmp_path


@pytest.fixture
def run():
    """Run `queensquare` with these words, in this process."""

    def run(words, given=None, **options):
        log.flush()  # or a line about the test client's request could land in the output
        arguments = shlex.split(words) if isinstance(words, str) else words
        return CliRunner().invoke(program, arguments, given, catch_exceptions=False, **options)

    return run
