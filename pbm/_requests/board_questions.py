"""Offers to do at a board what a player's own words seemed to ask for."""

from collections.abc import Sequence

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail.outbound import tokens
from pbm._matches import notes, offers, queues, turns
from pbm._matches.change import Action
from pbm._matches.facts import Line
from pbm._matches.match import Match, State, by_id
from pbm._requests import account, starting
from pbm._requests.caller import Caller
from pbm._requests.questions import Done, Question
from pbm._text import listed
from pbm._views.blocks import Block, Quote, paragraphs


@frozen
class _OnPosition(Question):
    """It lapses when the position changes."""

    for_match: int
    #: What `tokens.board_mark` gave when it was asked.
    seen: str

    def ask(self, match: Match, user: User) -> str:
        raise NotImplementedError

    def action(self) -> Action:
        raise NotImplementedError

    def words(self, home: Home, user: User) -> list[Block]:
        question = self.ask(by_id(home, self.for_match), user)
        return paragraphs(question, "This question lapses when the position changes.")

    def is_moot(self, home: Home, user: User) -> bool:
        match = by_id(home, self.for_match)
        return match.state is not State.PLAYING or tokens.board_mark(match) != self.seen

    def agree(self, caller: Caller) -> Done:
        match = by_id(caller.home, self.for_match)
        if self.is_moot(caller.home, caller.user):
            raise Refusal(f"{match.title} has changed since that question, so it has lapsed.")
        caller.require(self.proof, topic=f"board {match.id}")
        caller.perform(match, self.action())
        return Done.unless_answered(caller, "Done", f"That is done, on {match.title}.")


@frozen
class Resign(_OnPosition, kind="resign"):
    topic, label, fresh_days = "Resign this game?", "Yes, resign", 7

    def ask(self, match: Match, user: User) -> str:
        cost = turns.cost_of_resigning(match)
        return (
            f"Would you like to resign {_against(match, user)}? It would {cost}, and that cannot "
            f"be undone. {match.setup.game.resign_note}"
        ).rstrip()

    def action(self) -> Action:
        return turns.Resign()


@frozen
class OfferDraw(_OnPosition, kind="offer draw"):
    topic, label = "A draw?", "Yes, a draw"

    def ask(self, match: Match, user: User) -> str:
        if (offer := offers.open_offer(match)) and not offer.turns:
            return f"Would you like to accept the draw that is on offer in {_against(match, user)}?"
        return f"Would you like to offer a draw in {_against(match, user)}? None is on offer yet."

    def action(self) -> Action:
        return offers.OfferDraw()


@frozen
class TakeBack(_OnPosition, kind="take back"):
    topic, label = "Take back your move?", "Yes, take it back"

    def ask(self, match: Match, user: User) -> str:
        return (
            f"Would you like to ask to take back your last move in {_against(match, user)}? It "
            "stands until the others agree."
        )

    def action(self) -> Action:
        return offers.OfferTakeBack()


@frozen
class Nudge(_OnPosition, kind="nudge"):
    topic, label = "Send a reminder?", "Yes, send it"
    text = "A friendly reminder: it is your turn."

    def ask(self, match: Match, user: User) -> str:
        return f'Would you like to say "{self.text}" in {_against(match, user)}?'

    def action(self) -> Action:
        return turns.Say(self.text)


@frozen
class QueueMove(_OnPosition, kind="queue move"):
    topic, label = "Queue your move?", "Yes, queue it"

    #: As in a `Line`.
    moves: Sequence[str]

    def ask(self, match: Match, user: User) -> str:
        pairs = zip(self.moves[::2], self.moves[1::2], strict=True)
        plan = ", and then ".join(
            f"{mine} if the move before it is {theirs}" if theirs else f"{mine}, whatever is played"
            for theirs, mine in pairs
        )
        return (
            f"Would you like to queue a move in {_against(match, user)}? When your turn comes, "
            f"the server would play {plan}. Nobody else can see a queued move."
        )

    def action(self) -> Action:
        return queues.Queue(Line(list(self.moves)))


@frozen
class AddNote(Question, kind="add note"):
    topic, label = "Keep a private note?", "Yes, keep it"

    for_match: int
    note: str

    def words(self, home: Home, user: User) -> list[Block]:
        title = by_id(home, self.for_match).title
        lead = f"Would you like to add this to your note on {title}? Only you can see a note."
        return paragraphs(lead, Quote(user.name, self.note))

    def agree(self, caller: Caller) -> Done:
        match = by_id(caller.home, self.for_match)
        account.note(caller, match, f"{notes.note_of(match, caller.user.id)}\n{self.note}".strip())
        return Done("Note kept", f"Your note on {match.title} is kept.")


@frozen
class Rematch(Question, kind="rematch"):
    topic, label = "A rematch?", "Yes, a rematch"

    for_match: int

    def words(self, home: Home, user: User) -> list[Block]:
        match = by_id(home, self.for_match)
        first = match.seats[1 % len(match.seats)]  # each moves one seat up
        return paragraphs(
            f"Would you like a rematch of {_against(match, user)}? It would start at once, with "
            f"{'you' if first.user_id == user.id else first.name} as the first player."
        )

    def agree(self, caller: Caller) -> Done:
        match, _ = starting.rematch(caller, by_id(caller.home, self.for_match))
        return Done.unless_answered(caller, "Rematch", f"The rematch is {match.title}.")


def _against(match: Match, user: User) -> str:
    others = listed(seat.name for seat in match.seats if seat.user_id != user.id)
    return f"{match.title}, your game with {others}"
