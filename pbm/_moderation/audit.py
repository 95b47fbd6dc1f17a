"""The log of what moderators have done. It never holds a password or an address."""

import getpass
import os

from pbm._server import Server


def record(server: Server, action: str, detail: str = "") -> None:
    server.db.insert("audit", at=server.now(), moderator=_moderator(), action=action, detail=detail)


def _moderator() -> str:
    try:
        return os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return f"uid {os.getuid()}"
