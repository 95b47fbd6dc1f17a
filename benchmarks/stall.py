"""The longest that one costly mail keeps the daemon's loop from all else.

A task beside the listener notes the CPU time that the process spends between two of its turns,
so neither the disk nor other programs count. Each mail comes by SMTP from another process, and
finds no position in the cache.
"""

import argparse
import asyncio
import gc
import smtplib
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

from benchmarks.common import (
    PASSWORD,
    Report,
    add_folder_option,
    add_players,
    address_of,
    open_home,
    random_game,
    require,
    stage,
)
from pbm._accounts import addresses
from pbm._accounts.users import named
from pbm._mail.inbound.receiver import Receiver
from pbm._mail.transport.listener import listening
from pbm._runtime import garbage
from pbm._settings import ListenSettings
from pbm.commands._mail import answering
from tests.support.mails import ADDRESS, mail

GOAL_MS = 250
MIB = 1024 * 1024
ALICE, BOB = (f"{name} {PASSWORD}" for name in ("alice", "bob"))


def costly_commands(record):
    """For boards 101 to 110, which each hold the record but for its last 100 moves."""
    texts = [event.text for event in record.events]
    last = len(texts) - 100
    ahead = texts[last:]
    mover, other = (ALICE, BOB) if last % 2 == 0 else (BOB, ALICE)
    line = " ".join(f"if {a} then {b}" for a, b in zip(ahead[0:20:2], ahead[1:20:2], strict=True))
    take_back = [
        f"move 103 {mover} {ahead[0]}",
        f"move 103 {mover} undo",
        f"move 103 {other} accept",
    ]
    many = {
        "25 previews from earlier turns": [
            f"preview 101#{last - n} {' '.join(texts[last - n :][:100])}" for n in range(25)
        ],
        "30 earlier positions": [
            "show " + " ".join(f"{101 + b}#{last - n - 1}" for b in range(10)) for n in range(3)
        ],
        "30 boards": ["show alice"] * 3,
        "25 last pages of moves": [f"moves {101 + n % 10} -page={20 - n // 10}" for n in range(25)],
        "25 exports": [f"export {101 + n % 10}" for n in range(25)],
        "25 queued lines": [f"queue {105 + n % 6} {other} {line}" for n in range(25)],
        "a game from a late position": [f"challenge alice bob -from=101#{last}"],
        "8 take-backs": take_back * 8,
        "25 moves": [f"move 104 {(mover, other)[n % 2]} {ahead[n]}" for n in range(25)],
    }
    for name, lines in many.items():
        yield name, write("multiple", "\n".join(f"octi {each}" for each in lines))
    words = [PASSWORD, *(f"new-{n}" for n in range(24)), PASSWORD]
    changes = (f"change password alice {words[n]} {words[n + 1]}" for n in range(25))
    yield "25 changes of password", write("multiple", "\n".join(changes))
    yield "25 help texts", write("multiple", "help tutorial octex octago octi octrix\n" * 25)
    yield "a broadcast", write(f"broadcast {ALICE}", "Some words. " * 800)
    yield "signing off from 11 games", write(f"signoff {BOB}")


def costly_shapes():
    def attached(depth, lines):
        part = "Content-Type: image/jpeg\n\n" + lines
        for level in range(depth - 1):
            head = f"Content-Type: multipart/mixed; boundary=n{level}x\n\n"
            part = f"{head}--n{level}x\n{part}\n--n{level}x--"
        body = f"--b\n\nHello\n--b\n{part}\n--b--"
        return write("help", body, Content_Type="multipart/mixed; boundary=b")

    def html(text):
        return write("help", text, Content_Type="text/html")

    photo = ("A" * 76 + "\n") * (24 * MIB // 78)
    yield "a photo of 24 MiB", attached(1, photo)
    yield "the same, nested 6 deep", attached(6, photo)
    yield "the same, nested 19 deep", attached(19, photo)
    yield "18 MB of lines that end in a dot", write("help", "a.\n" * 4_500_000)
    yield "18 MB of lines that start with one", write("help", ".\n" * 4_500_000)
    yield "4 MiB of quoted text", write("help", "Hello\n" + f"> {'word ' * 8}\n" * 90_000)
    yield "4 MiB of HTML", html(f'<div style="color:red">{"word " * 48}</div>\n' * 14_900)
    yield "HTML nested 2,000 deep", html("<blockquote>\n" * 1990 + "<p>a\n" * 27_000)
    yield "8 KiB of HTML tags", html("<div>" * 800 + "\n" + "<p>a" * 900)
    yield "1 MiB of nested HTML", html("<div>\n" * 1990 + f"<p>{'word ' * 6}\n" * 27_000)
    yield (
        "4 MiB in no known charset",
        write("help", ("é" * 60 + "\n") * 65_000).replace(b"\xc3", b""),
    )
    yield "256 KiB of recipients", write("help", Cc="a@bücher.example,\n " * 12_000)
    yield "a Subject of 256 KiB", write("=?utf-8?q?a?=\n " * 15_000)
    yield "a bounce of 4 MiB", write("Undeliverable", "550 a@b.org\n" * 90_000, Return_Path="<>")


def write(subject, body="", **headers):
    return mail(address_of("alice"), subject, body, **headers)


def send(port, raw):
    with smtplib.SMTP("127.0.0.1", port, "example.org", 300) as smtp:
        smtp.sendmail(address_of("alice"), ADDRESS, raw)


async def longest_stall(sending):
    longest, last = 0, time.process_time()
    while not sending.done():
        await asyncio.sleep(0.001)
        longest, last = max(longest, time.process_time() - last), time.process_time()
    await sending
    return longest


async def measure(server, mails, report):
    loop, worst = asyncio.get_running_loop(), 0
    with ProcessPoolExecutor(1) as sender:
        sender.submit(int).result()  # or its process would hold the listener's socket
        async with listening(Receiver(server, answering)) as port:
            await loop.run_in_executor(sender, send, port, write("help"))
            server.positions.clear()
            gc.collect()  # what staging left behind
            garbage.collect_seldom()  # as `pbm serve` does once it has started
            for name, raw, must_work in mails:
                server.positions.clear()
                await asyncio.sleep(0.05)
                began = time.process_time()
                stall = await longest_stall(loop.run_in_executor(sender, send, port, raw))
                spent = time.process_time() - began
                failed = server.db.value("SELECT blocks FROM outbox WHERE subject LIKE '%Error'")
                require(not (must_work and failed), f"{name}: {failed}")
                server.db.run("DELETE FROM outbox")
                report.add(f"{name} ({spent:.2f} s in all)", 1000 * stall, "ms", under=GOAL_MS)
                worst = max(worst, stall)
    return 1000 * worst


def add_readers(server, number):
    """Without the cost of a password each."""
    with server.db.transaction():
        for name in (f"reader{n}" for n in range(number)):
            server.db.table("users").insert({"name": name, "password_hash": "", "joined": 0})
            addresses.assign(server, named(server, name), {address_of(name): "confirmed"})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=3000, help="in each game (default: 3000)")
    parser.add_argument("--players", type=int, default=10_000, help="(default: 10000)")
    parser.add_argument("--only", default="", help="only the mails with this in their name")
    add_folder_option(parser)
    given = parser.parse_args()
    report = Report("The loop's longest stall, in CPU time")
    with tempfile.TemporaryDirectory(dir=given.folder) as folder, open_home(Path(folder)) as server:
        server.settings = replace(server.settings, listen=ListenSettings(port=0))
        add_players(server, ["alice", "bob"])
        add_readers(server, given.players)
        record = random_game("octi", Random(0), given.moves + 100, may_end=False)
        for _ in range(10):
            stage(server, record.setup, record.events[:-100])
        mails = chain(
            ((*each, True) for each in costly_commands(record)),
            ((*each, False) for each in costly_shapes()),
        )
        worst = asyncio.run(measure(server, (m for m in mails if given.only in m[0]), report))
    report.show()
    sys.exit(worst >= GOAL_MS)


if __name__ == "__main__":
    main()
