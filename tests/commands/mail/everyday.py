"""A club in which each kind of everyday request makes sense, and what should come of it."""

from pathlib import Path

from pbm._accounts import users
from pbm._matches import notes, offers, queues
from pbm._matches.match import State
from pbm._tournaments import entries, tournaments

#: Each line has a kind and a reply. They were written and labelled by a model.
SAMPLES = [
    tuple(line.split("|"))
    for line in Path(__file__).with_name("everyday_requests.txt").read_text().splitlines()
]


def bob(club):
    return users.find(club.home, "bob")


def letter_for(kind, club, mod):
    """Bob's, with the game in a state that suits the request."""
    if kind == "withdraw":
        mod("tournament create Spring octex --format swiss --quiet")
        club.mail("bob", "enter $ME Spring")
    club.mail("alice", "octex challenge alice bob")
    post = club.mail("alice", "octex move 101 $ME e5x/")
    if kind in ("resign", "draw", "undo", "plan", "rematch"):
        post = club.mail("bob", "octex move 101 $ME c3o/")
    if kind == "rematch":
        post = club.mail("alice", "octex resign 101 $ME")
    return post.to("bob")


def _offer(club):
    return offers.open_offer(club.match())


def _has_plan(club):
    match = club.match()
    lines = [list(line.moves) for line in queues.lines_of(match.seat_of(bob(club)))]
    return lines in ([["g5x/", "g3o/"]], [["", "g3o/"]]) or notes.note_of(match, bob(club).id)


def _games(club):
    return club.db.value("SELECT count(*) FROM matches")


#: Whether it has been done.
DONE = {
    "away": lambda club: bob(club).vacation_until,
    "time": lambda club: bob(club).vacation_until,
    "resign": lambda club: club.match().state is State.OVER,
    "draw": lambda club: _offer(club) and not _offer(club).turns,
    "undo": lambda club: _offer(club) and _offer(club).turns,
    "rematch": lambda club: _games(club) == 2,
    "game": lambda club: _games(club) == 2,
    "plan": _has_plan,
    "withdraw": lambda club: (
        not entries.is_in(club.home, tournaments.named(club.home, "Spring"), bob(club))
    ),
    "stop": lambda club: bob(club).mail_is_off,
    "erase": lambda club: not bob(club).is_active,
}
PRIVATE = ("plan", "preview", "stop", "erase")


def check(kind, words, club, mod, *, fresh=False):
    letter = letter_for(kind, club, mod)
    before = club.match().events()
    post = club.mail("bob", "Hello", words) if fresh else club.reply(letter, words)
    subjects = [each.subject for each in post.all_to("bob")]
    questions = [each for each in post.all_to("bob") if 'reply "yes"' in each.text.lower()]
    assert [event.text for event in club.match().events()] == [event.text for event in before]
    assert not (kind in PRIVATE and post.all_to("alice")), "it reached the opponent"
    if kind == "talk":
        assert not questions and words in " ".join(post.to("alice").text.split()), subjects
    elif kind == "preview":
        assert subjects == ["PBM Octex preview"], subjects
    else:
        assert len(questions) == 1 and not DONE[kind](club), subjects
        club.reply(questions[0], "yes").assert_accepted()
        assert DONE[kind](club), subjects
