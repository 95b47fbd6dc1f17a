"""Friends join by link, and the club's list comes later: each ends with one account."""

import re

import pytest

from pbm._accounts import addresses, join_codes, users
from pbm._moderation import closing, links
from tests.support.club import password_of
from tests.support.moderating import SETTINGS, words_on

HERS = "wood@example.net"
LIST = f"Name,Email\nDora Wood,{HERS}\nEve Lee,eve@example.net\n"


@pytest.fixture
def club(make_club):
    club = make_club(SETTINGS)
    links.renew_join(club.home)
    return club


def join(web, name, password=None):
    client = web.client()
    path = links.join_path(web.club.home)
    return client, client.post(path, name=name, password=password or password_of(name))


def imports(web, rows=LIST, refusal="", **answers):
    alice = web.client("alice")
    plan = alice.post("moderate/import", pasted=rows).assert_ok().json["plan"]
    shown = re.search('name="shown" value="(.*?)"', plan)[1]
    fields = {"pasted": rows, "shown": shown, "password": password_of("alice"), **answers}
    answer = alice.post("moderate/import", **fields)
    answer.assert_refused(400, refusal) if refusal else answer.assert_ok()
    return plan


def adds_address(club, client, name):
    code = join_codes.code_for(club.home, HERS, users.named(club.home, name).id)
    client.post("address/code", address=HERS, code=code, password=password_of(name)).assert_ok()


def at_her_address(club):
    return sorted(users.by_id(club.home, each).name for each in addresses.owners(club.home, HERS))


@pytest.mark.parametrize(("answer", "made"), [("dora", []), ("", []), ("new", ["DoraW"])])
def test_the_plan_asks_whether_a_row_is_a_member_with_no_address(club, web, answer, made):
    join(web, "dora")
    assert "Yes, that is dora" in imports(web, **{"line 2": answer})
    assert at_her_address(club) == made and users.find(club.home, "Eve")
    assert users.named(club.home, "dora").real_name == "Dora Wood" * (answer == "dora")
    assert ("Yes, that is" in imports(web)) == (not answer)


def test_in_the_shell_a_userid_says_which_it_is(club, web, mod, tmp_path):
    join(web, "dora")
    (file := tmp_path / "list.csv").write_text(LIST)
    assert "it may be dora" in mod("user import", file)
    file.write_text(f"Name,Email,Userid\nDora Wood,{HERS},Dora\n")
    assert "a member already, as dora" in mod("user import", file)
    assert not at_her_address(club)


def test_whoever_proves_the_address_takes_the_place_of_the_unused_account(club, web, mod):
    dora, _ = join(web, "dora")
    imports(web, **{"line 2": "new"})
    mod("tournament create Cup octex DoraW bob")
    adds_address(club, dora, "dora")
    assert at_her_address(club) == ["dora"] and not closing.to_erase(club.home)
    assert users.named(club.home, "dora").real_name == "Dora Wood"
    assert {row["name"] for row in mod.json("tournament show Cup")["standings"]} == {"bob", "dora"}
    assert "a member already, as dora" in imports(web)


@pytest.mark.parametrize(("word", "left"), [("yes", ["bob"]), ("no", ["Dora", "bob"])])
def test_under_another_name_they_are_asked_since_a_family_may_share(club, web, word, left):
    imports(web)
    post = club.reply(club.mail("bob", f"change address $ME {HERS}").to(HERS), "ok")
    assert at_her_address(club) == ["Dora", "bob"]
    club.reply(next(each for each in post if "Is that you" in each.subject), word)
    assert at_her_address(club) == left


def test_an_account_that_was_used_stays(club, web):
    dora, _ = join(web, "dora")
    imports(web, **{"line 2": "new"})
    users.note_heard(club.home, users.named(club.home, "DoraW"), "mail")
    adds_address(club, dora, "dora")
    assert at_her_address(club) == ["DoraW", "dora"]


def test_a_mistyped_address_is_left_out_and_the_rest_go_in(club, web):
    assert "Line 4 is left out" in imports(web, f'{LIST}Ty Po,"typo@example,org"\n')
    assert at_her_address(club) == ["Dora"] and not users.find(club.home, "Ty")


def test_joining_again_signs_in_but_only_with_the_same_password(web):
    join(web, "dora")
    client, answer = join(web, "dora")
    answer.assert_ok()
    assert client.get("my").status == 200
    assert "You could be dora2." in join(web, "dora", "another-secret")[1].json["error"]


@pytest.mark.parametrize(("typed", "proposed"), [("Pat Jones", "Pat_Jones"), ("Zoë", "Zoe")])
def test_a_name_that_is_no_userid_gets_the_rule_and_one_that_works(club, web, typed, proposed):
    assert "one word with no accent" in words_on(web.client(), links.join_path(club.home))
    error = join(web, typed, "some-secret")[1].json["error"]
    assert "no space or accent" in error and f"You could be {proposed}." in error
    join(web, proposed)[1].assert_ok()


@pytest.mark.parametrize(
    ("userid", "row", "is_asked"),
    [
        ("Maggie", "Margaret Hill,maggie@example.net", True),
        ("Bill", "William Fox,bill.fox@example.net", True),
        ("xX_Tom_Xx", "Tom Lee,lees@example.net", True),
        ("Sam", "Samantha Fox,fox@example.net", True),
        ("Al", "Alma Fox,fox@example.net", False),
        ("Maggie", "Tom Lee,lees@example.net", False),
    ],
)
def test_a_userid_is_recognised_in_an_address_or_as_a_part_of_a_name(web, userid, row, is_asked):
    join(web, userid)
    assert (f"Yes, that is {userid}" in imports(web, f"Name,Email\n{row}\n")) == is_asked


def test_two_people_are_not_both_one_member(club, web):
    join(web, "dora")
    answers = {"line 2": "dora", "line 4": "dora"}
    imports(web, f"{LIST}Dora Hill,hill@example.net\n", "Lines 2 and 4 cannot both", **answers)
    assert not users.find(club.home, "Eve")


def test_a_banned_member_who_knows_the_password_is_told_of_the_ban(web, mod):
    join(web, "dora")
    mod("tournament create Cup octex dora bob carol")
    mod("tournament start Cup")
    assert "Reason, for them" not in words_on(web.client("alice"), "moderate/members/dora")
    mod("user ban dora --reason Abuse --yes")
    web.client().sign_in("dora").assert_refused(403, "has closed this account")
    wrong = web.client().post("signin/password", name="dora", password="a-guess")
    wrong.assert_refused(403, "did not sign you in")
    assert "Entered" not in words_on(web.client("alice"), "moderate/members/dora")
