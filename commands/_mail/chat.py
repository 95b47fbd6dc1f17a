"""Words for other players."""

from pbm._accounts import addresses, blocking, shared_rations, users
from pbm._accounts.users import HOUSE
from pbm._errors import Refusal
from pbm._mail.inbound import quota_share
from pbm._mail.outbound import broadcasts, letters
from pbm._mail.outbound.drafts import notice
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

    In a reply to a board mail, write "chat" on the first line and your words below it.
    """
    call.perform(Say(_words(call)))


@verb(GROUP, "message USER PASSWORD TO...", "message alice s3cret bob carol", changes=True)
def message(call: Call) -> None:
    """Send the body to up to ten players. Nobody learns an address."""
    names = list(dict.fromkeys(" ".join(call.words).lower().replace(",", " ").split()))
    if len(names) > MAX_RECIPIENTS:
        raise Refusal(f"A message may go to {MAX_RECIPIENTS} players at most.")
    players = [users.active(call.home, name, f"Recipient {n}") for n, name in enumerate(names, 1)]
    if not players or any(user.id == HOUSE for user in players):
        raise Refusal("Name a person to write to. The house reads no mail.")
    if not shared_rations.allow(
        call.home, call.user, "messages", MESSAGES_PER_DAY, DAY, len(players)
    ):
        raise Refusal(f"You may send {MESSAGES_PER_DAY} messages a day. Try again tomorrow.")
    footer = f"To answer, send the Subject: message USER PASSWORD {call.user.name}"
    draft = notice(f"Message from {call.user.name}", Quote(call.user.name, _words(call)), footer)
    for user in players:
        if not blocking.blocks(call.home, user.id, call.user.id):
            letters.tell(call.home, user, draft)
    call.answer("Message sent", f"Your message is on its way to {listed(u.name for u in players)}.")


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
