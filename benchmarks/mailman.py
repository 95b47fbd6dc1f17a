"""GNU Mailman 3 on loopback with one list, for `throughput` to compare with."""

import socket
import subprocess
from contextlib import contextmanager

from benchmarks.common import Running, once_started, process, require

REQUESTS = "bench-request@example.org"
#: For the three runners that a command passes through; they come set to one second.
SLEEP = "0.01s"

_SETTINGS = """
[mailman]
layout: bench
[paths.bench]
var_dir: {folder}
[mta]
incoming: mailman.mta.null.NullMTA
lmtp_host: 127.0.0.1
lmtp_port: {port}
smtp_host: 127.0.0.1
smtp_port: {relay_port}
[webservice]
hostname: 127.0.0.1
port: {web_port}
[runner.command]
sleep_time: {sleep}
[runner.virgin]
sleep_time: {sleep}
[runner.out]
sleep_time: {sleep}
"""


def _free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def mailman(program, folder, relay_port):
    """`program` is the `mailman` script, which has `master` beside it."""
    folder.mkdir()
    (port, web_port), settings, log = _free_ports(), folder / "mailman.cfg", folder / "master.log"
    ports = {"port": port, "web_port": web_port, "relay_port": relay_port}
    settings.write_text(_SETTINGS.format(folder=folder, sleep=SLEEP, **ports))
    create = [program, "-C", settings, "--run-as-root", "create", "bench@example.org"]
    made = subprocess.run(create, capture_output=True, text=True, timeout=120, cwd=folder)
    require(made.returncode == 0, f"Mailman made no list.\n{made.stderr}")
    with process([program.with_name("master"), "-C", settings], log) as master:
        once_started(master, log, lambda: _answers(port) and _answers(web_port))
        yield Running(master.pid, port)
