"""Takes the README's picture in Chromium: `python -m docs.screenshot`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.support import phone
from tests.support.browser import chromium
from tests.support.pages import PaintingClub, page_of
from tests.support.web import SETTINGS, WebBoard

CLUB = SETTINGS + '[club]\nname = "Octagon Club"\n'
OPENING, NEXT_MOVE = ("a1o/", "c3x/", "c1o\\", "a3x\\", "e3o/", "b2x/"), "c5o/"
WIDTH, HEIGHT, GAP, SCALE = 390, 844, 20, 1.5


def screens(club):
    """Alice's mail about her turn, and the same position on the web with a move tapped."""
    club.mail("alice", "octex challenge alice bob -size=3").assert_accepted()
    for name, move in zip(("alice", "bob") * 3, OPENING, strict=True):
        post = club.mail(name, f"octex move 101 $ME {move}").assert_accepted()
    (letter,) = club.painted([post.to("alice")])
    size = {"viewport": {"width": WIDTH, "height": HEIGHT}, "device_scale_factor": SCALE}
    with chromium() as browser, WebBoard(club) as web, phone.open_page(browser, **size) as page:
        page.set_content(page_of(letter))
        mail = page.screenshot()
        page.goto(f"{web.url}/signin")
        phone.sign_in(page, "alice")
        page.goto(f"{web.url}/octex/101.html")
        phone.tap(page, phone.taps_for(club.match().position.game, "O", NEXT_MOVE))
        phone.until(page, "move => movePanel.taps.step.move === move", NEXT_MOVE)
        return mail, page.screenshot(animations="disabled")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        shots = screens(PaintingClub(Path(scratch) / "club", CLUB, ("alice", "bob")))
    left, right = (Image.open(BytesIO(shot)) for shot in shots)
    both = Image.new("RGB", (2 * left.width + 3 * GAP, left.height + 2 * GAP), "#c9cbd8")
    both.paste(left, (GAP, GAP))
    both.paste(right, (left.width + 2 * GAP, GAP))
    both.quantize(128).save(Path(__file__).with_name("mail-and-web.png"), optimize=True)
