"""Tables: of games, players and ratings."""

from collections.abc import Sized

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._matches import on_offer, queries, ratings
from pbm._matches.match import ACTIVE, ENDED, State
from pbm._matches.queries import Filter
from pbm._moderation import moderators
from pbm._records.setup import game_named
from pbm._store.rows import Page
from pbm._text import suggestion
from pbm._views import lists
from pbm._views.blocks import Group, Paragraph, Table, group
from pbm._views.players import player_view, profile
from pbm._views.tournament_words import games_to_come
from pbm.boards import Game
from pbm.commands._mail.grammar import page_of
from pbm.commands._mail.table import Call, WrongShape, verb

GROUP = "Looking"
ROWS = 40
_MOST_PLAYERS = 10
_MOST_OPEN = 10
_FILTERS = {
    "all": Filter((*ACTIVE, *ENDED)),
    "active": Filter(ACTIVE),
    "inactive": Filter(ENDED),
    "next": Filter((State.PLAYING,), due=True),
}


def how_to_go_on(found: Sized, page: Page) -> str:
    if len(found) <= page.size:
        return ""
    return f"There are more. Add -page={page.number + 1} to the command for the next ones."


def players_and_filter(call: Call) -> tuple[list[User], Filter]:
    words = call.listed
    names = [word for word in words if word not in _FILTERS]
    if len(names) > _MOST_PLAYERS or len(words) > len(names) + 1:
        raise WrongShape(f"Name {_MOST_PLAYERS} players and one filter at most.")
    if names and not users.find(call.home, names[-1]) and (hint := suggestion(names[-1], _FILTERS)):
        raise Refusal(f"The last word is neither a userid nor a filter.{hint}")
    players = [users.player(call.home, name, f"Name {n}") for n, name in enumerate(names, 1)]
    own = [user for user in players if call.request.is_from(user.id)]
    if len(own) == 1 and not call.request.owner():  # at a shared address, this tells who asks
        call.request.named = own[0]
    return players, _FILTERS[next((word for word in words if word in _FILTERS), "active")]


def answer_table(
    call: Call, topic: str, table: Table, found: Sized, page: Page, note: str = ""
) -> None:
    if found:
        call.answer(topic, table, how_to_go_on(found, page), note)
    else:
        call.answer(topic, "There is nothing to list.")


@verb(GROUP, "list [GAME...] [-page=N]", "list", "list octex octago")
def list_games(call: Call) -> None:
    """The games, who plays them, and the boards that wait for players."""
    offered = on_offer.games(call.home)
    typed = (game_named(word, list(offered)) for word in call.words)
    named = dict.fromkeys([call.game] if call.game_named else typed)
    first = next(iter(named), None) or on_offer.first_game(call.home)
    page = page_of(call, 100 if named else 20)
    call.answer(
        "Games and players",
        *(_about(call, game, page, alone=bool(named)) for game in named or offered.values()),
        f'Reply "{first.name} help" to learn {first.title}, and so on. A player takes a seat at an '
        'open board by replying with its game, "join" and its number.',
    )


def _about(call: Call, game: type[Game], page: Page, *, alone: bool) -> Group:
    players = ratings.standings(call.home, game.name, page, rated=False)
    waiting = queries.of_game(call.home, game.name, [State.OPEN], Page(_MOST_OPEN))
    names = ", ".join(row.name for row in players[: page.size])
    lines = [f"Players: {names or 'nobody yet'}"] * bool(names or alone)
    if len(players) > page.size:
        more = f"list {game.name} -page={page.number + 1}" if alone else f"list {game.name}"
        lines.append(f'"{more}" has more players.')
    lines += [f"Board {m.board} ({m.players}) is {lists.stage(m)}" for m in waiting[:_MOST_OPEN]]
    if len(waiting) > _MOST_OPEN:
        lines.append(f'"{game.name} games" has more open boards.')
    return group(f"{game.name}: {game.summary}", *(Paragraph(f"  {x}", "    ") for x in lines))


@verb(
    GROUP,
    "GAME|all games [USER...] [FILTER] [-page=N]",
    "games",
    "octex games",
    "all games alice all",
)
def list_boards(call: Call) -> None:
    """A table of boards, or of some players' boards. FILTER is as for "show".

    With neither a game nor a userid, these are your own boards, or everyone's if your address has
    no account.
    """
    (players, which), page = players_and_filter(call), page_of(call, ROWS)
    game, note = call.game_named, ""
    if not (game or players) and (owner := call.request.owner()):
        players = [owner]
    if players:
        found = queries.of_players(call.home, game.name if game else None, players, which, page)
    elif game:
        found = queries.of_game(call.home, game.name, which.states, page)
    else:
        found = queries.search(call.home, None, None, which, page)
    if not game:
        note = '"list" shows the games that can be played here, and the boards with a free seat.'
    topic = f"{game.title if game else 'All'} games"
    if not (found or game):
        is_own = len(players) == 1 and call.request.is_from(players[0].id)
        more = games_to_come(call.home, players[0]) if is_own else ""
        call.answer(topic, "There is nothing to list.", more, note)
        return
    answer_table(call, topic, lists.boards(found[:ROWS]), found, page, note)


@verb(GROUP, "GAME standings [-page=N]", "octex standings", aliases=("ratings",))
def standings(call: Call) -> None:
    """The ratings, best first. "help ratings" explains them."""
    page = page_of(call, ROWS)
    found = ratings.standings(call.home, call.game.name, page)
    table = lists.standings(found[:ROWS], page.offset + 1)
    note = (
        "? marks a provisional rating; those come after the others. "
        '"help ratings" explains how they are worked out.'
    )
    answer_table(call, f"{call.game.title} standings", table, found, page, note)


@verb(GROUP, "player USER", "player bob")
def player(call: Call) -> None:
    """A player's ratings, results and usual pace, and your score against them."""
    user = users.player(call.home, call.slots["USER"])
    viewer = call.request.owner()
    moderator = bool(viewer and moderators.includes(call.home, viewer))
    view = player_view(call.home, user, viewer, moderator=moderator)
    call.answer(f"Player {user.name}", *profile(view, users.zone_of(viewer)))


@verb(GROUP, "GAME history [USER] [-page=N]", "octex history", "octex history alice")
def finished_games(call: Call) -> None:
    """Finished games, the latest first, with each player's change in rating."""
    if len(call.words) > 1:
        raise WrongShape("Name one player at most.")
    page = page_of(call, ROWS)
    user = users.player(call.home, call.words[0]) if call.words else None
    found = queries.finished(call.home, call.game.name, user, page)
    table = lists.history(found[:ROWS], users.zone_of(call.request.owner()))
    answer_table(call, f"{call.game.title} history", table, found, page)
