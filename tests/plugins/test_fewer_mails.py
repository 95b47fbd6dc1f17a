"""Held news, `waiting` and -from, in a game with secrets."""

import pytest


def hand(club, seat):
    match = club.match("hands")
    return list(match.true_position.game.hands[match.position.sides[seat]])


def lay(club, name, seat):
    return club.mail(name, f"hands move 101 $ME {hand(club, seat)[0]}").assert_accepted()


@pytest.mark.parametrize("mail", ["turns", "daily"])
def test_held_news_and_waiting_show_each_reader_only_their_own_hand(club, mail):
    for name in ("alice", "bob", "carol"):
        club.mail(name, f"set $ME mail {mail}")
    club.mail("alice", "hands challenge alice bob carol")
    lay(club, "alice", 0)
    lay(club, "bob", 1)
    club.wait(1)
    for seat, name in enumerate(("alice", "bob", "carol")):
        club.mail(name, f"waiting {name}")
        for card in hand(club, seat):
            readers = {each.to for each in club.everything if f" {card}" in each.text}
            assert readers == {f"{name}@example.org"}


def test_no_game_starts_from_one_whose_secrets_are_still_kept(club):
    club.mail("alice", "hands challenge alice bob")
    lay(club, "alice", 0)
    for turn in (0, 1):
        subject = f"hands challenge bob alice -from=101#{turn}"
        club.mail("alice", subject).assert_refused("has secrets")
