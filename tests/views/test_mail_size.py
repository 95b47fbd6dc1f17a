"""A late board mail as it is sent, with its picture and buttons."""

import pytest

from benchmarks.pictures import GAMES, mails_of, record_of

#: In kB. These have many keys, or a picture that is dense with edges.
LARGER = {
    "hex-random": 42,
    "octex-random": 66,
    "octex-whole-game": 64,
    "octago-whole-game": 72,
    "octago-whole-bag": 120,
}


@pytest.mark.parametrize("name", GAMES)
def test_a_late_board_mail_is_small(name, tmp_path):
    mails = list(mails_of(record_of(name), tmp_path, slice(-4, None, 3)))
    assert all(b"image/png" in mail.raw for mail in mails)
    assert max(len(mail.raw) for mail in mails) < 1000 * LARGER.get(name, 40)
