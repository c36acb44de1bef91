"""The command as a process: in a shell, on a terminal, and when its streams fail."""

import os
import pty
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest

import queensquare
from tests.servers import COMMAND, wait_for

SUBCOMMANDS = ["build", "verify", "complete", "transform", "puzzle", "worksheet", "wythoff"]


@pytest.fixture(autouse=True)
def surroundings(monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(COMMAND), prepend=os.pathsep)
    monkeypatch.setenv("TERM", "xterm")
    for name in ("NO_COLOR", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)


def shell(script):
    command = ["bash", "-o", "pipefail", "-c", script]
    return subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=60)


def on_terminal(script, meanwhile=lambda _shown: None):
    """What the script shows. `meanwhile` is called with all that it has shown so far."""
    screen, device = pty.openpty()
    shown = b""
    with subprocess.Popen(script, shell=True, stdin=device, stdout=device, stderr=device):
        os.close(device)
        with suppress(OSError):  # which is how Linux says that the last writer has gone
            while piece := os.read(screen, 4096):
                shown += piece
                if typed := meanwhile(shown):
                    os.write(screen, typed)
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize("name", ["", *SUBCOMMANDS], ids=lambda name: name or "the program")
def test_the_examples_in_the_help_run(run, name):
    os.mkdir("answers")
    for copy in ("answers/ada.txt", "square.csv", "class.xlsx"):  # the content decides the form
        shutil.copy("ada.txt", copy)
    examples = re.findall(r"^ {4}(\S.*)", run(f"{name} -h").stdout.split("Examples:")[1], re.M)
    result = shell(" && ".join(examples))
    assert examples and result.returncode == 0, result.stderr


def test_a_pipe_gets_only_results_with_no_colour_and_no_log():
    result = shell("queensquare puzzle 3 | queensquare complete | queensquare verify")
    assert (result.returncode, result.stderr) == (0, "")
    assert re.fullmatch(r"Square 1  correct  [\w ,]+\.\n1 of 1 correct\.\n", result.stdout)


def test_a_failure_early_in_a_pipe_fails_its_end():
    assert shell("set +o pipefail; queensquare build 2 | queensquare verify").returncode == 2


def test_a_terminal_gets_colour_unless_it_is_turned_off():
    assert "\x1b[31m\x1b[1m[3]" in on_terminal("queensquare verify ben.txt")
    assert "\x1b" not in on_terminal("NO_COLOR=1 queensquare verify ben.txt")


def test_a_terminal_gets_a_caption_and_no_binary():
    assert "Use 1 to 9. Every line adds up to 15." in on_terminal("queensquare puzzle 3")
    assert "npy is binary" in on_terminal("queensquare build 3 --format npy")


def test_a_terminal_is_asked_for_the_square():
    answers = [b"8 1 6\n3 5 7\n4 9 2\n\x04"]
    shown = on_terminal(
        "queensquare verify", lambda shown: b"Ctrl-D" in shown and answers and answers.pop()
    )
    assert "1 of 1 correct." in shown


@pytest.mark.parametrize(("file", "asks"), [("", False), ("-", True)], ids=["no file", "a dash"])
def test_a_terminal_is_not_asked_for_a_grid_when_the_order_will_do(file, asks):
    answers = [b"\x04"]
    shown = on_terminal(
        f"queensquare complete --order 3 {file}",
        lambda shown: b"Ctrl-D" in shown and answers and answers.pop(),
    )
    assert ("Ctrl-D" in shown) == asks and re.search(r"\d 5 \d", shown)


def test_slow_marking_shows_progress_and_then_wipes_it():
    os.mkfifo("slow.txt")
    answers = [Path("ada.txt").read_text()]

    def deliver(shown):
        if b"Marking file 2 of 3" in shown and answers:
            Path("slow.txt").write_text(answers.pop())

    shown = on_terminal("timeout 30 queensquare verify ada.txt slow.txt ada.txt", deliver)
    assert (
        re.search(r"\rMarking file \d of 3, \d+ s\r +\rada.txt", shown)
        and "3 of 3 correct" in shown
    )


@pytest.mark.parametrize(
    ("script", "code", "errors"),
    [
        pytest.param("build 3000 | head -c 1", 141, "", id="a reader that leaves a stream"),
        pytest.param("build 64 --explain | true", 141, "", id="a reader that leaves a lesson"),
        pytest.param("build 3 >/dev/full", 2, "Standard output: No space left", id="a full disk"),
        pytest.param("puzzle 3 >/dev/full", 2, "Standard output: No space", id="full, for lines"),
        pytest.param("build 3 >&-", 2, "Standard output: It is closed.", id="closed output"),
        pytest.param("verify <&-", 2, "Standard input: It is closed.", id="closed input"),
        pytest.param("verify ada.txt 2>&-", 0, "", id="closed errors"),
        pytest.param("verify /dev/zero", 2, "MAX_BODY_BYTES", id="a file with no end"),
        pytest.param(r"verify $'\xff.txt'", 2, "No such file", id="a name that is not UTF-8"),
    ],
)
def test_a_failing_stream_ends_quietly_or_with_one_line(script, code, errors):
    result = shell(f"queensquare {script}")
    assert result.returncode == code
    assert errors in result.stderr and result.stderr.count("\n") == bool(errors)


def test_the_output_is_utf8_whatever_the_locale():
    result = shell("PYTHONIOENCODING=cp1252 queensquare complete puzzle.txt --explain")
    assert result.returncode == 0 and "15 − 8 − 4" in result.stdout


def as_from_a_terminal():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("module", ["typing", "click"])
def test_ctrl_c_in_the_first_imports_ends_it_in_silence(module, folder, monkeypatch):
    Path(f"{module}.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    run = subprocess.run([COMMAND, "build", "3"], stderr=PIPE, preexec_fn=as_from_a_terminal)
    assert (run.returncode, run.stderr) == (-signal.SIGINT, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("moment", ["while it loads", "while it writes"])
def test_ctrl_c_ends_it_in_silence(moment):
    command = [COMMAND, "build", "10000"]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, preexec_fn=as_from_a_terminal) as run:
        if moment == "while it loads":
            wait_for(lambda: "numpy" in Path(f"/proc/{run.pid}/maps").read_text())
        else:
            run.stdout.read(1)
        run.send_signal(signal.SIGINT)
        assert (run.wait(20), run.stderr.read()) == (-signal.SIGINT, b"")


def test_all_but_serve_need_nothing_that_windows_lacks():
    script = """
import os, select, signal, sys
import flask, numpy, prometheus_client  # they look at the platform, and not for these names
del os.fork, os.register_at_fork, select.PIPE_BUF, select.poll, signal.SIGPIPE
sys.modules.update(dict.fromkeys(["fcntl", "grp", "gunicorn", "pwd", "resource", "termios"]))
from queensquare.server.command import main
main()
"""
    command = [sys.executable, "-c", script, "verify", "ada.txt"]
    assert subprocess.check_output(command).endswith(b"1 of 1 correct.\n")


def test_the_version():
    assert shell("queensquare --version").stdout == f"{queensquare.__version__}\n"
