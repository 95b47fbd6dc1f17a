"""Answers to what people commonly ask: of a game's rules, and of the server.

They are guesses that change nothing, so one that was not wanted costs little.
"""

import re
from collections.abc import Iterable

from pbm._home import Home
from pbm._matches import on_offer
from pbm._moderation import moderators
from pbm._text import listed
from pbm._views import rule_search
from pbm._views.blocks import Block, HowToPlay, buttons, group, paragraphs
from pbm._vocabulary import asks, games_in, has
from pbm.boards import Game
from pbm.boards._registry import find_game

_MOST_READ = 2000
_MOST_ANSWERS = 2
#: A link must stay under 2,000 characters, and one letter can take nine there.
_MOST_IN_A_BUTTON = 200
#: The vocabulary has "question of" each.
_FOR_MEMBERS = {
    "invitations": 'To ask a friend to a game, reply "invite" and their address.',
    "rankings": 'Reply to a board with "standings" for the table of its game, or with "player" '
    "and a userid for that player's ratings.",
    "own games": 'Reply "games" for all your games, or "waiting" for those where it is your turn, '
    "with the time that is left in each.",
    "opponents": 'Reply to a board with "challenge" and a userid to play that member, or with '
    '"open" to let any member join you. "challenge house -house=1" starts the easiest game.',
    "hints": 'In a game against the house, "hint" suggests a move. "moves" lists the legal ones.',
    "puzzles": 'Reply "puzzle" for the puzzle of the day, or "set puzzles on" for one each day.',
    "reviews": 'Reply to a board with "show" for all its moves. Once the game is over, "review" '
    "shows where it turned.",
    "forfeits": "A player who runs out of time is warned, and then forfeits. Nobody has to claim "
    'the win. A game keeps the time limit that it began with, and "help clocks" says more.',
    "time zones": 'Reply "set timezone" and a large city, and your dates and your daily mail '
    "follow the time there. The hour of the daily mail is the same for the whole club.",
    "pictures": 'A picture can be opened and enlarged like any other in a mail. Reply "set '
    'pictures on" if you get none, or "set html off" for boards that are drawn in letters.',
    "mail": 'Reply "set" for your preferences, "set mail daily" for one mail a day, or "help '
    'change address" to choose where your mail goes.',
    "less mail": 'There is no weekly mail. The least is "set mail daily", which writes only on a '
    'day when a board waits. For a week of rest, reply "vacation 7". For no mail, reply "stop".',
    "faults": 'If something at a board seems wrong, reply to it with "report" and what you saw. '
    "Only the moderators read that.",
    "languages": "The server writes only in English. Players can talk in any language.",
    "privacy": "No player is shown another player's address.",
}


def is_request(words: str) -> bool:
    """Whether somebody is asked for something, or told of a trouble."""
    return asks(words) or has(words, "request") or has(words, "being lost")


def on_rules(words: str, played: Iterable[type[Game]], *, is_talk: bool = True) -> list[Block]:
    """From the help of a game that the words name, or else of the first that has an answer.

    Words that cannot be talk, since no person reads them, need fewer signs of being about a rule.
    """
    sentences = re.split(r"(?<=[.!?])\s|\n", words[:_MOST_READ])
    if not (question := " ".join(filter(is_request, sentences))):
        return []
    named = list(filter(None, map(find_game, games_in(question).values())))
    sure = has(question, "of the rules")
    is_own = has(question, "of one's own board") and not has(question, "of any board")
    is_aside = not sure and (is_own or (is_talk and has(question, "of people")))
    sure = sure or not (is_talk or has(question, "what this is"))
    for game in named[:1] or dict.fromkeys(played):
        if has(question, "wish for the rules"):
            return paragraphs(
                f'The rules of {game.title} in short. Reply "{game.name} help" for all of them.',
                HowToPlay(game(game.player_counts[0]).first_lesson()),
            )
        if is_aside and not rule_search.is_a_sample(game, question):
            continue
        if found := rule_search.answer(game, question, sure=sure):
            whole = f'If that is not the answer, reply "{game.name} help" for all the rules.'
            return paragraphs(f"The rules of {game.title} say:", *found, whole)
    return []


def for_member(
    home: Home, words: str, played: Iterable[type[Game]], *, is_talk: bool = True
) -> list[Block]:
    return _on_server(home, words) or on_rules(words, played, is_talk=is_talk)


def way_to_a_person(home: Home) -> str:
    way = 'To ask a person, reply "message moderator", with your words on the lines below.'
    return way * bool(moderators.everyone(home))


def to_a_person(home: Home, words: str) -> list[Block]:
    """With a button that sends these very words, which must have been screened."""
    if not (way := way_to_a_person(home)):
        return []
    send = f"message moderator\n{words[:_MOST_IN_A_BUTTON]}"
    return [group(way, buttons(("Ask a moderator", send)))]


def _on_server(home: Home, words: str) -> list[Block]:
    if not is_request(words := words[:_MOST_READ]):
        return []
    url = home.settings.web.url
    answers = dict(_FOR_MEMBERS)
    answers["the web"] = f"The games are also at {url}" if url else "This club plays by mail."
    offered = listed(on_offer.names(home))
    answers["games"] = f'The games here are {offered}. "help" and the name of one explains it.'
    found = [text for topic, text in answers.items() if has(words, f"question of {topic}")]
    return paragraphs(*found[:_MOST_ANSWERS])
