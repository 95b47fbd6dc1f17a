"""Whether a reader is mailed a change now or later, by their `mail` preference."""

from pbm._accounts.users import Mailing, User
from pbm._mail.outbound.asker import Asker, Echo
from pbm._matches import facts
from pbm._matches.actors import Player
from pbm._matches.change import Change
from pbm._views.matches import Viewer, known_facts

#: The ordinary run of play. Any other fact is worth a mail, so that a new kind is never missed.
_ROUTINE = (
    facts.Played,
    facts.LaidFaceDown,
    facts.OfferLapsed,
    facts.QueueDropped,
    facts.QueuedMovePlayed,
    facts.QueuedMoveRefused,
    facts.ForcedMovePlayed,
    facts.HandedBack,
)


def asker_of(change: Change) -> Asker | None:
    actor = change.actor
    return actor.via if isinstance(actor, Player) and isinstance(actor.via, Asker) else None


def is_actor(change: Change, user: User) -> bool:
    return isinstance(change.actor, Player) and change.actor.user.id == user.id


def goes_now(change: Change, viewer: Viewer, user: User) -> bool:
    if (asker := asker_of(change)) and is_actor(change, user):
        if asker.echo is Echo.GATHERED:
            return False
        if asker.echo is Echo.ALWAYS or is_eventful(change, viewer):
            return True
    if user.mail is Mailing.TURNS:
        return is_eventful(change, viewer) or bool(change.match.seat_of(user).due)
    return user.mail is Mailing.ALL


def is_eventful(change: Change, viewer: Viewer) -> bool:
    """More has happened than play, or the viewer is a watcher, who asked for every turn."""
    if viewer.seat is None:
        return True
    for fact in known_facts(change.match, viewer, change.facts):
        match fact:
            case facts.Said(user_id=author) if author == viewer.user_id:
                pass
            case facts.WentOut(seat) if seat != viewer.seat:
                pass
            case _ if not isinstance(fact, _ROUTINE):
                return True
    return False
