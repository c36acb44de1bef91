import shutil

import pytest


def program(name):
    """The path of a program that the test needs. Without it the test is skipped."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return path or pytest.skip(f"{name} is not installed")


def send(client, path, body=None):
    """A GET, or with a body a POST, through Flask's test client."""
    return client.open(path, method="GET" if body is None else "POST", data=body, buffered=True)
