"""A review that version 1.1 had yet to work out."""

import sqlite3
from contextlib import closing

import pytest

from pbm._home import DATABASE
from tests.reviews.samples import coached
from tests.support.club import Club
from tests.support.daemon import QUICK
from tests.upgrade.releases import Release


@pytest.mark.parametrize("readers", [[], ["erin@example.net"]])
def test_it_is_worked_out_whether_it_was_asked_for_on_the_web_or_by_mail(tmp_path, readers):
    Release("1.1.0").unpack("club.zip", tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
        db.execute("UPDATE reviews SET review = NULL")
        for address in readers:
            sql = "INSERT INTO review_readers SELECT match_id, ?, NULL, '' FROM reviews"
            db.execute(sql, [address])
    club = Club(tmp_path, QUICK)
    with club.home:
        club.collect()
        assert [letter.to for letter in coached(club)] == readers
        assert "A review of" in club.mail("carol", "octex review 102").only.text
