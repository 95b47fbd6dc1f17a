"""Private notes."""

from pbm._errors import Refusal
from pbm._mail.outbound import board_mail
from pbm._requests import account
from pbm.commands._mail.table import Call, WrongShape, verb


@verb(
    "Thinking ahead",
    "GAME note BOARD USER PASSWORD [off]",
    "octex note 101 alice s3cret",
    "octex note 101 alice s3cret off",
    changes=True,
)
def note(call: Call) -> None:
    """Keep the body as a private note, which your own board mails show.

    It takes the place of your last note on that board, and may have 2,000 characters. "off"
    removes it. Whoever you forward a board mail to can read the note in it.
    """
    words = [word.lower() for word in call.words]
    if words not in ([], ["off"]):
        raise WrongShape('Write the note in the body, below the command. Only "off" may follow it.')
    if not (words or call.comment):
        raise Refusal('Write the note in the body of the mail. "off" removes the one you have.')
    account.note(call.caller, call.match, "" if words else call.comment)
    board_mail.show_own(call.request, call.match, call.user, topic="note")
