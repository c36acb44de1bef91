"""The package, installed outside the checkout. The installs use this environment's libraries."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import requests

from tests import servers
from tests.image_check import HEALTH_CHECK, START
from tests.servers import TOP
from tests.tools import program

DOCKERFILE = (TOP / "Dockerfile").read_text()


@pytest.fixture
def context(tmp_path):
    """Just the files that the Dockerfile copies."""
    (folder := tmp_path / "source").mkdir()
    for line in re.findall(r"^COPY (?!--)(.*) \S+$", DOCKERFILE, re.MULTILINE):
        for name in line.split():
            assert f"!{name}\n" in (TOP / ".dockerignore").read_text()
            (shutil.copytree if (TOP / name).is_dir() else shutil.copy)(TOP / name, folder / name)
    return folder


def as_clone(context):
    return context


def as_wheel(context):
    pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "-q"]
    subprocess.run([*pip, "."], cwd=context, check=True)
    return next(context.glob("*.whl"))


def as_git_url(context):
    git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in ("init -q", "add .", "commit -qm test"):
        subprocess.run([*git, *step.split()], cwd=context, check=True)
    return f"git+{context.as_uri()}"


@pytest.mark.parametrize("source", [as_clone, as_wheel, as_git_url])
def test_an_installed_package_does_everything(context, tmp_path, monkeypatch, source):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    python = tmp_path / "venv/bin/python"
    # A path in a .pth file lends the libraries there, but not their own .pth files: so not us.
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "lent.pth").write_text(sysconfig.get_path("purelib"))
    install = [
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--no-build-isolation",
        "--ignore-installed",
    ]
    subprocess.run([python, *install, source(context)], check=True)
    shutil.rmtree(context)

    script = "queensquare puzzle 4 | queensquare complete | queensquare verify"
    marked = subprocess.check_output(script, shell=True, env={"PATH": str(python.parent)})
    assert marked.endswith(b"1 of 1 correct.\n")
    script = "import queensquare as q; print(q.verify(q.read('8,1,6,3,5,7,4,9,2')[0].square).magic)"
    assert subprocess.check_output([python, "-c", script]) == b"True\n"

    command = [python.with_name(START[0]), *START[1:], "--host", "127.0.0.1"]
    with servers.service(command=command) as server:
        assert (
            requests.get(f"{server.url}/openapi.yaml").content
            == (TOP / "openapi.yaml").read_bytes()
        )
        for path in ("/squares/3", "/docs", "/", "/static/game.js", "/static/swagger-ui.css"):
            assert requests.get(server.url + path).status_code == 200
        check = [python, *HEALTH_CHECK[1:]]
        variables = {"PORT": str(server.port), "http_proxy": f"127.0.0.1:{servers.free_port()}"}
        assert subprocess.run(check, env=variables).returncode == 0
    assert subprocess.run(check, env=variables, stderr=subprocess.DEVNULL).returncode == 1
    where = subprocess.check_output(
        [python, "-c", "import queensquare; print(queensquare.__file__)"]
    )
    assert Path(where.decode().strip()).is_relative_to(packages)
