"""The server's mail to itself, with `clock.probe` left unset."""

import pytest

from pbm._mail import flow
from pbm._matches.match import State
from tests.support.club import NO_CAPS, Post
from tests.support.games import begin
from tests.support.sweeps import sweep

RELAY = f'{NO_CAPS}[relay]\nhost = "127.0.0.1"\n'
US = "pbm@localhost"


def wait_with_mail_flowing(club, days, junk=False):
    post = Post()
    for _ in range(days * 12):
        post += (sent := club.wait(1 / 12))
        for probe in sent.all_to(US):
            assert not club.deliver(probe.raw, junk=junk)
    return post


def start_a_game(club):
    begin(club, options="-forfeittime=3")


@sweep("junk", [False, True], quick=[True])
def test_nobody_forfeits_while_letters_leave_and_no_mail_comes_in(make_club, junk):
    club = make_club(RELAY)
    wait_with_mail_flowing(club, 2, junk)
    start_a_game(club)
    club.wait(5)
    assert club.match().state is State.PLAYING
    assert "has not come back" in flow.stoppage(club.home)
    assert "alice ran out of time" in wait_with_mail_flowing(club, 5).all_to("bob")[-1].text


def test_probes_that_never_came_back_stop_no_clock_and_are_few(make_club):
    club = make_club(RELAY)
    (probe,) = club.wait(2).all_to(US)
    club.mail(US, probe.subject, "Spam often bears its reader's own address.")
    start_a_game(club)
    assert len(club.wait(8).all_to(US)) == 1
    assert club.match().state is State.OVER


@pytest.mark.parametrize("later", [RELAY.replace("127.0.0.1", "localhost"), NO_CAPS])
def test_another_way_out_has_to_prove_itself_again(make_club, later):
    club = make_club(RELAY)
    assert wait_with_mail_flowing(club, 2).all_to(US)
    (club.folder / "pbm.toml").write_text(later)
    club.restart()
    club.wait(1)
    assert not flow.stoppage(club.home)


def test_probes_go_on_after_the_servers_own_address_has_bounced(make_club):
    club = make_club(RELAY)
    wait_with_mail_flowing(club, 2)
    club.db.table("bouncing").insert({"address": US, "bounces": 3, "latest": club.now, "paused": 1})
    assert wait_with_mail_flowing(club, 1).all_to(US)


@pytest.mark.parametrize("settings", [NO_CAPS, f"{RELAY}[clock]\nprobe = false\n"])
def test_no_probe_goes_without_a_relay_or_against_the_setting(make_club, settings):
    assert not make_club(settings).wait(2)
