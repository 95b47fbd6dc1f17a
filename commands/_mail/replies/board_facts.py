"""A question about the game gets one letter with the facts of its board.

It starts with any answer that `common_questions.py` has. The server cannot tell which fact is
wanted, so it gives all that players commonly ask for.
"""

from dataclasses import replace

from pbm._accounts.limits import BOARD_FACTS
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import greetings, tokens
from pbm._mail.outbound.asker import Echo
from pbm._mail.outbound.drafts import Draft
from pbm._matches import match as matches
from pbm._matches import ratings, turns
from pbm._matches.match import Match, Seat, State
from pbm._prompts.kinds import ConfirmMove, ShownBoard
from pbm._text import listed
from pbm._views import boards, how_to_reply
from pbm._views.blocks import Block, HowToPlay, Picture, buttons, group, paragraphs
from pbm._views.matches import MatchView, Viewer, match_view
from pbm._vocabulary import asks, has
from pbm.commands._mail.replies import common_questions
from pbm.commands._mail.replies.intents import Ask, Do, Intents, Say
from pbm.commands._mail.replies.reply import Reply

_WAIT = "Your words are passed on once the face-down moves are turned."


def are_wanted(reply: Reply, words: str) -> bool:
    if not reply.match or reply.match.state is State.OPEN:
        return False
    if has(words, "being lost") or has(words, "trouble with a move"):
        return True
    if common_questions.is_request(words) and has(words, "of the game"):
        return asks(words) or not has(words, "pleasantry")
    if reply.seat.due and has(words, "a move in words"):
        return True
    return bool(_answer(reply.board, words)) or _is_for_server(words)


def added_to(intents: Intents, reply: Reply, words: str) -> Intents:
    """`intents` pass the words on, or hold them. The facts take the place of their receipt."""
    if not are_wanted(reply, words):
        return intents
    match intents:
        case [Ask() as held]:
            return [with_facts(held, reply, words)]
    is_said = any(isinstance(intent, Say) for intent in intents)
    if not is_said or BOARD_FACTS.is_spent(reply.home, _topic(reply, words)):
        return intents
    return [Do(_spare_receipt), *intents, Do(_send, reply, words)]


def with_facts(held: Ask, reply: Reply, words: str) -> Ask:
    """For the letter that says that a question has not been passed on."""
    draft = held.draft
    if not isinstance(draft.prompt, ConfirmMove) or not are_wanted(reply, words):
        return held
    facts = _answer(reply.board, words)
    blocks = [*draft.blocks[:-1], *facts, draft.blocks[-1]]
    if not draft.prompt.move:  # the answer matters more than what became of the words
        view = match_view(reply.board, Viewer.player(reply.seat))
        first, *more = _facts(reply.board, reply.seat, view)
        blocks = [draft.blocks[0], *facts, first, *draft.blocks[1:-1], *more, draft.blocks[-1]]
    return replace(held, draft=replace(draft, blocks=blocks))


def after_move(reply: Reply, words: str) -> Intents:
    """For a comment. The board comes anyway, so only a question that it leaves open counts."""
    is_open = words and (_answer(reply.board, words) or _is_for_server(words))
    return [Do(_send, reply, words)] if is_open else []


def beside_offer(intents: Intents, reply: Reply, words: str) -> Intents:
    """An offer answers "Can I have more time?", but not "When is my deadline?"."""
    is_open = has(words, "question") or has(words, "being lost")
    return added_to(intents, reply, words) if is_open else intents


def letter(match: Match, seat: Seat, words: str, remark: str = "") -> Draft:
    """A reply to it is a reply to the board."""
    view = match_view(match, Viewer.player(seat))
    picture = Picture(view.game, view.board, view.position.picture)
    blocks = paragraphs(
        boards.heading(match.title),
        f"This automatic answer may help with your question. {remark}".rstrip(),
        *_answer(match, words),
        *_facts(match, seat, view),
        *common_questions.to_a_person(match.home, words),
        *boards.position(view.position, picture, how_to_reply.move_buttons(view)),
    )
    prompt = ShownBoard(tokens.board_mark(match))
    return Draft(f"{match.title} answer", blocks, match.id, prompt, secret=True)


def _answer(match: Match, words: str) -> list[Block]:
    about = greetings.about_server(match.home) * (asks(words) and has(words, "what this is"))
    game, is_talk = match.setup.game, _is_read(match)
    return about + common_questions.for_member(match.home, words, [game], is_talk=is_talk)


def _is_read(match: Match) -> bool:
    return sum(each.is_person for each in match.seats) > 1


def _is_for_server(words: str) -> bool:
    return common_questions.is_request(words) and has(words, "of the server")


def _topic(reply: Reply, words: str) -> str:
    """Each answer is sent once for a position."""
    answer = reply.home.sign(repr(_answer(reply.board, words))).hex()
    return f"{reply.user.id} at {reply.board.id} {tokens.board_mark(reply.board)} {answer}"


def _spare_receipt(request: Request) -> None:
    request.echo = Echo.GATHERED


def _send(request: Request, reply: Reply, words: str) -> None:
    BOARD_FACTS.add(request.home, _topic(reply, words))
    match = matches.by_id(request.home, reply.board.id)
    seat = match.seat_of(reply.user)
    remark = _WAIT if turns.words_wait(match, seat) else "Your words were passed on too."
    request.answer(letter(match, seat, words, remark * _is_read(match)), reply.user)


def _facts(match: Match, seat: Seat, view: MatchView) -> list[Block]:
    side, in_play = match.side_of(seat), match.state is State.PLAYING
    others = [f"{name} is {s}" for s, name in view.position.standing.names.items() if s != side]
    example = view.own and view.own.example
    lines = [
        f"{listed([f'You are {side}', *others])}.",
        _last_move(match, seat),
        *(view.position.last_move if seat.due or not in_play else ()),
        _whose_turn(seat, view),
        f"To move, reply with a move alone on the first line, such as {example}"
        if example and in_play
        else "",
        *map(boards.clock, view.clocks),
        "This move has no time limit." * _has_no_limit(seat, view),
        *boards.lasting_facts(view),
        boards.open_offer(view),
        boards.rating_changes(view) or _rating(match, seat),
    ]
    more = [("The rules", "rules"), ("The whole game", "show"), ("Everything else", "help")]
    more[1:1] = [("The legal moves", "moves")] * bool(example)
    more[-1:-1] = [("A week off", "vacation 7"), ("An offer of a draw", "propose")] * in_play
    ways = [f'"{word}" for {label.lower()}' for label, word in more]
    return paragraphs(
        "\n".join(filter(None, lines)),
        HowToPlay(match.setup.start().first_lesson()),
        group(f"Reply {listed(ways, 'or')}.", buttons(*more)),
    )


def _whose_turn(seat: Seat, view: MatchView) -> str:
    now = view.position.standing
    if now.verdict:
        return boards.standing(now)
    if seat.due:
        return "It is your turn. No move of yours for this turn has been played."
    return f"It is the turn of {listed(now.names.get(s, 'a random draw') for s in now.due)}."


def _last_move(match: Match, seat: Seat) -> str:
    if seat.face_down:
        return f"Your move {seat.face_down} lies face down."
    move = match.position.last_move_of(match.side_of(seat))
    if move and seat.due:
        return f"Your move before this turn was {move}."
    return f"Your last move, {move}, has been played." if move else "You have made no move."


def _has_no_limit(seat: Seat, view: MatchView) -> bool:
    return bool(seat.due) and not any(boards.clock(c) for c in view.clocks if c.name == seat.name)


def _rating(match: Match, seat: Seat) -> str:
    title = match.setup.game.title
    for each in ratings.in_game(match.home, seat.user_id or 0, match.game_key):
        return f"Your rating at {title} is {each.rating}."
    return f"You have no rating at {title} yet."
