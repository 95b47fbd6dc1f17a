"""The daemon's end of `daemon_socket.py`."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path

from pbm._mail.inbound.receiver import Receiver
from pbm._moderation.status import report
from pbm._reactions import open_home
from pbm._runtime.locks import SOCKET
from pbm.commands._cli.daemon_socket import MOST_BYTES, SECONDS, Outcome
from pbm.commands._cli.output import as_text
from pbm.commands._cli.piped import take_piped

log = logging.getLogger("pbm")


@asynccontextmanager
async def answering_commands(receiver: Receiver) -> AsyncIterator[None]:
    path, answer = receiver.home.folder / SOCKET, partial(_answer, receiver)
    async with AsyncExitStack() as stack:
        try:
            server = await asyncio.start_unix_server(answer, path, start_serving=False)
        except OSError as error:  # such as a path of over 100 bytes
            log.info("`pbm deliver` and `pbm status` will be slower: %s", error)
        else:
            stack.callback(path.unlink, missing_ok=True)
            stack.callback(server.close)
            path.chmod(0o600)
            await server.start_serving()
        yield


async def _answer(
    receiver: Receiver, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    # After any fault the command tries by itself, and then says what is wrong.
    with closing(writer), suppress(Exception):
        async with asyncio.timeout(SECONDS):
            name, size = (await reader.readline()).split()
            if int(size) > MOST_BYTES:
                return
            given = await reader.readexactly(int(size))
        match name:
            case b"deliver":
                outcome = await take_piped(receiver, given)
            case b"status":
                outcome = await asyncio.to_thread(_status, receiver.home.folder, given == b"json")
            case _:
                return
        writer.write(json.dumps(outcome).encode())


def _status(folder: Path, as_json: bool) -> Outcome:
    """From the files as they are now, so that a fault in them shows before the next restart."""
    with open_home(folder) as home:
        health, facts = report(home)
    return Outcome(health, as_text(facts, as_json))
