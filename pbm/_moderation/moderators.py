"""Who the moderators are, and the mail between them and members."""

from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import addresses, rations, shared_rations, users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import Draft, notice
from pbm._mail.outbound.tokens import ACCOUNT_DAYS
from pbm._moderation import audit, offered_actions
from pbm._prompts.kinds import MODERATORS, Conversation, ModeratorMessage, Prompt
from pbm._text import DAY
from pbm._views.blocks import Quote

#: Messages and reports together, from one mailbox.
MAILS_PER_DAY = 10
#: From all applicants together, since anyone can be one.
APPLICANTS_MAILS_PER_DAY = 20


def everyone(home: Home) -> list[User]:
    """Those whom `club.moderators` names, and whose accounts are open."""
    named = filter(None, (users.find(home, name) for name in home.settings.club.moderators))
    return list({user.id: user for user in named if user.is_active and user.id != HOUSE}.values())


def includes(home: Home, user: User) -> bool:
    return any(each.id == user.id for each in everyone(home))


def require(home: Home, user: User) -> None:
    if not includes(home, user):
        raise Refusal(f"{user.name} is not a moderator here.")


def tell(home: Home, draft: Draft, prompt: Prompt, readers: Sequence[User] = ()) -> None:
    """Write to these moderators, or to all. The prompt says what a reply may do."""
    for user in readers or everyone(home):
        letters.tell(home, user, replace(draft, prompt=prompt))


def admit(home: Home, sender: User) -> None:
    """Count one more mail of this person's to the moderators, or refuse it."""
    if all(each.mail_is_off for each in everyone(home)):
        raise Refusal("This server has no moderator who takes mail.")
    if not shared_rations.allow(home, sender, "pleas", MAILS_PER_DAY, DAY):
        raise Refusal(f"You may write to the moderators {MAILS_PER_DAY} times a day.")
    if sender.is_applicant and not rations.allow(home, "pleas", APPLICANTS_MAILS_PER_DAY, DAY):
        raise Refusal("The moderators have had many mails today. Try again tomorrow.")
    rations.clear(home, _wrote(sender))  # so that the time counts from this mail
    rations.add(home, _wrote(sender), ACCOUNT_DAYS * DAY)


def _wrote(user: User) -> str:
    return f"wrote to the moderators {user.id}"


def pass_on(home: Home, sender: User, words: str) -> None:
    """Send a member's or an applicant's message to the moderators."""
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
    tell(home, draft, ModeratorMessage(sender.id, "", offered))


def answer(home: Home, moderator: User, reader: User, words: str) -> None:
    """Unlike a player's message, it reaches an applicant, and someone who blocks its writer."""
    require(home, moderator)
    if not reader.gets_mail:
        raise Refusal(f"{reader.name} no longer plays here.")
    asked = bool(rations.count(home, _wrote(reader)))
    if reader.mail_is_off and not asked:
        raise Refusal(f"{reader.name} has stopped all mail but answers to their own.")
    draft = notice(
        "Message from the moderator",
        Quote(moderator.name, words),
        "To answer the moderators, reply to this mail.",
    )
    letters.tell(home, reader, replace(draft, prompt=Conversation(MODERATORS), asked=asked))
    with audit.by_mail(moderator):
        audit.record(home, "message", reader.name)
