import pytest

from tests.support.cases import for_each
from tests.support.club import password_of


def test_multiple_stops_at_the_first_failure(club, begun):
    lines = [
        "octex move 101 alice $ c3x/",
        "octex move 101 alice $ g7x/",
        "octex resign 101 alice $",
    ]
    post = club.mail("alice", "multiple", "\n".join(lines).replace("$", "Pw-ecila-9"))
    report = post.all_to("alice")[-1]
    assert report.subject.endswith("Error") and club.match().turn == 4
    assert "Line 1: done" in report.text and "Line 2: FAILED" in report.text
    assert "Line 3: not tried" in report.text and "not your turn" in report.text


@for_each("ending", ["END", "-- ", "> help"])
def test_multiple_ends_at_end_a_signature_or_a_quote(club, ending):
    post = club.mail("alice", "multiple", f"list\n\n{ending}\nhelp")
    assert [letter.subject for letter in post] == ["PBM Games and players", "PBM Multiple"]


@pytest.mark.parametrize(
    "lines",
    [["signoff $ME"], ["list", "signoff $ME"], ["signoff $ME", "list"], ["signoff $ME", "oops"]],
)
def test_signoff_among_the_commands_leaves_the_address_out_of_the_log(club, mod, lines):
    club.mail("bob", "list")
    body = "\n".join(lines).replace("$ME", f"alice {password_of('alice')}")
    post = club.mail("alice", "multiple", body)
    assert "PBM Goodbye" in [letter.subject for letter in post.all_to("alice")]
    log = mod("mail log --json")
    assert "bob@example.org" in log and "alice@example.org" not in log
