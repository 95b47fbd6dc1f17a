"""What a moderator may not do by mail, since they may be a player, or their password stolen."""

from pbm._accounts.users import User
from pbm._home import Home
from pbm._matches import queries
from pbm._moderation import moderators


def why_not_redirect(home: Home, moderator: User, player: User) -> str:
    """Why a mail may not change this player's addresses, or "". Their boards would follow."""
    if player.id != moderator.id and moderators.includes(home, player):
        return f"{player.name} is a moderator"
    for match in queries.active_of(home, player.id):
        seat, seated = match.seat_of(player), [each.user_id for each in match.seats]
        if player.id != moderator.id and moderator.id in seated:
            return f"you play {player.name} on {match.title}"
        if match.has_secrets or seat.face_down or seat.queue or seat.submitted:
            return f"the mail of {player.name} shows a secret of {match.title}"
    return ""
