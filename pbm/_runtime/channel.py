"""Pickled messages between the event loops of two of our processes, over a pair of sockets."""

import asyncio
import pickle
import socket
from typing import Any

_LENGTH_BYTES = 4


class Channel:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        #: How many messages have come.
        self.received = 0

    @classmethod
    async def open(cls, end: socket.socket) -> "Channel":
        return cls(*await asyncio.open_connection(sock=end))

    def send(self, message: object) -> None:
        """Never waits. If the other process has ended, the message is dropped."""
        if not self._writer.is_closing():
            data = pickle.dumps(message)
            self._writer.write(len(data).to_bytes(_LENGTH_BYTES) + data)

    async def receive(self) -> Any:
        """EOFError once the other process has ended."""
        try:
            length = int.from_bytes(await self._reader.readexactly(_LENGTH_BYTES))
            data = await self._reader.readexactly(length)
        except ConnectionError:
            raise EOFError from None
        self.received += 1
        return pickle.loads(data)

    def close(self) -> None:
        self._writer.transport.abort()
