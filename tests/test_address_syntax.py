import pytest

from pbm._address_syntax import mailbox_of


@pytest.mark.parametrize(
    ("address", "mailbox"),
    [
        ("Alice@Example.org", "alice@example.org"),
        ("alice+games+2@example.org", "alice@example.org"),
        ("a.lice@example.org", "a.lice@example.org"),
        ("alice-games@example.org", "alice-games@example.org"),
        ("+4930123@example.org", "+4930123@example.org"),
        ("A.li.ce+x@googlemail.com", "alice@gmail.com"),
        ("a.lice@me.com", "a.lice@icloud.com"),
        ("a_li-c.e@pm.me", "alice@proton.me"),
    ],
)
def test_the_spellings_of_one_mailbox_come_to_one(address, mailbox):
    assert mailbox_of(address) == mailbox_of(mailbox) == mailbox
