"""What only the shell may do, since a moderator may be a player, or their password stolen.

Each reason ends the sentence of `shell_only`, and "" means that there is none.
"""

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import queries, rulings
from pbm._matches.match import Match
from pbm._moderation import moderators

_TOUCH_SECRETS: dict[type[rulings.Ruling], str] = {
    rulings.MoveFor: "whether a move is legal could tell one",
    rulings.TakeBack: "going back could bring known ones into play",
    rulings.Replace: "the new player is shown those of the seat",
}


def shell_only(why: str) -> Refusal:
    """`why` ends a sentence, as in "it shows a player's secrets"."""
    return Refusal(f"That can be done only in the server's shell, since {why}.")


def why_not_rule(match: Match, kind: type[rulings.Ruling]) -> str:
    """This holds for a finished game too: reopening it would put known secrets back into play."""
    how = match.setup.has_secrets and _TOUCH_SECRETS.get(kind)
    return f"{match.title} has secrets, and {how}" if how else ""


def why_not_redirect(home: Home, moderator: User, player: User) -> str:
    """Against changing this player's addresses, since their boards would follow."""
    if player.id != moderator.id and moderators.includes(home, player):
        return f"{player.name} is a moderator"
    for match in queries.active_of(home, player.id):
        if not match.has_its_game:
            return f"a game of {player.name} lacks its plugin, and may have secrets"
        seat, seated = match.seat_of(player), [each.user_id for each in match.seats]
        if player.id != moderator.id and moderator.id in seated:
            return f"you play {player.name} on {match.title}"
        if match.has_secrets or seat.face_down or seat.queue or seat.submitted:
            return f"the mail of {player.name} shows a secret of {match.title}"
    return ""
