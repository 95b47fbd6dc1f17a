"""Two players, and a game of Octex for them to play."""

from tests.support.club import address_of, password_of
from tests.support.mails import mail
from tests.support.paths import ROOT
from tests.support.waiting import eventually

ALICE, BOB = address_of("alice"), address_of("bob")
CHALLENGE = "octex challenge alice bob"

_SEED = ROOT / "seeds/octex-whole-game.pbm"
#: The second player wins with the last of these.
MOVES = [line.split()[1] for line in _SEED.read_text().splitlines() if line[:2] in ("O ", "X ")]


def mover(turn):
    return "alice" if turn % 2 else "bob"


def move(turn, board=101, **headers):
    name = mover(turn)
    subject = f"octex move {board} {name} {password_of(name)} {MOVES[turn - 1]}"
    return mail(address_of(name), subject, **headers)


def reply(turn, letter, **headers):
    """That turn's move, as an answer to the letter that asked for it."""
    subject = f"Re: {letter.subject}"
    return mail(letter.to, subject, MOVES[turn - 1], In_Reply_To=letter.message_id, **headers)


def letter_for(relay, address, subject):
    """Wait for a mail whose Subject ends so."""
    return eventually(
        lambda: [each for each in relay.all_for(address) if each.subject.endswith(subject)]
    )[0]


def played(daemon, board=101):
    sql = "SELECT text FROM events JOIN matches ON id = match_id WHERE board = ? ORDER BY number"
    return [text for (text,) in daemon.query(sql, board)]
