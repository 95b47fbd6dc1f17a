"""Looking after accounts."""

from collections.abc import Sequence

from pbm._moderation import audit
from pbm._people import accounts, addresses
from pbm._people.accounts import User
from pbm._server import Server


def add(server: Server, name: str, words: Sequence[str], password: str) -> User:
    with server.db.transaction():
        wanted = dict.fromkeys(addresses.tidy(server, words), "confirmed")
        user = accounts.create(server, name, password)
        addresses.assign(server, user, wanted)
        audit.record(server, "user add", user.name)
    return user
