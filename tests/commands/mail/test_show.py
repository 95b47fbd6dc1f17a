import email
import io

from pbm._records.text import read_records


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


def test_export_attaches_the_record(club):
    club.mail("alice", "octex challenge alice bob -size=3")
    club.mail("alice", "octex move 101 $ME c3x/")
    message = email.message_from_bytes(club.mail("x", "octex export 101").only.raw)
    (part,) = [part for part in message.walk() if part.get_filename() == "octex-101.pbm"]
    assert list(read_records(io.BytesIO(part.get_payload(decode=True)))) == [club.match().record()]
