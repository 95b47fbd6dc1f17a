"""The moderator's pages: who may, with what proof, and what each form does."""

import re
from base64 import b64encode

import pytest

from pbm._accounts import addresses, limits, users
from pbm._errors import TryLater
from pbm._mail.outbound import bounces, letters, outbox
from pbm._mail.outbound.drafts import notice
from pbm._moderation import inbox
from pbm._requests.caller import Proof
from pbm.commands._web.moderate.deeds import DEEDS
from tests.support.club import password_of
from tests.support.moderating import PAGES, SETTINGS, form_of, words_on
from tests.support.played_once import played_once
from tests.support.web import WebBoard

GAME, BOB, CUP = (
    "moderate/games/octex/101",
    "moderate/members/bob",
    "moderate/tournaments/Spring-Cup",
)
NEW_CUP = {"name": "Spring Cup", "game": "octex", "format": "swiss", "pace": "brisk"}


@played_once
def open_board(club):
    """Alice moderates. On Octex 101 bob and carol have each moved once."""
    club.mail("bob", "octex challenge bob carol")
    club.mail("bob", "octex move 101 $ME e5x/")
    club.mail("carol", "octex move 101 $ME a1o/", "You play like a turnip")


@pytest.fixture
def club(make_club):
    open_board(club := make_club(SETTINGS))
    return club


@pytest.fixture
def alice(web):
    return web.client("alice")


def audited(mod):
    return [(each["moderator"], each["action"]) for each in mod.json("audit")]


def test_only_a_moderator_gets_a_page_or_does_a_deed(web, mod):
    stranger, bob = web.client(), web.client("bob")
    for path in (*PAGES, GAME, CUP):
        assert stranger.get(path).status == 303
        bob.get(path).assert_refused(403, "moderators")
    for path in ("moderate/import", *(f"moderate/do/{name}" for name in DEEDS)):
        stranger.post(path).assert_refused(401, "not signed in")
        bob.post(path, password=password_of("bob")).assert_refused(403, "moderators")
    assert audited(mod) == []


def test_a_cookie_alone_gives_nothing_away_and_ends_nothing(alice, mod):
    grave = """address announce ban cancel join-renew mail-drop move password-link rename replace
    rule tournament-cancel tournament-finish tournament-withdraw unban undo vacation-end"""
    assert sorted(name for name in DEEDS if DEEDS[name].proof is Proof.PASSWORD) == grave.split()
    for name in grave.split():
        alice.post(f"moderate/do/{name}", user="bob").assert_refused(403, "not your password")
    assert audited(mod) == []


def test_a_cookie_alone_gets_no_more_guesses_at_its_own_password(club, alice):
    for _ in range(limits.GUESSES.size):
        alice.post("moderate/do/join-renew", password="wrong").assert_refused(403, "not your")
    alice.post("moderate/do/password-code", user="alice").assert_refused(400, "own account")
    assert limits.GUESSES.is_spent(club.home, users.named(club.home, "alice").id, "away")


def test_a_cookie_alone_cannot_mail_members_without_end(make_club):
    club = make_club(SETTINGS.replace("mails_per_hour = 0", "mails_per_hour = 1"))
    with club.db.transaction():
        moderator, limit = users.named(club.home, "alice"), limits.MODERATOR_TAPS
        for _ in range(limit.most(club.home) - 2):
            limit.take(club.home, moderator)
    with WebBoard(club) as web:
        write = form_of(web.client("alice"), BOB, "message")
        assert [write(words="Are you there?").status for _ in range(3)] == [200, 200, 429]


def test_a_ruling_is_audited_and_made_once_even_by_a_used_code(club, web, alice, mod):
    club.collect()
    alice.post("settings/code").assert_ok()
    code = re.search(r"\n  (\w{4} .*)", club.collect().only.text)[1]
    undo = form_of(alice, GAME, "undo")
    for is_restarted in (False, False, True):
        if is_restarted:
            web.restart()
        answer = undo(once="same", turns="1", words="A slip of the thumb", password=code)
        assert answer.assert_ok().json["go"] == GAME
    assert club.match().turn == 2 and audited(mod) == [("alice (web)", "game undo")]
    assert "A slip of the thumb" in club.collect().to("bob").text
    again = form_of(alice, GAME, "undo")(turns="1", words="And one more", password=code)
    again.assert_refused(403, "not your password")


def test_a_stale_page_rules_on_nothing(club, alice):
    rule, extend = form_of(alice, GAME, "rule"), form_of(alice, GAME, "extend")
    assert "3 days more" in extend(days="3", words="He is ill").assert_ok().json["notice"]
    extend(days="3", words="He is ill").assert_refused(409, "has changed")
    rule = form_of(alice, GAME, "rule")
    club.mail("bob", "octex move 101 $ME c3x/").assert_accepted()
    verdict = {"winner 1": True, "words": "He does not move"}
    rule(**verdict).assert_refused(409, "has changed")
    rule = form_of(alice, GAME, "rule")
    rule(words="No box is ticked").assert_refused(400, "Tick either")
    rule(**verdict, **{"winner 0": True}).assert_refused(400, "cannot all win")
    assert "carol" in rule(**verdict).assert_ok().json["notice"]
    assert [seat.place for seat in club.match().seats] == [2, 1]


def test_a_paused_game_needs_me_until_it_is_resumed(club, alice):
    form_of(alice, GAME, "pause")(words="A dispute here").assert_ok()
    assert "Octex Board 101 is paused" in words_on(alice, "moderate")
    form_of(alice, "moderate", "resume")(words="It is settled").assert_ok()
    assert "Octex Board 101" not in words_on(alice, "moderate")
    form_of(alice, GAME, "move")(seat="bob", move="c3x/", words="By phone today").assert_ok()
    form_of(alice, GAME, "replace")(seat="bob", new="alice", words="He has left").assert_ok()
    assert (club.match().turn, club.match().seats[0].name) == (4, "alice")
    form_of(alice, GAME, "cancel")(words="Nobody wants it").assert_ok()
    assert "Octex Board 101" in words_on(alice, "moderate/games?state=over&player=carol")


def test_an_open_board_and_a_missing_plugin_break_no_page(club, alice, mod):
    club.mail("bob", "octrix open $ME").assert_accepted()
    form_of(alice, "moderate/games/octrix/101", "cancel")(words="A stale one").assert_ok()
    mod.rule("pause octex 101")
    with club.db.transaction():
        club.db.run("UPDATE matches SET game = 'gone' WHERE game = 'octex'")
    for path in PAGES:
        alice.get(path).assert_ok()
    assert "wait with their clocks stopped" in words_on(alice, "moderate")


def test_reports_and_messages_wait_until_they_are_dealt_with(club, web, alice):
    bob = web.client("bob")
    bob.act("report", words="This is rude", shown="You play like a turnip").assert_ok()
    club.mail("carol", "message $ME moderator", "When is the <b>cup</b>?").assert_accepted()
    page = alice.get("moderate").text
    assert "This is rude" in page and "When is the &lt;b&gt;cup" in page
    close = form_of(alice, "moderate", "close")
    form_of(alice, "moderate", "message")(user="carol", words="It is in May").assert_ok()
    assert "It is in May" in club.collect().to("carol").text
    assert "When is the" not in (page := words_on(alice, "moderate")) and "bob reports" in page
    close().assert_ok()
    club.mail("carol", "message $ME moderator", "And at what time?").assert_accepted()
    close().assert_refused(400, "dealt with already")
    assert "And at what time?" in words_on(alice, "moderate")
    club.now += (inbox.DAYS + 1) * 86400
    inbox.expire(club.home)
    assert "And at what time?" not in words_on(alice, "moderate")


def test_the_shell_has_the_same_reports(web, alice, mod):
    web.client("bob").act("report", words="This is\nvery rude").assert_ok()
    assert "very" in mod("inbox") and "turnip" in mod("inbox")
    (report,) = mod.json("inbox")["waiting"]
    assert (report["from"], report["reported"]) == ("bob", ["carol"])
    mod(f"inbox --close {report['key']}")
    assert "very rude" not in words_on(alice, "moderate")


def test_a_report_is_kept_from_the_accused_moderator_and_erased_with_its_writer(make_club):
    club = make_club(SETTINGS.replace('["alice"]', '["alice", "carol"]'))
    club.mail("bob", "octex challenge bob carol")
    with WebBoard(club) as web:
        web.client("bob").act("report", words="She cheats at noon").assert_ok()
        assert "She cheats" in words_on(web.client("alice"), "moderate")
        assert "She cheats" not in words_on(web.client("carol"), "moderate")
        web.client("bob").post("settings/delete", password=password_of("bob")).assert_ok()
        assert "She cheats" not in words_on(web.client("alice"), "moderate")


def test_applicants_are_let_in_or_turned_down(make_club):
    club = make_club(SETTINGS.replace("[club]\n", '[club]\nsignup = "approve"\n'))
    for name in ("dave", "erin"):
        club.reply(club.mail(name, "signup $ME").to(name), "yes")
    with WebBoard(club) as web:
        alice = web.client("alice")
        form_of(alice, "moderate", "approve")().assert_ok()
        form_of(alice, "moderate", "reject")(words="We are full").assert_ok()
        assert "asks to join" not in words_on(alice, "moderate")
        assert web.client("dave").is_signed_in
    assert "We are full" in club.collect().to("erin").text


def test_a_member_is_looked_after(club, web, alice):
    form_of(alice, BOB, "real-name")(**{"real name": "Robert Ödön"}).assert_ok()
    found = words_on(alice, "moderate/members?find=robert")
    assert "Robert Ödön" in found and "carol" not in found
    (vacation := form_of(alice, BOB, "vacation"))(days="5").assert_ok()
    vacation(days="1").assert_refused(409, "on vacation already")
    assert "back from vacation" in form_of(alice, BOB, "vacation-end")().json["notice"]
    assert "/password/" in form_of(alice, BOB, "password-link")().assert_ok().json["link"]
    form_of(alice, BOB, "address")(address="rob@example.net").assert_ok()
    assert club.collect().all_to("rob@example.net")
    assert form_of(alice, BOB, "rename")(new="rob").json["go"] == "moderate/members/rob"
    form_of(alice, BOB, "ban")(words="Rude to all").assert_ok()
    assert club.match().state == "over"
    assert "may play again" in form_of(alice, BOB, "unban")().json["notice"]


def test_no_moderator_takes_an_opponents_account_or_shuts_their_own(club, alice):
    link, address, ban = (form_of(alice, BOB, d) for d in ("password-link", "address", "ban"))
    club.mail("alice", "octex challenge alice bob").assert_accepted()
    link().assert_refused(400, "you play bob")
    address(address="mine@example.net").assert_refused(400, "you play bob")
    address(user="alice", address="mine@example.net").assert_refused(400, "your own account")
    ban(user="alice", words="By a slip").assert_refused(400, "your own account")


def test_a_new_club_leads_with_its_join_link(make_club):
    with WebBoard(make_club('address = ""\n' + SETTINGS)) as web:
        alice = web.client("alice")
        renew = form_of(alice, "moderate", "join-renew")
        renew().assert_ok()
        renew().assert_refused(409, "has changed")  # or it would end a link that was passed on
        assert re.search("<h2>Invite your friends</h2>.*/join/", words_on(alice, "moderate"))
        form_of(alice, "moderate", "join-withdraw")().assert_ok()
        assert "/join/" not in words_on(alice, "moderate")
        for path in PAGES:
            assert "Mail me a code" not in words_on(alice, path)
        assert "no mailbox" in words_on(alice, "moderate/server")


def test_a_member_and_the_moderator_write_to_each_other_with_no_mail(make_club):
    with WebBoard(make_club('address = ""\n' + SETTINGS)) as web:
        alice, bob = web.client("alice"), web.client("bob")
        bob.post("my/moderators", words=" ").assert_refused(400, "Write your words first")
        bob.post("my/moderators", words="When do we start?").assert_ok()
        assert "Moderate (1)" in words_on(alice, "my")
        form_of(alice, "moderate", "message")(words="We start on Friday.").assert_ok()
        form_of(alice, "moderate/server", "announce")(
            subject="Cake", words="Bring some."
        ).assert_ok()
        assert "We start on Friday." in (page := words_on(bob, "my")) and "Bring some." in page


def test_a_tournament_is_made_and_run(club, alice, mod):
    create = form_of(alice, "moderate/new-tournament", "tournament-create")
    create(**NEW_CUP, starts="2001-01-01").assert_refused(400, "has passed")
    create(**NEW_CUP, options="-nonsense").assert_refused(400, "no such option")
    assert create(**NEW_CUP, invite=True, vacation="2").assert_ok().json["go"] == CUP
    assert "Spring-Cup" in club.wait(0.05).to("carol").subject
    start = form_of(alice, CUP, "tournament-start")
    everyone = {f"player {name}": True for name in ("alice", "bob", "carol")}
    form_of(alice, CUP, "tournament-enter")(**everyone).assert_ok()
    start().assert_refused(409, "has changed")
    remove = form_of(alice, CUP, "tournament-remove")
    remove(user="alice").assert_ok()
    assert "with 1 game" in form_of(alice, CUP, "tournament-start")().json["notice"]
    remove(user="bob").assert_refused(400, "has started already")
    assert "forfeittime=3" in club.match(board=102).options

    mod("user vacation bob 30"), mod("user vacation carol 30")
    assert words_on(alice, "moderate").count("Spring-Cup is held up by octex 102") == 1
    form_of(alice, CUP, "tournament-withdraw")(user="bob").assert_ok()
    form_of(alice, CUP, "tournament-cancel")(words="Nobody is here").assert_ok()
    assert mod.json("tournament list")[0]["stage"] == "cancelled"


def test_an_import_does_what_its_dry_run_showed_or_nothing(club, alice, mod):
    rows = "Name,E-mail\nAnn Lee,ann@example.net\nBob,bob@example.org\n" + "\n" * 70_000
    sheet = {"file": b64encode(rows.encode()).decode(), "file name": "club.csv"}

    def dry_run():
        plan = alice.post("moderate/import", **sheet).assert_ok().json["plan"]
        assert "add 1 member" in plan and "a member already" in plan
        return {"shown": re.search('name="shown" value="(.*?)"', plan)[1], "invite": True, **sheet}

    agreed, password = dry_run(), password_of("alice")
    alice.post("moderate/import", **agreed).assert_refused(403, "not your password")
    club.add("ann")
    alice.post("moderate/import", **agreed, password=password).assert_refused(409, "has changed")
    assert audited(mod) == []
    agreed = dry_run()
    for _ in range(2):
        answer = alice.post("moderate/import", **agreed, password=password, once="same")
        assert "added 1 member" in answer.assert_ok().json["notice"]
    assert audited(mod) == [("alice (web)", "user import")]
    assert "AnnL" in club.wait(0.05).to("ann@example.net").text
    rows = "Email,Userid\neve@example.net,\nfay@example.net,bob"
    plan = alice.post("moderate/import", pasted=rows).json["plan"]
    assert "Mend 1 row" in plan and "eve@example.net" in plan and "<form" not in plan


def test_parked_mail_is_run_again_and_no_letter_is_dropped(club, alice, mod, monkeypatch):
    raw = club.write("bob", "octex move 101 $ME c3x/")
    with monkeypatch.context() as patch:
        patch.setattr("tests.support.club.answer", lambda *_: 1 / 0)
        for _ in range(2):
            with pytest.raises(TryLater):
                club.deliver(raw)
        club.deliver(raw)
    assert "A fault stopped a mail from bob" in words_on(alice, "moderate")
    drop = form_of(alice, "moderate/server", "mail-drop")
    form_of(alice, "moderate/server", "mail-retry")().assert_ok()
    assert club.match().turn == 4
    drop(id=str(mod.json("mail outbox")[0]["id"])).assert_refused(400, "only in the server's shell")


def test_an_announcement_and_a_backup(club, alice, mod):
    announce = form_of(alice, "moderate/server", "announce")
    announce(subject="Club night", words="It is on Friday.").assert_ok()
    assert "It is on Friday." in club.collect().to("carol").text
    mod("tick")
    (backup,) = club.folder.rglob("*.zip")
    before = backup.read_bytes()
    form_of(alice, "moderate/server", "backup")().assert_ok()
    assert "about to be made" in words_on(alice, "moderate/server")
    mod("tick")
    assert backup.read_bytes() == before and len(list(club.folder.rglob("*.zip"))) == 2
    assert "about to be made" not in words_on(alice, "moderate/server")
    assert "Club night" in words_on(alice, "moderate/log")


def test_the_pages_warn_in_time_and_name_no_command_that_has_a_form(club, alice, mod):
    mod("tournament create Spring-Cup octex --format swiss -forfeittime=3 carol")
    with club.db.transaction():
        for _ in range(bounces.PAUSE_AFTER - 1):
            bounces.count_hard(club.home, "bob@example.org")
    assert "mail bounces" in words_on(alice, CUP)
    entered = form_of(alice, CUP, "tournament-enter")(**{"player bob": True})
    assert "Mail to bob bounces" in entered.json["notice"]
    assert re.search('data-ask-first="Start [^"]*Mail to bob bounces', alice.get(CUP).text)
    carol = "moderate/members/carol"
    assert "In Spring-Cup it stops their clock for 3 days at most" in words_on(alice, carol)
    mod("tournament start Spring-Cup")
    with club.db.transaction():
        bounces.count_hard(club.home, "bob@example.org")
    assert "pbm " not in form_of(alice, carol, "vacation")(days="30").json["notice"]
    mod("game pause octex 102 --reason Wait")
    needs, server = words_on(alice, "moderate"), words_on(alice, "moderate/server")
    assert "of bob bounces" in needs and "Give bob another address" in needs
    assert "is held up" in server and not re.search("pbm (user|game)", needs + server)


def test_a_moderator_with_no_address_is_asked_for_one(club, web, alice):
    assert "Add your address" not in words_on(alice, "moderate")
    with club.db.transaction():
        addresses.assign(club.home, users.named(club.home, "alice"), {})
    words = words_on(web.client("alice"), "moderate")
    assert "Add your address" in words and "Nothing needs you" not in words


def test_a_refusal_by_the_relay_names_the_member(club, alice):
    club.collect()
    with club.db.transaction():
        letters.tell(club.home, users.named(club.home, "bob"), notice("Hello", "Hello."))
        refused = outbox.next_due(club.home, [], [])
        outbox.put_off(club.home, refused, club.now + 60, "552 mailbox full")
    assert "The relay refuses 1 mail to bob (552" in words_on(alice, "moderate/server")


def test_alerts_and_the_summary_link_to_the_pages(make_club):
    club = make_club(f'{SETTINGS}url = "https://club.example"\n')
    with club.db.transaction():
        for _ in range(bounces.PAUSE_AFTER):
            bounces.count_hard(club.home, "bob@example.org")
    club.mail("carol", "octex challenge bob carol")
    post = club.wait(9).all_to("alice")
    for kind in ("Alert", "Weekly summary"):
        assert any(kind in e.subject and "https://club.example/moderate" in e.text for e in post)
