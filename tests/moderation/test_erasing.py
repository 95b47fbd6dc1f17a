from pbm._mail import mail_log
from pbm._mail.inbound import parked
from pbm._mail.outbound import bounces
from pbm._mail.transport import maildir
from pbm._records.text import write_record
from tests.support.games import begin, play


def test_erasing_leaves_no_byte_of_the_person_and_all_of_the_others(club, mod):
    (club.folder / "pbm.toml").write_text("")  # with rate caps, whose counters name addresses
    club.restart()
    club.add("malice")
    address = "alice@example.org"
    begin(club, options="-publiccomments")
    play(club, "alice", comment="I live at Larch Lane")
    play(club, "bob", comment=f"Is {address.upper()} yours?")
    club.mail("alice", "octex chat 101 $ME", "Larch Lane, number 4")
    for sender in ("alice", "malice", "former"):
        club.mail(sender, "octex show 999")
    with club.db.transaction():
        bounces.count_hard(club.home, address)
        mail_log.note(club.home, "in", "", "a bounce", f"noted: mail to {address} bounced")
    parked.park(club.home, "abc", club.write("alice", "help"), address, "a fault")
    (box := club.folder / maildir.FOLDER / "new").mkdir(parents=True)
    for name in ("alice", "malice"):
        (box / name).write_text(f"To: {name}@example.org\n\nHello\n")
    mod("game resend octex 101 alice")

    mod("user erase alice --address former@example.org --yes")

    left = club.on_disk().lower().replace(b"malice@", b"")
    assert not [word for word in (b"alice@", b"former@", b"larch") if word in left]
    assert mod.json("mail log --user malice")
    assert [path.name for path in box.iterdir()] == ["malice"]
    assert "Is (erased) yours?" in write_record(club.match().record())
    assert club.match().verdict == "bob won"
    mod("check")


def test_erasing_spares_an_address_that_another_account_shares(club, mod):
    mod("user add kid alice@example.org --password pw")
    club.mail("alice", "help")
    mod("user erase kid --yes")
    assert mod.json("mail log --user alice")
