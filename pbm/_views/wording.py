"""The words for each fact."""

from collections.abc import Callable
from math import inf

from pbm._matches import facts
from pbm._matches.facts import DropReason, Fact, Line
from pbm._matches.offers import terms
from pbm._text import counted, duration, listed

_DROP_REASONS = {
    DropReason.ASKED: "you asked",
    DropReason.OTHER_MOVE: "the game went another way",
    DropReason.CHANCE: "chance came first",
    DropReason.REVEALED: "the face-down moves were revealed",
    DropReason.ACT: "the position changed",
    DropReason.GAME_OVER: "the game is over",
}


def notice(fact: Fact, word: Callable[[str], str] = str, reader: str = "") -> str:
    """For the top of a board mail; "" for a fact that shows in another way.

    `word` spells a word of the server's as the reader must write it.
    """
    match fact:
        case facts.Ruled(reason):
            return f"The moderator {deed(fact)}." + f"\nReason: {reason}" * bool(reason)
        case facts.NeedsReplacement(names):
            return f"The game waits for someone to replace {listed(names)}."
        case facts.Started(by_moderator=True):
            return "The moderator started this game."
        case facts.Started(challenger, rematch=rematch) if challenger:
            who = "You" if challenger == reader else challenger
            return (
                f"{who} started this {'rematch' if rematch else 'game'}. "
                f'The others may "{word("accept")}" or "{word("decline")}" it.'
            )
        case facts.Started(inviter=inviter) if inviter:
            return f"The invitation from {inviter} has been accepted."
        case facts.Welcomed(name=name):
            return welcome(name)
        case facts.Started(tournament=tournament, occasion=occasion) if tournament:
            part = f": {occasion}" if occasion else ""
            return f'This game is part of the tournament "{tournament}"{part}.'
        case facts.Unplayed(names):
            return (
                f"As {listed(names)} never moved, this game changes no rating. "
                "It counts in the tournament."
            )
        case facts.Recalled(sentence):
            return sentence
        case facts.Imported():
            return "The moderator has brought this game in from a record."
        case facts.HouseDeclinedDraw(name):
            return f"{name} offered a draw. The house declines, and plays on."
        case facts.Accepted(name):
            return f"{name} accepted."
        case facts.Rejected(name, turns, own_offer):
            return f"{name} {'withdrew' if own_offer else 'rejected'} the proposal: {terms(turns)}."
        case facts.OfferLapsed(name):
            return f"The open offer lapsed with the move of {name}."
        case facts.VoidOnTime(name):
            return f"{name or 'Every side'} ran out of time."
        case facts.Reminded():
            return _reminder(fact)
        case facts.Excused(name=name, days=days):
            return (
                f"{name} is out of time, so their vacation is being spent, a day at a time. "
                f"Without a move, they forfeit in {counted(days, 'day')} at the latest."
            )
        case facts.Restored():
            return (
                "The server was restored from a backup, so the latest moves may be lost. The game "
                "stands as shown here. Reply to this mail: replies to earlier ones no longer work."
            )
    return ""


def recalled(fact: Fact, word: Callable[[str], str]) -> str:
    """As `notice`, for a later mail, whose board may no longer show an offer."""
    if isinstance(fact, facts.Offered):
        return f"{fact.name} proposed {terms(fact.turns)}."
    return notice(fact, word)


def welcome(name: str) -> str:
    return (
        f"Welcome, {name}! Your account is ready, and needs no password: just reply to our mails. "
        'Reply "help" to learn more, or "invite" and a friend\'s address to play them.'
    )


def secret(fact: Fact) -> str:
    """For the part of a board mail that is for one player's eyes; "" for any other fact."""
    match fact:
        case facts.QueueDropped(lines=lines, reason=reason):
            dropped = listed(f'"{queued(line)}"' for line in lines)
            return f"Dropped from your queue, as {_DROP_REASONS[reason]}: {dropped}."
        case facts.QueuedMovePlayed():
            return "Your queued move was played."
        case facts.ForcedMovePlayed(move=move):
            return f"{move} was your only move, and was played for you."
        case facts.QueuedMoveRefused(move=move, why=why):
            return f'Your queued move "{move}" was dropped. {why}'
        case facts.RecalledSecret(sentence=sentence):
            return sentence
        case facts.HandedBack():
            return "Your face-down move was handed back unseen."
        case facts.WordsWait():
            return (
                "Your words wait until the face-down moves are turned, so that they give none "
                'away. Words that start with "chat" go at once.'
            )
    return ""


def deed(ruling: facts.Ruled) -> str:
    """The end of a sentence that starts "The moderator"."""
    match ruling:
        case facts.MovedFor(name=name):
            return f"moved for {name}"
        case facts.TookBack(turns=turns):
            return f"took back {counted(turns, 'turn')}" if turns else "set an ending aside"
        case facts.Decided(verdict=verdict):
            return f"ruled the result ({verdict})"
        case facts.Cancelled():
            return "cancelled the game"
        case facts.Replaced(old_name=old, new_name=new):
            return f"gave the seat of {old} to {new}"
        case facts.Paused():
            return "stopped the clocks"
        case facts.Resumed():
            return "started the clocks again"
        case facts.Extended(names=names, days=days):
            return f"gave {listed(names)} {counted(days, 'day')} more"
    raise TypeError(f"{type(ruling).__name__} has no words")


def queued(line: Line) -> str:
    pairs = zip(line.moves[::2], line.moves[1::2], strict=True)
    return " ".join(f"if {theirs} then {mine}" if theirs else mine for theirs, mine in pairs)


def out_of_reach(fact: facts.OutOfReach, name: str, title: str) -> str:
    news = f"{title} waits for {name}, whom our mail has not reached for {duration(fact.silence)}."
    advice = "We keep trying. If you can reach them in another way, please do."
    if fact.left == inf:
        return f"{news} {advice}"
    return f"{news} If that goes on for another {duration(fact.left)}, {name} forfeits. {advice}"


def _reminder(fact: facts.Reminded) -> str:
    waited = f"{fact.name}, this game has waited {duration(fact.waited)} for your move."
    if fact.left == inf:
        return waited
    when = f"in {duration(fact.left)}" if fact.left > 0 else "very soon"
    if fact.no_vacation:
        return f"{waited} You forfeit {when}, unless you move. A vacation cannot stop this clock."
    return f'{waited} You forfeit {when}, unless you move or take a "vacation".'
