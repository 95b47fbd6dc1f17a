from contextlib import suppress

import pytest

from pbm._accounts import limits
from pbm._errors import TryLater
from pbm._mail.format.read import read_mail
from pbm._mail.inbound import intake
from pbm._mail.outbound import bounces
from pbm.commands._mail import answering
from tests.support.club import password_of
from tests.support.games import begin, legal


def broken(request):
    raise ZeroDivisionError


def park(club, raw):
    for _ in range(limits.TRIES_BEFORE_PARKING.size):
        with suppress(TryLater):
            intake.take(club.home, read_mail(raw), raw, broken)
    club.collect()


def send(club, sender, subject, body=""):
    """Leave the answers in the outbox."""
    raw = club.write(sender, subject, body)
    intake.take(club.home, read_mail(raw), raw, answering.answer)


def test_the_log_says_what_happened_to_a_move(club, mod):
    begin(club)
    club.mail("carol", "help")
    club.mail("alice", "octex move 101 alice oops a1x/")
    send(club, "alice", f"octex move 101 $ME {legal(club, 'alice')}")
    story = [(row["direction"], row["outcome"]) for row in mod.json("mail log --user alice")]
    assert story[0][1].startswith("waiting in the outbox")
    assert story[1:4] == [
        ("in", "done"),
        ("out", "sent"),
        ("in", "refused: That is not the password of alice"),
    ]
    on_board = mod.json("mail log --game octex --board 101")
    assert {row["address"] for row in on_board} == {"alice@example.org", "bob@example.org"}
    assert [row["direction"] for row in mod.json("mail log --address CAROL@")] == ["out", "in"]
    assert mod.json("mail log --game octi") == []
    assert "oops" not in mod("mail log")


@pytest.mark.parametrize("form", ["", "--json"])
def test_secrets_need_reveal_which_is_audited(club, mod, form):
    begin(club)
    mod("game start octrix alice bob")
    club.collect()
    card = legal(club, "alice", "octrix")
    send(club, "alice", f"octrix move 101 $ME {card}")
    send(club, "bob", "octex queue 101 $ME i9x/")
    send(club, "alice", "octex submit 101 $ME i1o/")
    send(club, "bob", "octex chat 101 $ME", "first secret\n\nsecond secret")
    send(club, "bob", "message $ME carol", "third secret")
    letters = club.db.all("SELECT id, message_id FROM outbox")
    lines = ["game show octex 101", "game show octrix 101", "mail outbox", "mail log"]
    lines += [f"mail show {letter['id']}" for letter in letters]
    secrets = ["i9x/", "i1o/", f"move is {card}", "first secret", "second secret", "third secret"]
    secrets += [letter["message_id"].split(".")[0][1:] for letter in letters]

    shown = "".join(mod(f"{line} {form}") for line in lines)
    assert not [secret for secret in secrets if secret in shown]
    assert card not in str(mod.json("game show octrix 101")["secrets"])
    assert "reveal" not in mod.actions()

    shows = [line for line in lines if " show " in line]
    shown = "".join(mod(f"{line} {form} --reveal") for line in shows)
    assert all(secret in shown for secret in secrets)
    assert mod.actions().count("reveal") == len(shows)
    assert mod.json("game show octrix 101 --reveal")["secrets"][0]["move"] == card


def test_parked_mail_is_hidden_and_runs_once_the_fault_is_mended(club, mod, monkeypatch):
    begin(club)
    move = legal(club, "alice")
    park(club, club.write("alice", f"octex move 101 $ME {move}", "\x1b[31m[bold]hi"))
    (name,) = [row["id"] for row in mod.json("mail parked")]
    mod("status", status=1, reason="could not be handled")
    assert password_of("alice") not in mod("mail show", name) + mod("mail show --json", name)
    revealed = mod("mail show --reveal", name)
    assert password_of("alice") in revealed
    assert "\n[31m[bold]hi" in revealed
    with monkeypatch.context() as patch:
        patch.setattr(answering, "answer", broken)
        mod("mail retry", name, status=1, reason="stays parked")
    assert "done" in mod("mail retry", name)
    assert f"alice played {move}" in club.collect().to("bob").text
    mod.assert_refused("mail retry", name, reason="No mail")
    mod("status")


def test_dropping_is_all_or_nothing_and_is_logged(club, mod):
    park(club, club.write("bob", "help"))
    send(club, "alice", "help")
    names = [mod.json(f"mail {place}")[0]["id"] for place in ("outbox", "parked")]
    mod.assert_refused("mail drop", *names, reason="--yes")
    mod.assert_refused("mail drop --yes", *names, "9" * 30, reason="No mail")
    mod("mail drop --yes", *names)
    assert mod.json("mail parked") == []
    assert [each["subject"] for each in mod.json("mail outbox")] == ["PBM Mail dropped"]
    assert "dropped" in mod.json("mail log --user alice")[0]["outcome"]


def test_mail_that_the_relay_put_off_is_a_warning_and_can_be_hurried(club, mod):
    send(club, "alice", "help")
    club.now += 2 * 3600
    club.db.run("UPDATE outbox SET attempts = 9, next_try = ?, error = '451 busy'", club.now + 999)
    assert (
        mod.json("status", status=1, reason="put off for over an hour")["outbox_age_minutes"] == 120
    )
    assert "451 busy" in mod("mail log")
    assert club.collect() == []
    mod("mail retry --outbox")
    assert club.collect().to("alice")


def test_a_paused_address_is_shown_and_resumed(club, mod):
    begin(club)
    for _ in range(bounces.PAUSE_AFTER):
        bounces.count_hard(club.home, "alice@example.org")
    assert mod.json("status")["paused_addresses"] == ["alice@example.org"]
    assert mod.json("mail bouncing")[0]["players"] == ["alice"]
    mod.assert_refused("mail resume bob@example.org", reason="not bouncing")
    mod("mail resume Alice@example.org")
    assert club.collect().to("alice").subject == "Octex Board 101 alice #3"


def test_an_announcement_reaches_each_address_once(club, mod):
    mod("user add kid alice@example.org --password pw")
    mod("user ban carol --yes --reason spam")
    club.mail("bob", "set $ME broadcasts off")
    mod.assert_refused("mail announce Hello --yes", reason="either")
    mod.assert_refused("mail announce Hello --yes --body", " ", reason="needs")
    mod("mail announce --file - --yes", "Down\r\nBcc: x@example.org", stdin="On Süday.\r\n")
    post = club.collect()
    assert sorted(letter.to for letter in post) == ["alice@example.org", "bob@example.org"]
    assert post[0].subject == "PBM Announcement: Down Bcc: x@example.org"
    assert "On Süday." in post[0].text
