"""Who cannot be reached at all, so that no tournament waits for them."""

from pbm._accounts import addresses, users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.outbound import bounces, tournament_mail
from pbm._text import DAY
from pbm._tournaments import unreachable

#: Whoever used the web board this long before their mail began to bounce is taken to play there.
_WEB_PLAYER = 30 * DAY


def leave_out(home: Home) -> None:
    with home.db.transaction():
        unreachable.follow(home, dead(home), tournament_mail.tell)


def dead(home: Home) -> list[int]:
    """The ids of the members who cannot be reached in any way."""
    gone = bounces.nonexistent(home)
    owners = {owner for address in gone for owner in addresses.owners(home, address)}
    return [owner for owner in sorted(owners) if _is_dead(home, owner, gone)]


def is_bouncing(home: Home, user: User) -> bool:
    """Whether all their addresses have bounced lately, and they do not play on the web."""
    own = addresses.own(home, user.id) if home.settings.has_mail else []
    on_web = user.web_heard_at is not None and user.web_heard_at > home.now() - _WEB_PLAYER
    return bool(own) and not on_web and all(bounces.has_bounced(home, each) for each in own)


def _is_dead(home: Home, user_id: int, gone: dict[str, float]) -> bool:
    """It is judged by the time of the last bounce, so that an outage since then changes nothing."""
    user, own = users.by_id(home, user_id), addresses.own(home, user_id)
    if addresses.is_web_only(home, user_id) or not own or not gone.keys() >= {*own}:
        return False
    bounced = max(gone[address] for address in own)
    on_web = user.web_heard_at is not None and user.web_heard_at > bounced - _WEB_PLAYER
    return not on_web and (user.mail_heard_at or 0) <= bounced
