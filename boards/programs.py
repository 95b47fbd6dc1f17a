"""An outside program that a game's engine talks to in lines of text, such as Stockfish."""

import atexit
import logging
import os
import shutil
import signal
import subprocess
from collections.abc import Callable
from contextlib import suppress
from threading import RLock, Timer

__all__ = ["Program", "ProgramFailed"]

log = logging.getLogger("pbm")

#: Debian puts games here, and leaves these off a service's PATH.
FOLDERS = ("/usr/games", "/usr/local/games")
#: After so long with no question, the program is ended and its memory given back.
IDLE_SECONDS = 30.0
#: After a fault it is left alone for so long, or a review would wait for it at every move.
REST_SECONDS = 300.0
_LONGEST_ANSWER = 4_000_000


class ProgramFailed(Exception):
    """It is missing, it ended or it took too long. Search without it."""


class Program:
    """Make one, in a module. It runs only while it is being used, and never outlives its user."""

    def __init__(self, name: str, *arguments: str, megabytes: int = 1024) -> None:
        self.name, self._arguments, self._megabytes = name, arguments, megabytes
        self._run: _Run | None = None
        self._idle: Timer | None = None
        self._rest: Timer | None = None
        self._lock = RLock()
        atexit.register(self.close)

    @property
    def path(self) -> str | None:
        """None if it is not installed."""
        return shutil.which(self.name, path=os.pathsep.join([*os.get_exec_path(), *FOLDERS]))

    def is_available(self) -> bool:
        """Whether it is installed, and has not failed lately."""
        return not (self._rest and self._rest.is_alive()) and self.path is not None

    def ask(self, text: str, until: Callable[[str], bool], seconds: float) -> list[str]:
        """Send lines, and return the lines that come back, up to the first that `until` accepts.

        The program may be started anew for any question, so each must set up all that it needs.
        """
        with self._lock:
            if not self.is_available():
                raise ProgramFailed(f"{self.name} is not available")
            if self._idle:
                self._idle.cancel()
            try:
                if not (self._run and self._run.is_alive()):
                    self.close()
                    self._run = _Run([self.path or "", *self._arguments], self._megabytes)
                lines = self._run.ask(text, until, seconds)
            except OSError:
                raise self.give_up(f"it ended, or gave no answer in {seconds:g} seconds") from None
            except BaseException:  # the rest of this answer would be taken for the next one
                self.close()
                raise
            self._idle = _after(IDLE_SECONDS, self.close)
            return lines

    def give_up(self, reason: str) -> ProgramFailed:
        """End it and let it rest, as after a senseless answer. Raise what this returns."""
        self.close()
        self._rest = _after(REST_SECONDS, lambda: None)
        log.warning("%s is left out for %g seconds: %s", self.name, REST_SECONDS, reason)
        return ProgramFailed(f"{self.name} failed: {reason}")

    def close(self) -> None:
        with self._lock:
            run, self._run = self._run, None
            if run:
                run.close()


class _Run:
    """The program, in a process group with a shell that kills the group when our pipe closes.

    So even a hung program ends when this process is killed.
    """

    def __init__(self, command: list[str], megabytes: int) -> None:
        self._owner = os.getpid()
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", "trap '' HUP; read _; kill -KILL 0"],
            stdin=subprocess.PIPE,
            process_group=0,
        )
        self._process = subprocess.Popen(
            [
                "/bin/sh",
                "-c",
                f'ulimit -c 0; ulimit -v {megabytes * 1024}; exec "$@"',
                "",
                *command,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=self._guard.pid,
            encoding="utf-8",
            errors="replace",
        )

    def is_alive(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    def ask(self, text: str, until: Callable[[str], bool], seconds: float) -> list[str]:
        assert self._process.stdin
        assert self._process.stdout
        limit = _after(seconds, self._kill)
        try:
            self._process.stdin.write(text.rstrip("\n") + "\n")
            self._process.stdin.flush()
            lines, room = [], _LONGEST_ANSWER
            while line := self._process.stdout.readline(room):
                room -= len(line)
                lines.append(line.rstrip())
                if until(lines[-1]):
                    return lines
            raise BrokenPipeError
        finally:
            limit.cancel()

    def _kill(self) -> None:
        with suppress(OSError):
            os.killpg(self._guard.pid, signal.SIGKILL)

    def close(self) -> None:
        if self._owner == os.getpid():  # after a fork, the program is still the parent's
            self._kill()
            with suppress(OSError), self._guard, self._process:  # closes the pipes, and waits
                pass


def _after(seconds: float, call: Callable[[], None]) -> Timer:
    timer = Timer(seconds, call)
    timer.daemon = True
    timer.start()
    return timer
