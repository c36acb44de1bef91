import socket

import pytest

from queensquare.server.pacing import PacedSocket


def test_the_headers_of_a_small_answer_wait_for_its_body():
    head = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n"
    ours, client = socket.socketpair()
    with PacedSocket.replacing(ours, lambda: None) as paced, client:
        paced.begin(1, 1)
        paced.sendall(head)
        with pytest.raises(BlockingIOError):
            client.recv(99, socket.MSG_DONTWAIT)
        paced.sendall(b"{}")
        assert client.recv(99) == head + b"{}"
