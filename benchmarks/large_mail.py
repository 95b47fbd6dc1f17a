"""The daemon's peak memory while many large mails arrive at once. Linux only.

Each mail is a command with a large attachment, on its own connection. A sender that is told to
try later does so, as a mail server would, until the daemon has taken and answered every mail.
"""

import argparse
import re
import smtplib
import subprocess
import sys
import tempfile
import time
from base64 import encodebytes
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

MIB = 1024 * 1024
GOAL_MIB = 350
TIMEOUT_SECONDS = 300
SERVER = "pbm@localhost"


def attachment(kind: str, size: int) -> bytes:
    """The last part of a mail. Short lines of raw bytes cost the parser more than base64."""
    if kind == "base64":
        data = encodebytes(Random(0).randbytes(size * 57 // 78)).replace(b"\n", b"\r\n")
    else:
        data = (b"\xff" * 50 + b"\r\n") * (size // 52)
    head = f"Content-Type: image/jpeg\r\nContent-Transfer-Encoding: {kind}\r\n\r\n"
    return head.encode() + data + b"--b--\r\n"


def send(port: int, last_part: bytes, number: int) -> int:
    """Gives how often the mail was put off."""
    sender = f"player{number}@example.org"
    start = (
        f"From: {sender}\r\nSubject: help\r\nMessage-ID: <{number}@example.org>\r\n"
        "Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\nHello\r\n--b\r\n"
    )
    pauses, give_up, put_off = Random(number), time.monotonic() + TIMEOUT_SECONDS, 0
    while time.monotonic() < give_up:
        with smtplib.SMTP("127.0.0.1", port, "example.org", TIMEOUT_SECONDS) as smtp:
            smtp.ehlo()
            smtp.mail(sender)
            smtp.rcpt(SERVER)
            smtp.docmd("DATA")  # not `data`, which would copy the attachment for each sender
            for piece in (start.encode(), last_part, b".\r\n"):
                smtp.send(piece)
            code, words = smtp.getreply()
        if code == 250:
            return put_off
        if code >= 500:
            sys.exit(f"Mail {number} was refused: {code} {words.decode()}")
        put_off += 1
        time.sleep(pauses.uniform(0.2, 3))
    sys.exit(f"Mail {number} was not taken in {TIMEOUT_SECONDS} seconds.")


def wait_until(done: Callable[[], object], what: str, log: Path) -> None:
    give_up = time.monotonic() + 30
    while not done():
        if time.monotonic() > give_up:
            sys.exit(f"The daemon did not {what}.\n{log.read_text()}")
        time.sleep(0.05)


def peak_mib(pid: int) -> float:
    """The kernel's record of the most memory that the process has had resident."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def measure(home: Path, mails: int, last_part: bytes) -> float:
    log = home / "log"
    serve = [sys.executable, "-P", "-m", "pbm", "--home", str(home), "serve"]
    with log.open("w") as file:
        daemon = subprocess.Popen([*serve, "--listen", "127.0.0.1:0"], stdout=file, stderr=file)
    try:
        listening = re.compile(r"listening on \S+:(\d+)\n")
        wait_until(lambda: listening.search(log.read_text()), "start", log)
        port = int(listening.findall(log.read_text())[0])
        idle, began = peak_mib(daemon.pid), time.monotonic()
        with ThreadPoolExecutor(mails) as senders:
            put_off = sum(senders.map(partial(send, port, last_part), range(mails)))
        seconds = time.monotonic() - began
        wait_until(lambda: len(list(home.glob("Maildir/new/*"))) == mails, "answer them all", log)
        if "refused" in log.read_text():
            sys.exit(f"The daemon did not read every mail.\n{log.read_text()}")
        peak = peak_mib(daemon.pid)
    finally:
        daemon.terminate()
        daemon.wait()
    print(f"{mails} mails were taken in {seconds:.1f} s, and put off {put_off} times on the way.")
    print(f"Peak memory: {peak:.0f} MiB, from {idle:.0f} MiB idle. The goal is {GOAL_MIB} MiB.")
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mails", type=int, default=20, help="how many (default: 20)")
    parser.add_argument("--mib", type=int, default=24, help="the size of each (default: 24)")
    parser.add_argument("--encoding", choices=["base64", "8bit"], default="base64")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        peak = measure(Path(home), given.mails, attachment(given.encoding, given.mib * MIB))
    sys.exit(peak >= GOAL_MIB)


if __name__ == "__main__":
    main()
