"""Words for other people: at a board, in a message, to and from the moderators, or to everyone."""

from dataclasses import dataclass

from pbm._accounts.users import User
from pbm._home import Home
from pbm._matches.match import Match, by_id
from pbm._matches.turns import Say
from pbm._requests.caller import Caller, Proof
from pbm._requests.questions import Done, Question
from pbm._views.blocks import Block, Quote, paragraphs


def chat(caller: Caller, match: Match, words: str) -> None:
    """A token of any age will do, if the front has seen that its letter showed this board."""
    caller.require(Proof.TOKEN)
    caller.perform(match, Say(words))


@dataclass(frozen=True)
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
        echoed = bool(caller.via and caller.via.answers)
        return Done("Words sent", "Your words are on their way.", mailed=echoed)


def held_back(lead: str, writer: User, words: str) -> list[Block]:
    return paragraphs(
        lead,
        Quote(writer.name, words) if words else None,
        "Anyone could put your address on a mail, so we ask first. A challenge that is written in "
        "a reply to any mail from this server needs no such step.",
    )
