"""Whether a newcomer can have a name, and which to offer in its place."""

from itertools import chain

from pbm._accounts import userids, users
from pbm._accounts.userids import as_userid
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound.request import Request
from pbm._vocabulary import is_ordinary, words_in
from pbm.commands._mail.newcomers.names import chosen_name, introduced, signed


def objection(home: Home, name: str) -> str:
    try:
        userids.require_open(home, name)
    except Refusal as refusal:
        if as_userid(name) != name or len(name) < 2:
            return 'A name here has 2 to 20 plain letters, digits or "_", and starts with a letter.'
        return "That name is taken." if str(refusal) == users.TAKEN else str(refusal)
    return ""


def objection_to_word(home: Home, text: str) -> str:
    """An ordinary word, such as "admin", is not read as a name, but may have been meant as one."""
    words = words_in(text.strip().partition("\n")[0])
    return objection(home, words[0]) if len(words) == 1 and words[0].isalpha() else ""


def free_name(home: Home, wish: str) -> str:
    """The nearest name that can be had, or ""."""
    if len(base := as_userid(wish)) < 2:
        return ""
    names = chain([base], userids.numbered(base))
    return next((name for name in names if userids.is_open(home, name)), "")


def name_from_first_mail(request: Request) -> str:
    """Such as "register tom" or "I'm Tom". From alone proves nothing, so it is only proposed."""
    mail = request.mail
    wish = chosen_name(text := f"{mail.subject}\n{mail.text}")
    name = wish.text if wish and wish.sure else introduced(text) or signed(mail.text)
    return free_name(request.home, name)


def name_from_header(request: Request) -> str:
    local = request.sender.partition("@")[0].partition("+")[0].replace(".", " ")
    words = (word for word in words_in(f"{request.mail.sender_name} {local}") if "@" not in word)
    names = (free_name(request.home, word) for word in words if not is_ordinary(word))
    return next(filter(None, names), "")
