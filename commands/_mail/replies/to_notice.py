"""A reply to a letter that showed no board and asked nothing. Only a command means anything."""

from pbm._errors import Refusal
from pbm._prompts.kinds import Notice
from pbm.commands._mail.replies import commands
from pbm.commands._mail.replies.intents import Intents
from pbm.commands._mail.replies.reply import Reply, reads


@reads(Notice)
def read(prompt: Notice, reply: Reply) -> Intents:
    return commands.read(reply, list)


def has_command(reply: Reply) -> bool:
    try:
        return commands.command_of(reply) is not None
    except Refusal:  # such as "resign", which lacks its board
        return True
