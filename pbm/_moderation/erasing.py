"""Erasing a person's data, down to the bytes. Their userid and their moves stay in the records."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from pbm._accounts import addresses
from pbm._address_syntax import mention_of
from pbm._home import Home
from pbm._mail.inbound.parked import all_parked
from pbm._mail.outbound import held_news, outbox
from pbm._mail.transport import maildir
from pbm._matches import notes, queries, remarks
from pbm._matches.actors import Moderator
from pbm._matches.perform import perform
from pbm._matches.upkeep import EraseAddress, EraseComments
from pbm._moderation import accounts, audit, closing
from pbm._store import health


def erase(home: Home, name: str, former: Sequence[str] = ()) -> bool:
    """Returns False if a reader kept old pages in the write-ahead log, so that it needs a rerun.

    `former` names addresses that the account no longer lists.
    """
    with home.db.transaction():
        user = accounts.person(home, name)
        theirs = [*addresses.states(home, user.id), *(former and addresses.tidy(home, former))]
        closing.sign_off(home, user)
        for match in queries.with_comments_by(home, user.id):
            perform(match, Moderator(), EraseComments(user.id))
        outbox.erase_words(home, user.name)
        held_news.erase_words(home, user)
        # A shared address stays for as long as the other account does.
        unused = [address for address in theirs if not addresses.owners(home, address)]
        for address in unused:
            _forget(home, address)
        audit.record(home, "user erase", user.name)
    for address in unused:
        _delete_files(home, mention_of(address))
    return health.wipe_old_pages(home.db)


def _forget(home: Home, address: str) -> None:
    """Erase the mail from and to the address, and each mention of it in other text."""
    closing.forget_address(home, address)
    outbox.erase_mentions(home, address)
    held_news.erase_mentions(home, address)
    notes.erase_mentions(home, address)
    remarks.erase_mentions(home, address)
    audit.erase_mentions(home, address)
    for match in queries.with_comments_holding(home, address):
        perform(match, Moderator(), EraseAddress(address))


def _delete_files(home: Home, mention: re.Pattern[str]) -> None:
    for parked in all_parked(home):
        if mention.search(f"{parked.sender} {parked.path.read_text('latin-1')}"):
            parked.drop()
    for path in (home.folder / maildir.FOLDER).glob("*/*"):
        # A mail reader may move the file meanwhile.
        with suppress(FileNotFoundError), path.open(encoding="latin-1") as file:
            if any(map(mention.search, takewhile(str.strip, file))):  # in the headers
                path.unlink()
