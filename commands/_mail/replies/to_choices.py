"""A tap on a button that only begins a move. The answer has the buttons that end it."""

import re
from dataclasses import replace

from pbm._errors import Refusal
from pbm._mail.outbound import board_mail, tokens
from pbm._mail.outbound.drafts import Draft
from pbm._matches import match as matches
from pbm._matches.match import Match
from pbm._prompts.kinds import AboutBoard, ShownBoard, Waiting
from pbm._text import listed, plain
from pbm._views import boards, choices
from pbm._views.blocks import Buttons, Group, Paragraph, Picture, paragraphs, walk
from pbm._views.choices import CHOOSE
from pbm._views.matches import Viewer, match_view, position_for
from pbm.commands._mail.replies.intents import Answer, Intents
from pbm.commands._mail.replies.reply import Reply

_LINE = re.compile(rf"(?:(?P<game>\S+) (?P<board>[0-9]+) )?{CHOOSE}(?P<path>.*)", re.IGNORECASE)
_ONLY_THE_FIRST = "Nothing below the first line of your reply was done or passed on."


def read(reply: Reply) -> Intents:
    """It changes nothing, so it may answer an old letter too, with the board as it is now."""
    found = _LINE.fullmatch(plain(reply.text.partition("\n")[0]))
    if not (found and (shown := _board(reply, found["game"], found["board"]))):
        return []
    match, seen = shown
    seat = match.seat_of(reply.user)
    match.require_in_play(seat)
    viewer, side = Viewer.player(seat), match.side_of(seat)
    position, remarks = position_for(match, viewer), [_ONLY_THE_FIRST] * bool(reply.rest.strip())
    if seen != tokens.board_mark(match) or side not in position.to_move:
        remarks.insert(0, "Nothing was played. This is the board as it is now.")
    elif path := choices.follow(position.game, side, found["path"]):
        if steps := choices.buttons_after(position.game, side, path):
            return [Answer(_next_step(match, viewer, Group(steps), remarks))]
    elif found["path"]:
        remarks.insert(0, "That cannot be chosen here, so nothing was played or passed on.")
    (board,) = board_mail.drafts(match, [viewer], remark=" ".join(remarks))
    return [Answer(replace(board, urgent=False))]


def _board(reply: Reply, game: str | None, number: str | None) -> tuple[Match, str] | None:
    """The board that is meant, and its mark as the letter showed it."""
    if isinstance(reply.prompt, AboutBoard) and reply.match and not game:
        return reply.match, reply.seen
    if not (isinstance(reply.prompt, Waiting) and game):
        return None
    for match_id, seen in reply.prompt.states:
        match = matches.by_id(reply.home, match_id)
        if (match.game, str(match.board)) == (game.lower(), number):
            return match, seen
    raise Refusal("The mail that you answered did not show that board.")


def _next_step(match: Match, viewer: Viewer, steps: Group, remarks: list[str]) -> Draft:
    view = match_view(match, viewer)
    sets = [block for block in walk([steps]) if isinstance(block, Buttons)]
    moves = [move for each in sets for _, move in each.choices if not move.startswith(CHOOSE)]
    in_words = [Paragraph(f"You can also reply with {listed(moves, 'or')}.")] * bool(moves)
    picture = Picture(view.game, view.board, view.position.picture)
    blocks = paragraphs(
        boards.heading(match.title),
        " ".join(["Nothing is played yet. Tap your move below, then Send.", *remarks]),
        *boards.position(view.position, picture, Group([steps, *in_words])),
    )
    prompt = ShownBoard(tokens.board_mark(match))
    return Draft(f"{match.title} choices", blocks, match.id, prompt, secret=True)
