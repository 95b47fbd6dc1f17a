"""Words for other people: at a board, in a message, or to everyone."""

from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import addresses, blocking, limits, users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail.outbound import broadcasts, chat_fingerprints, letters, quota_share
from pbm._mail.outbound.drafts import notice
from pbm._matches import contact_limit
from pbm._matches.match import Match, by_id
from pbm._matches.turns import Say
from pbm._prompts.kinds import Conversation
from pbm._requests.caller import Caller, Proof
from pbm._requests.questions import Done, Question
from pbm._text import counted, listed
from pbm._views.blocks import Block, Quote, paragraphs


def chat(caller: Caller, match: Match, words: str, *, at_once: bool = True) -> None:
    """A token of any age will do, if the front has seen that its letter showed this board."""
    caller.require(Proof.TOKEN)
    caller.perform(match, Say(words, at_once))
    for seat in match.seats:
        if seat.user_id and seat.user_id != caller.user.id:
            note_answered(caller.home, streak(seat.user_id, match))


def streak(user_id: int, to: Match | int) -> str:
    """Whose count of unmarked words: a member's in one turn at a board, or to one reader."""
    return f"{user_id} to {to} " if isinstance(to, int) else f"{user_id} at {to.id} {to.turn}"


def note_answered(home: Home, whose: str) -> None:
    """Words that have had an answer no longer count as sent in a row."""
    for counter in (limits.TALK_IN_A_ROW, limits.TALK_WARNINGS):
        counter.clear(home, whose)


def message(caller: Caller, players: Sequence[User], words: str) -> None:
    home, sender = caller.home, caller.user
    caller.require(Proof.FRESH_TOKEN)
    if not players or any(user.id == HOUSE for user in players):
        raise Refusal("Name a person to write to. The house reads no mail.")
    if off := [user.name for user in players if user.mail_is_off]:
        raise Refusal(
            f"No mail is sent to {listed(off)} at present, so your message went to nobody."
        )
    if not limits.MESSAGES.take(home, sender, amount=len(players)):
        most = limits.MESSAGES.most(home)
        raise Refusal(f"You may send {most} messages a day. Try again tomorrow.")
    readers = [user.id for user in players if user.id != sender.id]
    for reader in readers:
        contact_limit.count(home, sender.id, reader)
        note_answered(home, streak(reader, sender.id))
    contact_limit.refuse_too_much(home, sender.id, readers)
    footer = f"To answer {sender.name}, reply to this mail."
    draft = notice(f"Message from {sender.name}", Quote(sender.name, words), footer)
    for user in players:
        if not blocking.blocks(home, user.id, sender.id):
            letters.tell(home, user, replace(draft, prompt=Conversation(sender.id)))
            chat_fingerprints.keep(home, chat_fingerprints.to_reader(user), sender.id, words)


def broadcast(caller: Caller, words: str) -> None:
    home, user = caller.home, caller.user
    caller.require(Proof.FRESH_TOKEN)
    if not addresses.confirmed(home, user.id):
        raise Refusal("A broadcast needs a confirmed address. Reply to this mail to confirm yours.")
    if not limits.BROADCASTS.take(home, user):
        most = counted(limits.BROADCASTS.most(home), "broadcast")
        raise Refusal(f"Each mailbox may send {most} a week.")
    fits = users.count_active(home) <= quota_share.open_room(home)
    if not (fits or quota_share.is_established(home, user)):
        raise Refusal("The server has too little mail left today for a new player's broadcast.")
    broadcasts.begin(home, user, words)


@frozen
class SendWords(Question, kind="send words"):
    """The comment of a challenge that came with a From line alone."""

    topic, label = "Send your words?", "Yes, send"
    declined = Done("Not sent", "Nothing was sent, and the server has not kept it.")

    for_match: int
    comment: str

    def words(self, home: Home, user: User) -> list[Block]:
        title = by_id(home, self.for_match).title
        lead = f"{title} has started, but the words below have not been passed on yet."
        return held_back(lead, user, self.comment)

    def agree(self, caller: Caller) -> Done:
        chat(caller, by_id(caller.home, self.for_match), self.comment)
        return Done.unless_answered(caller, "Words sent", "Your words are on their way.")


def held_back(lead: str, writer: User, words: str) -> list[Block]:
    return paragraphs(
        lead,
        Quote(writer.name, words) if words else None,
        "Anyone could put your address on a mail, so we ask first. A challenge that is written in "
        "a reply to any mail from this server needs no such step.",
    )
