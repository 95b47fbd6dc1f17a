"""Checks that a game keeps the plugin contract, by seeded random play. For plugin authors:

    for players, options in setups(MyGame):
        check_game(MyGame, players, options)
    check_lessons(MyGame)

A breach raises AssertionError, with a note of the set-up and the turns that led to it.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from math import isfinite
from random import Random
from typing import Any

from pbm.boards._contract import CHANCE, Game, IllegalMove, Option, UnreadableMove, View
from pbm.boards._engine_checks import check_engine, check_fast_rules
from pbm.boards._leaks import Turn, check_secrets
from pbm.boards._lesson_checks import check_lesson, check_lesson_for, check_lessons
from pbm.boards._picture_checks import Aim, check_picture
from pbm.boards._secrets import SecretGame
from pbm.boards._tap_checks import check_taps

__all__ = ["check_game", "check_lesson", "check_lessons", "setups"]

_MOST_LISTED = 200
_MOVES_TRIED = 4
#: The costly checks run at the start, at the end, and on this share of other positions.
_CLOSE_LOOKS = 0.06
_PASSWORD = "zq7kwj4vhy"
_PROSE = ("", "Thanks for the game, see you on Monday!", _PASSWORD)
_ODD_TEXTS = (
    *(" ", "\0", "\n", "*", "-1", "0", "()", "{0}%s", "<b>", "\\", "\ud800"),
    *("\N{SUPERSCRIPT TWO}", "\N{ARABIC-INDIC DIGIT THREE}n", "\N{GAME DIE}"),
    *("9" * 5000, "9" * 5000 + "n", "a" + "9" * 5000, "a1-" * 2000),
)
#: Names of different lengths; the last shows whether a picture escapes its text.
_NAMES = ("alice", "bo", "a_rather_long_name", "d<&>")


def setups(kind: type[Game]) -> list[tuple[int, dict[str, Any]]]:
    """Each player count with no option, each choice, each option at each extreme, and all at once.

    Options that the constructor refuses with ValueError are left out.
    """
    ranged = [o for o in kind.options if not isinstance(o.default, str)]
    lows = {o.name: o.low for o in ranged if not o.is_switch and o.low != o.default}
    highs = {o.name: True if o.is_switch else o.high for o in ranged}
    choices = [(o.name, each) for o in kind.options for each in o.choices if each != o.default]
    singles: list[dict[str, Any]] = [
        {name: value} for name, value in (*lows.items(), *highs.items(), *choices)
    ]
    found: list[tuple[int, dict[str, Any]]] = []
    for players in kind.player_counts:
        found.append((players, {}))
        for options in (*singles, lows, highs):
            try:
                kind(players, options)
            except ValueError:
                continue
            if (players, options) not in found:
                found.append((players, options))
    return found


def check_game(
    kind: type[Game],
    players: int = 2,
    options: Mapping[str, Any] | None = None,
    *,
    seed: int = 0,
    games: int = 1,
    longest: int = 300,
) -> None:
    """Play random games of at most `longest` turns, checking every position.

    With three or more players, each game is followed by one in which they leave one by one.
    """
    _check_description(kind)
    rng = Random(seed)
    for leaving in ([False, True] if players > 2 else [False]) * games:
        turns: list[Turn] = []
        try:
            seen = _play(kind(players, options), turns, rng, longest, leaving)
            _replay(kind(players, options, kind.rules_version), turns, seen)
            if isinstance(start := kind(players, options), SecretGame):
                check_secrets(start, turns, _view(start), rng)
        except Exception as error:
            error.add_note(f"{kind.name}, {players} players, options {options}, after {turns}")
            raise


def _require(holds: object, rule: str) -> None:
    if not holds:
        raise AssertionError(rule)


def _is_plain(text: str) -> bool:
    return text.isascii() and text.replace("\n", "").isprintable()


def _is_line(text: str) -> bool:
    return bool(text) and text.isprintable() and text == text.strip()


def _check_description(kind: type[Game]) -> None:
    for word in (kind.name, *kind.aliases, *(option.name for option in kind.options)):
        _require(re.fullmatch(r"[a-z][a-z0-9-]*", word), f"{word!r} must be one lower-case word")
    _require(re.fullmatch(r"\S+", kind.title), "the title must be one word")
    summary = kind.summary
    _require(_is_line(summary) and len(summary) <= 56, "the summary must be a line of 56 at most")
    _require(kind.help.strip() and _is_plain(kind.help), "the help must be ASCII text")
    _require(max(map(len, kind.help.splitlines())) <= 72, "the help must fit in 72 columns")
    for owner in kind.__mro__:  # a variant may have its own help, and inherit the questions
        text = " ".join(getattr(owner, "help", kind.help).split())
        for words in vars(owner).get("help_questions", ()):
            _require(words in text, f"help_questions names {words!r}, which is not in the help")
    sides = kind.all_sides
    _require(
        len(set(sides)) == len(sides) and all(re.fullmatch(r"\w+", side) for side in sides),
        "the sides must be different words",
    )
    _require(
        kind.player_counts and all(1 <= count <= len(sides) for count in kind.player_counts),
        "each player count must be from 1 to the number of sides",
    )
    _require(kind.rules_version >= 1, "rules_version must be at least 1")
    for option in kind.options:
        _check_option(option)
    has_secrets = issubclass(kind, SecretGame)
    _require(
        set(kind.switched_on) <= {"swap", "unrated", "publiccomments"},
        "switched_on must name switches of the server's",
    )
    _require(
        "swap" not in kind.switched_on or (kind.player_counts == (2,) and not has_secrets),
        "only a game for two with no secrets can have swap switched on",
    )
    _require(not (has_secrets and kind.faces_viewer), "a SecretGame is told its viewer already")


def _check_option(option: Option) -> None:
    name, default, choices = option.name, option.default, option.choices
    _require(_is_line(option.help), f"the option {name} needs a line of help")
    if choices:
        words = {choice.lower() for choice in choices if re.fullmatch(r"[\w+-]+", choice)}
        _require(len(words) == len(choices), f"the choices of {name} must be different words")
        _require(default in choices, f"the default of {name} must be one of its choices")
    elif not isinstance(default, str):
        _require(
            default is False if option.is_switch else option.low <= default <= option.high,
            f"the default of {name} must be False, or a number from low to high",
        )


def _play(game: Game, turns: list[Turn], rng: Random, longest: int, leaving: bool) -> list[object]:
    """Play on, adding to `turns`; return what was to be seen at each position."""
    seen, aim = [_visible(game)], Aim()
    _require(isinstance(game.can_be_rated(), bool), "can_be_rated() must be True or False")
    while True:
        _check_position(game)
        last = not game.to_move() or len(turns) >= longest
        closely = last or not turns or rng.random() < _CLOSE_LOOKS
        moves = {side: _pick(game, side, rng) for side in game.to_move()}
        if moves and not turns:
            # The checks below play on copies, so a faulty copy() must be named first.
            _advance_with_copies(game.copy(), moves, _visible(game))
        if closely:
            _check_views(game)
            check_lesson_for(game)
            # As if the first side resigned here.
            _check_scores(game, dict.fromkeys(game.sides, 1) | {game.sides[0]: 2})
            for side, move in moves.items():
                _check_any_text(game, side, moves, rng)
                _check_house_hooks(game, side, move)
                if side != CHANCE:
                    listed = list(islice(game.legal_moves(side), _MOST_LISTED))
                    check_taps(game, side, listed, replace(_view(game), viewer=side), rng)
                    _check_canonical(game, side, game.example_move(side))
                _check_spellings(game, side, move)
        for side in moves.keys() - {CHANCE}:
            check_fast_rules(game, side, moves[side])
            aim.try_taps(game, side, _view(game))
        _require(_visible(game) == seen[-1], "only play() and leave() may change the position")
        if last:
            return seen
        turns.append(rng.choice(game.still_in()) if leaving and rng.random() < 0.1 else moves)
        seen.append(_advance_with_copies(game, turns[-1], seen[-1]))


def _advance(game: Game, turn: Turn) -> None:
    if isinstance(turn, str):
        game.leave(turn)
        _require(turn not in game.still_in(), "a side that has left must not be still_in()")
    else:
        game.play(turn)


def _advance_with_copies(game: Game, turn: Turn, before: object) -> object:
    twin = game.copy()
    _advance(game, turn)
    now = _visible(game)
    _require(_visible(twin) == before, "a copy must stay as it was when its original moves on")
    _advance(twin, turn)
    _require(_visible(twin) == now, "a copy must play on just as its original does")
    return now


def _replay(game: Game, turns: list[Turn], seen: list[object]) -> None:
    rule = "a replay of the same moves must give the same positions"
    _require(_visible(game) == seen[0], rule)
    for turn, expected in zip(turns, seen[1:], strict=True):
        _advance(game, turn)
        _require(_visible(game) == expected, rule)


def _view(game: Game) -> View:
    return View(dict(zip(game.sides, _NAMES, strict=False)), revealed=True)


def _visible(game: Game) -> object:
    movers, view = game.to_move(), _view(game)
    moves = [list(islice(game.legal_moves(side), 3)) for side in movers if side != CHANCE]
    diagram, news = game.diagram(view), game.news(view)
    _check_diagram(diagram)
    _require(
        isinstance(news, list) and all(map(_is_line, news)), "news() must be a list of sentences"
    )
    return movers, game.still_in(), moves, diagram, tuple(news)


def _check_diagram(diagram: str) -> None:
    _require(diagram.strip() and _is_plain(diagram), "a diagram must be ASCII text")
    _require(" \n" not in diagram + "\n", "a diagram must have no trailing spaces")


def _check_position(game: Game) -> None:
    movers, still_in = game.to_move(), set(game.still_in())
    _require(still_in <= set(game.sides), "still_in() must name sides of this game")
    _require(
        movers == (CHANCE,)
        or (isinstance(movers, tuple) and len(still_in.intersection(movers)) == len(movers)),
        "to_move() must be a tuple of sides that are still in, or CHANCE alone",
    )
    number = game.move_number() if movers else None
    _require(number is None or (type(number) is int and number > 0), "move_number() counts from 1")
    for side in still_in.intersection(movers):
        answers = game.yes_and_no(side)
        _require(
            answers is None or len(set(answers).intersection(game.legal_moves(side))) == 2,
            "yes_and_no() must give two legal moves, or None",
        )
    members = [side for team in game.teams() for side in team]
    _require(sorted(members) == sorted(game.sides), "teams() must hold each side once")
    if movers:
        teams_in = [team for team in game.teams() if still_in.intersection(team)]
        alone = len(game.sides) == 1
        _require(len(teams_in) > 1 or alone, "a game must end when only one team is still in")
        return
    ranks = game.ranks()
    _require(set(ranks) == set(game.sides), "ranks() must place every side")
    best = (1, 2) if len(ranks) == 1 else (1,)
    _require(min(ranks.values()) in best, "the best rank must be 1, or 2 if a lone player lost")
    _check_scores(game, ranks)
    for team in game.teams():
        _require(len({ranks[side] for side in team}) == 1, "partners must share a rank")


def _check_scores(game: Game, ranks: Mapping[str, int]) -> None:
    scores = game.result_scores(ranks)
    _require(set(scores) <= set(game.sides), "result_scores() must name sides of this game")
    _require(
        all(type(score) in (int, float) and isfinite(score) for score in scores.values()),
        "result_scores() must give numbers",
    )


def _check_views(game: Game) -> None:
    """As the public sees it, and as a player does while the others' moves lie face down."""
    named = View(_view(game).names, frozenset(game.to_move()[1:]))
    is_told = isinstance(game, SecretGame) or game.faces_viewer
    own = [replace(named, viewer=side) for side in game.sides if is_told]
    for view in (View(), named, replace(named, small=True), *own):
        _check_diagram(game.diagram(view))
        if (picture := game.picture(view)) is not None:
            check_picture(picture, for_mail=view.small)


def _pick(game: Game, side: str, rng: Random) -> str:
    """A random move or chance event, after checking a few of those on offer."""
    if side == CHANCE:
        seed = rng.random()
        offered = [game.roll(Random(seed))]
        _require(offered == [game.roll(Random(seed))], "roll() must depend on its rng alone")
    else:
        offered = list(islice(game.legal_moves(side), _MOST_LISTED))
        _require(offered, "a side to move must have a legal move")
        _require(len(set(offered)) == len(offered), "legal_moves() must list each move once")
    tried = rng.sample(offered, min(len(offered), _MOVES_TRIED))
    for move in tried:
        _check_canonical(game, side, move)
    return tried[0]


def _answer(game: Game, side: str, text: str) -> str | IllegalMove:
    try:
        return game.check(side, text)
    except IllegalMove as refusal:
        return refusal
    except Exception as error:
        raise AssertionError(f"check() may raise only IllegalMove, for {text[:40]!a}") from error


def _check_canonical(game: Game, side: str, move: str) -> None:
    _require(_is_line(move) and move.isascii(), f"the move {move!a} must be a line of ASCII")
    answer = _answer(game, side, move)
    _require(answer == move, f"check() must return {move!a} as it is, not {answer!a}")


def _check_spellings(game: Game, side: str, move: str) -> None:
    cases = () if game.case_sensitive else (move.upper(), move.lower())
    for text in (*cases, f"  {move.replace(' ', '  ')} "):
        _require(_answer(game, side, text) == move, f"check() must read {text!a} as {move!a}")


def _check_any_text(game: Game, side: str, moves: dict[str, str], rng: Random) -> None:
    for text in (*_PROSE, *_ODD_TEXTS, *_mistypings(moves[side], rng)):
        answer = _answer(game, side, text)
        if text in _PROSE and side != CHANCE:
            _require(isinstance(answer, UnreadableMove), f"{text!a} must be an UnreadableMove")
        if isinstance(answer, IllegalMove):
            _require(str(answer).strip(), "a refusal must give its reason")
            _require(_PASSWORD not in str(answer).lower(), "a refusal must not quote the text")
        else:
            _check_canonical(game, side, answer)
            game.copy().play(moves | {side: answer})


def _mistypings(move: str, rng: Random) -> Iterator[str]:
    yield from (f"{move} {_PASSWORD}", f"{_PASSWORD} {move}", move * 2, f"{move},{move}")
    for _ in range(12):
        at = rng.randrange(len(move))
        slip = rng.choice(["", rng.choice(move), chr(rng.randrange(32, 127))])
        yield move[:at] + slip + move[at + rng.randrange(2) :]


def _check_house_hooks(game: Game, side: str, legal: str) -> None:
    if side != CHANCE:
        check_engine(game, side, legal, partial(_check_canonical, game, side))
    for each in game.still_in():
        value = game.evaluate(each)
        _require(value is None or -1 <= value <= 1, "evaluate() must be None or from -1 to 1")
    if side != CHANCE:
        moves = list(islice(game.promising_moves(side), _MOST_LISTED))
        _require(moves, "promising_moves() must offer a move")
        for move in moves:
            _check_canonical(game, side, move)
