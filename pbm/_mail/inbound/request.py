"""One mail while it is being answered: who sent it, and what has come of it so far."""

from dataclasses import dataclass
from enum import StrEnum

from pbm._accounts import preferences
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.outbound.asker import Asker


class Outcome(StrEnum):
    #: It asked for something, and changed nothing.
    ANSWERED = "answered"
    DONE = "done"
    REFUSED = "refused"
    IGNORED = "ignored"
    #: A bounce that was put down to a letter of ours.
    NOTED = "noted"
    PARKED = "parked"


@dataclass
class Request(Asker):
    #: Whose `limits.GUESSES` to charge for a wrong password, though the command is rolled back.
    wrong_guess: str = ""
    #: For the log, in our own words.
    what: str = "no command"
    outcome: Outcome = Outcome.ANSWERED
    reason: str = ""
    #: Why the sender gets no answer although one was written.
    silenced: str = ""
    #: When it came, the share of the day's quota that is open to anyone had been used.
    crowded: bool = False
    #: What the mail asks for is among the few things that an applicant may do.
    open_to_applicants: bool = False

    def act_as(self, user: User) -> None:
        if user.is_applicant and not self.open_to_applicants:
            raise Refusal(
                f"{user.name} still waits for a moderator's approval. To write to the moderators, "
                "reply to this mail."
            )
        if not user.gets_mail:
            raise Refusal(f"The account {user.name} is closed. The moderator can tell you more.")
        self.user = user

    def learn_zone_of(self, user: User) -> None:
        """For the account that a password or a token has vouched for."""
        if self.is_from(user.id):
            preferences.learn_offset(self.home, user, self.mail.utc_offset)

    def ignore(self, reason: str) -> None:
        self.outcome, self.reason = Outcome.IGNORED, reason
