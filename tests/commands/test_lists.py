import email
import io

from pbm._records.text import read_records
from pbm._tournaments import tournaments
from pbm.boards._registry import find_game

LONG = (
    "a_player_with_a_name",
    "b_player_with_a_name",
    "c_player_with_a_name",
    "d_player_with_a_name",
)


def test_show_gives_any_turn_also_after_a_take_back_and_the_end(club):
    club.mail("alice", "octex challenge alice bob")
    script = ["alice e5x/", "alice undo", "bob accept", "alice c3x/", "bob a1x/", "alice resign"]
    for name, move in map(str.split, script):
        club.mail(name, f"octex move 101 $ME {move}")
    first, start, end = club.mail("carol", "octex show 101#1 101#0 101")
    assert first.subject == "Octex Board 101 bob #2"
    assert "1. c3x/" in first.text and "a1x/" not in first.text
    assert "1. " not in start.text and end.subject == "Octex Board 101"
    assert "only 2 turns" in club.mail("carol", "octex show 101#3").only.text


def test_a_turn_may_stand_apart_from_its_board(club):
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex challenge alice carol")
    club.mail("alice", "octex move 101 $ME e5x/")
    for typed in ("101 #0", "101 # 0", "101# 0"):
        assert club.mail("carol", f"octex show {typed}").only.subject == "Octex Board 101 alice #1"
        assert "1. e5o/" in club.mail("carol", f"octex preview {typed} e5o/").only.text
    _, second = club.mail("carol", "octex show #101 #102")
    assert second.subject == "Octex Board 102 alice #1"


def test_filters(club):
    for subject in (
        "octex challenge alice bob",
        "octi challenge bob alice",
        "octex challenge alice carol",
    ):
        club.mail("alice", subject)
    club.mail("carol", "octex resign 102 $ME")

    def boards(subject):
        return [" ".join(letter.subject.split()[0:3:2]) for letter in club.mail("x", subject)]

    assert boards("all show alice") == ["Octi 101", "Octex 101"]
    assert boards("all show alice next") == ["Octex 101"]
    assert boards("octex show alice inactive") == ["Octex 102"]
    assert boards("octex show bob carol ALL") == ["Octex 102", "Octex 101"]


def test_long_lists_are_cut_and_say_how_to_go_on(club):
    for _ in range(45):
        club.mail("alice", "octex challenge alice bob")
    post = club.mail("alice", "octex show alice")
    assert len(post) == 11 and "-page=2" in post[-1].text
    assert len(club.mail("alice", "octex show alice -page=5")) == 5
    first, second = (club.mail("x", f"octex games -page={n}").only.text for n in (1, 2))
    assert "-page=2" in first and "-page" not in second
    assert [first.count("alice, bob"), second.count("alice, bob")] == [40, 5]
    assert len(club.mail("alice", "multiple", "octex show alice\n" * 25)) < 45


def test_tables_fit_a_mail_and_show_no_address(make_club):
    club = make_club(players=LONG)
    for _ in range(2):
        club.mail(LONG[0], f"octrix challenge {' '.join(LONG)} -teams")
    for name, side in zip(LONG, ("P1", "P2", "P3", "P4"), strict=True):
        card = next(club.match("octrix").position.game.legal_moves(side))
        club.mail(name, f"octrix move 101 $ME {card}")
    club.mail(LONG[0], "octrix resign 101 $ME")
    for subject in (
        "games all",
        "standings",
        "ratings",
        "history",
        "list",
        "show 101 102",
        "moves 102",
    ):
        for letter in club.mail("x", f"octrix {subject}"):
            assert LONG[1][:8] in letter.text and "@" not in letter.text
            assert max(map(len, letter.text.splitlines())) <= 72, letter.text


def test_export_attaches_the_record(club):
    club.mail("alice", "octex challenge alice bob -size=3")
    club.mail("alice", "octex move 101 $ME c3x/")
    message = email.message_from_bytes(club.mail("x", "octex export 101").only.raw)
    (part,) = [part for part in message.walk() if part.get_filename() == "octex-101.pbm"]
    assert list(read_records(io.BytesIO(part.get_payload(decode=True)))) == [club.match().record()]


def test_a_tournament_by_mail(club):
    with club.db.transaction():
        spring = tournaments.create(club.server, "Spring", find_game("octex"), {}, 1)
    for name in ("alice", "bob", "carol"):
        assert not club.mail(name, "enter $ME spring").refused
    with club.db.transaction():
        boards = tournaments.start(club.server, spring)
    assert sorted(match.seats[0].name for match in boards) == ["alice", "bob", "carol"]
    club.collect()
    assert club.mail("bob", "enter $ME spring off").refused
    for match in boards:
        loser = max(seat.name for seat in match.seats)
        club.mail(loser, f"octex resign {match.board} $ME")
    rows = [line.split() for line in club.mail("x", "tournament spring").only.text.splitlines()]
    assert ["1", "A", "alice", "2", "1", "2"] in rows and ["B", "0", ".", "1"] in rows
    assert "finished" in club.mail("x", "tournaments").only.text
