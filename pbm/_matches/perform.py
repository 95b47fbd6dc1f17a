"""The one way to change a match, for players, the moderator, the house and the clocks alike."""

from pbm._matches import contact_limit
from pbm._matches.actors import Actor
from pbm._matches.change import Action, Change, first_change
from pbm._matches.facts import Overruled
from pbm._matches.match import Match, NewMatch, State, by_id
from pbm._matches.refusals import MatchChanged
from pbm._matches.settling import settle


def perform(match: Match | NewMatch, actor: Actor, action: Action) -> Change:
    """Check and apply an action, settle what follows, save, and let the home's reactions run.

    All of that happens, or none of it. `match` is the game as the actor saw it, and is left as it
    is: if play has moved on since, the action is refused.
    """
    home = match.home
    with home.db.transaction():
        if isinstance(match, NewMatch):
            change = first_change(match, actor)
        else:
            change = Change(by_id(home, match.id), actor)
            if (change.match.digest, change.match.state) != (match.digest, match.state):
                raise MatchChanged(f"{match.title} has just changed. Look at it again first.")
        was_over, digest = change.match.state is State.OVER, change.match.digest
        action.apply(change)
        if action.touches_play and change.match.has_started:
            settle(change)
        if action.touches_play and was_over and change.match.digest != digest:
            change.note(Overruled())
        contact_limit.check(change)
        change.save()
        for react in home.reactions if change.facts else ():
            react(change)
    return change
