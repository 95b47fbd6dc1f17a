"""Puzzles by mail. They are read and answered as lessons are."""

from dataclasses import replace
from functools import partial

from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import puzzle_mail
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches import match as matches
from pbm._prompts import prompts
from pbm._prompts.kinds import AtPuzzle
from pbm._puzzles import puzzles
from pbm._puzzles.puzzles import Numbered
from pbm._text import listed
from pbm._views.blocks import Block, buttons, paragraphs
from pbm._vocabulary import has, is_courtesy, is_only, opening_line, words_in, yes_or_no
from pbm.boards import Game
from pbm.boards._registry import find_game, key_of, stored_game
from pbm.commands._mail import members_only
from pbm.commands._mail.replies import to_task
from pbm.commands._mail.replies.intents import Answer, Ask, Ignore, Intents
from pbm.commands._mail.replies.reply import Reply, reads
from pbm.commands._mail.table import Call, WrongShape, verb

#: It does not say which, since that a game has reached a puzzle would itself be advice.
_NOT_ON_OFFER = "That puzzle does not exist, or is not on offer now."
_OVER = "That puzzle is over, and has no move left to show."


@verb("Getting started", "puzzle [GAME] [NUMBER]", "puzzle", "puzzle octi", "puzzle octex 12")
def puzzle(call: Call) -> None:
    """Find a forced win: in today's puzzle, or in the one with that number.

    Reply with your move, or with "show me" or "skip". Every move that wins in time is right, and
    the defence answers it. "set puzzles on" brings you one each day.
    """
    home, request = call.home, call.request
    game, number = call.game_named, None
    for word in words_in(" ".join(call.words).lower()):
        if word.isascii() and word.isdigit() and len(word) < 10:
            number = int(word)
        elif named := find_game(word):
            game = named
        elif not is_courtesy(word):
            raise WrongShape('After "puzzle" comes the name of a game, and a number if you like.')
    if why := to_task.why_no_answer(request):
        request.ignore(why)
        return
    game = game or puzzles.game_for(home, request.owner(), _game_at_hand(call))
    if not (game and puzzles.numbers(home, key_of(game))):
        others = listed(each.name for each in puzzles.games(home))
        none = f"{game.title if game else 'This server'} has no puzzles."
        raise Refusal(f"{none} There are some for {others}." if others else none)
    found = puzzles.of_today(home, game) if number is None else puzzles.numbered(home, game, number)
    if not found:
        raise Refusal(f'{_NOT_ON_OFFER} "puzzle {game.name}" brings today\'s.')
    to_task.send(request, puzzle_mail.draft(found))


def _game_at_hand(call: Call) -> str:
    """The key of the game of the letter that is answered, or ""."""
    if not (token := call.request.token):
        return ""
    if match := matches.find(call.home, token.match_id):
        return match.game_key
    asked = prompts.recall(call.home, token.key)
    return asked.game if isinstance(asked, AtPuzzle) else ""


@reads(AtPuzzle)
def read(prompt: AtPuzzle, reply: Reply) -> Intents:
    request, game = reply.request, stored_game(prompt.game)
    if not (game and members_only.may_look(request)):
        return []
    line, said = opening_line(reply.text), []
    if prompt.is_offer and not (yes_or_no(reply.text) or is_only(line, "wish for another")):
        late = ("wish for a hint", "wish to skip", "wish to go back")
        is_late = has(line, "wish for the answer") or any(is_only(line, kind) for kind in late)
        if not (said := to_task.rules_asked_for(reply, game) or paragraphs(_OVER * is_late)):
            return []
    if why := to_task.why_no_answer(request):
        return [Ignore(why)]
    if not (found := puzzles.numbered(request.home, game, prompt.number)):
        closing = _closing(request.home, game, prompt.number, "No such puzzle", _NOT_ON_OFFER)
        return [Ask(closing, "the puzzle is not on offer")]
    if said:
        draft = notice("End of the puzzle", *said, *_offer(found))
        return [Ask(replace(draft, prompt=prompt, reaches=to_task.gets_our_mail(request)), "words")]
    if prompt.is_offer:
        return [Answer(replace(puzzle_mail.draft(found), reaches=to_task.gets_our_mail(request)))]
    return to_task.read(replace(_exercise(request, found), prompt=prompt), reply)


def _exercise(request: Request, puzzle: Numbered) -> to_task.Exercise:
    def earlier() -> to_task.Exercise:
        before = (n for n in puzzles.numbers(request.home, key) if n < puzzle.number)
        found = puzzles.available(request.home, puzzle.game, sorted(before, reverse=True))
        return _exercise(request, next(found, puzzle))

    key, afterwards = key_of(puzzle.game), partial(_afterwards, request, puzzle)
    prompt = AtPuzzle(key, puzzle.number)
    return to_task.Exercise(puzzle.lesson, puzzle.title, prompt, afterwards, earlier)


def _afterwards(request: Request, done: Numbered, verdict: list[Block]) -> Draft:
    """Skipping stops at the last puzzle, so that no mail loop can go round for ever."""
    following = puzzles.following(request.home, done.game, done.number)
    if not verdict and following and following.number > done.number:
        return puzzle_mail.draft(following)
    said = verdict or paragraphs("That was the last puzzle.")
    draft = _closing(request.home, done.game, done.number, "End of the puzzle", *said)
    if following:
        draft = replace(draft, prompt=AtPuzzle(key_of(done.game), following.number, is_offer=True))
    user = request.owner()
    daily = 'For one each day, reply "set puzzles on".' * bool(user and not user.puzzles)
    return replace(draft, blocks=paragraphs(*draft.blocks, daily))


def _closing(home: Home, game: type[Game], number: int, topic: str, *said: str | Block) -> Draft:
    following = puzzles.following(home, game, number)
    return notice(topic, *said, *(_offer(following) if following else ()))


def _offer(another: Numbered) -> list[Block]:
    command = another.command
    return paragraphs(f'For another, reply "{command}".', buttons(("Another puzzle", command)))
