"""Reading a large body straight from its socket."""

import io

from queensquare.server.pacing import PacedSocket


class DirectBody(io.RawIOBase):
    """For a body of known length. gunicorn's own reader copies each byte six times."""

    def __init__(self, sock: PacedSocket, arrived: bytes, length: int) -> None:
        self._sock, self._arrived, self._left = sock, arrived, length

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        if not (size := min(size, self._left)):
            return b""
        piece, self._arrived = self._arrived[:size], self._arrived[size:]
        piece = piece or self._sock.recv(size)
        self._left -= len(piece)
        return piece
