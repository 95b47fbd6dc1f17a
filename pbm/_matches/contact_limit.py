"""A limit on the mail that one player can cause another at will: by words, or by challenges.

Moves need none, as the other must move in between, and offers have theirs in `offers.py`. The
count is the same whether or not the reader blocks the sender, so it never shows a block.
"""

from collections.abc import Iterable

from pbm._accounts import limits, users
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import facts, turns
from pbm._matches.actors import Player
from pbm._matches.change import Change


def count(home: Home, sender_id: int, reader_id: int, mails: int = 1) -> None:
    """Count one mail from the sender to the reader, and reset the count in the other direction."""
    limits.UNANSWERED_MAILS.clear(home, reader_id, sender_id)
    if mails:
        limits.UNANSWERED_MAILS.add(home, sender_id, reader_id, amount=mails)


def is_too_much(home: Home, sender_id: int, reader_id: int) -> bool:
    """Whether the mail that was last counted is past the limit."""
    return limits.UNANSWERED_MAILS.is_spent(home, sender_id, reader_id, extra=1)


def refuse_too_much(home: Home, sender_id: int, reader_ids: Iterable[int]) -> None:
    for reader_id in reader_ids:
        if is_too_much(home, sender_id, reader_id):
            name, most = users.by_id(home, reader_id).name, limits.UNANSWERED_MAILS.most(home)
            raise Refusal(
                f"{name} has had {most} mails from you within a day, and has not answered yet. "
                "Wait for an answer, or for tomorrow. You can still move, and add words to a move."
            )


def is_only_talk(change: Change) -> bool:
    """Whether a player has done something that leaves everyone's last board as good as it was."""

    def is_talk(fact: facts.Fact) -> bool:
        if isinstance(fact, facts.Offered | facts.Rejected):
            return fact.quiet
        if isinstance(fact, facts.Accepted):  # with no offer open, it accepts the challenge
            return not change.match.offer
        return isinstance(fact, facts.Said | facts.WordsWait | facts.HouseDeclinedDraw)

    return isinstance(change.actor, Player) and all(map(is_talk, change.facts))


def check(change: Change) -> None:
    """Count what a player has done. Only a challenge or mere words can be refused for it."""
    home, match, actor = change.home, change.match, change.actor
    if not (isinstance(actor, Player) and change.facts):
        return
    sender = actor.user.id
    others = [s.user_id for s in match.seats if s.user_id and s.is_person and s.user_id != sender]
    challenge = any(started.challenger for started in change.all(facts.Started))
    given_up = change.has(facts.Finished) and turns.leaving_voids(match)
    talk = is_only_talk(change) and not change.has(facts.Offered, facts.Rejected)
    for other in others:
        count(home, sender, other, challenge or given_up or talk)
    # With three or more players, one who never answers must not stop the others from talking.
    only_words = change.all(facts.Said) == change.facts
    if challenge or (only_words and all(is_too_much(home, sender, other) for other in others)):
        refuse_too_much(home, sender, others)
