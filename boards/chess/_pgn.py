"""PGN, the file format of chess programs.

python-chess writes it. Its reader is not used, because that silently drops what it does not know:
it reads the German "Sf3" as the pawn's "f3", and stops at a blank line among the moves.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

import chess
import chess.pgn

from pbm.boards import IllegalMove
from pbm.boards.chess._game import Chess
from pbm.boards.chess._notation import read_move
from pbm.boards.chess._position import Ending, Position, set_up
from pbm.boards.files import BadFile, End, FileFormat, SavedGame, SavedMove

_QUOTES = '"\u201c\u201d'
_TAG = rf"\[[ \t]*(?P<tag>\w+)\s*[{_QUOTES}](?P<value>(?:\\.|[^\\\n]){{0,500}}?)[{_QUOTES}]\s*\]"
_TOKEN = re.compile(
    rf"{_TAG}|\{{(?P<comment>[^}}]*)\}}?|(?:;|^%)[^\n]*|(?P<bracket>[()])"
    r"|(?P<result>1 ?[-\u2013] ?0|0 ?[-\u2013] ?1(?![0-9])|1/2(?:[-\u2013]1/2)?|\u00bd-\u00bd|\*)"
    r"|\$[0-9]+|[0-9]+(?:[.\u2026]+|(?!\S))|e\.p\.|(?P<word>[^\s(){$;\[]+|\[)",
    re.MULTILINE,
)
_START = re.compile(
    rf"\[\s*(?:Event|Site|White|Black|FEN)\s*[{_QUOTES}]|\A\s*1\. ?(?:[a-h][34]|N[acfh]3)\b", re.I
)
_WINNERS = {"1-0": ("White",), "0-1": ("Black",), "1/2-1/2": ()}
_TERMINATIONS = {End.TIME: "time forfeit", End.RULED: "adjudication", End.VOID: "abandoned"}
_STANDARD = ("", "standard", "chess", "normal", "classical", "from position", "fromposition")
_EXTRA = "Pbm"
#: Clock times, arrows and evaluations, which programs keep in comments.
_COMMAND = re.compile(r"\[%[^\][]*\]")
_MOST_MOVES = 3000


@dataclass
class _Text:
    """One game as its file has it."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    #: Each word of the main line, with its line in the file and the comments that follow it.
    moves: list[tuple[str, int, list[str]]] = field(default_factory=list)
    result: str = ""


class Pgn(FileFormat):
    name = "pgn"

    def recognises(self, start: str) -> bool:
        return bool(_START.search(start))

    def read(self, data: bytes, decode: Callable[[bytes], str]) -> Iterator[SavedGame]:
        return map(_game, _texts(re.sub("\r\n?", "\n", decode(data)).replace("\ufeff", "")))

    def write(self, game: SavedGame) -> str:
        pgn = chess.pgn.Game()
        pgn.setup(board := set_up(game.options.get("fen", "")))
        results = {winners: result for result, winners in _WINNERS.items()}
        pgn.headers.update(
            {side: game.names[side] for side in Chess.all_sides},
            Event=game.title or "?",
            Date=f"{game.started:%Y.%m.%d}" if game.started else "????.??.??",
            Round="-",
            Result="*" if game.end in (End.UNFINISHED, End.VOID) else results[game.winners],
        )
        if game.end in _TERMINATIONS:
            pgn.headers["Termination"] = _TERMINATIONS[game.end]
        if game.extra:
            pgn.headers[_EXTRA] = game.extra
        node: chess.pgn.GameNode = pgn
        for move in game.moves:
            # On one line, since a blank one ends the game for some programs.
            comment = " ".join(_COMMAND.sub("", move.comment).split())
            node = node.add_variation(board.push_san(move.text), comment=comment)
        return pgn.accept(chess.pgn.StringExporter()) + "\n"


def _texts(text: str) -> Iterator[_Text]:
    """Words before a game's tags, or after its result, are taken for a title."""
    game: _Text | None = None
    line, counted, depth = 1, 0, 0
    has_tags = any(token["tag"] for token in _TOKEN.finditer(text))
    for token in _TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        if token["tag"]:
            if game and (game.moves or token["tag"].lower() in game.tags.keys() & {"event"}):
                yield _closed(game, depth)
                game = None
            game = game or _Text(line)
            game.tags[token["tag"].lower()] = re.sub(r"\\(.)", r"\1", token["value"]).strip()
        elif token["comment"] is not None and not token[0].endswith("}"):
            raise BadFile("A comment starts with { here, and no } ends it.", line)
        elif not game and (has_tags or not token["word"]):
            if token[0] == "1." and re.match(
                r" ?(?:[a-h][34]|N[acfh]3)\b", text[token.end() : token.end() + 5]
            ):
                game = _Text(line)
        elif token["bracket"]:
            if (depth := depth + (1 if token[0] == "(" else -1)) < 0:
                raise BadFile("A variation ends with ) here, but no ( began it.", line)
        elif not depth:
            game = game or _Text(line)
            _add(game, token, line)
            if game.result:
                yield game
                game = None
    if game:
        yield _closed(game, depth)


def _closed(game: _Text, depth: int) -> _Text:
    if depth:
        raise BadFile("A variation in this game starts with (, and no ) ends it.", game.line)
    return game


def _add(game: _Text, token: re.Match[str], line: int) -> None:
    word = token["word"] or ""
    if token["result"]:
        game.result = token["result"]
    elif token["comment"] and game.moves:
        game.moves[-1][2].append(token["comment"])
    elif word == "[":
        raise BadFile('Write a tag as [White "alice"].', line)
    # Signs such as "+-" only judge the position, and "N" marks a new move. "--" is a null move.
    elif word == "--" or (word != "N" and any(map(str.isalnum, word))):
        if len(game.moves) == _MOST_MOVES:
            raise BadFile(f"A game may have {_MOST_MOVES:,} turns at most.", line)
        game.moves.append((re.sub(r"(?<=\w)\W+$", "", word), line, []))


def _game(text: _Text) -> SavedGame:
    tags = text.tags
    if (variant := tags.get("variant", "")).lower() not in _STANDARD:
        name = re.sub(r"[^\w /-]", "", variant)[:30]
        raise BadFile(
            f"This game is of the variant {name}. Only standard chess is played here.", text.line
        )
    try:
        start = position = Position(set_up(tags.get("fen", "")), plays_on=False)
    except ValueError as error:
        raise BadFile(str(error), text.line) from None
    moves, went_on = [], False
    for word, line, comments in text.moves:
        went_on |= position.draw() is not None
        move = _move(position.board, word, line)
        comment = " ".join(_COMMAND.sub("", " ".join(comments)).split())
        moves.append(SavedMove(Chess.all_sides[not position.board.turn], move.uci(), comment))
        position = position.after(move)
    end, winners = _outcome(text, position)
    if position.ending() not in (None, Ending.CHECKMATE, Ending.STALEMATE):
        # Over the board such a draw must be claimed, so a game may end otherwise.
        went_on |= not moves or (bool(winners) and end is not End.RULED)
        went_on |= end is End.UNFINISHED and position.ending() is not Ending.MATERIAL
    options: dict[str, object] = {"playon": True} if went_on else {}
    if (fen := start.board.fen()) != chess.STARTING_FEN:
        options["fen"] = fen
    names = {side: tags.get(side.lower(), "") for side in Chess.all_sides}
    extra = tags.get(_EXTRA.lower(), "")
    return SavedGame(names, moves, options, end, winners, _date(tags), extra, line=text.line)


def _move(board: chess.Board, word: str, line: int) -> chess.Move:
    place = f"Move {board.fullmove_number} of {Chess.all_sides[not board.turn]}"
    if word in ("--", "Z0", "0000"):
        raise BadFile(f"{place} is a null move. In a game, nobody may pass.", line)
    try:
        return read_move(board, word)
    except IllegalMove as error:
        raise BadFile(f"{place} cannot be played. {error}", line) from None


def _outcome(text: _Text, last: Position) -> tuple[End, tuple[str, ...]]:
    spelled = (
        re.sub("[^0-9\u00bd]", "", each) for each in (text.result, text.tags.get("result", ""))
    )
    known = {"10": "1-0", "01": "0-1"} | dict.fromkeys(("12", "1212", "\u00bd\u00bd"), "1/2-1/2")
    results = {known[each] for each in spelled if each in known}
    if len(results) > 1:
        raise BadFile("The Result tag and the result after the moves disagree.", text.line)
    how = text.tags.get("termination", "").lower()
    if not results and how == _TERMINATIONS[End.VOID]:
        return End.VOID, ()
    mater = (Chess.all_sides[last.board.turn],) if last.board.is_checkmate() else ()
    is_over = not any(last.board.legal_moves)
    if not results:
        return End.PLAYED if is_over else End.UNFINISHED, mater
    winners = _WINNERS[results.pop()]
    if how == _TERMINATIONS[End.RULED]:
        return End.RULED, winners
    if is_over and winners != mater:
        ending = f"checkmate by {mater[0]}" if mater else "stalemate"
        raise BadFile(f"The result disagrees with the moves, which end in {ending}.", text.line)
    return End.TIME if winners and re.search(r"\btime\b", how) else End.PLAYED, winners


def _date(tags: dict[str, str]) -> date | None:
    """None if a part of it is unknown, as in "1999.??.??"."""
    with suppress(ValueError, OverflowError):
        year, month, day = map(int, re.split("[./-]", tags.get("date") or tags.get("utcdate", "")))
        return date(year, month, day)
    return None
