"""A real Dovecot on loopback, and what the mailbox's owner can do in it."""

import json
import pwd
import shutil
from contextlib import contextmanager

import trustme
from imapclient import IMAPClient

from tests.support.peers import Peer, answers, free_port, program
from tests.support.waiting import eventually

USER = "pbm"
PASSWORD = "open-sesame"

CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/dovecot.log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_fsync = never
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/mail
}}
service anvil {{
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


class Dovecot(Peer):
    log_name = "dovecot.log"

    def __init__(self, folder):
        self.program = program("dovecot")
        self.folder = folder
        self.port, self.tls_port = free_port(), free_port()
        self.ca_file = folder / "ca.pem"
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca_file)
        certificate = authority.issue_cert("127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        (folder / "mail").mkdir()
        shutil.chown(folder / "mail", "nobody")

    def start(self, extra="", password=PASSWORD):
        nobody = pwd.getpwnam("nobody")
        self.password = password
        config = self.folder / "dovecot.conf"
        text = CONFIG.format(**vars(self), uid=nobody.pw_uid, gid=nobody.pw_gid)
        config.write_text(f"{text}{extra}\n", "utf-8")
        return self.launch(self.program, "-F", "-c", config)

    def stop(self):
        """As in a power cut. Asked politely, Dovecot lets its connections linger."""
        if self.process:
            super().stop()
            eventually(lambda: not answers(self.port) and not answers(self.tls_port))
            (self.folder / "run/master.pid").unlink(missing_ok=True)
            # One that was made but has no pid in it yet would hold up the next start for minutes.
            for lock in list(self.folder.glob("mail/**/*.lock")):
                lock.unlink(missing_ok=True)

    def settings(self, **changes):
        """The [imap] section of a pbm.toml for this mailbox. None leaves a setting out."""
        usual = {"host": "127.0.0.1", "port": self.port, "user": USER, "password": PASSWORD}
        given = (usual | changes).items()
        lines = [f"{key} = {json.dumps(value, default=str)}" for key, value in given if value]
        return "\n".join(["[imap]", *lines, ""])

    @contextmanager
    def client(self):
        with IMAPClient("127.0.0.1", self.port, ssl=False, timeout=30) as client:
            client.plain_login(USER, self.password)
            yield client

    def put(self, *mails, folder="INBOX", flags=()):
        with self.client() as client:
            if not client.folder_exists(folder):
                client.create_folder(folder)
            for mail in mails:
                client.append(folder, mail, flags)

    def contents(self, folder="INBOX"):
        """Each mail's Subject and flags, in order."""
        with self.client() as client:
            if not client.folder_exists(folder):
                return []
            client.select_folder(folder, readonly=True)
            found = client.fetch(client.search(), ["ENVELOPE", "FLAGS"]).values()
        return [
            (mail[b"ENVELOPE"].subject.decode(), set(mail[b"FLAGS"]) - {rb"\Recent"})
            for mail in found
            if mail[b"ENVELOPE"].subject  # not one that was moved away just now
        ]

    def subjects(self, folder="INBOX"):
        return [subject for subject, _ in self.contents(folder)]

    def renumber(self):
        """Lose the indexes, as a move to another server does. Dovecot must be stopped."""
        for path in list((self.folder / "mail").rglob("dovecot*")):
            if not path.name.startswith("dovecot-uidvalidity"):  # so that the next one differs
                path.unlink()
