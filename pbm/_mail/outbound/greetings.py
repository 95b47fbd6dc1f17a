"""The club's name and its own welcome, for the first letters that a person gets."""

from pbm._home import Home
from pbm._text import plain, printable
from pbm._views.blocks import Block, paragraphs


def club_name(home: Home) -> str:
    return plain(home.settings.club.name)


def of_club(home: Home, form: str) -> str:
    """Such as " to {}", with the club's name in it. Nothing if the club has no name."""
    return form.format(name) if (name := club_name(home)) else ""


def own_words(home: Home) -> list[Block]:
    """A blank line in the setting starts a paragraph. Other breaks are only the editor's."""
    lines = (line.strip() for line in printable(home.settings.club.welcome).split("\n"))
    return paragraphs(*(" ".join(part.split()) for part in "\n".join(lines).split("\n\n")))


def approval(home: Home) -> str:
    """What a newcomer must know before they give a name, if sign-up is by approval."""
    if home.settings.club.signup != "approve":
        return ""
    return "A moderator lets new members in, so your first board may take a while."


def about_server(home: Home, inviter: str = "") -> list[Block]:
    """For anybody who asks a question, since the server cannot tell what it is."""
    return paragraphs(
        f"This is a server for playing board games by mail{of_club(home, ', at {}')}. Its "
        "answers are automatic. It charges nothing, shows no advertising, and "
        "never gives your address to other players.",
        f"You heard from us because the player {inviter} gave your address, to invite you to a "
        "game. If you do nothing, the invitation lapses." * bool(inviter),
    )
