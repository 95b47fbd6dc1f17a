import re

import pytest

from pbm._mail.format.read import read_mail
from pbm._mail.outbound import tokens
from pbm._text import DAY
from tests.support.cases import for_each
from tests.support.club import NO_CAPS, password_of
from tests.support.pages import buttons_of, tap

REPLACED = "<0100019a@relay.example>"


@pytest.fixture
def board(club):
    return club.mail("alice", "octex challenge alice bob").to("alice")


def moves(club):
    return [event.text for event in club.match().events()]


def test_a_token_dies_with_a_take_back_and_an_offer_and_a_restore(club, board):
    club.reply(board, "e5x/")
    offer = club.mail("alice", "octex move 101 $ME undo").to("bob")
    again = club.reply(offer, "accept").to("alice")
    assert again.subject == "Octex Board 101 alice #1"
    club.reply(board, "c3x/").assert_refused("replied to an old mail")
    first_offer = club.reply(again, "propose").to("bob")
    club.mail("alice", "octex move 101 $ME reject")
    second_offer = club.mail("alice", "octex move 101 $ME draw").to("bob")
    club.reply(first_offer, "accept").assert_refused("replied to an old mail")
    club.db.remember("era", "restored")
    club.reply(second_offer, "accept").assert_refused("replied to an old mail")


def test_a_token_is_found_among_several_ids(club, board):
    parents = f"<first@example.org> {board.message_id}"
    club.mail("alice", f"Re: {board.subject}", "e5x/", In_Reply_To=parents)
    assert moves(club) == ["e5x/"]


def test_a_reply_to_two_boards_plays_only_on_the_one_that_it_shows(club, board):
    other = club.mail("alice", "octex challenge alice carol").to("alice")
    parents = f"{other.message_id} {board.message_id}"
    club.mail("alice", "Re: boards", "c3x/", In_Reply_To=parents).assert_refused("old mail")
    club.reply(board, "e5x/", In_Reply_To=parents)
    assert moves(club) == ["e5x/"]


def test_a_token_works_only_from_the_players_addresses_and_not_forwarded(club, board):
    refusal = club.reply(board, "e5x/", sender="bob").only
    assert "another address" in refusal.text
    club.reply(refusal, "resign").assert_refused("cannot act on a board")
    assert "forwarded" in club.reply(board, "e5x/", prefix="Fwd: ").only.text
    bobs = club.mail("bob", "octex show 101").only
    forged = re.sub(r"<\d+", board.message_id.split("-")[0], bobs.message_id)
    post = club.mail("alice", f"Re: {board.subject}", "e5x/", In_Reply_To=forged)
    post.assert_refused("cannot act on a board")
    post.assert_refused("keep the quoted mail below your reply")
    assert moves(club) == []


def test_whoever_sends_a_button_with_its_subject_cut_short_is_told_to_reply(club, board):
    key = buttons_of(board)[0]
    post = tap(club, "alice", key._replace(subject=key.subject[:-5]))
    post.assert_refused("If you tapped a button, its Subject was changed or cut short: use Reply")
    club.reply(board, "e5x/")
    assert moves(club) == ["e5x/"]


def test_another_sender_gets_no_token(club, board):
    post = club.mail("cafe", f"octex move 101 alice {password_of('alice')} e5x/")
    assert {letter.to.split("@")[0] for letter in post} == {"alice", "bob", "cafe"}
    club.reply(post.to("cafe"), "resign", sender="alice").assert_refused("cannot act on a board")


def test_the_plus_address_carries_the_token_when_a_relay_rewrites_ids(make_club):
    club = make_club(NO_CAPS + "[mail]\nplus_addressing = true\n")
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    plus = re.search(r"Reply-To: (?:.*<)?(pbm\+[^>\s]+)", board.raw.decode())[1]
    assert len(plus.split("@")[0]) <= 64
    club.reply(board, "e5x/", In_Reply_To="<rewritten@relay.example>", To=plus)
    assert moves(club) == ["e5x/"]


def test_a_plus_address_that_would_be_too_long_is_left_out(make_club):
    address = f'address = "{"p" * 30}@example.org"\n'
    club = make_club(address + NO_CAPS + "[mail]\nplus_addressing = true\n")
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    assert not board.message["Reply-To"]
    club.reply(board, "e5x/").assert_accepted()


def by_references(club, letter, body):
    thread = f"{letter.message['References']} {REPLACED}"
    return club.mail(letter.to, "Re: it", body, In_Reply_To=REPLACED, References=thread)


def by_quote(club, letter, body):
    return club.reply(letter, body, In_Reply_To=REPLACED, References=REPLACED)


def by_unmarked_quote(club, letter, body):
    return club.mail(letter.to, f"Re: {letter.subject}", f"{body}\n\n{letter.text}")


def by_link(club, letter, body):
    return club.mail(letter.to, tokens.link_subject(letter.subject, letter.message_id), body)


ROUTES = [by_references, by_quote, by_unmarked_quote, by_link]


@for_each("route", ROUTES)
def test_a_reply_works_without_our_message_id_and_for_its_position_only(club, board, route):
    bobs = route(club, board, "e5x/\nGood luck!").to("bob")
    assert "alice writes:\n  Good luck!\n\nClock" in bobs.text
    route(club, bobs, "a1x/")
    route(club, board, "c3x/").assert_refused("replied to an old mail")
    assert moves(club) == ["e5x/", "a1x/"]


@for_each("route", ROUTES)
def test_an_address_is_confirmed_without_our_message_id(club, route):
    request = club.mail("alice", "change address $ME new@example.org").to("new")
    assert "this address is confirmed" in route(club, request, "Yes").only.text


def test_a_thread_plays_only_on_the_board_that_the_reply_shows(club, board):
    now = club.reply(club.reply(board, "e5x/").to("bob"), "a1x/").to("alice")
    other = club.mail("alice", "octex challenge alice carol").to("alice")
    for quoted in (board, other):
        post = club.reply(quoted, "c3x/", In_Reply_To=REPLACED, References=now.message_id)
        post.assert_refused("replied to an old mail")
    assert (moves(club), club.match(board=102).events()) == (["e5x/", "a1x/"], [])
    club.reply(now, "c3x/", In_Reply_To=REPLACED, References=board.message_id).assert_accepted()


def test_the_newest_of_a_long_thread_counts(club, board):
    now = club.reply(club.reply(board, "e5x/").to("bob"), "a1x/").to("alice")
    thread = "\r\n ".join([*[board.message_id, REPLACED] * 40, now.message_id, REPLACED])
    club.mail("alice", "Re: it", "c3x/", References=thread).assert_accepted()
    assert moves(club) == ["e5x/", "a1x/", "c3x/"]


def test_a_token_is_blotted_from_a_comment(club, board):
    tag = re.search("Ref: (.*)", board.text)[1]
    text = club.reply(board, f"e5x/\nWhat is {tag.upper()} for?").to("bob").text
    assert "  What is ***** for?\n" in text


def token_of(club, letter, sender=None):
    raw = club.write(sender or letter.to, "Re: it", In_Reply_To=letter.message_id)
    return tokens.token_in(club.home, read_mail(raw))


def test_no_changed_character_gives_another_token(club, board):
    whole, tag = token_of(club, board), re.search("Ref: (.*)", board.text)[1]
    for at in range(len(tag)):
        board.message_id = f"<{tag[:at]}{'7' if tag[at] != '7' else '8'}{tag[at + 1 :]}@localhost>"
        token = token_of(club, board)
        assert not token or vars(token) == vars(whole) | {"sealed": False}


def test_the_right_to_the_account_lasts_30_days_and_a_move_for_its_position(club, board):
    club.now += 30 * DAY
    assert token_of(club, board).for_account
    assert not token_of(club, board, "bob").for_account
    club.now += DAY
    assert not token_of(club, board).for_account
    club.reply(board, "e5x/").assert_accepted()


@pytest.mark.parametrize(
    "change", ["change password $ME another-one", "change address $ME new@example.org"]
)
def test_the_right_to_the_account_ends_with_a_change(club, board, change):
    report = club.mail("alice", change).to("alice")
    assert not token_of(club, board).for_account
    assert token_of(club, report).for_account


def test_a_letter_to_an_address_that_was_only_named_gives_no_right_to_the_account(club):
    request = club.mail("alice", "change address $ME new@example.org").to("new")
    assert not token_of(club, request, "alice").for_account
