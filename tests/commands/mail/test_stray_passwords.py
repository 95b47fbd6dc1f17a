"""A password that is typed where none is needed is neither passed on nor stored."""

import asyncio
import re
import threading

import pytest

from pbm._accounts import limits, passwords
from pbm._mail.inbound.receiver import Receiver
from pbm._text import HOUR
from pbm.commands._mail import answering
from tests.support.moderator import MODERATED
from tests.support.played_once import played_once
from tests.support.readers import prose
from tests.support.web import WEB, WebBoard

PASSWORD = "opensesame"


@pytest.fixture
def club(make_club):
    club = make_club(MODERATED + WEB, ("alice", "carol"))
    club.add("bob", PASSWORD)
    return club


@pytest.fixture
@played_once
def board(club):
    return club.mail("bob", "octex challenge bob carol -publiccomments").to("bob")


@pytest.fixture
def hashes(monkeypatch):
    """The thread of each check of a password."""
    threads, real = [], passwords._verify
    monkeypatch.setattr(passwords, "_checked", {})
    monkeypatch.setattr(
        passwords, "_verify", lambda *a: threads.append(threading.current_thread()) or real(*a)
    )
    return threads


def assert_kept_secret(club):
    assert not [each.subject for each in club.everything if PASSWORD in each.text.lower()]
    assert PASSWORD.encode() not in club.on_disk().lower()


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        "{}\ne5x/",
        "e5x/\n{}",
        "e5x/\nGood luck!\n {}.\nBob",
        "e5x/\nbob {}",
        "e5x/\nPassword: {}",
        "e5x/\nOpensesame",
        "e5x/ {}",
        "chat {}",
        "chat\n{}",
        "chat\nIt wants my password?\n{}\nI said {} already",
        "Lovely day for it\n{}",
        "note\n{}",
        "report\n{}",
        "submit e5x/\n{}",
        "message carol\n{}",
        "broadcast\n{}",
        "octi challenge carol\n{}",
        "invite friend@example.org\n{}",
    ],
)
def test_in_a_reply_to_a_board(club, board, text):
    for answer in club.reply(board, text.replace("{}", PASSWORD)).all_to("bob"):
        club.reply(answer, "yes" if "Did you mean" in answer.text else "chat")
    assert_kept_secret(club)


@pytest.mark.parametrize("text", ["octex 101 e5x/\n{}", "octex 101 chat {}", "{}", "e5x/\n{}"])
def test_in_a_reply_to_waiting(club, board, text):
    club.reply(club.mail("bob", "waiting").only, text.format(PASSWORD))
    assert_kept_secret(club)


@pytest.mark.parametrize("text", ["{}", "Fine by me\n{}", "chat {}"])
def test_in_a_reply_to_a_message(club, text):
    club.reply(club.mail("carol", "message $ME bob", "A game?").to("bob"), text.format(PASSWORD))
    assert_kept_secret(club)


@pytest.mark.parametrize("subject", ["octex challenge carol", "Can a moderator help me?"])
def test_in_a_mail_that_proves_nothing(club, subject):
    club.mail("bob", subject, f"Here it is\n{PASSWORD}")
    assert_kept_secret(club)


def test_a_reset_code_is_as_secret(club, board):
    code = re.search(r"signoff bob (\w+)", club.mail("bob", "reset bob").only.text)[1]
    assert code not in club.reply(board, f"e5x/\n{code}").to("carol").text


def test_the_move_and_the_other_words_stand_and_the_writer_is_told(club, board):
    post = club.reply(board, f"e5x/\nEnjoy!\n{PASSWORD}")
    assert "bob played e5x/" in post.to("carol").text and "Enjoy!" in post.to("carol").text
    assert any("was your password" in prose(letter) for letter in post.all_to("bob"))


def test_on_the_web(club, board, hashes):
    with WebBoard(club) as web:
        client = web.client()
        client.sign_in("bob", PASSWORD).assert_ok()
        client.act("move", move="e5x/", words=f"Enjoy!\n{PASSWORD}").assert_ok()
        client.act("chat", words=PASSWORD)
        assert hashes and web._thread not in hashes
    assert "Enjoy!" in club.collect().all_to("carol")[0].text
    assert_kept_secret(club)


def test_hashes_are_few_and_off_the_loop_and_a_move_needs_none(club, board, hashes):
    def reply(text):
        raw = club.write("bob", f"Re: {board.subject}", text, In_Reply_To=board.message_id)
        asyncio.run(Receiver(club.home, answering).receive(raw))

    reply("e5x/\nGood luck!")
    assert club.match().turn == 2 and not hashes
    reply("\n".join(["chat", *(f"guess{n}" for n in range(200)), PASSWORD]))
    assert len(hashes) == limits.STRAY_GUESSES.size and threading.current_thread() not in hashes
    club.collect()
    assert_kept_secret(club)


def heard(club, board, word):
    text = club.reply(board, f"chat\nFirst this\n{word}\nThen that").to("carol").text
    return text[text.index("First this") : text.index("Then that")]


@pytest.mark.parametrize("guess", ["chat guess{}", "note on\nguess{}"], ids=["done", "refused"])
def test_after_ten_guesses_a_right_one_looks_like_a_wrong_one(club, board, guess):
    for number in range(limits.STRAY_GUESSES.size):
        club.reply(board, guess.format(number))
    assert heard(club, board, PASSWORD) == heard(club, board, "openbarley")
    club.now += HOUR
    assert "openbarley" in heard(club, board, "openbarley")


def test_refused_taps_count_as_guesses_too(club, board):
    with WebBoard(club) as web:
        client = web.client()
        client.sign_in("bob", PASSWORD).assert_ok()
        for number in range(limits.STRAY_GUESSES.size):
            assert client.act("move", move="z9", words=f"guess{number}").status != 200
    assert heard(club, board, PASSWORD) == heard(club, board, "openbarley")


def test_a_chatty_player_is_not_locked_out(club, board):
    assert "Bobbins" in heard(club, board, "Bobbins")
    club.reply(board, "\n".join(["chat", *(f"word{n}" for n in range(limits.STRAY_GUESSES.size))]))
    for word in ("Bobbins", "Thanks!", "gg", ":-)", "Brilliant!", "よろしくお願いします"):
        assert word in heard(club, board, word)
    club.mail("bob", f"octex move 101 bob {PASSWORD} e5x/").assert_accepted()


def test_a_forger_cannot_use_up_a_players_checks(club, board):
    club.mail("bob", "octi challenge carol", "\n".join(f"word{n}" for n in range(30)))
    assert "openbarley" in heard(club, board, "openbarley")


@pytest.mark.parametrize("marks", ['""', "''", "\u201c\u201d", "<>", "()", "**"])
def test_quotes_do_not_hide_one(club, board, marks):
    assert club.reply(board, f"e5x/\n{marks[0]}{PASSWORD}{marks[1]}").to("carol")
    assert_kept_secret(club)


def test_nor_is_that_of_another_account_at_the_mailbox_passed_on(club, mod):
    mod("user address alice bob@example.org --yes")
    club.collect()
    board = club.mail("bob", "octex challenge alice carol").to("bob")
    assert "Tallyho" in club.reply(board, f"e5x/\nTallyho\n{PASSWORD}").to("carol").text
    assert_kept_secret(club)
