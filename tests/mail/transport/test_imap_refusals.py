"""A NO for one mail, or in the junk folder, never stops the inbox being read."""

import re
import socket
import socketserver
import threading
from contextlib import suppress

import pytest

from tests.support.mails import mail
from tests.support.players import ALICE, CHALLENGE, MOVES, move, played
from tests.support.waiting import eventually


@pytest.fixture
def grudging(dovecot):
    """Gives the port of a go-between that answers NO, or hangs up, where a pattern matches.

    The pattern is tried on the open folder's name and the command, such as `Junk: UID SEARCH`.
    """
    rule = {}

    class Between(socketserver.StreamRequestHandler):
        def pass_answers(self, server):
            with suppress(OSError):
                while answer := server.recv(65536):
                    self.request.sendall(answer)

        def handle(self):
            folder = ""
            with socket.create_connection(("127.0.0.1", dovecot.port)) as server, suppress(OSError):
                threading.Thread(target=self.pass_answers, args=[server], daemon=True).start()
                for line in self.rfile:
                    tag, _, command = line.decode().partition(" ")
                    if command.startswith("SELECT"):
                        folder = command.split()[1].strip('"')
                    if not re.match(rule["pattern"], f"{folder}: {command}"):
                        server.sendall(line)
                    elif rule["hang_up"]:
                        return
                    else:
                        self.request.sendall(f"{tag} NO [UNAVAILABLE] Not now\r\n".encode())

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads = True

    def start(pattern, hang_up=False):
        rule.update(pattern=pattern, hang_up=hang_up)
        return between.server_address[1]

    with Server(("127.0.0.1", 0), Between) as between:
        threading.Thread(target=between.serve_forever, args=[0.05], daemon=True).start()
        yield start
        between.shutdown()


@pytest.mark.parametrize(
    ("pattern", "hang_up", "logged"),
    [
        ("Junk: UID SEARCH", False, '"Junk" cannot be searched'),
        ('.*: LIST "" "\\*"', False, "junk folder cannot be found"),
        ("Junk: UID FETCH", True, "Trying again in 1 second"),
    ],
)
def test_trouble_in_the_junk_folder(dovecot, serve, grudging, pattern, hang_up, logged):
    dovecot.start().put(mail(ALICE, "spam"), folder="Junk")
    daemon = serve(port=grudging(pattern, hang_up))
    dovecot.put(mail(ALICE, CHALLENGE), move(1))
    eventually(lambda: played(daemon) == MOVES[:1])
    eventually(lambda: logged in daemon.log)


def test_mails_that_cannot_be_fetched_or_moved(dovecot, serve, grudging):
    dovecot.start().put(*(mail(ALICE, f"old {number}") for number in (1, 2, 3)))
    daemon = serve(port=grudging(r"INBOX: UID (FETCH \S*[24]|MOVE \S*5)"))
    dovecot.put(mail(ALICE, "unfetchable"), mail(ALICE, CHALLENGE), move(1))
    eventually(lambda: played(daemon) == MOVES[:1])
    eventually(lambda: len(dovecot.subjects("pbm-done")) == 1)
    eventually(lambda: dovecot.subjects() == ["old 1", "old 2", "old 3", "unfetchable", CHALLENGE])
    assert "Mail 4 cannot be fetched" in daemon.log and "Trying again" not in daemon.log
