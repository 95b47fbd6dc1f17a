"""The mailbox as an entrance: fetch each new mail, commit it, and only then put it away."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from time import monotonic
from typing import NamedTuple, TypeVar

from imapclient.exceptions import IMAPClientError

from pbm._errors import Refusal, TryLater, where_raised
from pbm._mail import flow
from pbm._mail.inbound.intake import NotVouchedFor
from pbm._mail.inbound.receiver import Receiver
from pbm._mail.inbound.request import Outcome
from pbm._mail.transport.imap_bookmark import Bookmark, Place
from pbm._mail.transport.imap_check import check_folders
from pbm._mail.transport.imap_mailbox import Declined, Mailbox
from pbm._matches import game_time
from pbm._runtime.lock_retry import retry_if_locked
from pbm._text import DAY, counted

log = logging.getLogger("pbm")
T = TypeVar("T")

#: Mails taken from one folder before the place is saved and the other folder gets its turn.
_BATCH = 50
_LONGEST_RECONNECT = 5 * 60
_LONGEST_RETRY = 10 * 60
_REPORT_EVERY = 60


async def watch(receiver: Receiver) -> None:
    """Read the mailbox until cancelled, whatever happens to the connection."""
    settings = receiver.home.settings.imap
    inbox, junk = _Folder(receiver, junk=False), _Folder(receiver, junk=True)
    pause = 1
    while True:
        mailbox, began = Mailbox(settings), monotonic()
        try:
            check_folders(settings)
            await _in_thread(mailbox.connect)
            await _read(receiver, mailbox, inbox, junk)
        except (OSError, IMAPClientError, Refusal) as error:
            trouble = mailbox.explain(error)
        except TryLater as fault:
            trouble = str(fault)
        except Exception as error:
            trouble = f"{where_raised(error)}."
        finally:
            mailbox.hang_up()
        await _in_thread(mailbox.close)
        if monotonic() - began > 2 * _REPORT_EVERY:
            pause = 1
        log.warning("mailbox: %s Trying again in %s.", trouble, counted(pause, "second"))
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_RECONNECT)


async def _read(receiver: Receiver, mailbox: Mailbox, inbox: "_Folder", junk: "_Folder") -> None:
    poll = max(mailbox.settings.poll_seconds, 0.1)
    # A junk folder that broke the last connection must not break every one before the inbox's turn.
    junk_due = monotonic() + _LONGEST_RETRY if junk.sweeping else 0
    junk.sweeping, report_due = False, 0.0
    idle_seconds = 1.0
    while True:
        # Before the inbox's sweep, which opens the folder that IDLE watches.
        await inbox.delete_expired(mailbox)
        if monotonic() >= junk_due:
            junk.sweeping = True
            try:
                await junk.sweep(mailbox, await _in_thread(mailbox.junk_folder))
                junk_due = monotonic() + min(poll, junk.until_due())
            except Declined as refusal:
                junk.complain(refusal)
                junk_due = monotonic() + poll
            junk.sweeping = False
        busy = await inbox.sweep(mailbox, mailbox.settings.folder)
        if monotonic() >= report_due:
            await retry_if_locked(
                lambda: flow.report_entrance(receiver.home, flow.Entrance.MAILBOX)
            )
            if not report_due:
                log.info("mailbox: reading %s", mailbox.settings.folder)
            report_due = monotonic() + _REPORT_EVERY
        # imapclient overlooks news that arrives just as IDLE begins. That is likeliest in a
        # burst of mail, so the first waits after one are short.
        idle_seconds = 1 if busy else min(2 * idle_seconds, poll)
        seconds = min(junk_due - monotonic(), inbox.until_due(), poll)
        if busy or seconds <= 0:
            continue
        if mailbox.can_idle:
            await _in_thread(mailbox.idle, min(seconds, idle_seconds))
        else:
            await asyncio.sleep(min(seconds, flow.QUIET / 3))


class _Retry(NamedTuple):
    tries: int = 0
    due: float = 0


class _Folder:
    """The inbox or the junk folder. It outlives connections."""

    def __init__(self, receiver: Receiver, *, junk: bool) -> None:
        self._receiver, self._junk = receiver, junk
        self._bookmark = Bookmark(receiver.home.db, receiver.home.settings.imap, junk=junk)
        #: Under earlier settings, if these are new. Mail has waited unread since then.
        self._last_read = flow.mailbox_read_at(receiver.home)
        self._retries: dict[int, _Retry] = {}
        self._complaint = ""
        self._put_away_due = self._expiry_due = 0.0
        #: Stays true if the connection breaks during a sweep.
        self.sweeping = False

    def until_due(self) -> float:
        """Seconds until a mail that is known to be waiting should be offered."""
        soonest = min((retry.due for retry in self._retries.values()), default=float("inf"))
        return soonest - monotonic()

    def complain(self, refusal: Declined) -> None:
        if str(refusal) != self._complaint:
            self._complaint = str(refusal)
            log.warning("mailbox: %s", refusal)

    async def sweep(self, mailbox: Mailbox, name: str) -> bool:
        """Take one batch of mail from the folder, and say whether there was any."""
        place = await self._find_place(mailbox, name)
        if not name:
            self._retries.clear()
            return False
        if arrived := await _in_thread(mailbox.uids_from, place.next_uid):
            place.waiting += arrived
            place.next_uid = arrived[-1] + 1
        retries = self._retries = {uid: self._retries.get(uid, _Retry()) for uid in place.waiting}
        now = monotonic()
        due = [uid for uid in place.waiting if retries[uid].due <= now]
        # In order of arrival, but a pile of mail that keeps being put off delays no other.
        batch = sorted(due, key=lambda uid: retries[uid].tries > 1)[:_BATCH]
        for uid in batch:
            await self._offer(mailbox, place, uid)
        await retry_if_locked(lambda: self._bookmark.save(place))
        if place.handled and now >= self._put_away_due:
            await self._put_away(mailbox, place)
        return bool(batch)

    async def delete_expired(self, mailbox: Mailbox) -> None:
        """Members' handled mail holds their passwords. It is looked through once a day."""
        home, days = self._receiver.home, mailbox.settings.done_days
        if days and monotonic() >= self._expiry_due and game_time.is_settled(home):
            self._expiry_due = monotonic() + DAY  # first, in case it breaks the connection
            try:
                await _in_thread(mailbox.delete_expired, home.now() - days * DAY)
            except Declined as refusal:
                self.complain(refusal)

    async def _find_place(self, mailbox: Mailbox, name: str) -> Place:
        bookmark = self._bookmark
        validity = await _in_thread(mailbox.open, name) if name else 0
        place = await retry_if_locked(bookmark.load)
        if place and (place.validity == validity or not name):
            return place
        prints = await _in_thread(mailbox.fingerprints) if name else {}
        self._retries.clear()
        if place and place.validity:
            log.warning("mailbox: %s has a new UIDVALIDITY, and is being read again", name)
        if place:
            return await retry_if_locked(lambda: bookmark.renumber(validity, prints))
        recent = (
            await _in_thread(mailbox.since, self._last_read) if prints and self._last_read else []
        )
        if (old := len(prints) - len(recent)) > 0:
            log.info("mailbox: leaving alone %s already in %s", counted(old, "mail"), name)
        return await retry_if_locked(lambda: bookmark.set_up(validity, prints, recent))

    async def _offer(self, mailbox: Mailbox, place: Place, uid: int) -> None:
        # Put off beforehand, so that even a mail that breaks the connection blocks no other.
        tries = self._retries[uid].tries
        delay = min(4 ** min(tries, 5), _LONGEST_RETRY)
        self._retries[uid] = _Retry(tries + 1, monotonic() + delay)
        try:
            if (raw := await _in_thread(mailbox.read, uid)) is not None:
                junk = self._junk or uid < place.first_new_uid
                receipt = await self._receiver.receive(raw, junk=junk)
                place.handled.append(uid)
                if receipt.from_member and receipt.outcome is not Outcome.PARKED:
                    await _in_thread(mailbox.mark_to_expire, uid)
        except NotVouchedFor:
            pass
        except Declined as refusal:
            self.complain(refusal)
            return
        except TryLater:
            return
        place.waiting.remove(uid)
        del self._retries[uid]

    async def _put_away(self, mailbox: Mailbox, place: Place) -> None:
        """A refusal, from a full mailbox say, stops no play."""
        try:
            staying = await _in_thread(mailbox.put_away, place.handled)
        except Declined as refusal:
            self.complain(refusal)
            return
        if staying:
            self.complain(next(iter(staying.values())))
            # Each mail that could not be moved costs requests, so the more there are, the rarer the
            # retry.
            self._put_away_due = monotonic() + min(len(staying), _LONGEST_RETRY)
        place.handled = list(staying)
        await retry_if_locked(lambda: self._bookmark.save(place))


async def _in_thread(call: Callable[..., T], *arguments: object) -> T:
    """Like asyncio.to_thread, but a call that hangs cannot keep the process from ending."""
    future: Future[T] = Future()

    def work() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(call(*arguments))
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=work, name="mailbox", daemon=True).start()
    return await asyncio.wrap_future(future)
