"""Erasing a person's data, down to the bytes. Their userid and their moves stay in the records.

Closing an account only notes what is to go. `finish` reads the whole database and rewrites files,
so it never runs inside a mail's transaction, nor on the event loop.
"""

from collections.abc import Collection, Sequence

from pbm._accounts import addresses, users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.outbound import held_news, outbox
from pbm._matches import queries
from pbm._matches.actors import Moderator
from pbm._matches.perform import perform
from pbm._matches.upkeep import EraseComments
from pbm._moderation import accounts, audit, closing, problems, renaming, scrubbing
from pbm._store import health
from pbm._text import DAY

#: The ids of the accounts whose words are still to go, as one text.
_WORDS = "words to erase"
_UNWIPED = "old pages to wipe"
#: For a letter to the address that has yet to leave, such as the goodbye.
_LONGEST_WAIT = DAY
_MOST_SEARCHES = 5


def erase(home: Home, name: str, former: Sequence[str] = ()) -> bool:
    """For a moderator, and at once. `former` names addresses that the account no longer lists.

    Returns what `finish` does.
    """
    with home.db.transaction():
        user = accounts.person(home, name)
        theirs = [*addresses.with_trust(home, user.id), *(former and addresses.tidy(home, former))]
        erase_soon(home, user, most_games=None)
        closing.note_to_erase(home, theirs)
        audit.record(home, "user erase", user.name)
    return finish(home, at_once=theirs)


def erase_soon(home: Home, user: User, most_games: int | None = closing.GAMES_AT_ONCE) -> None:
    """Close the account now, and leave its words and addresses to `finish`."""
    # Words that still wait go first, since resigning would pass them on.
    for match in queries.active_of(home, user.id):
        seat = match.seat_of(user)
        if seat.face_down_comment or seat.queue or seat.submitted:
            perform(match, Moderator(), EraseComments(user.id))
    held_news.erase_words(home, user)
    closing.sign_off(home, user, most_games)
    home.db.remember(_WORDS, f"{home.db.recall(_WORDS, '')} {user.id}")


def finish(home: Home, at_once: Collection[str] = ()) -> bool:
    """Erase what is due. False if a reader or a full disk leaves old pages for the next run."""
    if home.db.recall(_WORDS):
        with home.db.transaction():
            for user_id in home.db.recall(_WORDS, "").split():
                _erase_words(home, users.by_id(home, int(user_id)))
            home.db.remember(_WORDS, None)
            _note_unwiped(home)
    for address, since in closing.to_erase(home).items():
        unsent = any(map(_target(home, address).includes, outbox.recipients(home)))
        if address in at_once or not unsent or abs(home.now() - since) >= _LONGEST_WAIT:
            _erase_address(home, address)
    if unwiped := home.db.recall(_UNWIPED):
        if problems.too_full_for_a_copy(home, home.folder) or not health.wipe_old_pages(home.db):
            return False
        with home.db.transaction():
            if home.db.recall(_UNWIPED) == unwiped:  # or another process has erased more since
                home.db.remember(_UNWIPED, None)
    return True


def _note_unwiped(home: Home) -> None:
    home.db.remember(_UNWIPED, home.db.recall(_UNWIPED, 0) + 1)


def _erase_words(home: Home, user: User) -> None:
    for match in queries.with_comments_by(home, user.id):
        perform(match, Moderator(), EraseComments(user.id))
    for name in (user.name, *user.formerly):
        outbox.erase_words(home, name)
    renaming.erase_former_names(home, user)


def _target(home: Home, address: str) -> scrubbing.Target:
    return scrubbing.Target(address, any_spelling=not addresses.mailbox_owners(home, address))


def _erase_address(home: Home, address: str) -> None:
    """An address stays for as long as another account has it, and so do its mailbox's others."""
    # Play goes on meanwhile and may copy a mention, so the search is repeated until it finds none.
    for _ in range(_MOST_SEARCHES):
        if addresses.owners(home, address):
            break
        scrubbing.from_files(home, target := _target(home, address))
        if not (edits := scrubbing.search_tables(home, target)):
            return
        with home.db.transaction():
            if not addresses.owners(home, address) and target == _target(home, address):
                closing.note_erased(home, address)
                closing.forget_address(home, address)
                scrubbing.apply(home, edits)
                _note_unwiped(home)
    with home.db.transaction():
        closing.note_erased(home, address)
        _note_unwiped(home)
