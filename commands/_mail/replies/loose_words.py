"""Words among the lines of a reply to "PBM Waiting", which may be talk or a line gone wrong."""

import re
from collections.abc import Sequence

from pbm._mail.inbound.request import Request
from pbm._matches import turns
from pbm._matches.match import Match, Seat
from pbm._requests.screening import may_hold_password
from pbm._text import nearest
from pbm._vocabulary import is_rare_game
from pbm.boards._registry import game_words
from pbm.commands._mail.replies import finding_moves


def are_talk(request: Request, boards: Sequence[Match], to: Match, words: str) -> bool:
    """False if they could be meant for some board, or hold what no opponent may read."""
    assert request.user
    lines, room = words.split("\n"), finding_moves.MOST_ATOMS
    if may_hold_password(request.user, words) or any(map(_starts_like_board_line, lines)):
        return False
    for match in boards:
        for seat in (seat for seat in match.seats if seat.user_id == request.user.id):
            if match.has_secrets and seat.due:  # no search finds every mistyped move
                return False
            if any(finding_moves.read(match, seat, line.removesuffix(".")) for line in lines):
                return False
            if not turns.words_wait(match, seat):
                continue
            # At their own board they wait for the trick. At another, they would go at once.
            if match.id != to.id and len(_people(match) & _people(to)) > 1:
                return False
            if (room := room - finding_moves.size(words)) < 0 or _names_move(match, seat, words):
                return False
    return True


def _starts_like_board_line(line: str) -> bool:
    first = re.match(r"\W*([^\W\d]*)", line.lower())
    names_game = first and nearest(first[1], [*filter(is_rare_game, game_words())], 0.8)
    return bool(names_game or re.match(r"(?:\S+ ){0,2}#?\d{3}", line))


def _people(match: Match) -> set[int | None]:
    return {seat.user_id for seat in match.seats if seat.is_person}


def _names_move(match: Match, seat: Seat, words: str) -> bool:
    found = finding_moves.spots(match, seat, words)
    return any(isinstance(spot.reading, finding_moves.Legal) for spot in found)
