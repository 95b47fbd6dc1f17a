"""A real `pbm serve` process on a free port.

with Relay() as relay, Daemon(tmp_path, relay) as daemon:
    daemon.send("alice@example.org", "help")
    reply = relay.next_for("alice@example.org")
"""

import re
import smtplib
import sqlite3
import subprocess
import threading
from contextlib import closing, suppress
from pathlib import Path

from tests.support.cli import PBM
from tests.support.mails import ADDRESS, mail
from tests.support.waiting import eventually

#: No pictures, no rate caps, and a house that does not ponder.
QUICK = "[mail]\npictures = false\n[limits]\nmails_per_hour = 0\n[house]\nseconds = 0.01\n"


def sender_of(pid):
    """The id of a daemon's sending process, or None."""
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with suppress(OSError):
            if "sending_main" in Path(f"/proc/{child}/cmdline").read_text():
                return int(child)
    return None


class Daemon:
    """`settings` is the text of pbm.toml; None leaves that file as it is."""

    def __init__(self, folder, relay=None, settings=QUICK, arguments=()):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        if settings is not None:
            (self.folder / "pbm.toml").write_text(settings)
        self.arguments = [*arguments, *(["--relay", f"127.0.0.1:{relay.port}"] if relay else [])]
        self.port = 0
        self._lines = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        """Of every run so far."""
        return "".join(self._lines)

    def start(self):
        """Return once it takes mail. The ports may differ from those of the last run."""
        earlier = len(self._lines)
        command = [*PBM, "serve", "--home", str(self.folder), "--listen", "127.0.0.1:0"]
        self.process = subprocess.Popen(
            [*command, *self.arguments], stderr=subprocess.PIPE, text=True
        )
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()

        def listening():
            assert self._reader.is_alive(), self.log
            return re.search(r"listening on \S+:(\d+)", "".join(self._lines[earlier:]))

        try:
            found = eventually(listening)
        except BaseException:
            self.kill()
            raise
        web = re.search(r"the web board is at \S+:(\d+)/", found.string)
        self.port, self.web_port = int(found[1]), int(web[1]) if web else None

    def _read_log(self):
        with self.process.stderr as lines:
            for line in lines:
                self._lines.append(line)

    def stop(self):
        """SIGTERM. Returns the exit code."""
        self.process.terminate()
        return self.wait()

    def kill(self):
        self.process.kill()
        self.wait()

    def wait(self):
        code = self.process.wait(30)
        self._reader.join(30)
        assert not self._reader.is_alive(), "a worker process outlived the daemon"
        return code

    def connect(self, client=smtplib.SMTP):
        return client("127.0.0.1", self.port, local_hostname="test", timeout=30)

    def send(self, sender, subject, body="", **headers):
        self.send_raw(sender, mail(sender, subject, body, **headers))

    def send_raw(self, sender, raw, to=ADDRESS):
        with closing(self.connect()) as smtp:
            smtp.sendmail(sender, [to], raw)

    def query(self, sql, *values):
        """Run one statement on the daemon's database, as another process."""
        with closing(sqlite3.connect(self.folder / "pbm.sqlite3", timeout=30)) as db, db:
            return db.execute(sql, values).fetchall()

    def wait_until_sent(self):
        eventually(lambda: not self.query("SELECT 1 FROM outbox"))
