"""A game's own file format, by mail, on the site and in the program. Chess is the example."""

from email import message_from_bytes, policy

import pytest

from tests.support.cases import for_each
from tests.support.cli import pbm
from tests.support.played_once import played_once
from tests.support.web import SETTINGS, WebBoard

pytest.importorskip("chess")

PGN = '[White "Réti, Richard"]\n[Black "bob"]\n\n1. e4 {Buy pills} e5 2. Nf3 Qh4 3. Nxh4 1-0\n'


@played_once
def open_board(club):
    club.mail("alice", "chess challenge alice bob")
    for name, move in ("alice", "e4"), ("bob", "c5"):
        club.mail(name, f"chess move 101 $ME {move}").assert_accepted()


@pytest.fixture
def club(make_club):
    open_board(club := make_club(SETTINGS))
    return club


def attaching(club, data, kind="application/x-chess-pgn", subject="chess import $ME"):
    mail = message_from_bytes(club.write("alice", subject, "Here it is."), policy=policy.default)
    mail.add_attachment(data, *kind.split("/"), filename="game.pgn")
    return club.deliver(mail.as_bytes())


def test_every_way_out_gives_the_same_file(club, tmp_path):
    text = pbm(club.folder, "export", "--format", "pgn").stdout
    assert '[White "alice"]' in text and text.endswith("1. e4 c5 *\n")
    (file,) = club.mail("carol", "chess export 101").only.message.iter_attachments()
    assert (file.get_filename(), file.get_content()) == ("chess-101.pgn", text)
    (file,) = club.mail("carol", "chess export 101 pbm").only.message.iter_attachments()
    assert file.get_content().startswith('[Game "chess"]')
    pbm(club.folder, "site", tmp_path / "site")
    assert (tmp_path / "site/chess/101.pgn").read_text() == text
    assert 'href="101.pgn"' in (tmp_path / "site/chess/101.html").read_text()
    with WebBoard(club) as web:
        assert web.client("carol").get("chess/101.pgn").text == text
        assert web.client("carol").get("chess/101.sgf").status == 404


def test_a_format_that_a_game_lacks_is_refused(club):
    pbm(club.folder, "export", "octex", "--format", "pgn", status=1, reason="as pbm only")
    pbm(club.folder, "export", "--format", "doc", status=1, reason="No game here has that")
    club.mail("alice", "chess export 101 sgf").assert_refused("as pgn or pbm only")
    attaching(club, PGN.encode(), subject="octex import $ME").assert_refused("no file format")


def test_an_earlier_export_is_known_again(club, tmp_path):
    (path := tmp_path / "saved").write_text(pbm(club.folder, "export", "--format", "pgn").stdout)
    club.mail("alice", "chess move 101 $ME Nf3").assert_accepted()
    assert "Imported 0 games" in pbm(club.folder, "import", "--link", path).stdout
    assert "here already: 1 game" in attaching(club, path.read_bytes()).only.text
    assert "1... bob c5" in pbm(club.folder, "replay", path).stdout


@pytest.mark.parametrize("kind", ["application/octet-stream", "text/plain", "pasted"])
def test_a_member_brings_a_game_and_plays_on_from_it(club, kind):
    if kind == "pasted":
        post = club.mail("alice", "chess import $ME", f"Hello,\n\n{PGN}\nAlice")
    else:
        post = attaching(club, PGN.encode("latin-1"), kind)
    assert "Imported 1 game: Chess 102." in post.only.text
    record = pbm(club.folder, "export", "chess", "102").stdout
    assert '[Players "Réti_Richard bob.imported"]' in record and "pills" not in record
    club.mail("alice", "chess review 102")
    assert club.outcome.endswith("will follow")
    club.mail("alice", "chess challenge alice bob -from=102#4").assert_accepted()
    club.mail("alice", "chess move 103 $ME Nxh4").assert_accepted()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a shopping list", "No PGN was found"),
        (PGN + PGN.replace("Nf3", "Nf4"), "line 8: Move 2 of White"),
        (PGN * 21, "20 games a day"),
        ('[Event "?"]\n' + "Nf3 Nf6 Ng1 Ng8 " * 300, "1,000 turns at most"),
    ],
    ids=["no game", "bad move", "many games", "many turns"],
)
def test_a_refused_file_adds_nothing(club, text, reason):
    attaching(club, text.encode()).assert_refused(reason)
    club.mail("alice", "chess show 102").assert_refused("no board")


def test_a_pasted_game_may_be_longer_than_a_comment(club):
    annotated = PGN.replace("Buy pills", "A long note.\n" * 900)
    assert "Imported 1 game" in club.mail("alice", "chess import $ME", annotated).only.text


def test_two_formats_are_refused_with_a_reason(club):
    club.mail("alice", "chess export 101 pgn pbm").assert_refused("one format")


def test_a_game_pasted_in_a_reply_is_no_talk_and_no_move(club):
    board = club.mail("alice", "chess show 101").only
    assert "Imported 1 game" in club.reply(board, f"chess import\n{PGN}").only.text


@for_each("words", ["pgn", "PGN please", "Can you send me the PGN?"])
def test_a_reply_that_names_the_format_brings_the_file(club, words):
    letter = club.mail("alice", "chess move 101 $ME Nf3").to("bob")
    (file,) = club.reply(letter, words).only.message.iter_attachments()
    assert file.get_filename() == "chess-101.pgn"
    assert "my PGN is lost" in club.reply(letter, "my PGN is lost").to("alice").text


@pytest.mark.parametrize("subject", ["", "my game from last night"])
def test_a_file_with_no_command_is_told_how_to_come_in(club, subject):
    refusal = attaching(club, PGN.encode(), subject=subject).assert_refused("holds a file in PGN")
    assert "chess import alice PASSWORD" in refusal.text
    assert "PGN" not in attaching(club, b"a shopping list", subject=subject).only.text


def test_pasted_text_keeps_its_letters_whatever_charset_it_names(club):
    text = "(;GM[1]CA[ISO-8859-1]SZ[9]PB[René]PW[Zoë];B[ee];W[cc])"
    club.mail("alice", "go import $ME", text).assert_accepted()
    with WebBoard(club) as web:
        web.client("alice").post("go/import", pasted=text.replace("cc", "dd")).assert_ok()
    assert pbm(club.folder, "export", "go").stdout.count('[Players "René Zoë"]') == 2


def test_a_later_member_inherits_no_imported_game(club):
    pgn = PGN.replace("Réti, Richard", "Ding, Liren").replace("bob", "dave")
    club.mail("alice", "chess import $ME", pgn).assert_accepted()
    assert club.match("chess", 102).setup.players == ("Ding.Liren", "dave.imported")
    club.add("dave")
    with WebBoard(club) as web:
        assert "chess/102" not in web.client("dave").get("players/dave.html").assert_ok().text
