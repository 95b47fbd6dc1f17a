"""Two players, and a game of Octex for them to play."""

from tests.daemon.harness import eventually, mail

ALICE, BOB = "alice@example.org", "bob@example.org"
PLAYERS = {"alice": ALICE, "bob": BOB}
CHALLENGE = "octex challenge alice bob"

MOVES = r"""
    g3o\ e5x\ e3o/ g5x/ c5o/ c3x\ i5o\ i3x/ e9o/ e1x\ g9o/ g1x/ a5o\ f2x\ i1o\
    f4x/ a3o/ d4x\ a9o\ g7x/ i9o/ i7x/ h6o\ e7x\ f6o\ h2x/ c1o\ h4x\ f8o\ g3x/
""".split()  # noqa: SIM905


def mover(turn):
    return "alice" if turn % 2 else "bob"


def move(turn, board=101, **headers):
    name = mover(turn)
    subject = f"octex move {board} {name} {name}-secret {MOVES[turn - 1]}"
    return mail(PLAYERS[name], subject, **headers)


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
