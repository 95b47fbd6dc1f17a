"""Playing again."""

from pbm._mail.outbound import board_mail
from pbm._matches import rematches
from pbm._matches.actors import Player
from pbm._matches.perform import perform
from pbm._matches.turns import Say
from pbm.commands._mail.table import Call, verb


@verb("Playing", "GAME rematch BOARD USER PASSWORD", "octex rematch 101 alice s3cret", changes=True)
def rematch(call: Call) -> None:
    """Play a finished game's opponents again, with the same options.

    Everyone moves one seat up, so whoever moved first now moves last. If another player has asked
    already, you get that board, and no second game starts.
    """
    player = Player(call.user, call.request)
    if not (match := rematches.running(call.match)):
        match = rematches.start(call.match, player, call.comment)
    elif call.comment:
        perform(match, player, Say(call.comment))
    else:
        board_mail.show_own(call.request, match, call.user)
    call.request.match_id = match.id
