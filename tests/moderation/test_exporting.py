"""`pbm user export` holds all that is one person's, and nobody else's secrets."""

import json
import re

from pbm._accounts import users
from pbm._mail.format.tags import tags_in
from pbm._matches import vacations
from pbm._moderation.exporting import LEFT_OUT, PERSONAL
from pbm._text import DAY
from tests.support.club import NO_CAPS, password_of


def test_every_table_is_exported_or_left_out_for_a_reason(club):
    """If this fails, enter the new table in pbm/_moderation/exporting.py."""
    tables = [name for name in club.db.utils.table_names() if "sqlite" not in name]
    assert sorted([*{part.table for part in PERSONAL.values()}, *LEFT_OUT]) == sorted(tables)


def test_a_table_that_is_left_out_points_at_nobody(club):
    pointing = set()
    for table in map(club.db.table, LEFT_OUT):
        columns = [key.column for key in table.foreign_keys if key.other_table == "users"]
        columns += filter(re.compile("address|mailbox|user").search, table.columns_dict)
        pointing |= {f"{table.name}.{column}" for column in columns}
    # The queues only index the outbox, which is exported.
    assert pointing == {"matches.unanswered_for", "said.author_id", "outbox_queues.address"}


def test_what_is_withheld_is_a_real_column(club):
    for part in PERSONAL.values():
        assert set(part.withheld.split()) <= set(club.db.table(part.table).columns_dict)


def test_all_that_is_kept_about_a_player(club, mod, begun):
    (club.folder / "pbm.toml").write_text(f'{NO_CAPS}[web]\nlisten = "127.0.0.1:8080"')
    club.restart()
    club.mail("alice", "octex note 101 $ME", "Watch the corner")
    club.mail("alice", "set $ME block carol")
    club.mail("alice", "set $ME mail daily")
    club.mail("alice", "invite $ME ann@example.org", "Come and play")
    club.mail("alice", "octex move 101 $ME c3x/", "Your go")
    club.mail("alice", "octex queue 101 $ME if a9o/ then g7x/").assert_accepted()
    club.mail("bob", "octex chat 101 $ME", "Tomorrow")
    club.mail("alice", "message $ME bob", "Hello")
    mod("user vacation alice 3")
    waiting = json.loads(mod("user export alice"))
    club.collect()
    club.mail("bob", "octex move 101 $ME a3o/")
    club.mail("alice", "waiting")
    found = json.loads(mod("user export alice"))

    assert found["account"][0]["mail"] == "daily"
    assert found["account"][0]["joined"] == "2030-03-17T17:46:40Z"
    assert found["addresses"][0]["address"] == "alice@example.org"
    assert found["notes"] == [{"user": "alice", "board": "octex 101", "text": "Watch the corner"}]
    assert found["blocked_players"] == [{"user": "alice", "blocked": "carol"}]
    assert found["invitations_sent"][0]["comment"] == "Come and play"
    assert "c3x/" in found["games"][0]["record"]
    assert {"Your go", "Tomorrow"} <= {row["words"] for row in found["talk_at_boards"]}
    assert {"conversation", "waiting"} <= {prompt["kind"] for prompt in found["prompts"]}
    assert [row["action"] for row in found["moderation"]] == ["user vacation", "user export"]
    assert any("octex note 101" in row["what"] for row in found["mail_log"])
    assert "g7x/" in waiting["seats"][0]["queue"]
    assert "Tomorrow" in [row["text"] for row in waiting["held_news"]]
    assert "on vacation" in waiting["unsent_mail"][0]["text"]


def test_nobody_elses_secrets_and_nothing_that_acts_for_the_account(club, mod, begun):
    mod("user address bob alice@example.org --yes")  # a shared mailbox
    club.collect()
    bob = f"bob {password_of('bob')}"
    club.mail("alice", f"octex note 101 {bob}", "SECRET note")
    club.mail("alice", f"octex queue 101 {bob} if c3x/ then g7o/").assert_accepted()
    club.mail("alice", f"set {bob} block alice")
    club.mail("carol", "message $ME bob", "SECRET message")
    mod("user ban carol --yes --reason", "SECRET, and rude to alice")
    for name in ("alice", "bob"):
        mod(f"user password {name} --mail")
        mod(f"user vacation {name} 3")
    text = mod("user export alice")
    headers = club.db.column("SELECT unsubscribe FROM outbox WHERE unsubscribe <> ''")
    assert headers and not any(header in text for header in headers)
    codes = re.findall(r"signoff \w+ (\w+)", "".join(letter.text for letter in club.collect()))

    assert len(codes) == 2 and not any(code in text for code in codes)
    assert not re.search("SECRET|g7o/|carol|argon2|by bob|bob is on", text)
    assert not list(tags_in(text))
    found = json.loads(text)
    assert len(found["unsent_mail"]) == 2 and found["blocked_players"] == []


def test_a_moderator_gets_what_they_did_but_a_namesake_of_the_shells_login_does_not(club, mod):
    (club.folder / "pbm.toml").write_text(f'{NO_CAPS}[club]\nmoderators = ["alice"]')
    club.restart()
    club.mail("alice", "moderate $ME user vacation carol 3").assert_accepted()
    mod("user vacation carol 5", env={"SUDO_USER": "bob"})
    assert json.loads(mod("user export bob"))["moderation"] == []
    (entry,) = json.loads(mod("user export alice"))["moderation"]
    assert "for 3 days" in entry["detail"]


def test_a_card_that_lies_face_down_is_only_in_its_players_export(club, mod):
    club.mail("alice", "octrix challenge alice bob")
    match = club.match("octrix")
    card = next(iter(match.position.game.legal_moves(match.side_of(match.seats[1]))))
    before = json.loads(mod("user export alice"))
    club.mail("bob", f"octrix move 101 $ME {card}", "SECRET").assert_accepted()
    assert json.loads(mod("user export bob"))["seats"][0]["face_down"] == str(card)
    after = json.loads(mod("user export alice"))
    assert after["games"] == before["games"] and "SECRET" not in json.dumps(after)


def test_an_erased_account_leaves_little_to_export(club, mod, begun):
    club.mail("alice", "set $ME timezone Tokyo").assert_accepted()
    with club.db.transaction():
        alice = users.named(club.home, "alice")
        alice.utc_offset, alice.utc_offset_at = 9 * 3600, club.now
        vacations.book(club.home, alice, club.now + 5 * DAY, 7)
    mod("user erase alice --yes")
    text = mod("user export alice")
    (account,) = json.loads(text)["account"]
    assert not any(account[each] for each in ("timezone", "utc_offset", "booked_at"))
    assert "alice@" not in text and json.loads(text)["games"][0]["state"] == "over"
