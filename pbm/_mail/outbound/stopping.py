"""Stopping a member's mail, or one kind of it, and starting it again.

The clocks of a player whose mail is off run as if each letter had reached them. So the last letter
lists their games, and the first one afterwards shows all that waits.
"""

from dataclasses import replace

from pbm._accounts import addresses, invitations, out_of_order, preferences
from pbm._accounts.users import Mailing, User
from pbm._home import Home
from pbm._mail.outbound import letters, now_or_later, outbox, unsubscribing, waiting_mail
from pbm._mail.outbound.asker import Asker
from pbm._mail.outbound.drafts import notice
from pbm._mail.outbound.unsubscribing import MailKind, Unsubscription
from pbm._matches import facts, queries, turn_notices, watchers
from pbm._matches.actors import Player
from pbm._matches.change import Change
from pbm._views import stopped
from pbm._views.blocks import paragraphs


def stop(home: Home, user: User, kind: MailKind, asker: Asker | None = None) -> None:
    """Take back the letters that wait, too, and say what has stopped."""
    wider = {MailKind.ALL: [*MailKind], MailKind.ANNOUNCEMENTS: [kind, MailKind.BROADCASTS]}
    for address in addresses.own(home, user.id):
        for each in wider.get(kind, [kind]):
            code = unsubscribing.code(home, user, each, address)
            outbox.drop(home, letters.STOPPED, address=address, unsubscribe=code)
    if kind is MailKind.BROADCASTS:
        preferences.switch(home, user, "broadcasts", False)
        draft = notice("Broadcasts stopped", *stopped.broadcasts(user))
    elif kind is MailKind.ANNOUNCEMENTS:
        for name in ("broadcasts", "announcements"):
            preferences.switch(home, user, name, False)
        draft = notice("Announcements stopped", *stopped.broadcasts(user))
    elif kind is MailKind.WATCHED:
        draft = notice("Not watching", *stopped.watching(user, watchers.watched_by(home, user)))
        watchers.forget(home, user)
    else:
        preferences.choose_mail(home, user, Mailing.OFF)
        _start_clocks(home, user)
        draft = notice("Mail stopped", *stopped.all_mail(home, user))
    if asker:
        asker.tell(user, replace(draft, asked=True))
    else:
        letters.tell(home, user, replace(draft, asked=True))


def unsubscribe(home: Home, wanted: Unsubscription, written: float | None) -> None:
    """For a List-Unsubscribe code. A provider may send it many times, so only the first counts."""
    user, kind = wanted.user, wanted.kind
    if not user:
        invitations.refuse_for_good(home, wanted.mailbox)
        return
    in_order = out_of_order.is_in_order(home, user, kind.topic, written)
    if in_order and not is_stopped(home, user, kind):
        stop(home, user, kind)


def is_stopped(home: Home, user: User, kind: MailKind) -> bool:
    if kind is MailKind.WATCHED:
        return not watchers.watched_by(home, user)
    if kind is MailKind.ANNOUNCEMENTS:
        return not user.announcements
    return not user.broadcasts if kind is MailKind.BROADCASTS else user.mail_is_off


def start(home: Home, user: User, mail: Mailing, why: str = "") -> None:
    again = " again" * user.mail_is_off
    preferences.choose_mail(home, user, mail)
    daily = " You get one mail a day, if there is news." * (mail is Mailing.DAILY)
    draft = waiting_mail.draft(home, user, paragraphs(f"Your mail is on{again}{why}.{daily}"))
    letters.tell(home, user, replace(draft, asked=True))


def react(change: Change) -> None:
    """A move by mail turns the mail on again, unless it was written before the stop.

    One on the web board leaves it off.
    """
    home, actor, asker = change.home, change.actor, now_or_later.asker_of(change)
    if not (isinstance(actor, Player) and actor.user.mail_is_off and asker):
        return
    steps = [played.step for played in change.all(facts.Played)]
    moved = change.has(facts.LaidFaceDown) or (steps and steps[0].is_turn and not steps[0].act)
    if moved and out_of_order.is_in_order(home, actor.user, MailKind.ALL.topic, asker.mail.dated):
        start(home, actor.user, actor.user.mail_before, ", since you have moved")


def _start_clocks(home: Home, user: User) -> None:
    """Those that wait for a letter, which will now never leave."""
    for match in queries.waiting_on(home, user.id):
        if (seat := match.seat_of(user)).untold:
            turn_notices.left(home, turn_notices.turn_tag(seat))
