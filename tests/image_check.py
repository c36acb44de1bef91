"""Build the image, start it as its own user, and run its health check and tests/live against it.

The first of docker, podman and buildah that works is used. Other arguments go to the build.
"""

import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import requests

from tests import servers

IMAGE = "localhost/queensquare:check"
HEALTH_CHECK, START = map(
    json.loads, re.findall(r"CMD (\[.*\])", (servers.TOP / "Dockerfile").read_text())
)


def output(*command):
    return subprocess.check_output(command, text=True).strip()


def find_tool():
    for tool in filter(shutil.which, ["docker", "podman", "buildah"]):
        if subprocess.run([tool, "info"], capture_output=True).returncode == 0:
            return tool
    sys.exit("None of docker, podman and buildah works here.")


def start_with_engine(tool, port, cleanup):
    """Locked down as docker-compose.yml has it. Gives the start of a command that runs inside."""
    options = ["--read-only", "--tmpfs", "/tmp", "--cap-drop", "ALL", "--env", f"PORT={port}"]
    publish = f"127.0.0.1:{port}:{port}"
    container = output(tool, "run", "--detach", *options, "--publish", publish, IMAGE)
    cleanup.callback(output, tool, "rm", "--force", container)
    return [tool, "exec", container]


def start_with_buildah(tool, port, cleanup):
    """buildah has no network of its own here, so the service listens on loopback alone."""
    container = output(tool, "from", "--pull-never", IMAGE)
    cleanup.callback(output, tool, "rm", container)
    inside = [tool, "run", "--network", "host", "--env", f"PORT={port}", container, "--"]
    server = cleanup.enter_context(servers.running([*inside, *START, "--host", "127.0.0.1"], port))
    cleanup.callback(server.stop)  # before it is killed, which would not reach inside
    return inside


def answers(url):
    try:
        return requests.get(f"{url}/health", timeout=5).ok
    except requests.RequestException:
        return False


def main():
    tool, port = find_tool(), servers.free_port()
    # The OCI format has no place for a health check.
    build = ["build"] if tool == "docker" else ["build", "--format", "docker"]
    subprocess.run([tool, *build, "--tag", IMAGE, *sys.argv[1:], servers.TOP], check=True)
    with ExitStack() as cleanup:
        start = start_with_buildah if tool == "buildah" else start_with_engine
        inside, url = start(tool, port, cleanup), f"http://127.0.0.1:{port}"
        servers.wait_for(lambda: answers(url), 60)
        if (user := output(*inside, "id", "-u")) == "0":
            sys.exit("The image runs as root.")
        subprocess.run([*inside, *HEALTH_CHECK], check=True)
        subprocess.run([sys.executable, "-m", "pytest", "tests/live", "--url", url], check=True)
    print(f"Built with {tool}. The image serves as user {user}.")


if __name__ == "__main__":
    main()
