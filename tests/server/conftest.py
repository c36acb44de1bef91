import socket
from contextlib import ExitStack

import pytest


@pytest.fixture
def connect():
    """Opens a connection and sends some bytes on it. It stays open until the test ends."""
    with ExitStack() as stack:

        def connect(server, sent):
            sock = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
            sock.sendall(sent)
            return sock

        yield connect
