"""Messages between members and the moderators."""

from dataclasses import replace

from pbm._accounts import addresses, limits
from pbm._accounts.counters import Counter
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import notice
from pbm._mail.outbound.tokens import ACCOUNT_DAYS
from pbm._moderation import audit, inbox, moderators, offered_actions
from pbm._prompts.kinds import MODERATORS, Conversation, ModeratorMessage
from pbm._requests.caller import Caller, Proof
from pbm._text import DAY
from pbm._views.blocks import Quote

_WROTE = Counter("wrote to the moderators", period=ACCOUNT_DAYS * DAY)


def admit(home: Home, sender: User) -> None:
    """Count one more mail of this person's to the moderators, or refuse it."""
    if not moderators.everyone(home):
        raise Refusal("This server has no moderator.")
    if not limits.MODERATOR_MESSAGES.take(home, sender):
        most = limits.MODERATOR_MESSAGES.most(home)
        raise Refusal(f"You may write to the moderators {most} times a day.")
    if sender.is_applicant and not limits.ALL_APPLICANTS_MESSAGES.take(home):
        raise Refusal("The moderators have had many mails today. Try again tomorrow.")
    _WROTE.clear(home, sender.id)  # so that the time counts from this mail
    _WROTE.add(home, sender.id)


def write(caller: Caller, words: str) -> None:
    """Send a member's or an applicant's message to the moderators."""
    home, sender = caller.home, caller.user
    # An applicant may have waited long, with only the one letter to answer.
    caller.require(Proof.TOKEN if sender.is_applicant else Proof.FRESH_TOKEN)
    admit(home, sender)
    offered = offered_actions.for_applicant(sender) if sender.is_applicant else []
    doubt = "" if addresses.confirmed(home, sender.id) else "Their address is not confirmed."
    draft = notice(
        f"Message from {sender.name} to the moderators",
        Quote(sender.name, words),
        f"{sender.name} waits to be let in. {doubt}".rstrip() if offered else doubt,
        f"To answer {sender.name}, reply to this mail.",
        *offered_actions.explained(offered),
    )
    inbox.keep(home, sender, words)
    moderators.pass_on(home, draft, ModeratorMessage(sender.id, "", offered))


def answer(caller: Caller, reader: User, words: str) -> None:
    """Unlike a player's message, it reaches an applicant, and someone who blocks its writer."""
    home, moderator = caller.home, caller.user
    caller.require(Proof.FRESH_TOKEN)
    moderators.require(home, moderator)
    if not reader.gets_mail:
        raise Refusal(f"{reader.name} no longer plays here.")
    asked = bool(_WROTE.count(home, reader.id))
    if reader.mail_is_off and not asked:
        raise Refusal(f"{reader.name} has stopped all mail but answers to their own.")
    draft = notice(
        "Message from the moderator",
        Quote(moderator.name, words),
        "To answer the moderators, reply to this mail.",
    )
    letters.tell(home, reader, replace(draft, prompt=Conversation(MODERATORS), asked=asked))
    inbox.note_answered(home, reader)
    with audit.acting(moderator, "mail" if caller.via else "web"):
        audit.record(home, "message", reader.name)
