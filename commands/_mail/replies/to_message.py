"""A reply to a message: a command, or a message back."""

from pbm._prompts.kinds import Conversation
from pbm.commands._mail.replies import commands, talk
from pbm.commands._mail.replies.intents import Intents
from pbm.commands._mail.replies.reply import Reply, reads


@reads(Conversation)
def read(prompt: Conversation, reply: Reply) -> Intents:
    return (
        talk.chat_below(reply)
        or talk.chat_on_one_line(reply)
        or talk.report(reply)
        or commands.read(reply, lambda: talk.unmarked(reply))
    )
