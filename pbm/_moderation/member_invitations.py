"""Inviting imported members, as fast as there is room for bulk mail."""

from pbm._accounts import imported
from pbm._accounts.imported import Invitation
from pbm._home import Home
from pbm._mail.outbound import inviting, quota

_AT_ONCE = 20


def send_due(home: Home) -> bool:
    """Write the next few. False if none is due, or there is no room for one today."""
    if not (imported.due(home, 1) and quota.bulk_to_write(home, 1)):
        return False
    with home.db.transaction():
        for user in imported.due(home, quota.bulk_to_write(home, _AT_ONCE)):
            imported.note(home, user, Invitation.SENT if user.is_active else Invitation.NONE)
            if user.is_active:
                inviting.invite_member(home, user)
    return True
