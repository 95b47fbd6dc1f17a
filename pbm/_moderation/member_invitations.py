"""Inviting imported members, as fast as the relay's daily quota allows."""

from pbm._accounts import imported, rations
from pbm._accounts.imported import Invitation
from pbm._home import Home
from pbm._mail.outbound import deliveries, inviting, outbox
from pbm._text import DAY

#: Of a day's quota. The rest is for the games, and for the boards that the answers ask for.
SHARE = 0.5
_AT_ONCE = 20
_SENT = "invitations to imported members"


def send_due(home: Home) -> bool:
    """Write the next few. False if none is due, or there is no room for one today."""
    if not (imported.due(home, 1) and _room(home) > 0):
        return False
    with home.db.transaction():
        for user in imported.due(home, max(0, _room(home))):
            imported.note(home, user, Invitation.SENT if user.is_active else Invitation.NONE)
            if user.is_active:
                inviting.invite_member(home, user)
                rations.add(home, _SENT, DAY)
    return True


def _room(home: Home) -> int:
    relay = home.settings.relay
    if not (relay.host and relay.daily_quota):
        return _AT_ONCE
    # A letter that had to wait in the outbox would look like a fault of the relay.
    ordinary = relay.daily_quota - deliveries.reserved_for_turns(home)
    free = ordinary - deliveries.relayed(home) - outbox.count(home)
    share = max(1, int(relay.daily_quota * SHARE)) - rations.count(home, _SENT)
    return min(_AT_ONCE, free, share)
