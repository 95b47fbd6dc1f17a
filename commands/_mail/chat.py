"""Words for other players."""

from dataclasses import replace

from pbm._accounts import addresses, blocking, shared_rations, users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._mail.inbound import quota_share
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import broadcasts, letters, memos
from pbm._mail.outbound.drafts import notice
from pbm._mail.outbound.memos import Conversation
from pbm._matches.turns import Say
from pbm._text import DAY, counted, listed
from pbm._views.blocks import Quote
from pbm.commands._mail.table import Call, verb

GROUP = "Talking"
MAX_RECIPIENTS = 10
MESSAGES_PER_DAY = 50


def _words(call: Call) -> str:
    if not call.comment:
        raise Refusal("There is nothing to pass on. Write your words in the body of the mail.")
    return call.comment


@verb(GROUP, "GAME chat BOARD USER PASSWORD", "octex chat 101 alice s3cret", changes=True)
def chat(call: Call) -> None:
    """Send the body to the players of a board, without moving.

    Words in a reply to a board mail reach them too. With "chat" in front, they go as they are,
    even if they name a move.
    """
    call.perform(Say(_words(call)))


@verb(GROUP, "message USER PASSWORD TO...", "message alice s3cret bob carol", changes=True)
def message(call: Call) -> None:
    """Send the body to up to ten players, who answer by replying. Nobody learns an address."""
    if len(call.words) > 1 and not call.comment:
        raise Refusal("There is nothing to pass on. Write your words below the line of names.")
    names = list(dict.fromkeys(" ".join(call.words).lower().replace(",", " ").split()))
    if len(names) > MAX_RECIPIENTS:
        raise Refusal(f"A message may go to {MAX_RECIPIENTS} players at most.")
    players = [users.active(call.home, name, f"Recipient {n}") for n, name in enumerate(names, 1)]
    if not players or any(user.id == HOUSE for user in players):
        raise Refusal("Name a person to write to. The house reads no mail.")
    send_message(call.request, call.user, players, _words(call))


def send_message(request: Request, sender: User, players: list[User], words: str) -> None:
    home = request.home
    if not shared_rations.allow(home, sender, "messages", MESSAGES_PER_DAY, DAY, len(players)):
        raise Refusal(f"You may send {MESSAGES_PER_DAY} messages a day. Try again tomorrow.")
    footer = f"To answer {sender.name}, reply to this mail."
    draft = notice(f"Message from {sender.name}", Quote(sender.name, words), footer)
    for user in players:
        if not blocking.blocks(home, user.id, sender.id):
            state = memos.keep(home, user, None, Conversation(sender.id))
            letters.tell(home, user, replace(draft, state=state))
    names = listed(user.name for user in players)
    receipt = notice("Message sent", f"Your message is on its way to {names}.")
    if len(players) == 1 and request.sender in addresses.own(home, sender.id):
        state = memos.keep(home, sender, None, Conversation(players[0].id))
        receipt = replace(receipt, state=state)
    request.answer(receipt)


@verb(GROUP, "broadcast USER PASSWORD", "broadcast alice s3cret", changes=True)
def broadcast(call: Call) -> None:
    """Send the body to every player who takes broadcasts. They are rationed."""
    home, user = call.home, call.user
    if not addresses.confirmed(home, user.id):
        raise Refusal("A broadcast needs a confirmed address. Reply to this mail to confirm yours.")
    most = home.settings.limits.broadcasts_per_week
    if not shared_rations.allow(home, user, "broadcasts", most, 7 * DAY):
        raise Refusal(f"Each mailbox may send {counted(most, 'broadcast')} a week.")
    fits = users.count_active(home) <= quota_share.open_room(home)
    if not (fits or quota_share.is_established(home, user)):
        raise Refusal("The server has too little mail left today for a new player's broadcast.")
    broadcasts.begin(home, user, _words(call))
    call.answer("Broadcast sent", "Your broadcast is on its way.")
