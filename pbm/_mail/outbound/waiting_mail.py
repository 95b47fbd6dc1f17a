"""The letter "PBM Waiting": every board that waits for a player, and all their held news."""

import logging
from collections.abc import Iterable, Sequence

from pbm._accounts.users import User
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._mail.outbound import held_news, tokens
from pbm._mail.outbound.drafts import Draft
from pbm._matches.match import Match, by_id
from pbm._matches.turn_notices import turn_tag
from pbm._matches.waiting import waits_on
from pbm._prompts.kinds import Waiting
from pbm._views import boards, html, waiting
from pbm._views.blocks import Block, Heading, Link, paragraphs
from pbm._views.matches import MatchView, Viewer, match_view
from pbm._views.quote_markers import WAITING_OPENING
from pbm._views.tournament_words import games_to_come

log = logging.getLogger("pbm")

SUBJECT = "PBM Waiting"
MOST_BOARDS = 30
#: With more than this, each board is brief, so that about twenty fit.
_MOST_IN_FULL = 8
#: Buttons in keypads, which the boards share so that none buries the others.
_MOST_KEYS = 120
#: Bytes of HTML after which no board is added, as Gmail clips a mail at 102 kB.
_ROOM = 77_000


def draft(
    home: Home,
    user: User,
    report: Sequence[Block] = (),
    about: Iterable[int] = (),
    *,
    daily: bool = False,
) -> Draft:
    """Only for that player's own addresses. The news in it is held no longer, so it must be sent.

    `report` says what came of their last reply, and is `about` the matches with these ids.
    """
    waits, with_news = waits_on(home, user), held_news.matches_of(home, user)
    # The boards in the report are remembered too. Otherwise a bare "resign" that was meant for
    # one of them could reach the only board that is shown.
    marks = dict.fromkeys(about, "")
    sections: list[Block] = []
    shown, size, secret = 0, 0, False
    empty_page = _size(home, [])
    brief, keys = len(waits) > _MOST_IN_FULL, _MOST_KEYS // max(1, len(waits))
    waiting_ids = {wait.match.id for wait in waits}
    others = [by_id(home, match_id) for match_id in with_news if match_id not in waiting_ids]
    for match in [*(wait.match for wait in waits), *others]:
        playable = match.id in waiting_ids and shown < MOST_BOARDS and size < _ROOM
        shown += playable
        if not (playable or match.id in with_news):
            continue
        if not (view := _view(match, user)):
            sections += paragraphs(f"A fault in the server hides {match.game} {match.board}.")
            continue
        section = waiting.board(view, brief=brief, keys=keys) if playable else waiting.news(view)
        sections += section
        size += _size(home, section) - empty_page
        # With no diagram, a reply may still decline or resign, but it must not be able to move.
        answerable = playable or (view.own and view.own.example is None)
        marks[match.id] = tokens.board_mark(match) if answerable else ""
        secret = secret or view.private or boards.secrets(view) is not None
    overview = waiting.overview(user.name, waits, shown)
    if not waits:
        overview += paragraphs(games_to_come(home, user))
    elif url := home.settings.web.url:
        overview.append(Link("Move on the web board", f"{url}/my"))
    return Draft(
        SUBJECT,
        [Heading(WAITING_OPENING), *report, *overview, *sections],
        prompt=Waiting(list(marks.items()), daily and shown == len(waits)),
        urgent=bool(waits),
        secret=secret or bool(report),
        tells=tuple(turn_tag(w.seat) for w in waits if w.seat.due and marks.get(w.match.id)),
    )


def _size(home: Home, section: Sequence[Block]) -> int:
    return len(html.render(section, home.settings.address, "x" * 70, {}))


def _view(match: Match, user: User) -> MatchView | None:
    """None if the game's plugin fails, which must not cost the player their other boards."""
    viewer = Viewer.known(match, user)
    try:
        with match.home.db.transaction():
            return match_view(match, viewer, held_news.take(match, viewer))
    except TryLater:
        raise
    except Exception as error:
        log.error("match %d cannot be shown: %s", match.id, where_raised(error))
        return None
