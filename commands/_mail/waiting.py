"""Asking for every board that waits. `replies/to_waiting.py` reads the answer to that mail."""

from pbm._accounts import limits, users
from pbm._errors import Refusal
from pbm._mail.outbound import waiting_mail
from pbm.commands._mail.table import Call, WrongShape, verb


@verb("Playing", "waiting [USER]", "waiting", "waiting alice")
def waiting(call: Call) -> None:
    """Every board that waits for you, the nearest deadline first, in one mail.

    It goes to that player's own addresses. Reply to it with a line for each board:

      octex 101 e5x/
      Sorry for the wait!
      octi 104 accept
      octrix 102 chat Well played!

    Words below a line are its comment. Each line stands alone, so a mistake stops only that line,
    and one mail answers them all. A line works only if its board is still as that mail showed it.
    """
    home, request = call.home, call.request
    if len(call.words) > 1:
        raise WrongShape("Name one player at most.")
    user = users.active(home, call.words[0]) if call.words else request.owner()
    if not user:
        raise WrongShape("Your address does not tell which player is meant. Name the player.")
    own = request.is_from(user.id)
    if user.mail_is_off and not own:
        raise Refusal(f"That cannot be sent to {user.name}. Ask from the account's own address.")
    if not (own or limits.WAITING_FOR_OTHERS.take(home, user.id)):
        raise Refusal(f"{user.name} has been sent that today. Ask from the account's own address.")
    if not request.tell(user, waiting_mail.draft(home, user)):
        call.answer("Waiting sent", f"The list is on its way to the addresses of {user.name}.")
