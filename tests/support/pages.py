"""A letter as its reader's mail client has it: a page with pictures, and buttons to tap."""

import asyncio
from base64 import b64encode
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser

from pbm._mail.format.compose import compose
from pbm._mail.outbound import outbox
from pbm._pictures.letter_pictures import LetterPictures
from pbm._store.rows import Page
from tests.support.club import Club, received


class Button(NamedTuple):
    label: str
    to: str
    subject: str
    body: str


def html_of(letter):
    return letter.part("text/html").decode()


def buttons_of(letter):
    found = []
    for link in LexborHTMLParser(html_of(letter)).css("a[href^='mailto:']"):
        url = urlsplit(link.attributes["href"])
        fields = dict(map(unquote, field.split("=")) for field in url.query.split("&"))
        found.append(Button(link.text(), unquote(url.path), fields["subject"], fields["body"]))
    return found


def button(letter, label):
    (found,) = [each for each in buttons_of(letter) if each.label == label]
    return found


def tap(club, sender, button):
    """A new mail, with nothing but what the link holds."""
    return club.mail(sender, button.subject, button.body, To=button.to)


def page_of(letter):
    """The HTML, with its pictures in it."""
    page = html_of(letter)
    for part in letter.message.walk():
        if part.get_content_type() == "image/png":
            source = f"data:image/png;base64,{b64encode(part.get_content()).decode()}"
            page = page.replace(f"cid:{part['Content-ID'][1:-1]}", source)
    return page


class PaintingClub(Club):
    """A club that can give any of its letters again, with the pictures that a courier draws."""

    def __init__(self, *arguments, **options):
        self._letters = {}
        super().__init__(*arguments, **options)

    def collect(self):
        for delivery in outbox.oldest_first(self.home, Page(100)):
            self._letters[delivery.letter.message_id] = delivery.letter
        return super().collect()

    def painted(self, letters):
        async def paint():
            pictures, address, done = LetterPictures(self.home), self.home.settings.address, []
            for each in letters:
                letter = self._letters[each.message_id]
                pngs = await pictures.of(letter.blocks)
                done.append(received(compose(letter, address, pngs)))
            await pictures.stop()
            return done

        return asyncio.run(paint())
