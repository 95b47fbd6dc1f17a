"""A late board mail as it is sent, with its picture and buttons."""

from benchmarks.pictures import GAMES, mails_of, parts_of, record_of
from tests.support.sweeps import sweep

#: In kB. OctagO's table grows with each move, in the picture and in both diagrams.
LARGER = {"octago-random": 41, "octago-whole-bag": 75}
#: The same for the HTML alone.
LARGER_HTML = {"hex-random": 13.5, "octago-random": 14, "octago-whole-bag": 17.5}


@sweep("name", GAMES, quick=["octex-whole-game", "octrix-whole-game", "chess-whole-game"])
def test_a_late_board_mail_is_small(name, tmp_path):
    mails = list(mails_of(record_of(name), tmp_path, slice(-4, None, 3)))
    assert all(b"image/png" in mail.raw for mail in mails)
    assert max(len(mail.raw) for mail in mails) < 1000 * LARGER.get(name, 40)
    assert max(parts_of(mail.raw)[1] for mail in mails) < 1000 * LARGER_HTML.get(name, 12)
