import asyncio
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import pytest

from pbm._runtime.worker import Worker, WorkFailed

PARENT = """
import asyncio, os, sys, time
from pbm._runtime.worker import Worker

async def main():
    worker = Worker()
    pid = await worker.call(60, os.getpid)
    say = f"import os, time; os.write(2, b'{pid}\\\\n'); "
    await worker.call(600, exec, say + sys.argv[1])
    time.sleep(600)

asyncio.run(main())
"""


def raises():
    raise RuntimeError("a secret")


def with_worker(test, niceness=0):
    async def run():
        worker = Worker(niceness)
        try:
            return await test(worker)
        finally:
            await worker.stop()

    return asyncio.run(run())


def is_alive(pid):
    with suppress(ProcessLookupError):
        os.kill(pid, 0)
        return True
    return False


def test_a_fault_is_told_without_its_message_and_the_process_is_kept():
    async def test(worker):
        first = await worker.call(60, os.getpid)
        with pytest.raises(WorkFailed, match=r"^RuntimeError at .*test_worker.py:\d+ raises$"):
            await worker.call(60, raises)
        with pytest.raises(WorkFailed, match="TypeError"):  # the result cannot be pickled
            await worker.call(60, threading.Lock)
        assert await worker.call(60, os.getpid) == first != os.getpid()
        return first

    assert not is_alive(with_worker(test))


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ((0.2, time.sleep, 600), "it took over 0.2 seconds"),
        ((60, os._exit, 1), "its process ended"),
        ((60, id, threading.Lock()), "TypeError"),
    ],
)
def test_a_process_that_failed_is_replaced(call, reason):
    async def test(worker):
        first = await worker.call(60, os.getpid)
        with pytest.raises(WorkFailed, match=reason):
            await worker.call(*call)
        assert not is_alive(first)
        assert await worker.call(60, pow, 2, 5) == 32

    with_worker(test)


def test_a_process_that_was_killed_while_idle_is_replaced():
    async def test(worker):
        first = await worker.call(60, os.getpid)
        os.kill(first, signal.SIGKILL)
        os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
        assert await worker.call(60, os.getpid) != first

    with_worker(test)


def test_an_idle_process_ends_but_a_busy_one_does_not(monkeypatch):
    monkeypatch.setattr("pbm._runtime.worker.IDLE_SECONDS", 0.05)

    async def test(worker):
        first = await worker.call(60, os.getpid)
        await worker.call(60, time.sleep, 0.1)
        assert await worker.call(60, os.getpid) == first
        await asyncio.sleep(0.1)
        assert not is_alive(first)
        assert await worker.call(60, pow, 2, 5) == 32

    with_worker(test)


def test_a_cancelled_call_ends_its_process():
    async def test(worker):
        first = await worker.call(60, os.getpid)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(worker.call(600, time.sleep, 600), 0.2)
        assert not is_alive(first)

    with_worker(test)


def test_it_is_nice_and_prints_to_standard_error(capfd, monkeypatch):
    monkeypatch.delenv("TESTS_KEEP_PRIORITY")

    async def test(worker):
        await worker.call(60, os.write, 1, b"noise")
        return await worker.call(60, os.nice, 0)

    assert with_worker(test, niceness=3) == min(os.nice(0) + 3, 19)
    assert capfd.readouterr() == ("", "noise")


def test_modules_in_the_current_folder_are_not_run(tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    assert with_worker(lambda worker: worker.call(60, pow, 2, 5)) == 32


@pytest.mark.parametrize("work", ["pass", "time.sleep(600)", "exec('while True: pass')"])
def test_it_dies_with_a_killed_parent(work):
    with subprocess.Popen([sys.executable, "-c", PARENT, work], stderr=subprocess.PIPE) as parent:
        try:
            worker = int(parent.stderr.readline())
        finally:
            parent.kill()
        try:
            parent.communicate(timeout=30)  # the pipe stays open while any child lives
        except subprocess.TimeoutExpired:
            os.kill(worker, signal.SIGKILL)
            pytest.fail("the worker outlived its parent")


@pytest.mark.parametrize("size", [1, 100_000])
def test_it_ends_quietly_when_nobody_is_left_to_take_its_answer(size):
    """A dying parent's pipes close one by one, so an answer may find the first already shut."""
    program = [sys.executable, "-m", "pbm._runtime.worker_main", "0"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(program, **pipes) as worker:
        worker.stdout.close()
        pickle.dump(pickle.dumps((bytes, (size,))), worker.stdin)
        worker.stdin.flush()
        assert (worker.wait(timeout=30), worker.stderr.read()) == (0, b"")


def test_a_call_that_overruns_in_a_thread_ends_the_whole_process():
    script = """if True:
        import asyncio, time
        from pbm._runtime.thread_worker import ThreadWorker
        asyncio.run(ThreadWorker(0).call(0.05, time.sleep, 600))
    """
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (75, b"time.sleep took over 0.05 seconds\n")
