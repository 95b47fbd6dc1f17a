"""Where a browser finds the web board, for links that are passed on by hand."""

import fcntl
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address

from pbm._settings import Settings, host_and_port

USUAL_PLACE = "127.0.0.1:8080"
#: As a host to listen on: every network that this machine is in.
EVERY_NETWORK = "0.0.0.0"
#: SIOCGIFADDR, which asks for an interface's address.
_ASK_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921


def link(settings: Settings, path: str = "") -> str:
    """By `web.url`, or else by the address at which the web board listens."""
    if settings.web.url:
        return f"{settings.web.url}/{path}"
    host, port = host_and_port(settings.web.listen or USUAL_PLACE) or ("", 0)
    if host == EVERY_NETWORK:
        host = str(next(iter(own_addresses()), "127.0.0.1"))
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{path}"


def in_home_network() -> bool:
    """Whether others can reach this machine, but only from a private network."""
    return bool(found := own_addresses()) and not any(each.is_global for each in found)


def own_addresses() -> list[IPv4Address]:
    """This machine's addresses in its networks. They are read afresh, as a router changes them."""
    found = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asking:
        for _, name in socket.if_nameindex():
            with suppress(OSError):  # it has no address
                answer = fcntl.ioctl(asking, _ASK_ADDRESS, name.encode().ljust(64, b"\0"))
                found.append(IPv4Address(answer[20:24]))
    return [each for each in found if not (each.is_loopback or each.is_link_local)]
