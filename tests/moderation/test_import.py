"""`pbm user import`. `spreadsheets/` has one invented list, saved in different ways."""

import csv
import io
import zipfile
from pathlib import Path
from random import Random

import pytest

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.outbound import quota_share
from pbm._moderation import enrolling, spreadsheet
from tests.support.cases import for_each
from tests.support.club import NO_CAPS
from tests.support.readers import prose

FOLDER = Path(__file__).with_name("spreadsheets")
MEMBERS = [
    ("Ann Smith", "ann@example.org"),
    ("Ann Jones", "a.jones@example.org"),
    ("Zoë Müller", "zoe.m@example.net"),
    ("Seán O'Neil", "sean@example.com"),
]


@pytest.fixture
def sheet(tmp_path):
    def save(*lines):
        (tmp_path / "list.csv").write_text("\n".join(lines))
        return tmp_path / "list.csv"

    return save


def entries(*lines):
    return spreadsheet.read("\n".join(lines).encode()).entries


def configure(club, settings):
    (club.folder / "pbm.toml").write_text(settings)
    club.restart()


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_every_way_of_saving_gives_the_same_members(path):
    found = spreadsheet.read(path.read_bytes()).entries
    assert [(entry.name, entry.address) for entry in found] == MEMBERS
    assert not any(entry.userid for entry in found)


@for_each(
    "lines",
    [
        ["Ann Smith,ann@example.org"],
        ["Our club", "7;Ann Smith;ann@example.org"],
        ["Name|E-Mail", "Ann Smith|ann@example.org"],
        ["Name,Address", "Ann Smith,ann@example.org"],
        ["Name,Address,Your e-mail,Email consent", 'Ann Smith,"1 High St",ann@example.org,yes'],
        ["Name,Parent's email,Email", "Ann Smith,mum@example.org,ann@example.org"],
        ["Timestamp,Username,Your name", "1/2/2030,ann@example.org,Ann Smith"],
        ["Email list", "Kept by sec@example.org", "Name,Email", "Ann Smith,ann@example.org"],
        ["Name,Email", "Ann Smith,ann@example.org", "Name,Email"],
        ["Name,Courriel (2),Courriel (1)", "Ann Smith,old@example.org,ann@example.org"],
        ["Nom,Messagerie,Nom affiché", "Ann Smith,ann@example.org,Ann (ann@example.org)"],
    ],
)
def test_the_columns_are_found(lines):
    (entry,) = entries(*lines)
    assert (entry.name, entry.address, entry.userid) == (*MEMBERS[0], "")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "holds no mail address"),
        (b"PK\x03\x04", "The workbook cannot be read: it has a password, is damaged"),
        (b"BEGIN:VCARD\r\nEMAIL:a@example.org\r\nEND:VCARD", "a vCard file"),
        ("begin:vcard\nemail:a@example.org".encode("utf-16"), "a vCard file"),
        (b"Email,Email\na@example.org,b@example.org", '"Email" and "Email"'),
        ("Name,Email\nPaweł,p@example.org".encode("cp1250"), 'Line 2 reads "Pawe³"'),
        (b'Email,Name\na@example.org,"Ann\nb@example.org,Bob\n', "Line 2 cannot be read"),
        (b"Home email,Work email\na@example.org,b@example.org", '"Home email" and "Work email"'),
        (b"a@example.org\n" * 5001, "5,000 rows at most"),
        (b"a" * 2_000_001, "bytes at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, reason):
    with pytest.raises(Refusal, match=reason):
        spreadsheet.read(data)


def test_any_layout_gives_back_its_rows_and_their_lines():
    rng = Random(1)
    for _ in range(200):
        order, out = rng.sample(range(3), 3), io.StringIO()
        writer = csv.writer(out, delimiter=rng.choice(",;\t"), quoting=rng.choice([0, 1]))
        writer.writerows([["Members, 2030; juniors"], []][: rng.randrange(3)])
        writer.writerow([["NAME", "e-Mail ", "Notes"][at] for at in order])
        expected = []
        for name, address in rng.sample(MEMBERS, rng.randint(1, 4)):
            writer.writerows([["", "", ""]] * rng.randrange(2))
            expected.append((out.getvalue().count("\n") + 1, name, address))
            notes = "".join(rng.choices('a,;\t"|\n ', k=rng.randrange(6)))
            writer.writerow([[name, address, notes][at] for at in order])
        data = out.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
        found = spreadsheet.read(data).entries
        assert [(entry.line, entry.name, entry.address) for entry in found] == expected, data


def test_proposed_userids(club):
    configure(club, '[club]\nmoderators = ["maria"]')
    proposed = {
        "Alice Brown,1@example.org,": "AliceB",
        "Alice Bell,2@example.org,": "Alice_Bell",
        "Alice Bell,3@example.org,": "Alice2",
        '"SMITH, Dr. JOHN",4@example.org,': "John",
        "Tom Reed,5@example.org,": "TomR",
        "Thomas,6@example.org,tom": "tom",
        "Maria Ruiz,7@example.org,": "MariaR",
        "Иван,ivan.p@example.org,": "ivan",
        ",Eva Lund <8@example.org>,": "Eva",
        ",9@example.org,": "player",
        ",admin@example.org,": "player2",
    }
    members = enrolling.plan(club.home, entries("Name,Email,User ID", *proposed))
    assert [member.userid for member in members] == list(proposed.values())


def test_each_bad_row_is_named_and_nothing_changes(club, mod, sheet):
    configure(club, '[club]\nmoderators = ["maria"]')
    path = sheet(
        *["Members", "", "Userid,Email", "ann,ann@example.org", "tom,tom.example.org", "sue,s@"],
        *["Ann,other@example.org", "bob,b@example.org", "admin,c@example.org"],
        *["maria,d@example.org", "a b,e@example.org", "pat,\x1b[2Jpbm@localhost"],
    )
    mod.assert_refused("user import --invite", path, reason="Mend 5 rows")
    errors = mod.run("user import", path, status=1, reason="Nothing was changed").stderr
    causes = ["on line 4 too", "taken", "speak for the server"]
    causes += ["a moderator's userid", "is a letter, then"]
    for line, (cause, error) in enumerate(zip(causes, errors.splitlines()[:-1], strict=True), 7):
        assert error.startswith(f"Line {line}: ") and cause in error
    plan = mod.run("user import --dry-run", path, status=1, reason="Nothing was changed").stdout
    assert "Line 4: ann" in plan and plan.count("cannot be used") == 3
    assert "\x1b" not in errors + plan


def test_duplicates_members_and_the_banned_are_left_out(club, mod, sheet):
    mod("user ban carol --yes --reason spam")
    path = sheet(
        *["Name,Email,Userid", "Ann,ann@example.org,", "Ann,ANN+x@example.org,"],
        *["Robert,bob@example.org,robert", "Carol,carol@example.org,"],
        *["Kim,lees@example.org,kim", "Jo,lees@example.org,jo", "Al,ann@example.org,"],
    )
    before = list(club.db.conn.iterdump())
    assert "This would add 3 members" in mod("user import --dry-run --invite", path)
    assert list(club.db.conn.iterdump()) == before
    report = mod("user import", path).splitlines()
    assert report[2].endswith("the same mailbox as line 2.")
    assert "a member already, as bob" in report[3] and "banned" in report[4]
    assert "give both rows a Userid" in report[7]
    assert [user.name for user in users.everyone(club.home)][2:] == ["Ann", "kim", "jo"]
    assert "Added 0 members" in mod("user import", path)


def test_an_invitation_comes_once_and_leads_to_a_game(club, mod):
    configure(club, f'{NO_CAPS}[club]\nname = "Octagon Club"\nwelcome = "Tea!"\nsignup = "closed"')
    mod("user import", FOLDER / "members.csv")
    assert not club.wait(0.1)
    assert "Invited 4 now" in mod("user import --invite", FOLDER / "members.csv")
    post = club.collect()
    assert "Invited 0 now" in mod("user import --invite", FOLDER / "members.csv")
    invitation, ann = post.to("ann"), users.named(club.home, "Ann")
    assert invitation.subject == "PBM Invitation to play at Octagon Club"
    assert "Your name there is Ann. Tea!" in prose(invitation)
    assert ann.mail == "turns" and quota_share.is_established(club.home, ann)
    assert club.reply(invitation, "help").only.subject == "PBM Help"
    board = club.reply(invitation, "Play").only
    assert board.subject == "New Octex Board 101 Ann"
    assert club.reply(invitation, "play").only.subject == "PBM You are Ann"
    club.reply(invitation, "stop")
    assert users.named(club.home, "Ann").is_active, "a reply alone closes no account in use"


def test_stop_erases_an_unused_account_for_good(club, mod):
    mod("user import --invite", FOLDER / "members.csv")
    invitation = club.collect().to("ann")
    club.reply(invitation, "stop", "eve")
    assert users.named(club.home, "Ann").is_active
    invitation = club.reply(invitation, "What is this?").only
    assert 'reply "stop"' in prose(invitation)
    assert club.reply(invitation, "Please stop").only.subject == "PBM Goodbye"
    mod("tick")
    assert "ann@example.org" not in "".join(club.db.conn.iterdump())
    assert "asked for no invitations" in mod("user import --invite", FOLDER / "members.csv")


def test_stop_keeps_an_account_that_was_used_on_the_web(club, mod):
    mod("user import --invite", FOLDER / "members.csv")
    invitation = club.collect().to("ann")
    club.db.run("UPDATE users SET web_heard_at = ? WHERE name = 'Ann'", club.now)
    assert club.reply(invitation, "stop").only.subject == "PBM Mail stopped"
    assert users.named(club.home, "Ann").is_active


def test_invitations_beyond_the_quota_go_out_on_later_days(club, mod, sheet):
    configure(club, '[relay]\nhost = "127.0.0.1"\ndaily_quota = 20\n[clock]\nprobe = false')
    everyone = [f"member{number}@example.org" for number in range(25)]
    assert "Invited 10 now. The daily quota holds back 15" in mod(
        "user import --invite", sheet(*everyone)
    )
    days = [club.collect() + club.wait(0.9)]
    club.restart()
    days += [club.wait(1) for _ in range(3)]
    assert list(map(len, days)) == [10, 10, 5, 0]
    assert [letter.to for day in days for letter in day] == everyone


def test_an_old_list_brings_back_nobody_who_has_left_or_moved(club, mod, sheet):
    club.mail("alice", "signoff $ME").assert_accepted()
    mod("user erase bob --yes")
    mod("user address carol carol@example.net --yes")
    club.collect()
    rows = ["Alice+club@example.org,", "bob@example.org,bob", "carol@example.org,"]
    old = sheet("Email,Userid", *rows, "carol@example.net,", "dan@example.org,")
    report = mod("user import --invite", old)
    assert report.count("its owner has left, or has a new address") == 3
    assert "a member already, as carol" in report and "Added 1 member." in report
    assert [letter.to for letter in club.collect()] == ["dan@example.org"]
    assert f"{club.folder} name no relay" in report
    club.reply(club.mail("alice", "signup alice2 secret99").only, "help")
    club.mail("alice", "signoff alice2 secret99").assert_accepted()


def test_a_forged_account_that_was_closed_keeps_nobody_from_the_list(club, mod, sheet):
    club.mail("dan", "signup forger secret99").assert_accepted()
    club.mail("dan", "signoff forger secret99").assert_accepted()
    assert "Added 1 member." in mod("user import", sheet("dan@example.org"))


@pytest.mark.parametrize(
    "line",
    [
        'To: "Smith, Ann" <a@example.org>, Bob Jones <b@example.org>, cy@example.org,',
        "Smith, Ann <a@example.org>; Bob Jones <b@example.org>; cy@example.org",
    ],
)
def test_the_recipients_of_a_circular_are_a_list_too(club, line):
    members = enrolling.plan(club.home, entries(line))
    assert [(member.userid, *member.addresses) for member in members] == [
        ("Ann", "a@example.org"),
        ("BobJ", "b@example.org"),
        ("cy", "cy@example.org"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "a@example.org (Jo Smith)\nb@example.org (Lund, Eva)",
        "a@example.org (Jo Smith), b@example.org (Lund, Eva)",
        "a@example.org (Jo Smith); b@example.org(Lund, Eva)",
        'Paid,Email\nyes,a@example.org (Jo Smith)\nno,"b@example.org (Lund, Eva)"',
    ],
)
def test_a_name_may_follow_its_address_in_brackets(club, text):
    members = enrolling.plan(club.home, entries(text))
    assert [(member.real_name, *member.addresses) for member in members] == [
        ("Jo Smith", "a@example.org"),
        ("Lund, Eva", "b@example.org"),
    ]


def test_a_note_in_brackets_is_no_name(club):
    (member,) = enrolling.plan(club.home, entries("gus@example.org (work)"))
    assert (member.userid, member.real_name, member.addresses) == ("gus", "", ["gus@example.org"])


def test_a_cell_that_is_merged_over_several_rows_counts_in_each():
    out = io.BytesIO()
    merges = b'<mergeCell ref="A1:F2"/><mergeCell ref="B4:B5"/><mergeCell ref="C6:C1048576"/>'
    with zipfile.ZipFile(FOLDER / "excel.xlsx") as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            data = old.read(name).replace(b">Jones<", b"><").replace(b">sean@example.com<", b"><")
            data = data.replace(b"Members, 2030", b"Write to sec@example.org")
            end = b"</sheetData>"
            new.writestr(name, data.replace(end, end + b"<mergeCells>%s</mergeCells>" % merges))
    assert [(entry.name, entry.address) for entry in spreadsheet.read(out.getvalue()).entries] == [
        ("Ann Smith", "ann@example.org"),
        ("Ann Smith", "a.jones@example.org"),
        ("Zoë Müller", "zoe.m@example.net"),
        ("Seán O'Neil", "zoe.m@example.net"),
    ]


def test_a_workbook_is_read_with_nothing_that_is_deprecated(monkeypatch):
    monkeypatch.setenv("PYTHONWARNINGS", "error::DeprecationWarning:pbm._moderation.workbooks")
    assert spreadsheet.read((FOLDER / "excel.xlsx").read_bytes()).entries


def test_a_workbook_names_its_rows_and_the_sheets_that_were_not_read(mod):
    report = mod("user import --dry-run", FOLDER / "excel.xlsx")
    assert 'Only the sheet "Members" was read, and not "Lapsed".' in report
    assert "Line 6: Zoe (Zoë Müller), at zoe.m@example.net" in report


def test_a_small_workbook_with_billions_of_cells_is_refused():
    out = io.BytesIO()
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    with zipfile.ZipFile(FOLDER / "excel.xlsx") as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", far))
    with pytest.raises(Refusal, match="far too large"):
        spreadsheet.read(out.getvalue())


def test_only_the_first_address_of_a_card_gets_mail(club, mod):
    report = mod("user import --invite", FOLDER / "google.csv")
    assert "at ann@example.org, and not at old@example.org" in report
    assert [letter.to for letter in club.collect()] == [address for _, address in MEMBERS]


def test_rows_with_no_address_are_reported_and_left_out(mod, sheet):
    phones = [f"Pal {number}," for number in range(70)]
    rows = ["Sue Lin,n/a", "Ann Smith,ann@example.org", "z@example.org,z@example.org"]
    report = mod("user import", sheet("Name,Email", *phones, *rows))
    assert report.count("it has no address.") == 71
    assert "Line 72: left out Sue Lin: it has no address." in report
    assert "Ann (Ann Smith)" in report and "Added 2 members" in report


def test_an_encoding_that_cannot_be_told_is_shown_and_can_be_given(mod, tmp_path):
    (path := tmp_path / "list.csv").write_bytes("Name,Email\nJiří,j@example.org".encode("cp1250"))
    assert 'If a name such as "Jiøí" looks wrong' in mod("user import --dry-run", path)
    mod.assert_refused("user import --encoding czech", path, reason="no encoding of that name")
    assert "Jiri (Jiří)" in mod("user import --encoding windows-1250", path)
