"""Ways to have a club with these SETTINGS send a letter of each kind, given `club` and `mod`."""

from contextlib import contextmanager, suppress

from tests.reviews.samples import coached
from tests.support.moderator import MODERATED

SETTINGS = f"{MODERATED}[mail]\npictures = false\n[house]\nseconds = 0.01\n"


class _TakenBack(Exception):
    pass


@contextmanager
def taken_back(club):
    """Whatever is done inside is undone, so that many replies can each meet the same club."""
    with suppress(_TakenBack), club.db.transaction():
        yield
        raise _TakenBack


def told(post, reader):
    """The Subjects and texts of their letters, as one line."""
    return " ".join(" ".join(f"{x.subject} {x.text}" for x in post.all_to(reader)).split())


def board(club, _=None):
    club.mail("carol", "octex challenge carol bob")
    return club.mail("carol", "octex move 101 $ME e5x/").to("bob")


def after_board(words):
    return lambda club, _: club.reply(board(club), words).to("bob")


def old_board(club, _):
    letter = board(club)
    club.mail("carol", "octex move 101 $ME propose")
    return letter


def last_board(club, _):
    board(club)
    club.mail("bob", "octex move 101 $ME a1o/")
    return club.mail("carol", "octex resign 101 $ME").to("bob")


def house_board(club, _):
    return club.mail("bob", "octex challenge bob house").to("bob")


def hint(club, _):
    club.reply(house_board(club, _), "hint")
    return coached(club).to("bob")


def watched_board(club, _):
    club.mail("alice", "octex subscribe all $ME")
    club.mail("carol", "octex challenge carol bob")
    return club.mail("carol", "octex move 101 $ME e5x/").to("alice")


def waiting(boards):
    def letter(club, _):
        board(club)
        for _ in range(boards - 1):
            club.mail("bob", "octex challenge bob carol")
        return club.mail("bob", "waiting").only

    return letter


def message(club, _):
    return club.mail("carol", "message $ME bob", "Hello").to("bob")


def imported(club, mod):
    (path := club.folder.parent / "members.csv").write_text("name,email\nErin,erin@example.org\n")
    mod("user import --invite", path)
    return club.wait(1 / 24).to("erin") if not (post := club.collect()) else post.to("erin")


def tournament_invitation(club, mod):
    mod("tournament create Cup octex")
    return club.collect().to("bob")


def alert(club, _):
    settings = club.folder / "pbm.toml"
    settings.write_text(settings.read_text().replace("[club]", '[club]\nsignup = "approve"'))
    club.restart()
    club.mail("dave", "signup $ME")
    return club.wait(1 / 24).to("alice")


def application(club, _):
    alert(club, _)
    return next(letter for letter in club.everything if letter.to.startswith("dave"))


def report(club, _):
    board(club)
    rude = club.mail("carol", "octex chat 101 $ME", "You play like a turnip").to("bob")
    return club.reply(rude, "report").to("alice")


def moderators_question(club, _):
    board(club)
    return club.mail("alice", "moderate $ME game undo octex 101", "A slip").only


LETTERS = {
    "a board": board,
    "an old board": old_board,
    "the last board": last_board,
    "a board against the house": house_board,
    "a watched board": watched_board,
    "a refusal": after_board("z9x/"),
    "a question about a move": after_board("I think e7o/ is best"),
    "a question about words": after_board("A moderator would like this game"),
    "a list of moves": after_board("moves"),
    "a preview": after_board("preview e7o/"),
    "a submitted move": after_board("submit e7o/"),
    "a hint": hint,
    "one waiting board": waiting(1),
    "two waiting boards": waiting(2),
    "a notice": lambda club, _: club.mail("bob", "set $ME").only,
    "a message": message,
    "a held message": lambda club, _: club.reply(message(club, _), "Is Alice a moderator?").only,
    "a broadcast": lambda club, _: club.mail("carol", "broadcast $ME", "Hello").to("bob"),
    "a welcome": lambda club, _: club.mail("erin", "hi").only,
    "a proposed name": lambda club, _: club.mail("erin", "hi", "Call me Erin").only,
    "an invitation": lambda club, _: club.mail("bob", "invite $ME erin@example.org").to("erin"),
    "a member's invitation": lambda club, _: club.mail("carol", "invite $ME bob@example.org").to(
        "bob"
    ),
    "an import's invitation": imported,
    "an application": application,
    "a tournament's invitation": tournament_invitation,
    "a tournament's letter": lambda club, mod: (
        club.reply(tournament_invitation(club, mod), "enter").only
    ),
    "an alert": alert,
    "a message to the moderators": lambda club, _: club.mail(
        "bob", "message $ME moderator", "Hello"
    ).to("alice"),
    "a moderator's question": moderators_question,
    "the last letter": after_board("stop"),
    "a question about deleting": after_board("Please delete my account"),
}
