"""Playing again."""

from pbm._mail.outbound import board_mail
from pbm._requests import starting
from pbm.commands._mail.table import Call, verb


@verb("Playing", "GAME rematch BOARD USER PASSWORD", "octex rematch 101 alice s3cret", changes=True)
def rematch(call: Call) -> None:
    """Play a finished game's opponents again, with the same options.

    Everyone moves one seat up, so whoever moved first now moves last. If another player has asked
    already, you get that board, and no second game starts.
    """
    match, is_new = starting.rematch(call.caller, call.match, call.comment)
    if not (is_new or call.comment):
        board_mail.show_own(call.request, match, call.user)
    call.request.match_id = match.id
