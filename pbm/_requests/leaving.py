"""Stopping the mail and starting it again, giving up all games, and closing the account."""

from pbm._accounts import addresses, imported, invitations, limits
from pbm._accounts.users import User
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail.outbound import stopping
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._moderation import closing, erasing
from pbm._requests.caller import Caller, Proof
from pbm._requests.questions import Done, Question
from pbm._views import stopped
from pbm._views.blocks import Block, paragraphs

_NOT_YET = "Nothing has changed yet."


def stop_mail(caller: Caller, kind: MailKind = MailKind.ALL) -> bool:
    """A last letter says what has stopped. False if the caller has had that letter today."""
    home, user = caller.home, caller.user
    caller.require(Proof.LETTER)  # people read their mail through forwarders
    is_stopped = stopping.is_stopped(home, user, kind)
    caller.require_in_order(kind.topic, harmless=is_stopped)
    # People answer several letters with "stop" in one go, and want no answer to each.
    first_today = limits.STOP_ANSWERS.take(home, user.id, kind)
    if is_stopped and not first_today:
        return False
    stopping.stop(home, user, kind, caller.via)
    return True


def start_mail(caller: Caller) -> None:
    """A letter shows all that waits."""
    caller.require(Proof.LETTER, topic=MailKind.ALL.topic)
    user = caller.user
    stopping.start(caller.home, user, user.mail_before if user.mail_is_off else user.mail)


def resign_all(caller: Caller) -> None:
    caller.require(Proof.FRESH_TOKEN)
    closing.leave_all_games(caller.home, caller.user, closing.GAMES_AT_ONCE)


def sign_off(caller: Caller) -> None:
    """Close the account at once, with no question. Its comments stay."""
    caller.require(Proof.PASSWORD)
    closing.sign_off(caller.home, caller.user, closing.GAMES_AT_ONCE)
    _keep_out_of_logs(caller)


def delete(caller: Caller) -> None:
    """Close the account and erase its data. The caller must have confirmed it."""
    home, user = caller.home, caller.user
    caller.require(Proof.FRESH_TOKEN)
    if imported.invitation_of(home, user):  # or the club's next import would invite them again
        for address in addresses.own(home, user.id):
            invitations.refuse_for_good(home, invitations.mark(home, address))
    erasing.erase_soon(home, user)
    _keep_out_of_logs(caller)


def _keep_out_of_logs(caller: Caller) -> None:
    if caller.via:
        caller.via.anonymous = True


@frozen
class StopMail(Question, kind="stop mail"):
    topic, label, proof = "Stop your mail?", "Yes, stop", Proof.LETTER

    #: A `MailKind`.
    mail_kind: int = MailKind.ALL

    def words(self, home: Home, user: User) -> list[Block]:
        what = MailKind(self.mail_kind).words
        clocks = (
            "Your clocks would still run, with no reminder. A vacation would stop them. Reminders "
            "cannot be stopped by themselves, but a move ends them."
        )
        lead = f"Would you like to stop {what}, {user.name}? {_NOT_YET}"
        return paragraphs(lead, clocks * self._has_clocks(home, user))

    def other_replies(self, home: Home, user: User) -> list[Block]:
        text = (
            'To take a break instead, reply "vacation 14", with the number of days that you need.'
        )
        return paragraphs(text * self._has_clocks(home, user))

    def _has_clocks(self, home: Home, user: User) -> bool:
        return self.mail_kind == MailKind.ALL and bool(stopped.games_of(home, user))

    def agree(self, caller: Caller) -> Done:
        stop_mail(caller, kind := MailKind(self.mail_kind))
        return Done("Mail stopped", f"You have stopped {kind.words}.", mailed=True)

    def is_moot(self, home: Home, user: User) -> bool:
        return stopping.is_stopped(home, user, MailKind(self.mail_kind))


@frozen
class StartMail(Question, kind="start mail"):
    topic, label, proof = "Start your mail again?", "Yes, start", Proof.LETTER

    def words(self, home: Home, user: User) -> list[Block]:
        return paragraphs(f"Would you like to turn your mail on again, {user.name}?")

    def agree(self, caller: Caller) -> Done:
        start_mail(caller)
        return Done("Mail started", "Your mail is on again.", mailed=True)

    def is_moot(self, home: Home, user: User) -> bool:
        return not user.mail_is_off


@frozen
class ResignAll(Question, kind="resign all"):
    topic, label, fresh_days = "Resign all your games?", "Yes, resign all", 2

    def words(self, home: Home, user: User) -> list[Block]:
        lead = f"Would you like to give up all your games, {user.name}? {_NOT_YET}"
        return paragraphs(lead, *_losses(home, user))

    def agree(self, caller: Caller) -> Done:
        resign_all(caller)
        text = "You have given up all your games, and left your open boards and tournaments."
        return Done("Games resigned", text)


@frozen
class DeleteAccount(Question, kind="delete account"):
    topic, label, fresh_days = "Delete your account?", "Yes, delete my account", 2

    def words(self, home: Home, user: User) -> list[Block]:
        return paragraphs(
            f"Would you like to delete the account {user.name}? {_NOT_YET}",
            "Your addresses, settings and comments would be erased. Your userid and your moves "
            "would stay in the records of your games, and nobody could use that userid again.",
            *_losses(home, user),
        )

    def agree(self, caller: Caller) -> Done:
        delete(caller)
        name = caller.user.name
        text = f"The account {name} is closed, and its addresses and comments are erased. Goodbye."
        return Done("Goodbye", text)


def _losses(home: Home, user: User) -> list[Block]:
    games, events = stopped.games_of(home, user), stopped.tournaments_of(home, user)
    return paragraphs(
        "You would resign these games:" if games else "You have no game in play.",
        games,
        f"You would be withdrawn from {events}." * bool(events),
        "This cannot be undone.",
    )
