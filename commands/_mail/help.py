"""Help, made from the command table, the games and a few pages of prose."""

import textwrap
from collections.abc import Mapping
from importlib.resources import files

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound.drafts import notice
from pbm._matches import on_offer
from pbm._records.options import usage
from pbm._records.setup import SERVER_OPTIONS, off_switches
from pbm._settings import ClubSettings
from pbm._text import WIDTH, listed, suggestion, table, wrap
from pbm._views import blocks
from pbm._views.blocks import Block, Heading, Verbatim
from pbm._views.illustrations import illustrated_help
from pbm.boards import Game, Option
from pbm.boards._registry import classic_name, find_game, game_name, game_words
from pbm.commands._mail import examples
from pbm.commands._mail.newcomers import asking
from pbm.commands._mail.table import GROUPS, VERBS, Call, Verb, spellings, verb

_PAGES = ("tutorial", "replies", "ratings", "clocks")
#: Words that are no command of their own, and the commands that explain them.
_SEE = {
    **dict.fromkeys(["propose", "draw", "undo", "reject", "swap", "pass"], "move"),
    **dict.fromkeys(["reply", "replying", "yes"], "replies"),
    **dict.fromkeys(["block", "unblock", "pictures", "html", "mail", "forced"], "set"),
    "house": "challenge",
    "password": "change password",
    "address": "change address",
}
_MOST_TOPICS = 5
_FROM = ("-from=BOARD#N", "an unrated game from that board's position after turn N")


@verb("Getting started", "help [TOPIC...]", "help", "help tutorial", "help move", "octex help")
def give_help(call: Call) -> None:
    """Explain a command, a game, or: tutorial, replies, commands, options, clocks, ratings."""
    topics = list(dict.fromkeys(call.listed or [call.game.name if call.game_named else "help"]))
    if "change" in topics and not {"password", "address"} & set(topics):
        topics += ["password", "address"]
    topics = [topic for topic in topics if topic != "change"]
    if len(topics) > _MOST_TOPICS:
        raise Refusal(f"Ask for {_MOST_TOPICS} topics at most in one mail.")
    pages = [block for topic in topics for block in _blocks(call, topic)]
    if topics == ["help"]:
        pages[:0] = _about_the_club(call.home.settings.club)
    _answer(call, "Help" if topics == ["help"] else f"Help on {', '.join(topics)}", pages)


def _about_the_club(club: ClubSettings) -> list[Block]:
    heading = Heading(club.name) if club.name else None
    return blocks.paragraphs(heading, *club.welcome.split("\n\n"))


def _answer(call: Call, topic: str, pages: list[Block]) -> None:
    if asking.is_stranger(call.request):
        call.request.answer(asking.with_name_question(call, notice(topic, *pages)))
    else:
        call.answer(topic, *pages)


def is_topic(word: str) -> bool:
    word = word.lower().strip(",")
    return word in (*_PAGES, "commands", "options", "change", *spellings(), *_SEE) or bool(
        game_name(word)
    )


def _blocks(call: Call, word: str) -> list[Block]:
    reader = call.request.owner()
    if word not in ("help", "commands", "options", *_PAGES) and (game := find_game(word)):
        return examples.games_help_for(illustrated_help(game), reader)
    return [Verbatim(_topic(call.home, word, reader).strip("\n"))]


@verb("Getting started", "GAME rules", "octex rules")
def rules(call: Call) -> None:
    """How to play a game. It is the same as "GAME help"."""
    _answer(call, f"Help on {call.game.name}", _blocks(call, call.game.name))


def _topic(home: Home, word: str, reader: User | None) -> str:
    if (name := _SEE.get(word, word)) in ("help", *_PAGES):
        return _front_page(home) if name == "help" else page(name)
    if word in ("commands", "options"):
        return _commands() if word == "commands" else options_text(on_offer.games(home))
    if entry := spellings().get(_SEE.get(word, word)):
        return describe(entry, reader)
    known = [*_PAGES, "commands", "options", *game_words(), *spellings(), *_SEE]
    raise Refusal(f'There is no help on that.{suggestion(word, known)} "help" lists the topics.')


def page(name: str) -> str:
    return (files(__package__) / f"{name}.txt").read_text("utf-8")


def _front_page(home: Home) -> str:
    """The well-known games need no summary, and share a line."""
    offered = on_offer.names(home)
    known = [name for name in offered if classic_name(name)]
    others = filter(None, (find_game(name) for name in offered if name not in known))
    rows = "\n".join(f"  {game.name:<10}  {game.summary}" for game in others)
    also = wrap(f"{'There are also' if rows else 'They are'} {listed(known)}.")
    if len(known) == 1:
        also = f"There is {'also ' * bool(rows)}{known[0]}."
    listing = "\n\n".join(filter(None, [rows, also * bool(known)]))
    first = on_offer.first_game(home).name
    start, rules = f"{first} challenge house", f"{first} help"
    return page("help").format(games=listing, start=start, rules=rules)


def verbs_in(group: str) -> list[Verb]:
    return [entry for entry in VERBS.values() if entry.group == group]


def _commands() -> str:
    lead = (
        "A command is the Subject of a mail, or its first line. In a reply to one of our mails, "
        'leave out USER and PASSWORD. "help move" and so on say more about each.'
    )
    parts = [wrap(lead)]
    for group in GROUPS:
        lines = [group, "-" * len(group)]
        for entry in verbs_in(group):
            lines += [entry.usage, wrap("    " + entry.text.partition("\n")[0], "    ")]
        parts.append("\n".join(lines))
    return "\n\n".join(parts)


def paragraphs(entry: Verb) -> list[str]:
    """Its help, folded anew for a mail. Indented paragraphs stay as they are."""
    text = entry.text
    if entry.aliases:
        text += f"""\n\nAlso spelled "{'" or "'.join(entry.aliases)}"."""
    return [
        part if part.startswith(" ") else textwrap.fill(part, WIDTH, break_on_hyphens=False)
        for part in text.split("\n\n")
    ]


def describe(entry: Verb, reader: User | None) -> str:
    return "\n\n".join([entry.usage, *paragraphs(entry), examples.examples_for(entry, reader)])


def options_text(games: Mapping[str, type[Game]]) -> str:
    def rows(options: tuple[Option, ...]) -> list[tuple[str, str]]:
        return [(usage(o), o.help) for o in options]

    own = {name: (*game.options, *off_switches(game)) for name, game in games.items()}
    parts = [
        wrap('Options go with "challenge" and "open". The numbers shown are the defaults.'),
        table(["Any game", "Meaning"], [*rows(SERVER_OPTIONS), _FROM]),
        *(table([name, "Meaning"], rows(options)) for name, options in own.items() if options),
    ]
    return "\n\n".join(parts)
