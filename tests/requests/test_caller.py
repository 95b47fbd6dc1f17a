import pytest

from pbm._accounts import users
from pbm._mail.format.read import read_mail
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import tokens
from pbm._requests import account, leaving, starting, talking
from pbm._requests.caller import Caller, NotProved, Proof
from pbm._text import DAY
from pbm.boards.octex import Octex
from tests.support.cases import for_each


def proof_of(club, raw, name="alice"):
    mail = read_mail(raw)
    request = Request(club.home, mail, token=tokens.token_in(club.home, mail))
    return Caller.by_mail(request, users.named(club.home, name)).proof


def test_what_a_mail_proves(club):
    board = club.mail("bob", "octex challenge alice bob").to("alice")

    def reply(sender, prefix="Re: "):
        return club.write(sender, prefix + board.subject, "hello", In_Reply_To=board.message_id)

    assert proof_of(club, club.write("eve", "hello")) is Proof.NONE
    assert proof_of(club, club.write("alice", "hello")) is Proof.FROM_LINE
    assert proof_of(club, reply("alice", "Fwd: ")) is Proof.FROM_LINE
    assert proof_of(club, reply("bob"), "bob") is Proof.FROM_LINE
    assert proof_of(club, reply("eve")) is Proof.LETTER
    assert proof_of(club, reply("alice")) is Proof.FRESH_TOKEN
    club.now += (tokens.ACCOUNT_DAYS + 2) * DAY
    assert proof_of(club, reply("alice")) is Proof.TOKEN


@for_each(
    ("needed", "ask"),
    [
        (Proof.FROM_LINE, lambda c, bob: starting.challenge(c, Octex, [c.user, bob], [])),
        (Proof.LETTER, lambda c, _: leaving.stop_mail(c)),
        (Proof.FRESH_TOKEN, lambda c, _: starting.open_board(c, Octex, 2, [])),
        (Proof.FRESH_TOKEN, lambda c, bob: talking.message(c, [bob], "Hello there")),
        (Proof.FRESH_TOKEN, lambda c, bob: account.block(c, bob, on=True)),
        (Proof.FRESH_TOKEN, lambda c, _: account.vacation(c, 3)),
        (Proof.FRESH_TOKEN, lambda c, _: leaving.delete(c)),
        (Proof.PASSWORD, lambda c, _: leaving.sign_off(c)),
    ],
)
def test_a_request_checks_the_proof_itself(club, needed, ask):
    alice, bob = (users.named(club.home, name) for name in ("alice", "bob"))
    with pytest.raises(NotProved), club.home.db.transaction():
        ask(Caller(club.home, alice, Proof(needed - 1), None), bob)
    before = list(club.db.conn.iterdump())
    with club.home.db.transaction():
        ask(Caller(club.home, alice, needed, None), bob)
    assert list(club.db.conn.iterdump()) != before
