"""A command on a reply's first line. The token fills in the game, board, userid and password.

Each verb's usage line says what to fill in, so a new verb needs nothing here.
"""

import re
from contextlib import suppress

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._matches.match import FIRST_BOARD, Match
from pbm.boards._registry import game_name
from pbm.commands._mail import grammar
from pbm.commands._mail.table import Call, Verb, spelling_at, spellings, surely_names_game

NO_USERID = "In a reply, leave out your userid: the mail that you answer stands for it."
_TURN = re.compile(r"(?:.*\b(?:turn|move) )?#?([0-9]{1,6})[.?]?(?: please)?", re.IGNORECASE)


def command_in(request: Request, line: str, user: User, match: Match | None) -> Call | None:
    """The command, if the line starts as one. Where the token stands for the password, it is ""."""
    if call := _in_full(request, line, user):
        return call
    words = line.split()
    named = words.pop(0) if words and (game_name(words[0]) or words[0].lower() == "all") else ""
    verbs, name = spellings(), spelling_at(words)
    # Signup names a new user, so the token cannot fill it in.
    if not name or verbs[name].name == "signup":
        return None
    verb, words = verbs[name], words[len(name.split()) :]
    game = named or (_game_for(verb, match) if verb.needs_game else "")
    here = match if match and game_name(game) == match.setup.game.name else None
    is_unsure = game_name(named) and not (here or surely_names_game(line.split()))
    if is_unsure and match and "BOARD" in verb.usage and "new" not in words[:1]:
        return None  # such as "Go resign!" at a board of Octex
    board = _board_for(verb, words, here, game_named=bool(named))
    account = _account_for(verb, words, user, match)
    call = grammar.parse(request, " ".join([game, verb.name, *board, *account, *words]))
    if "PASSWORD" in call.slots and not verb.password_only:
        call.slots["PASSWORD"] = ""
    return call


def _in_full(request: Request, line: str, user: User) -> Call | None:
    """A command with its userid and password, as in a Subject."""
    with suppress(Refusal):
        call = grammar.parse(request, line)
        grammar.check_shape(call)
        named = users.find(request.home, call.slots["USER"]) if call.passwords else None
        if named and (named.id == user.id or call.game_named):
            return call
    return None


def _game_for(verb: Verb, match: Match | None) -> str:
    # "games" means all of one's own, but "show" means the board at hand.
    if verb.takes_all_games and not (match and "BOARD" in verb.usage):
        return "all"
    return match.game if match else ""


def _board_for(verb: Verb, words: list[str], here: Match | None, *, game_named: bool) -> list[str]:
    """The board's number, which is taken from the words if they start with one."""
    part = next((part for part in (*verb.slots, *verb.rest) if "BOARD" in part), None)
    if not part:
        return []
    first = words[0].lower() if words else ""
    found = grammar.board_and_turn(first)
    # A bare number may also be a move, as in Octi.
    is_board = found and (game_named or found[0] >= FIRST_BOARD or not here)
    turn = _TURN.fullmatch(" ".join(words)) if "[#N]" in part else None
    if here and turn and not is_board:  # "show 3" and "show turn 3"
        words[:] = [f"{here.board}#{turn[1]}"]
        return []
    if part not in verb.slots:  # it stands among the further words, where there are other choices
        other = first == "new" or (words and "|" in part)
        if here and not (is_board or other):
            words.insert(0, str(here.board))
        return []
    if is_board or (first == "all" and part.endswith("|all")):
        return [words.pop(0)]
    if not here:
        raise Refusal(
            f"That mail was about no such board. Reply to one that shows it, or name it, as in "
            f'"octex {verb.name} {FIRST_BOARD}".'
        )
    return [str(here.board)]


def _account_for(verb: Verb, words: list[str], user: User, match: Match | None) -> list[str]:
    if not verb.takes_password:
        # Such a verb may name any player, and means the sender unless it does.
        about_a_player = "USER" in verb.slots or (verb.takes_all_games and not match)
        return [user.name] if about_a_player and not words else []
    if user.is_among(words[:1]):
        # What follows may be the password, and must not be kept as a move or a name.
        raise Refusal(NO_USERID)
    return [user.name] if verb.password_only else [user.name, "PASSWORD"]
