"""What newcomers ask. There is little of it, so they get it all, with what they asked for first."""

from pbm._home import Home
from pbm._matches import on_offer
from pbm._records.setup import Setup
from pbm._text import listed
from pbm._views import how_to_play
from pbm._views.blocks import Block, Items, Verbatim, paragraphs
from pbm._vocabulary import has
from pbm.boards import Game
from pbm.commands._mail.replies import common_questions

_MOST_READ = 2000


def answers(home: Home, words: str, game: type[Game]) -> list[Block]:
    """Those that the words seem to ask for."""
    words = words[:_MOST_READ]
    found = [text for topic, text in _facts(home).items() if has(words, f"question of {topic}")]
    if found or not has(words, "of the rules"):
        return paragraphs(*found)
    passage = common_questions.on_rules(words, [game])
    is_on_commands = any(isinstance(each, Verbatim) and "PASSWORD" in each.text for each in passage)
    return [] if is_on_commands else passage  # a newcomer has no password


def others(home: Home, words: str, game: type[Game]) -> list[Block]:
    """What the game is, and the facts that `answers` left out."""
    words = words[:_MOST_READ]
    left = (text for topic, text in _facts(home).items() if not has(words, f"question of {topic}"))
    setup = Setup(game, ("",) * min(game.player_counts), {}, game.rules_version)
    aim = "".join(how_to_play.lines(setup)[:1])
    return paragraphs(
        f'{game.title}: {aim} Reply "help {game.name}" for its rules.',
        Items([("-", text) for text in left]),
    )


def _facts(home: Home) -> dict[str, str]:
    """The vocabulary has "question of" each."""
    titles, url = (
        listed(game.title for game in on_offer.games(home).values()),
        home.settings.web.url,
    )
    return {
        "opponents": "You can practise against the computer, play any member, or invite a friend "
        "by their address, in several games at once.",
        "games": f"The games are {titles}. {on_offer.first_game(home).title} is a good one to "
        "begin with, and your first board explains itself.",
        "pace": "You get a mail when it is your turn, and usually have weeks to move, with a "
        "reminder before time runs out. A game takes from some days to some months.",
        "the web": "You need no app and no password: you just reply to mails."
        + f" The games are also at {url}" * bool(url),
        "names": "Any name will do, and it need not be your real one. Other players see it.",
        "languages": "The server writes only in English. Players can talk in any language.",
    }
