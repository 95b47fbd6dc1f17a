"""Starting a game: by a challenge, an invitation, an open board or a rematch."""

from collections.abc import Sequence
from typing import NamedTuple

from pbm._accounts import addresses, users
from pbm._accounts.invitations import OPEN_DAYS
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches import lobby, on_offer, openings, rematches
from pbm._matches.match import Match
from pbm._records.setup import game_of
from pbm._requests import inviting, questions, talking
from pbm._requests.caller import Caller, Proof
from pbm._requests.questions import Done, Question
from pbm._text import listed
from pbm._views.blocks import Block, paragraphs
from pbm.boards import Game
from pbm.boards._registry import key_of


class Challenged(NamedTuple):
    #: None if the game waits for guests.
    match: Match | None
    #: It holds what a From line is not enough for, and is for the caller to be asked.
    question: Question | None = None


def player_named(home: Home, name: str, which: str = "That userid") -> User | str:
    """An account, or an address to invite. A refusal calls it `which`, and never repeats it."""
    if "@" in name:
        return addresses.tidy(home, [name.strip("()\"'")])[0]
    return users.active(home, name, which)


def challenge(
    caller: Caller,
    game: type[Game],
    players: Sequence[User | str],
    options: Sequence[str],
    words: str = "",
) -> Challenged:
    """Start a game at once, or invite the addresses among the players. They are in seat order."""
    home, proved = caller.home, caller.proof >= Proof.FRESH_TOKEN
    caller.require(Proof.FROM_LINE)
    on_offer.require(home, game)
    members = [player for player in players if isinstance(player, User)]
    if len(members) == len(players):
        new = openings.new_match(home, game, members, options)
        match = caller.perform(new, lobby.Challenge(words if proved else "")).match
        is_read = sum(s.is_person for s in match.seats) > 1 or match.setup.has("publiccomments")
        held = words and is_read and not proved
        return Challenged(match, talking.SendWords(match.id, words) if held else None)
    if proved:
        inviting.invite(caller, game, players, options, words)
        return Challenged(None)
    names = [each if isinstance(each, str) else each.name for each in players]
    question = SendInvitation(key_of(game), names, options, words)
    if why := questions.why_not(home, caller.user, question):
        raise Refusal(why)
    return Challenged(None, question)


def open_board(caller: Caller, game: type[Game], seats: int, options: Sequence[str]) -> Match:
    caller.require(Proof.FRESH_TOKEN)
    on_offer.require(caller.home, game)
    new = openings.new_match(caller.home, game, [caller.user], options, seats, also=("players",))
    return caller.perform(new, lobby.Open()).match


def join_board(caller: Caller, match: Match, words: str = "") -> Match:
    caller.require(Proof.FRESH_TOKEN)
    return caller.perform(match, lobby.Join(words)).match


def rematch(caller: Caller, match: Match, words: str = "") -> tuple[Match, bool]:
    """The rematch, and whether it is new. Players often ask at once, and mean the same game."""
    caller.require(Proof.FRESH_TOKEN)
    match.seat_of(caller.user)  # called for its refusal
    if not (running := rematches.running(match)):
        return rematches.start(match, caller.player, words), True
    if words:
        talking.chat(caller, running, words)
    return running, False


def invited(game: type[Game], players: Sequence[User | str]) -> Done:
    guests = [player for player in players if isinstance(player, str)]
    return Done(
        "Invitation sent",
        f"You have invited {listed(guests)} to {game.title}. The board comes when "
        f"{'they have all' if guests[1:] else 'your friend has'} accepted. An invitation lasts "
        f"{OPEN_DAYS} days. Nothing is sent to an address that has asked for no invitations.",
    )


@frozen
class SendInvitation(Question, kind="send invitation"):
    """A challenge to an address, which came with a From line alone."""

    topic, label, declined = "Send your invitation?", "Yes, send", talking.SendWords.declined

    #: Its key.
    game: str
    #: Userids and addresses, in seat order.
    players: Sequence[str]
    options: Sequence[str]
    comment: str
    #: It is offered for a member's own words, and was no challenge.
    guessed: bool = False

    def words(self, home: Home, user: User) -> list[Block]:
        guests, title = (
            listed(p for p in self.players if "@" in p),
            game_of(self.game, "This invitation").title,
        )
        if self.guessed:
            return paragraphs(f"Would you like to invite {guests} to a game of {title} with you?")
        lead = f"Your invitation of {guests} to {title} has not been sent yet."
        return talking.held_back(lead, user, self.comment)

    def agree(self, caller: Caller) -> Done:
        game, players = (
            game_of(self.game, "This invitation"),
            [player_named(caller.home, p) for p in self.players],
        )
        challenge(caller, game, players, self.options, self.comment)
        return invited(game, players)


@frozen
class OpenBoard(Question, kind="open board"):
    topic, label = "Play a member?", "Yes, open a board"

    game: str

    def words(self, home: Home, user: User) -> list[Block]:
        title = game_of(self.game, "This board").title
        return paragraphs(f"Would you like to open a board of {title} for any member to join?")

    def agree(self, caller: Caller) -> Done:
        game = game_of(self.game, "This board")
        match = open_board(caller, game, max(2, min(game.player_counts)), [])
        return Done(f"{match.title} is open", "You get the board as soon as its seats are taken.")
