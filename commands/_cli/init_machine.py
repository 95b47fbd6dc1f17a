"""The machine that `pbm init --install` changes, or a folder that stands in for it."""

import os
import pwd
import shutil
import stat
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import pbm
from pbm._errors import Refusal
from pbm._runtime.locks import is_running

USER = "pbm"
START_SECONDS = 30
#: A server that cannot open its port ends within this time.
SETTLE_SECONDS = 3.0

_SYSTEMD = Path("/run/systemd/system")
#: The service gets empty folders in place of these.
_PRIVATE = ("/tmp", "/var/tmp")


class Machine:
    def __init__(self, root: str | None) -> None:
        self.is_trial = root is not None
        self.root = Path("/" if root is None else root).resolve()
        if self.is_trial and (not root or self.root == Path("/")):
            raise Refusal("--root needs a folder to try it in. To install for real, leave it out.")
        self.home = self.path("var/lib/pbm")
        self.backups = self.path("var/backups/pbm")
        self.unit = self.path("etc/systemd/system/pbm.service")
        self.script = self.path("usr/local/bin/pbm")
        self._passwd = self.path("etc/passwd")

    def path(self, name: str) -> Path:
        path = self.root / name
        if not path.resolve().is_relative_to(self.root):
            raise Refusal(f"A link leads {path} out of {self.root}. Nothing was changed.")
        return path

    def user(self) -> tuple[int, int] | None:
        """The ids of the server's user and of its group, if it has been made."""
        if not self.is_trial:
            try:
                return pwd.getpwnam(USER)[2:4]
            except KeyError:
                return None
        lines = self._passwd.read_text().splitlines() if self._passwd.exists() else []
        rows = (line.split(":") for line in lines)
        return next(((int(row[2]), int(row[3])) for row in rows if row[0] == USER), None)

    def make_user(self) -> None:
        make_folder(self._passwd.parent)
        options, number = [], "-"
        if self.is_trial:  # with a real user's number, that user could read the trial's secrets
            taken = {each.pw_uid for each in pwd.getpwall()}
            options = [f"--root={self.root}"]
            number = str(max(set(range(100, 1000)) - taken))
        line = f'u {USER} {number} "pbm game server" /var/lib/pbm'
        run("systemd-sysusers", *options, "--inline", line)

    def give_to_user(self, folder: Path) -> None:
        """Only root can give files away, so another user's trial keeps them."""
        folder.chmod(0o700)
        if os.geteuid() == 0 and (ids := self.user()):
            run("chown", "-R", "-P", "{}:{}".format(*ids), f"{folder}/")


def obstacles() -> Iterator[str]:
    """Why a service cannot be installed on this machine by this program."""
    if os.geteuid():
        yield 'Installing needs root. Run it again with "sudo" in front.'
    if not _SYSTEMD.is_dir():
        yield (
            'This machine does not run systemd. Run "pbm init" without --install, and have '
            'whatever keeps its programs running start "pbm serve".'
        )
    places = [sys.executable, sys.base_prefix, pbm.__file__]
    if closed := next(filter(None, (closed_to_service(Path(each)) for each in places)), None):
        yield (
            f"The service could not read this pbm or its Python, because of {closed}. Install it "
            'where every user can: "umask 022; /usr/bin/python3 -m venv /opt/pbm && '
            '/opt/pbm/bin/pip install PATH-OF-A-CLONE". Then run this again with /opt/pbm/bin/pbm.'
        )


def closed_to_service(path: Path) -> Path | None:
    """The first folder or file on the way to `path` that the service cannot open."""
    for way in (path, path.resolve()):
        for step in (*reversed(way.parents), way):
            needed = stat.S_IXOTH if step.is_dir() else stat.S_IROTH
            if str(step) in _PRIVATE or not step.stat().st_mode & needed:
                return step
    return None


def make_folder(path: Path) -> None:
    """Open to all whatever the umask, since the server's user has to pass through it."""
    if not path.exists():
        make_folder(path.parent)
        path.mkdir()
        path.chmod(0o755)


def start(home: Path) -> None:
    run("systemctl", "daemon-reload")
    run("systemctl", "enable", "pbm")
    run("systemctl", "restart", "pbm")
    give_up = time.monotonic() + START_SECONDS
    seen = 0
    while seen < 2:
        if time.monotonic() > give_up:
            raise Refusal(
                'The service is installed, but the server does not stay up. "journalctl -u pbm" '
                "says why. Mend that, and run this again."
            )
        time.sleep(SETTLE_SECONDS)
        seen = seen + 1 if is_running(home) else 0


def run(*words: str) -> str:
    if not shutil.which(words[0]):
        raise Refusal(f"{words[0]} is not on the PATH. Mend that, and run this again.")
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        why = done.stderr.strip().rstrip(".") or f"status {done.returncode}"
        raise Refusal(f"{words[0]} failed: {why}. Mend that, and run this again.")
    return done.stdout
