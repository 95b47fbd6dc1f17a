import subprocess
import sys

import pytest

#: `pbm serve`, with a daemon whose one task fails while nothing awaits it.
PROGRAM = """
import asyncio
import pytest

from pbm.commands._cli import main, serve

async def fail():
    raise KeyError("s3" + "cret")

async def daemon(*_):
    asyncio.create_task(fail())
    await asyncio.sleep(0.01)

serve.run_daemon = daemon
main()
"""


@pytest.mark.slow
def test_a_fault_that_nothing_catches_is_logged_without_its_message(tmp_path):
    command = [sys.executable, "-c", PROGRAM, "--home", tmp_path, "serve"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "s3cret" not in log
    assert "a fault in asyncio: KeyError at" in log
