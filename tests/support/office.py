"""A club whose letters leave through the real courier."""

import asyncio
import time
from dataclasses import replace
from functools import partial

from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import Draft
from pbm._mail.transport.courier import Courier, record, send_waiting
from pbm._pictures.letter_pictures import LetterPictures
from pbm._settings import RelaySettings
from pbm._views.blocks import Paragraph
from tests.support.club import Club


class Office(Club):
    def use(self, relay, **options):
        way_out = RelaySettings(host="127.0.0.1", port=relay.port, **options)
        no_probe = replace(self.home.settings.clock, probe=False)
        self.home.settings = replace(self.home.settings, relay=way_out, clock=no_probe)

    def post(self, address, *subjects, urgent=False):
        with self.db.transaction():
            for subject in subjects:
                letters.send(
                    self.home, address, Draft(subject, [Paragraph("Hello.")], urgent=urgent)
                )

    def collect(self):
        """The courier does that here."""
        return []

    def send(self):
        return asyncio.run(send_waiting(self.home))

    def send_until(self, check):
        async def run():
            home = self.home
            courier = asyncio.create_task(
                Courier(home, partial(record, home), LetterPictures(home)).run()
            )
            give_up = time.monotonic() + 30
            while not check():
                assert time.monotonic() < give_up and not courier.done()
                await asyncio.sleep(0.01)
            courier.cancel()
            await asyncio.gather(courier, return_exceptions=True)

        asyncio.run(run())

    def attempts(self):
        return self.db.column("SELECT attempts FROM outbox ORDER BY id")

    def outcomes(self):
        return self.db.column("SELECT outcome FROM mail_log WHERE direction = 'out' ORDER BY id")
