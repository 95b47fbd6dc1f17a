import logging
import re
from itertools import permutations

import pytest

from pbm.commands._mail.table import VERBS
from tests.support.cli import pbm
from tests.support.club import password_of

PASSWORD = password_of("alice")


def test_a_hash_has_its_full_cost_outside_the_tests_own_process(club):
    pbm(club.folder, "send", "--from", "dave@example.org", "signup dave s3cret", own_process=True)
    stored = club.db.value("SELECT password_hash FROM users WHERE name = 'dave'")
    assert stored.startswith("$argon2id$v=19$m=19456,t=2,p=1$")


def test_a_reset_code_goes_to_the_owner_and_works_once(club):
    post = club.mail("stranger", "reset alice")
    code = re.search(r"change password alice (\w+)", post.to("alice").text)[1]
    assert code not in post.to("stranger").text
    club.mail("alice", f"change password alice {code} fresh").assert_accepted()
    club.mail("alice", f"change password alice {code} again").assert_refused(
        "not the password of alice"
    )
    club.mail("alice", "set $ME").assert_refused("not the password of alice")
    club.mail("alice", "set alice fresh").assert_accepted()


def test_strangers_can_neither_void_a_reset_code_nor_use_up_the_next(make_club):
    club = make_club("")

    def code_in(post):
        return re.search(r"alice (\w+) NEW", post.to("alice").text)[1]

    code = code_in(club.mail("alice", "reset alice"))
    for number in range(4):
        post = club.mail(f"eve{number}", "reset alice")
        assert post.only == post.assert_refused("still works")
    club.mail("alice", f"change password alice {code} fresh").assert_accepted()
    lost = code_in(club.mail("alice", "reset alice"))
    refusal = club.mail("alice", "reset alice").assert_refused('reply "reset"')
    code = code_in(club.reply(refusal, "reset"))
    assert code != lost
    club.mail("alice", f"change password alice {code} newer").assert_accepted()


def test_a_reset_code_expires(club):
    code = re.search(r"alice (\w+) NEW", club.mail("alice", "reset alice").only.text)[1]
    club.wait(2.1)
    club.mail("alice", f"change password alice {code} fresh").assert_refused(
        "not the password of alice"
    )


@pytest.mark.slow
def test_a_password_in_any_place_of_any_command_is_kept_nowhere(club, caplog):
    caplog.set_level(logging.DEBUG)
    club.mail("alice", "octex challenge bob alice -publiccomments")
    subjects = [" ".join(w) for w in permutations(["move", "101", "alice", PASSWORD])]
    subjects = [f"octex {subject} e5x/" for subject in subjects]
    for verb in VERBS.values():
        for example in verb.examples if verb.name != "signoff" else ():
            words = example.replace("s3cret", PASSWORD).split()
            for index in range(len(words) + 1):
                for typed in (PASSWORD, f"-{PASSWORD}", f"-size={PASSWORD}"):
                    subjects.append(" ".join([*words[:index], typed, *words[index:]]))
                    subjects.append(" ".join([*words[:index], typed, *words[index + 1 :]]))
    for subject in subjects:
        club.mail("alice", subject)
        club.db.run("DELETE FROM counters")
    secret = PASSWORD.lower()
    assert len(club.everything) > 1000
    assert not [letter.text for letter in club.everything if secret.encode() in letter.raw.lower()]
    assert secret.encode() not in club.on_disk().lower()
    assert secret not in caplog.text.lower()
