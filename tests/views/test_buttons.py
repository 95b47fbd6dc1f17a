"""Playing by the buttons of the HTML part, which open a new mail with nothing of the old one's."""

from random import Random

import pytest

from pbm._mail.format.tags import tags_in
from tests.support.club import address_of
from tests.support.games import begin
from tests.support.pages import button, buttons_of, html_of, tap


def newest(club, name):
    return next(letter for letter in reversed(club.everything) if letter.to == address_of(name))


def for_playing(letter):
    return [each for each in buttons_of(letter) if not each.body.startswith("learn ")]


def labels(letter):
    return [each.label for each in for_playing(letter)]


@pytest.mark.parametrize(
    "challenge",
    [
        pytest.param("octrix challenge alice bob carol -target=20", marks=pytest.mark.slow),
        pytest.param("octago challenge alice bob", marks=pytest.mark.slow),
        "octex challenge alice bob -size=3",
    ],
)
def test_a_whole_game_by_buttons_alone(club, challenge):
    game, rng = challenge.split()[0], Random(1)
    club.mail("alice", challenge)
    while not (match := club.match(game)).position.over:
        seat = next(seat for seat in match.seats if seat.due)
        side = match.side_of(seat)
        offered = for_playing(newest(club, seat.name))
        moves = [each for each in offered if each.label not in ("Accept", "Decline", "How to play")]
        legal = sorted(match.position.game.legal_moves(side))
        if len(legal) > match.setup.game.most_buttons:
            moves = buttons_of(tap(club, seat.name, rng.choice(moves)).only)
            assert {each.body for each in moves} < set(legal)
        else:
            assert sorted(each.body for each in moves) == legal
        chosen = rng.choice(moves)
        tap(club, seat.name, chosen).assert_accepted()
        after = club.match(game)
        played = [event.text for event in after.events() if event.side == side][-1:]
        assert chosen.body in (after.seats[seat.number].face_down, *played)
    assert match.position.turn > 7
    assert labels(newest(club, "bob")) == ["Rematch", "Review", "Another game"]
    tap(club, "bob", button(newest(club, "bob"), "Rematch")).assert_accepted()
    assert club.match(game, 102).seats[0].name == "bob"


def test_a_button_works_for_its_position_and_its_player_only(club):
    first, second, *_ = buttons_of(club.mail("alice", "octex challenge alice bob").to("alice"))
    tap(club, "bob", first).assert_refused("address")
    assert club.match().events() == []
    board = tap(club, "alice", first).to("bob")
    tap(club, "bob", buttons_of(board)[0])
    tap(club, "alice", for_playing(club.everything[0])[-1]).assert_refused("an old mail")
    assert len(club.match().events()) == 2
    assert second.to == club.home.settings.address


def test_a_buttons_subject_names_its_board_and_no_more(club, begun):
    board = club.mail("alice", "octex move 101 $ME c1x/", "Your go").to("bob")
    assert board.subject == "Octex Board 101 bob #4 **"
    (tag,) = tags_in(board.message_id)
    assert {each.subject for each in buttons_of(board)} == {f"Re: Octex Board 101:{tag}"}


def test_only_whoever_can_act_has_buttons(club):
    club.mail("carol", "octex subscribe all $ME")
    post = begin(club)
    assert labels(post.to("alice"))
    assert labels(post.to("bob")) == labels(post.to("carol")) == []
    assert labels(club.mail("stranger", "octex show 101").only) == []


def test_too_many_moves_get_a_button_for_each_first_step(club):
    found = labels(club.mail("alice", "octex challenge alice bob -size=6").to("alice"))
    assert len(found) == 36 and found[0] == "a1"


def test_a_lone_button_beside_moves_that_must_be_typed_is_named(club):
    board = club.mail("alice", "go challenge alice bob").to("alice")
    assert "Type your move, or tap Pass and Send" in html_of(board)


def test_a_paused_game_offers_no_move(club, mod, begun):
    mod.rule("pause octex 101")
    board = club.mail("alice", "octex show 101")[-1]
    assert ">Paused<" in html_of(board) and labels(board) == []


@pytest.mark.parametrize(("label", "told"), [("Accept", "agreed a draw"), ("Reject", "rejected")])
def test_an_offer_is_answered_by_a_tap(club, begun, label, told):
    post = club.mail("alice", "octex move 101 $ME propose")
    assert "Accept" not in labels(post.to("alice"))
    assert told in tap(club, "bob", button(post.to("bob"), label)).to("alice").text


def test_a_challenge_is_declined_by_a_tap(club):
    board = club.mail("alice", "octi challenge alice bob").to("bob")
    assert labels(board) == ["Accept", "Decline"]
    assert "no result" in tap(club, "bob", button(board, "Decline")).to("alice").text


def test_a_swap_and_a_submitted_move(club):
    club.mail("alice", "octex challenge alice bob -swap")
    board = club.mail("alice", "octex move 101 $ME e5x/").to("bob")
    assert "bob swapped" in tap(club, "bob", button(board, "Swap")).to("alice").text
    shown = club.mail("alice", "octex submit 101 $ME a1o\\").only
    assert "alice played a1o\\" in tap(club, "alice", button(shown, "Play a1o\\")).to("bob").text


def test_each_waiting_board_takes_a_tap_of_its_own(club):
    for _ in range(2):
        club.mail("alice", "octrix challenge alice bob")
    offered = buttons_of(club.mail("bob", "waiting").only)
    for board in (101, 102):
        card = next(
            b for b in offered if b.body.startswith(f"octrix {board} ") and len(b.label) == 2
        )
        tap(club, "bob", card).assert_accepted()
        assert club.match("octrix", board).seats[1].face_down == card.body.split()[-1]


def test_waiting_has_keypads_while_they_leave_room_for_the_other_boards(club):
    club.mail("alice", "octago challenge alice bob")
    club.mail("alice", "octex challenge alice bob")
    mail = club.mail("alice", "waiting").only
    assert not [each for each in buttons_of(mail) if each.body == "octex 101 e5x/"]
    tap(club, "alice", button(mail, "ne")).assert_accepted()
    assert [
        step.events[0].text for step in club.match("octago").position.steps if step.is_turn
    ] == ["1ne"]
    assert "octex 101 e5x/" in [each.body for each in buttons_of(newest(club, "alice"))]


def test_the_preview_of_a_reminder_gives_the_time_left(club, begun):
    assert "Your move. Turn 3, 14 days left. bob played a1o/." in html_of(club.wait(7.1).only)
