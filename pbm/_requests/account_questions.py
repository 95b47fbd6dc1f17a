"""Offers of what a member's own words seemed to ask for, where no board is needed."""

from collections.abc import Sequence
from typing import ClassVar

from pbm._accounts import users
from pbm._accounts.preferences import preferences_of
from pbm._accounts.users import Mailing, User
from pbm._dates import said, said_day, said_days
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail.outbound import reset_codes
from pbm._matches import vacations
from pbm._records.setup import game_of
from pbm._requests import account, entering, starting, to_moderators
from pbm._requests.caller import Caller
from pbm._requests.questions import Done, Question
from pbm._text import DAY, counted, listed
from pbm._tournaments import entries, tournaments
from pbm._views.blocks import Block, Quote, paragraphs
from pbm._views.vacations import limits


@frozen
class TakeVacation(Question, kind="take vacation"):
    topic, label = "Take a vacation?", "Yes, stop my clocks"

    length: int

    def words(self, home: Home, user: User) -> list[Block]:
        instead = " It would take the place of your present one." * bool(user.vacation_until)
        return paragraphs(
            f"Would you like a vacation of {counted(self.length, 'day')}, starting now?{instead} "
            f"It would end on {said_day(home.now() + self.length * DAY, user.zone)}. A vacation "
            "stops your clocks, so you have that much more time. You can still move.",
            f"You have {counted(vacations.days_left(home, user), 'day')} of vacation left this "
            'year. For another length, reply "vacation" and the number of days.',
            *limits(home, user, home.now() + self.length * DAY),
        )

    def agree(self, caller: Caller) -> Done:
        account.vacation(caller, self.length)
        user = users.by_id(caller.home, caller.user.id)
        text = f"You are on vacation until {said(user.vacation_until or 0, user.zone)}."
        more = limits(caller.home, user, user.vacation_until)
        return Done("Vacation", " ".join([text, *more, 'To end it sooner, reply "vacation off".']))

    def is_moot(self, home: Home, user: User) -> bool:
        return (user.vacation_until or 0) >= self.asked + self.length * DAY


@frozen
class BookVacation(Question, kind="book vacation"):
    topic, label = "Book a vacation?", "Yes, book it"

    start: float
    length: int

    def words(self, home: Home, user: User) -> list[Block]:
        instead = " It would take the place of the one you have booked." * bool(user.booked_at)
        return paragraphs(
            f"Would you like to book a vacation of {counted(self.length, 'day')}, "
            f"{said_days(self.start, self.length, user.zone)}?{instead} Your clocks would run "
            "until it begins, and stand still during it. You can still move.",
            'To stop them from now on instead, reply "vacation" and the number of days.',
        )

    def agree(self, caller: Caller) -> Done:
        account.book_vacation(caller, self.start, self.length)
        return Done("Vacation", booking_of(caller.home, caller.user))

    def is_moot(self, home: Home, user: User) -> bool:
        is_booked = (user.booked_at, user.booked_days) == (self.start, self.length)
        return is_booked or home.now() > self.start + self.length * DAY


def booking_of(home: Home, user: User) -> str:
    if not user.booked_at:
        return ""
    days = said_days(user.booked_at, user.booked_days, user.zone)
    text = f'You have booked a vacation {days}. To cancel it, reply "vacation off".'
    if limits(home, user, user.booked_at + user.booked_days * DAY):
        text += (
            " A tournament's game waits only so long, so your clock may run there. The mail that "
            "you get when the vacation begins says by when you must move."
        )
    return text


@frozen
class EndVacation(Question, kind="end vacation"):
    topic, label = "End your vacation?", "Yes, I am back"

    def words(self, home: Home, user: User) -> list[Block]:
        return paragraphs("Would you like to end your vacation? Your clocks would run again.")

    def agree(self, caller: Caller) -> Done:
        if self.is_moot(caller.home, caller.user):  # or it would cancel a booked one
            raise Refusal("That vacation has ended already, and your clocks run.")
        account.vacation(caller, 0)
        return Done("Vacation", "Your vacation has ended, and your clocks run again.")

    def is_moot(self, home: Home, user: User) -> bool:
        return user.vacation_until is None


@frozen
class _AskModerators(Question):
    """For what a member cannot do alone."""

    label = "Yes, ask them"
    #: Why it takes a moderator.
    lead: ClassVar[str]

    message: str

    def words(self, home: Home, user: User) -> list[Block]:
        return paragraphs(
            f"{self.lead} Would you like to send the moderators these words?",
            Quote(user.name, self.message),
        )

    def agree(self, caller: Caller) -> Done:
        to_moderators.write(caller, self.message)
        return Done("Message sent", "Your words are on their way to the moderators.")


@frozen
class AskForTime(_AskModerators, kind="ask for time"):
    topic = "Ask the moderators for time?"
    lead = "A vacation cannot give you that time, but a moderator can. Your clocks still run."


@frozen
class AskForName(_AskModerators, kind="ask for name"):
    topic = "Ask the moderators for a new name?"
    lead = "Only a moderator can change the name that you play under."


@frozen
class SendCode(Question, kind="send code"):
    """A reply is not enough to change a password or an address, so it leads to a code that is."""

    topic, label = "Change your password or address?", "Yes, send the code"

    address: str = ""

    def words(self, home: Home, user: User) -> list[Block]:
        deed = f"have your mail sent to {self.address}" if self.address else "choose a new password"
        return paragraphs(
            f"Would you like to {deed}? To keep your account safe, that takes a code. It comes to "
            "your present address, with the line to send back. Replies need no password."
        )

    def agree(self, caller: Caller) -> Done:
        reset_codes.send(caller.home, caller.user, vouched=True, address=self.address)
        return Done("Code sent", "A code is on its way to your address.", mailed=True)


@frozen
class ChooseMail(Question, kind="choose mail"):
    topic, label = "Change how often you get mail?", "Yes, change it"

    #: A `Mailing`.
    mail: str

    def words(self, home: Home, user: User) -> list[Block]:
        return paragraphs(f'Would you like {self._what}? For no mail at all, the word is "stop".')

    def agree(self, caller: Caller) -> Done:
        account.choose_mail(caller, Mailing(self.mail))
        return Done("Mail changed", f"From now on you get {self._what}.")

    def is_moot(self, home: Home, user: User) -> bool:
        return user.mail == self.mail

    @property
    def _what(self) -> str:
        return {
            Mailing.ALL: "a mail for each move",
            Mailing.TURNS: "a mail only when a game needs you",
            Mailing.DAILY: "one mail a day for all your boards",
        }[Mailing(self.mail)]


@frozen
class NoChallenges(Question, kind="no challenges"):
    topic, label = "No new games?", "Yes, no challenges"

    def words(self, home: Home, user: User) -> list[Block]:
        return paragraphs("Would you like nobody to challenge you? Any games in play would go on.")

    def agree(self, caller: Caller) -> Done:
        account.switch(caller, "challenges", on=False)
        return Done("No challenges", 'Nobody can challenge you until you "set challenges on".')

    def is_moot(self, home: Home, user: User) -> bool:
        return not preferences_of(home, user).challenges


@frozen
class PlainText(Question, kind="plain text"):
    topic, label = "Plain text?", "Yes, plain text"

    def words(self, home: Home, user: User) -> list[Block]:
        return paragraphs("Would you like your mail as plain text, with boards drawn in letters?")

    def agree(self, caller: Caller) -> Done:
        account.switch(caller, "html", on=False)
        return Done(
            "Plain text",
            'Your mail now comes as plain text. Reply "waiting" for the boards where it is your '
            'turn, or "set html on" to go back.',
        )

    def is_moot(self, home: Home, user: User) -> bool:
        return not preferences_of(home, user).html


@frozen
class BlockPlayer(Question, kind="block player"):
    topic, label = "Block this player?", "Yes, block"

    other_id: int

    def words(self, home: Home, user: User) -> list[Block]:
        return paragraphs(
            f"Would you like to block {users.by_id(home, self.other_id).name}? You would get no "
            "more of their words or challenges. A game that you have with them goes on."
        )

    def agree(self, caller: Caller) -> Done:
        account.block(caller, other := users.by_id(caller.home, self.other_id), on=True)
        undo = f'To undo it, reply "set unblock {other.name}".'
        return Done("Player blocked", f"You have blocked {other.name}. {undo}")


@frozen
class StartGame(Question, kind="start game"):
    topic, label = "Start a new game?", "Yes, start it"

    #: Its key.
    game: str
    opponent_ids: Sequence[int]
    options: Sequence[str] = ()

    def words(self, home: Home, user: User) -> list[Block]:
        names = listed(dict.fromkeys(each.name for each in self._opponents(home)))
        game = game_of(self.game, "That")
        return paragraphs(
            f"Would you like to start a game of {game.title} against {names}? For another "
            f'opponent, reply "{game.name} challenge" and their userid.'
        )

    def agree(self, caller: Caller) -> Done:
        players = [caller.user, *self._opponents(caller.home)]
        match = starting.challenge(caller, game_of(self.game, "That"), players, self.options).match
        assert match
        return Done.unless_answered(caller, "Game started", f"{match.title} has started.")

    def _opponents(self, home: Home) -> list[User]:
        return [users.by_id(home, each) for each in self.opponent_ids]


@frozen
class Withdraw(Question, kind="withdraw"):
    topic, label, fresh_days = "Leave the tournament?", "Yes, withdraw", 7

    tournament_id: int

    def words(self, home: Home, user: User) -> list[Block]:
        name = tournaments.by_id(home, self.tournament_id).name
        return paragraphs(
            f"Would you like to withdraw from the tournament {name}? You would get no new games "
            "in it. Any that you have in play go on, unless you resign them."
        )

    def agree(self, caller: Caller) -> Done:
        tournament = tournaments.by_id(caller.home, self.tournament_id)
        boards = entering.withdraw(caller, tournament) or []
        going_on = "".join(f" Board {board} goes on, unless you resign it." for board in boards)
        return Done("Withdrawn", f"You have withdrawn from {tournament.name}.{going_on}")

    def is_moot(self, home: Home, user: User) -> bool:
        tournament = tournaments.by_id(home, self.tournament_id)
        return tournament.is_over or not entries.is_in(home, tournament, user)
