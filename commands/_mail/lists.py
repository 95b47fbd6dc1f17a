"""Tables: of games, players, ratings and tournaments."""

from collections.abc import Sequence, Sized
from sqlite3 import Row

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._matches import queries
from pbm._matches.match import Match
from pbm._matches.queries import FILTERS, Page
from pbm._records.setup import game_named
from pbm._text import counted, day, suggestion, table, wrap
from pbm._tournaments import tournaments
from pbm.boards._registry import games
from pbm.commands._mail.grammar import page_of
from pbm.commands._mail.table import Call, WrongShape, verb

GROUP = "Looking"
ROWS = 40
_MOST_PLAYERS = 10


def how_to_go_on(found: Sized, page: Page) -> str:
    if len(found) <= page.size:
        return ""
    return f"There are more. Add -page={page.number + 1} to the command for the next ones."


def players_and_filter(call: Call) -> tuple[list[User], str]:
    words = " ".join(call.words).lower().replace(",", " ").split()
    names = [word for word in words if word not in FILTERS]
    if len(names) > _MOST_PLAYERS or len(words) > len(names) + 1:
        raise WrongShape(f"Name {_MOST_PLAYERS} players and one filter at most.")
    if names and not users.find(call.home, names[-1]) and (hint := suggestion(names[-1], FILTERS)):
        raise Refusal(f"The last word is neither a userid nor a filter.{hint}")
    players = [users.named(call.home, name, f"Name {n}") for n, name in enumerate(names, 1)]
    return players, next((word for word in words if word in FILTERS), "active")


def games_table(matches: Sequence[Match]) -> str:
    rows = [
        (f"{m.game} {m.board}", ", ".join(seat.name for seat in m.seats), _stage(m))
        for m in matches
    ]
    return table(["Board", "Players", "State"], rows)


def _stage(match: Match) -> str:
    if match.state == "open":
        options = "".join(f" -{option}" for option in match.options.split())
        return f"open: {counted(match.seat_count - len(match.seats), 'free seat')}{options}"
    if match.state == "playing":
        due = ", ".join(seat.name for seat in match.seats if seat.due)
        return f"turn {match.turn}: {'paused' if match.paused else due}"
    return match.verdict or "unfinished"


def _answer_table(
    call: Call, topic: str, text: str, found: Sized, page: Page, end: str = ""
) -> None:
    parts = [text if len(found) else "There is nothing to list.", how_to_go_on(found, page), end]
    call.answer(topic, "\n\n".join(filter(None, parts)), folded=True)


def _rating(row: Row) -> str:
    return f"{row['rating']}{' ' if row['settled'] else '?'}"


@verb(GROUP, "list [GAME...] [-page=N]", "list", "list octex octago")
def list_games(call: Call) -> None:
    """The games, who plays them, and the boards that wait for players."""
    named = dict.fromkeys([call.game] if call.game_named else map(game_named, call.words))
    page, parts = page_of(call, 100 if named else 20), []
    for game in named or games().values():
        players = queries.standings(call.home, game.name, page, rated=False)
        waiting = queries.of_game(call.home, game.name, "open", Page(10))
        names = ", ".join(row["name"] for row in players[: page.size]) or "nobody yet"
        lines = [f"{game.name}: {game.summary}", wrap(f"  Players: {names}", "    ")]
        if len(players) > page.size:
            more = f"list {game.name} -page={page.number + 1}" if named else f"list {game.name}"
            lines.append(f'  "{more}" has more players.')
        for match in waiting[:10]:
            line = f"  Board {match.board} ({match.players}) is {_stage(match)}"
            lines.append(wrap(line, "    "))
        if len(waiting) > 10:
            lines.append(f'  "{game.name} games" has more open boards.')
        parts.append("\n".join(lines))
    parts.append('"GAME help" teaches a game. "GAME join BOARD USER PASSWORD" takes a seat.')
    call.answer("Games and players", "\n\n".join(parts))


@verb(GROUP, "GAME|all games [USER...] [FILTER] [-page=N]", "octex games", "all games alice all")
def list_boards(call: Call) -> None:
    """A table of boards, or of some players' boards. FILTER is as for "show"."""
    (players, which), page = players_and_filter(call), page_of(call, ROWS)
    game = call.game_named
    if players:
        found = queries.of_players(call.home, game.name if game else None, players, which, page)
    elif game:
        found = queries.of_game(call.home, game.name, which, page)
    else:
        raise WrongShape('"all games" needs a userid.')
    topic = f"{game.title if game else 'All'} games"
    _answer_table(call, topic, games_table(found[:ROWS]), found, page)


@verb(GROUP, "GAME standings [-page=N]", "octex standings", aliases=("ratings",))
def standings(call: Call) -> None:
    """The ratings, best first. "help ratings" explains them."""
    page = page_of(call, ROWS)
    found = queries.standings(call.home, call.game.name, page)
    rows = [
        (place, row["name"], _rating(row), row["won"], row["drawn"], row["lost"])
        for place, row in enumerate(found[:ROWS], (page.number - 1) * ROWS + 1)
    ]
    text = table(["#", "Player", "Rating", "Won", "Drawn", "Lost"], rows, "# Rating Won Drawn Lost")
    note = "? marks a provisional rating; those come after the others." * bool(found)
    _answer_table(call, f"{call.game.title} standings", text, found, page, note)


@verb(GROUP, "GAME history [USER] [-page=N]", "octex history", "octex history alice")
def finished_games(call: Call) -> None:
    """Finished games, the latest first, with each player's change in rating."""
    if len(call.words) > 1:
        raise WrongShape("Name one player at most.")
    page = page_of(call, ROWS)
    user = users.named(call.home, call.words[0]) if call.words else None
    found = queries.finished(call.home, call.game.name, user, page)
    rows = [
        (m.board, day(m.ended) if m.ended else "", _changes(m), m.verdict) for m in found[:ROWS]
    ]
    text = table(["Board", "Ended", "Players", "Result"], rows, "Board")
    _answer_table(call, f"{call.game.title} history", text, found, page)


def _changes(match: Match) -> str:
    return ", ".join(
        seat.name
        if seat.rating_after is None or seat.rating_before is None
        else f"{seat.name} {seat.rating_after - seat.rating_before:+d}"
        for seat in match.seats
    )


@verb(
    GROUP,
    "tournaments [NAME] [-page=N]",
    "tournaments",
    "tournament spring",
    aliases=("tournament", "crosstable"),
)
def list_tournaments(call: Call) -> None:
    """List the tournaments, or show the crosstable of one."""
    home, page = call.home, page_of(call, ROWS)
    if call.words:
        one = tournaments.named(home, " ".join(call.words))
        call.answer(f"Tournament {one.name}", tournaments.crosstable(home, one), folded=True)
        return
    found = tournaments.every(home)[(page.number - 1) * ROWS :]
    rows = [(each.name, each.game, tournaments.stage(home, each)) for each in found[:ROWS]]
    note = '"enter USER PASSWORD NAME" enters one that takes entries.' * bool(found)
    _answer_table(call, "Tournaments", table(["Name", "Game", "State"], rows), found, page, note)
