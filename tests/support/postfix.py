"""A real Postfix in front of and behind pbm. Every transport is pinned to loopback."""

import os
import shutil
import smtplib
import subprocess

from tests.support.peers import Peer, free_port, program

MAIN = """
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file = {folder}/postfix.log
maillog_file_prefixes = {folder}
myhostname = mx.pbm.test
mydestination = pbm.test
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
mynetworks = 127.0.0.1/32
smtpd_peername_lookup = no
smtp_dns_support_level = disabled
lmtp_dns_support_level = disabled
relayhost = [127.0.0.1]:{sink_port}
default_transport = smtp:[127.0.0.1]:{sink_port}
relay_transport = error:no relaying
virtual_transport = error:no virtual domains
mail_spool_directory = {folder}/spool
alias_maps =
alias_database =
in_flow_delay = 0
queue_run_delay = 1s
minimal_backoff_time = 1s
maximal_backoff_time = 1s
"""

SERVICES = """
127.0.0.1:{port} inet n - n - - smtpd
cleanup  unix n - n - 0 cleanup
qmgr     unix n - n 1 1 qmgr
rewrite  unix - - n - - trivial-rewrite
bounce   unix - - n - 0 bounce
defer    unix - - n - 0 bounce
trace    unix - - n - 0 bounce
flush    unix n - n - 0 flush
proxymap unix - - n - - proxymap
error    unix - - n - - error
retry    unix - - n - - error
smtp     unix - - n - - smtp
lmtp     unix - - n - - lmtp
local    unix - n n - - local
anvil    unix - - n - 1 anvil
scache   unix - - n - 1 scache
postlog  unix-dgram n - n - 1 postlogd
"""


class Postfix(Peer):
    log_name = "postfix.log"

    def __init__(self, folder, sink_port):
        self.postconf = program("postconf")
        self.folder, self.sink_port = folder, sink_port
        self.port = free_port()

    def start(self, extra):
        config, queue = self.folder / "etc", self.folder / "queue"
        for folder in (config, queue, queue / "pid", self.folder / "spool"):
            folder.mkdir()
        # `postfix start` would make these, but takes seconds and leaves no child to stop.
        own = "incoming active deferred bounce defer trace flush hold corrupt private public"
        for folder in (self.folder / "data", *(queue / name for name in own.split())):
            folder.mkdir(0o700)
            shutil.chown(folder, "postfix")
        for name, text in (("main.cf", MAIN), ("master.cf", SERVICES)):
            (config / name).write_text(text.format(**vars(self)) + extra * (name == "main.cf"))
            os.utime(config / name, (0, 0))  # Postfix waits for a fresh file to settle
        ask = [self.postconf, "-c", config, "-h", "daemon_directory"]
        master = f"{subprocess.check_output(ask, text=True).strip()}/master"
        return self.launch(master, "-d", "-c", config)

    def send(self, sender, recipients, mail):
        with smtplib.SMTP("127.0.0.1", self.port, "client.test", timeout=30) as client:
            assert client.sendmail(sender, recipients, mail) == {}
