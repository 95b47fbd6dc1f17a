"""A command on the first line of the body, where the Subject has none."""

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._text import plain
from pbm._vocabulary import is_ordinary
from pbm.boards._registry import game_name
from pbm.commands._mail import help, members_only
from pbm.commands._mail.grammar import check_shape, parse
from pbm.commands._mail.table import Call

_LONGEST = 2000


def command_in(request: Request) -> Call | None:
    """Prose starts with "help", "add" or "show" too, so the rest of the line must bear it out."""
    line = plain(request.mail.text.partition("\n")[0][:_LONGEST])
    try:
        call = parse(request, line)
        if not call.surely_names_game:
            check_shape(call)
    except Refusal:
        return None
    return call if not request.mail.forwarded and _is_meant(call, line) else None


def rest_of(request: Request) -> str:
    return request.mail.text.partition("\n")[2]


def _is_meant(call: Call, line: str) -> bool:
    if call.verb.name == "signup":
        if "PASSWORD" not in call.slots:  # after a game's name, the shape has not been checked
            return False
        spelled_out = not line.lower().startswith("add") or bool(call.words)
        fits = all("@" in word for word in call.words) and not is_ordinary(call.slots["PASSWORD"])
        return spelled_out and fits
    if call.verb.name == "help":
        return all(map(help.is_topic, call.words))
    typed = [*call.slots.values(), *call.words]
    if "USER" in call.slots and not call.surely_names_game:
        if members_only.may_look(call.request):
            return users.find(call.home, call.slots["USER"]) is not None
        # Reveals nothing of which userids exist.
        return not all(map(_is_filler, call.slots.values()))
    return not typed or call.surely_names_game or not any(map(_is_filler, typed))


def _is_filler(word: str) -> bool:
    return is_ordinary(word) and not game_name(word) and word.lower() != "all"
