"""A letter of each kind for bob, and ways to see from outside what he still gets."""

from urllib.parse import parse_qs, unquote, urlsplit

from pbm._moderation import erasing
from tests.support.readers import prose
from tests.tournaments.harness import Contest


def board(club, mod=None):
    """Octex 101, in which alice and bob have each moved, and it is bob's turn."""
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex move 101 $ME e5x/")
    club.mail("bob", "octex move 101 $ME a1o/")
    return club.mail("alice", "octex move 101 $ME c5x/").to("bob")


def digest(club, mod):
    club.mail("bob", "set $ME mail daily")
    club.mail("alice", "octex challenge bob alice")
    club.mail("carol", "octex challenge bob carol")
    return club.wait(1).to("bob")


def reminder(club, mod):
    board(club)
    return club.wait(8).all_to("bob")[0]


def announcement(club, mod):
    mod("mail announce --yes --body Soon.", "How to delete your account")
    return club.collect().to("bob")


def tournament_news(club, mod):
    return Contest(club, mod, "alice bob --format ladder").start().to("bob")


def broadcast(club, mod=None):
    return club.mail("carol", "broadcast $ME", "Hello, all").to("bob")


def tournament_invitation(club, mod):
    return Contest(club, mod, "carol --format swiss").invitations.to("bob")


def watched_board(club, mod=None):
    club.mail("bob", "octex subscribe all $ME")
    return club.mail("alice", "octex challenge alice carol").to("bob")


UNASKED = {
    "board": board,
    "digest": digest,
    "reminder": reminder,
    "tournament news": tournament_news,
    "message": lambda club, mod: club.mail("alice", "message $ME bob", "Hello").to("bob"),
}
ANSWERS = {
    "refusal": lambda club, mod: club.mail("bob", "octex move 999 $ME e5x/").only,
    "help": lambda club, mod: club.mail("bob", "help").only,
    "question": lambda club, mod: club.reply(board(club), "I think g5o/ then").only,
}


def is_off(club, name="bob"):
    """Whether a message from carol fails to reach them."""
    return not club.mail("carol", f"message $ME {name}", "Are you there?").all_to(name)


def is_closed(club, name="bob"):
    answer = club.mail("carol", f"message $ME {name}", "Hi").to("carol")
    return "no longer plays here" in prose(answer)


def is_erased(club, text):
    """Once the server has done its chores."""
    erasing.finish(club.home)
    return text.encode() not in club.on_disk()


def unsubscribe_links(letter):
    return [link.strip(" <>") for link in (letter.message["List-Unsubscribe"] or "").split(",")]


def press_unsubscribe(club, letter, sender=None, **headers):
    """As Apple Mail does it."""
    link = urlsplit(unsubscribe_links(letter)[0])
    (subject,) = parse_qs(link.query)["subject"]
    headers = {"Auto_Submitted": "auto-replied", "X_Apple_Unsubscribe": "true"} | headers
    body = "Apple Mail sent this email to unsubscribe from the message."
    return club.mail(sender or letter.to, subject, body, To=unquote(link.path), **headers)
