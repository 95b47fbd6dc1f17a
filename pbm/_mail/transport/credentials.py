"""What the relay and the mailbox share: their secrets, and how the connection is protected."""

import ipaddress
import os
import signal
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pbm._errors import Refusal
from pbm._providers import PROVIDERS, of_host
from pbm._settings import SECRET_SOURCES, ImapSettings, Login
from pbm._text import listed

Security = Literal["tls", "starttls", "none"]

COMMAND_SECONDS = 30
_MAX_SECRET_BYTES = 64 * 1024


def section(login: Login) -> str:
    """The login's section of pbm.toml."""
    return "imap" if isinstance(login, ImapSettings) else "relay"


def uses_token(login: Login) -> bool:
    return bool(login.token_file or login.token_command)


def secret(login: Login) -> str:
    """The password or OAuth2 token. It blocks, and asks anew each time, as tokens expire."""
    text = _fetch(login)
    # An app password has no spaces, but is shown in groups and gets pasted so.
    return "".join(text.split()) if PROVIDERS[of_host(login.host)].takes_app_password else text


def _fetch(login: Login) -> str:
    given = [source for source in SECRET_SOURCES if getattr(login, source)]
    if not given:
        raise Refusal(f"[{section(login)}] has a user, so it needs {listed(SECRET_SOURCES, 'or')}.")
    if len(given) > 1:
        raise Refusal(f"[{section(login)}] has {listed(given)}. Keep only one.")
    if login.password:
        return login.password
    name = f"{section(login)}.{given[0]}"
    fetch = _read if name.endswith("_file") else _run
    # Password managers print the secret first and their notes below it.
    first_line = fetch(getattr(login, given[0]), name).strip().partition(b"\n")[0].strip()
    if not first_line:
        raise Refusal(f"{name} gave nothing. The secret must be on the first line.")
    try:
        return first_line.decode("utf-8-sig")
    except UnicodeError:
        raise Refusal(f"{name} must give UTF-8 text.") from None


def _read(path: str, name: str) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(_MAX_SECRET_BYTES)
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {error.strerror}. Give its full path.") from None


def _run(command: str, name: str) -> bytes:
    with subprocess.Popen(
        command,
        shell=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # it may quote the secret
        start_new_session=True,  # so that a whole pipeline can be ended
    ) as process:
        try:
            output, _ = process.communicate(timeout=COMMAND_SECONDS)
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise Refusal(
                f"{name} took over {COMMAND_SECONDS} seconds. It must finish without asking."
            ) from None
    if process.returncode:
        raise Refusal(f"{name} ended with status {process.returncode}. Run it by hand to see why.")
    return output


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def security(login: Login, usual: Security) -> Security:
    if login.security != "auto":
        return login.security
    if login.port in (465, 993):
        return "tls"
    return "none" if is_loopback(login.host) else usual


def tls_context(login: Login) -> ssl.SSLContext:
    """A context that checks the server's certificate and its name."""
    try:
        return ssl.create_default_context(
            cafile=Path(login.ca_file).expanduser() if login.ca_file else None
        )
    except OSError as error:
        why = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise Refusal(f"{section(login)}.ca_file cannot be used: {why}.") from None
