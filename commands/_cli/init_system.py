"""What this machine's systemd and Postfix must be told, for this very installation."""

import pwd
import re
import shlex
import sys
from pathlib import Path

from pbm._settings import Settings

_SERVICE = """\
[Unit]
Description=pbm, the play-by-email game server
Wants=network-online.target
After=network-online.target{postfix}

[Service]
User={user}
ExecStart={command}
Restart=always
RestartSec=5
NoNewPrivileges=yes
ProtectSystem=strict
ReadWritePaths={writable}
PrivateTmp=yes

[Install]
WantedBy=multi-user.target"""

_SCRIPT = """\
#!/bin/sh
# Runs pbm as the server's user and on its home. Only installing needs root.
case " $* " in *" --install "*) exec {program} "$@" ;; esac
exec runuser -u {user} -- {program} --home {folder} "$@"
"""

_POSTFIX = """\
transport_maps = inline:{{ {address}=lmtp:inet:[{host}]:{port} }}
local_recipient_maps = proxy:unix:passwd.byname $alias_maps $transport_maps
recipient_delimiter = +
message_size_limit = 26214400"""


def owner(folder: Path) -> str:
    try:
        return pwd.getpwuid(folder.stat().st_uid).pw_name
    except KeyError:  # a container's user may have no name
        return str(folder.stat().st_uid)


def program() -> list[str]:
    """By the interpreter's own path, as resolving its link would leave the virtual environment."""
    script = Path(sys.executable).with_name("pbm")
    return [str(script)] if script.exists() else [sys.executable, "-m", "pbm"]


def command(name: str, folder: Path) -> list[str]:
    return [*program(), name, "--home", str(folder)]


def script(folder: Path, user: str) -> str:
    return _SCRIPT.format(program=shlex.join(program()), user=user, folder=shlex.quote(str(folder)))


def service(folder: Path, settings: Settings, user: str) -> str:
    writable = [str(folder)]
    if not (backups := settings.backup.path(folder)).is_relative_to(folder.resolve()):
        writable.append(f"-{backups}")  # the dash lets the server start without that disk
    return _SERVICE.format(
        postfix=" postfix.service" * settings.listen.lmtp,
        user=user,
        command=" ".join(map(_for_systemd, command("serve", folder))).replace("$", "$$"),
        writable=" ".join(map(_for_systemd, writable)),
    )


def _for_systemd(word: str) -> str:
    word = word.replace("%", "%%")
    if re.search(r"""[\s"'\\;]""", word):
        return '"' + re.sub(r'["\\]', r"\\\g<0>", word) + '"'
    return word


def postfix_lines(settings: Settings) -> str:
    listen = settings.listen
    return _POSTFIX.format(address=settings.address, host=listen.host, port=listen.port)
