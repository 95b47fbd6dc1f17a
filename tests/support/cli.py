"""The one way to run `pbm` in a test."""

import os
import subprocess
import sys
from dataclasses import dataclass

from click.testing import CliRunner

from pbm.commands._cli import main

#: For a test that talks to the process while it runs.
PBM = [sys.executable, "-m", "pbm"]
#: For a status that a random test cannot foresee.
ANY = object()


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str

    @property
    def words(self):
        """All that it printed, as one line."""
        return " ".join(f"{self.stdout} {self.stderr}".split())


def pbm(folder, *words, stdin=None, status=0, reason="", env=None, own_process=False):
    """Run `pbm` on the home in `folder`. It must end with `status`, and unless 0, say `reason`.

    `own_process` is slow: it is for tests of processes side by side, or of what start-up finds.
    """
    assert reason or status in (0, ANY), "a failure is asserted with its reason"
    arguments = ["--home", str(folder), *map(str, words)]
    run = (_in_own_process if own_process else _in_this_process)(arguments, stdin, env or {})
    assert status in (run.status, ANY), run
    assert reason in run.words, run
    return run


def _in_this_process(arguments, stdin, env):
    done = CliRunner().invoke(main, arguments, stdin, env, catch_exceptions=False)
    return Run(done.exit_code, done.stdout, done.stderr)


def _in_own_process(arguments, stdin, env):
    given = stdin.encode() if isinstance(stdin, str) else stdin or b""
    done = subprocess.run(
        [*PBM, *arguments], input=given, env=os.environ | env, capture_output=True, timeout=60
    )
    run = Run(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert "Traceback" not in run.stderr, run.stderr
    return run
