"""Outside programs, played by small shell scripts."""

import os
import subprocess
import sys

import pytest

from pbm.boards import programs
from pbm.boards.programs import Program, ProgramFailed
from tests.support.waiting import wait_until_ended

ECHO = 'while read line; do echo "$$"; echo "$line"; done'
HANG = 'read line; echo "$$"; exec sleep 60'


def script(text, **limits):
    return Program("sh", "-c", text, **limits)


def test_one_process_answers_until_it_is_idle(monkeypatch):
    program = script(ECHO)
    pid, _ = program.ask("one", "one".__eq__, 10)
    monkeypatch.setattr(programs, "IDLE_SECONDS", 0.01)
    assert program.ask("two", "two".__eq__, 10) == [pid, "two"]
    wait_until_ended(pid)
    assert program.ask("three", "three".__eq__, 10)[0] != pid


@pytest.mark.parametrize("text", [HANG, "exit 3", "kill -SEGV $$", "yes", "sleep 60 & wait"])
def test_a_program_that_fails_is_ended_and_left_alone(text):
    program = script(text)
    with pytest.raises(ProgramFailed, match="ended, or gave no answer"):
        program.ask("hello", "never".__eq__, 0.1)
    with pytest.raises(ProgramFailed, match="not available"):
        program.ask("hello", bool, 10)


def test_a_missing_program_is_not_available():
    assert not Program("no-such-program").is_available()


def test_memory_is_bounded():
    program = script("read line; ulimit -v", megabytes=100)
    assert program.ask("", bool, 10) == ["102400"]


def test_a_hung_program_ends_when_its_user_is_killed():
    code = (
        "from pbm.boards.programs import Program\n"
        f"Program('sh', '-c', {HANG!r}).ask('', lambda line: print(line, flush=True), 60)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as user:
        pid = int(user.stdout.readline())
        os.kill(pid, 0)
        user.kill()
    wait_until_ended(pid)
