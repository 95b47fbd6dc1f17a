"""The least that a durable server on our libraries can do for a move. `throughput` starts it.

A mail is taken by aiosmtpd and committed to SQLite, and two canned replies leave through
aiosmtplib, in pbm's own way, on connections that stay open. Nothing is parsed, composed, recorded
as sent or logged.
"""

import asyncio
import sqlite3
import sys

from aiosmtpd.smtp import SMTP

from pbm._mail.transport.relay import Connection

CONNECTIONS = 8
OPPONENT = "opponent@example.org"


class Handler:
    def __init__(self, path):
        self.db = sqlite3.connect(path, isolation_level=None)
        self.db.execute("PRAGMA journal_mode = WAL")
        self.db.execute("PRAGMA synchronous = FULL")
        self.db.execute("CREATE TABLE mails (raw)")
        self.outbox = asyncio.Queue()

    async def handle_DATA(self, server, session, envelope):
        self.db.execute("INSERT INTO mails VALUES (?)", (envelope.content,))
        self.outbox.put_nowait(envelope.mail_from)
        self.outbox.put_nowait(OPPONENT)
        return "250 OK"


async def keep_sending(outbox, port, reply):
    relay = Connection(hostname="127.0.0.1", port=port, local_hostname="c", start_tls=False)
    await relay.connect()
    while address := await outbox.get():
        await relay.mail("ceiling@localhost")
        await relay.rcpt(address)
        await relay.hand_over(reply, 600)


async def serve(path, relay_port, reply_size):
    handler = Handler(path)
    reply = b"Subject: Board\r\n\r\n" + (b"x" * 48 + b"\r\n") * (reply_size // 50)
    door = await asyncio.get_running_loop().create_server(
        lambda: SMTP(handler, hostname="ceiling"), "127.0.0.1", 0
    )
    print(f"listening on 127.0.0.1:{door.sockets[0].getsockname()[1]}", flush=True)
    await asyncio.gather(
        *(keep_sending(handler.outbox, relay_port, reply) for _ in range(CONNECTIONS))
    )


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1], *map(int, sys.argv[2:])))
