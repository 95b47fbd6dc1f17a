from tests.support.cases import for_each
from tests.support.club import password_of
from tests.support.games import begin, play

PLAN = "Aim for the left corner"


def test_a_note_shows_on_its_writers_boards_and_nowhere_else(club, mod):
    begin(club, options="-publiccomments")
    club.mail("carol", "octex subscribe 101 $ME")
    assert PLAN in club.mail("alice", "octex note 101 $ME", PLAN).only.text
    assert PLAN in play(club, "alice").to("alice").text
    club.mail("carol", f"octex showas alice {password_of('alice')}")
    club.mail("carol", "octex export 101")
    assert PLAN not in club.mail("alice", "octex show 101").only.text  # a From proves nothing
    assert {letter.to for letter in club.everything if PLAN in letter.text} == {"alice@example.org"}
    assert PLAN not in str(club.match().record())


def test_a_note_is_replaced_and_removed_but_never_lost_by_a_slip(club):
    begin(club)
    club.mail("alice", "octex note 101 $ME", "first")
    assert "first\n" not in club.mail("alice", "octex note 101 $ME", PLAN).only.text
    club.mail("alice", "octex note 101 $ME").assert_refused("Write the note in the body")
    club.mail("alice", "octex note 101 $ME", "x" * 2001).assert_refused("2,000 characters at most")
    club.mail("carol", "octex note 101 $ME", PLAN).assert_refused("carol is not a player")
    assert PLAN in club.mail("alice", "octex showas $ME").only.text
    assert "private note" not in club.mail("alice", "octex note 101 $ME off").only.text


def test_a_replacement_does_not_inherit_the_note(club, mod):
    begin(club)
    club.mail("alice", "octex note 101 $ME", PLAN)
    post = mod.rule("replace octex 101 alice carol")
    assert PLAN not in post.to("carol").text


def test_erasing_takes_a_players_notes_and_their_address_in_others(club, mod):
    begin(club)
    club.mail("alice", "octex note 101 $ME", PLAN)
    club.mail("bob", "octex note 101 $ME", "She is alice@example.org")
    mod("user erase alice --yes")
    assert PLAN.encode() not in club.on_disk()
    assert b"alice@example.org" not in club.on_disk()


def test_a_note_by_reply(club):
    board = begin(club).to("alice")
    assert PLAN in club.reply(board, f"Note\n{PLAN}").only.text


@for_each("start", ["note ", "Note: ", "Note:\n", "notes\n", "Private note - "])
def test_a_note_in_the_wrong_shape_is_never_passed_on(club, start):
    board = begin(club).to("alice")
    answer = club.reply(board, start + PLAN).only
    assert answer.to == "alice@example.org" and "note" in answer.text
