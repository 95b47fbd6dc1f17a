"""What counts as a mail address, and which addresses are one mailbox."""

import re

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*")

#: Providers that give each mailbox the same name under several domains.
_MAIN_DOMAIN = {
    "googlemail.com": "gmail.com",
    "me.com": "icloud.com",
    "mac.com": "icloud.com",
    "protonmail.com": "proton.me",
    "protonmail.ch": "proton.me",
    "pm.me": "proton.me",
}
#: The characters of a name that a provider overlooks.
_OVERLOOKED = {"gmail.com": ".", "proton.me": "._-"}


def is_address(text: str) -> bool:
    """Whether this is an ASCII address that is safe in a header and in an SMTP command."""
    return (
        len(text) <= 254
        and not text.startswith("-")  # A sendmail program would read it as an option.
        and "=?" not in text  # An encoded word, which some readers decode even here.
        and _ADDRESS.fullmatch(text) is not None
    )


def with_ascii_domain(address: str) -> str:
    """`ann@bücher.example` as mail carries it. What has no such form is left as it is."""
    name, at, domain = address.rpartition("@")
    if domain.isascii() or not at or len(address) > 254:
        return address
    import idna  # seldom needed; Python's own codec turns straße.de into strasse.de, another domain

    try:
        return f"{name}@{idna.encode(domain, uts46=True).decode()}"
    except UnicodeError:
        return address


def mailbox_of(address: str) -> str:
    """One spelling for the addresses that reach one person, whatever their case or plus tag.

    It is for comparing and counting. Never send to it: a rare host gives `a+b` a box of its own.
    """
    name, _, domain = with_ascii_domain(address).lower().rpartition("@")
    domain = _MAIN_DOMAIN.get(domain, domain)
    name = name.partition("+")[0] or name
    for overlooked in _OVERLOOKED.get(domain, ""):
        name = name.replace(overlooked, "")
    return f"{name}@{domain}"


def is_spelling_of(known: str, address: str) -> bool:
    """Whether it is the known address as its provider reads it, perhaps with one more plus tag."""
    ours, theirs = (each.lower().rpartition("@")[0].split("+")[1:] for each in (known, address))
    return ours in (theirs, theirs[:-1]) and mailbox_of(known) == mailbox_of(address)


def pattern_for(address: str, *, any_spelling: bool) -> str:
    """A regular expression for the address or its whole mailbox, also as a link escapes it."""
    name, _, domain = (mailbox_of(address) if any_spelling else address).rpartition("@")
    if not any_spelling:
        return f"{re.escape(name)}(?:@|%40){re.escape(domain)}"
    gap = f"[{_OVERLOOKED[domain]}]*" if domain in _OVERLOOKED else ""
    domains = [domain, *(other for other, main in _MAIN_DOMAIN.items() if main == domain)]
    tag = r"(?:(?:\+|%2b)[\w.+=%'-]{0,64}?)?"
    spelled = (
        f"{gap.join(map(re.escape, name))}{tag}(?:@|%40)(?:{'|'.join(map(re.escape, domains))})"
    )
    return f"(?:{spelled}|{pattern_for(address, any_spelling=False)})"
