"""A game's lessons by mail, one after another, and then the way into a game."""

from dataclasses import replace
from functools import partial

from pbm._mail.inbound.request import Request
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches import match as matches
from pbm._matches import on_offer, queries
from pbm._prompts import prompts
from pbm._prompts.kinds import AskName, AtLesson
from pbm._records.setup import LEVEL_OPTION, has_levels
from pbm._text import listed
from pbm._views.blocks import Block, Heading, buttons, group
from pbm._vocabulary import is_a, is_courtesy, is_only, opening_line, words_in, yes_or_no
from pbm.boards import Game
from pbm.boards._registry import find_game, key_of, stored_game
from pbm.commands._mail.grammar import parse
from pbm.commands._mail.newcomers import asking
from pbm.commands._mail.replies import commands, to_task
from pbm.commands._mail.replies.intents import Ask, Ignore, Intents
from pbm.commands._mail.replies.reply import Reply, reads
from pbm.commands._mail.table import Call, WrongShape, verb


@verb("Getting started", "learn [GAME] [LESSON]", "learn octex", "learn octex 3")
def learn(call: Call) -> None:
    """Learn a game in a few lessons of a minute each. It needs no account.

    Each is a position, one idea and a task. Reply with your move, or with "show me" or "skip".
    A member goes on where they stopped, unless they give a lesson's number.
    """
    request, words = call.request, words_in(" ".join(call.words).lower())
    asked = prompts.recall(call.home, request.token.key) if request.token else None
    game = call.game_named or next(filter(None, map(find_game, words)), None)
    game = game or _game_at_hand(request, asked)
    keys = [lesson.key for lesson in game.lessons()]
    named = {key: key for key in keys} | {str(number): key for number, key in enumerate(keys, 1)}
    for word in words:
        if not (word in named or find_game(word) or is_courtesy(word) or is_a(word, "of learning")):
            number = f", and for a lesson of {game.title} a number up to {len(keys)}" * bool(keys)
            raise WrongShape(f'After "learn" comes the name of a game{number}.')
    if why := to_task.why_no_answer(request):
        request.ignore(why)
    elif not keys:
        to_task.send(request, _no_lessons(request, game))
    else:
        key = next((named[word] for word in words if word in named), _reached(request, game))
        guest_id = asked.guest_id if isinstance(asked, AskName | AtLesson) else None
        place = AtLesson(key_of(game), key if key in keys else keys[0], guest_id)
        to_task.send(request, _exercise(request, game, place).first_letter([]))


def wished_for(request: Request) -> Call | None:
    """The command that a Subject such as "Teach me Octex" stands for."""
    subject = request.mail.subject
    if request.token or not is_only(subject, "wish to learn"):
        return None
    taught = (game for game in map(find_game, words_in(subject)) if game and game.lessons())
    return next((parse(request, f"{game.name} learn") for game in taught), None)


@reads(AtLesson)
def read(prompt: AtLesson, reply: Reply) -> Intents:
    request, game = reply.request, stored_game(prompt.game)
    if not game:
        return []
    if prompt.key not in [lesson.key for lesson in game.lessons()]:
        agrees = yes_or_no(reply.text) or is_only(opening_line(reply.text), "wish to play now")
        if prompt.key or not request.is_from(reply.token.user_id) or request.mail.forwarded:
            return []
        if game.lessons() and is_only(opening_line(reply.text), "wish to go back"):
            last = AtLesson(prompt.game, game.lessons()[-1].key, prompt.guest_id)
            return [Ask(_next(request, game, last, []), "a wish to go back")]
        if not agrees:
            rules = to_task.rules_asked_for(reply, game)
            return [Ask(_next(request, game, prompt, rules), "a question")] if rules else []
        request.act_as(reply.user)
        return commands.read(reply.saying(_challenge(request, game)), list)
    if why := to_task.why_no_answer(request):
        return [Ignore(why)]
    return to_task.read(_exercise(request, game, prompt), reply)


def _game_at_hand(request: Request, asked: object) -> type[Game]:
    if request.token and (match := matches.find(request.home, request.token.match_id)):
        return match.setup.game
    key = asked.game if isinstance(asked, AskName | AtLesson) else ""
    places = _places(request)
    return on_offer.first_game(request.home, key or (places[0].game if places else ""))


def _places(request: Request) -> list[AtLesson]:
    """The lessons that a member has been sent, the latest first."""
    kept = prompts.of(request.home, user).values() if (user := request.owner()) else ()
    return [prompt for prompt in kept if isinstance(prompt, AtLesson)]


def _reached(request: Request, game: type[Game]) -> str:
    return next((place.key for place in _places(request) if place.game == key_of(game)), "")


def _exercise(request: Request, game: type[Game], place: AtLesson) -> to_task.Exercise:
    lessons = game.lessons()
    at = [lesson.key for lesson in lessons].index(place.key)
    key = lessons[at + 1].key if lessons[at + 1 :] else ""
    following = AtLesson(place.game, key, place.guest_id)
    label = f"{game.title} Lesson {at + 1} of {len(lessons)}"
    previous = AtLesson(place.game, lessons[max(at - 1, 0)].key, place.guest_id)
    afterwards = partial(_next, request, game, following)
    earlier = partial(_exercise, request, game, previous)
    return to_task.Exercise(lessons[at], label, place, afterwards, earlier)


def _next(request: Request, game: type[Game], place: AtLesson, above: list[Block]) -> Draft:
    if place.key:
        return _exercise(request, game, place).first_letter(above)
    topic = f"You have learned {game.title}"
    done = f'That was the last lesson. "{game.name} help" has the rules in full.'
    draft = notice(topic, *above, Heading(topic), done)
    if not (user := request.owner()):
        question = AskName(place.game, place.guest_id, learned=place.game)
        return asking.with_way_in(request, draft, question)
    first = on_offer.first_game(request.home, place.game)
    ways = [f'Reply "play" for a game of {first.title} against the server\'s own player.']
    taps = [(f"Play {first.title}", "play")]
    if any(queries.active_of(request.home, user.id)):
        ways.append('Or reply "waiting" for the boards where it is your turn.')
        taps.append(("My boards", "waiting"))
    blocks = [*draft.blocks, group(" ".join(ways), buttons(*taps))]
    return replace(draft, blocks=blocks, prompt=place)


def _challenge(request: Request, learned: type[Game]) -> str:
    game = on_offer.first_game(request.home, key_of(learned))
    house = " house" * (min(game.player_counts) - 1)
    return f"{game.name} challenge{house}" + f" -{LEVEL_OPTION.name}=1" * has_levels(game)


def _no_lessons(request: Request, game: type[Game]) -> Draft:
    taught = [name for name, each in on_offer.games(request.home).items() if each.lessons()]
    return notice(
        f"No lessons of {game.title}",
        f'{game.title} has no lessons. Reply "{game.name} help" for its rules, with examples.',
        f"There are lessons for {listed(taught)}." * bool(taught),
        buttons((f"Rules of {game.title}", f"{game.name} help")),
    )
