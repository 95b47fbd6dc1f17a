import pytest

from pbm._mail.outbound import broadcasts
from pbm.commands._mail import multiple


@pytest.fixture
def begun(club, monkeypatch):
    """A broadcast by alice that has reached bob, and has yet to reach carol, dave and erin."""
    monkeypatch.setattr(broadcasts, "BATCH", 2)
    for name in ("dave", "erin"):
        club.add(name)
    post = club.mail("alice", "broadcast $ME", "The club meets on Friday.")
    assert [letter.to for letter in post] == ["alice@example.org", "bob@example.org"]


def test_the_rest_is_written_by_the_clock_once_each_even_after_a_restart(club, begun):
    club.restart()
    post = club.wait(0.2)
    assert [letter.to.partition("@")[0] for letter in post] == ["carol", "dave", "erin"]
    assert all("meets on Friday" in letter.text for letter in post)


def test_the_rest_goes_with_its_sender(club, mod, begun):
    mod("user erase alice --yes")
    assert not club.wait(0.2) and b"meets on Friday" not in club.on_disk()


def test_a_multiple_ends_once_it_has_caused_many_letters(club, monkeypatch):
    monkeypatch.setattr(multiple, "MAX_LETTERS", 4)
    post = club.mail("alice", "multiple", "octex challenge alice bob\n" * 3)
    post.assert_refused("Line 3: FAILED, and changed nothing. One mail may cause about 4 letters")
