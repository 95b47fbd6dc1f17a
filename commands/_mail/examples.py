"""Examples and usage lines as their reader would send them.

They are written for alice. A player sends most of them as a reply, with no userid or password.
"""

import re
from collections.abc import Sequence

from pbm._accounts.users import User
from pbm._views.blocks import Block, edit_json, from_json, to_json
from pbm.commands._mail.table import Verb

_ACCOUNT = re.compile(r" (?:alice s3cret|bob hunter2|USER PASSWORD)\b")
_GAME_AND_BOARD = re.compile(r"^\S+ (\S+) (?:101|BOARD)\b")
_IN_A_GAMES_HELP = re.compile(r"(^ +\w+ move 101|\bchallenge)\s(alice\b.*)", re.MULTILINE)


def examples_for(verb: Verb, reader: User | None) -> str:
    lead, lines = "For example:", list(verb.examples)
    if reader and verb.name != "signup":
        lines = [in_a_reply(verb, example, reader) for example in lines]
        lead = f"For example, in a reply to {'a board' if 'BOARD' in verb.slots else 'this'} mail:"
    return "\n".join([lead, *(f"  {line}" for line in lines)])


def in_a_reply(verb: Verb, line: str, reader: User) -> str:
    """An example or a usage line, without what the mail that is answered stands for."""
    if verb.password_only:
        secret = "PASSWORD" if reader.password_hash else "CODE"
        return re.sub(r"alice s3cret|USER (?:PASSWORD|OLD)", f"{reader.name} {secret}", line)
    line = _ACCOUNT.sub("", line)
    if "BOARD" in verb.slots:
        line = _GAME_AND_BOARD.sub(r"\1", line)
    return _as_alice(line, reader)


def games_help_for(blocks: Sequence[Block], reader: User | None) -> list[Block]:
    """A game's help, with the reader in place of alice in its challenge and its move."""
    if not reader:
        return list(blocks)

    def fill(found: re.Match[str]) -> str:
        if "PASSWORD" in found[2] and not reader.password_hash:
            return f"    {found[2].partition('PASSWORD ')[2]}    (in a reply to that board)"
        return f"{found[1]} {_as_alice(found[2], reader)}"

    return from_json(edit_json(to_json(blocks), lambda text: _IN_A_GAMES_HELP.sub(fill, text)))


def _as_alice(line: str, reader: User) -> str:
    """If the reader is the example's other player, the two change places."""
    names = {"alice": reader.name}
    if reader.name.lower() in ("bob", "carol"):
        names[reader.name.lower()] = "alice"
    return " ".join(names.get(word, word) for word in line.split(" "))
