"""What a player does at a board. It all goes through `perform`, as a mail's command does."""

import re
from collections.abc import Callable
from functools import partial

from aiohttp import web

from pbm._accounts import stray_passwords
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import lobby, offers, queues, remarks, rematches, turns
from pbm._matches.change import Action
from pbm._matches.facts import Accepted, Line
from pbm._matches.match import Match
from pbm._matches.refusals import MatchChanged
from pbm._requests import account, reports, screening, starting, talking
from pbm._reviews import hints, reviews
from pbm._text import plain
from pbm._views import wording
from pbm._views.matches import known_facts
from pbm.commands._web.game_page import action_mark, note_mark
from pbm.commands._web.visit import Answer, Visit


async def act(visit: Visit) -> web.Response:
    if not (deed := _DEEDS.get(visit.text("do"))):
        raise Refusal("There is no such action.")

    def work() -> Answer:
        return deed(visit, visit.match(started=False))

    if deed in (_chat, _report, _note):
        # Words belong to no position: a second try is the same request, though the game moved on.
        visit.fields.pop("state", None)
    if deed is _rematch:  # a repeat must lead to the new board too
        return await visit.change(work, again=lambda: _to_rematch(visit.match()))
    if deed is _note:  # nobody else reads it, so it may hold commands
        return await visit.change(work, command_filter=partial(_without_password, visit))
    return await visit.change(work)


def require_shown(visit: Visit, match: Match) -> None:
    match.require_started()
    if visit.text("state") != action_mark(match, visit.viewer(match)):
        raise MatchChanged("The game has changed since you last saw it, so nothing was done.")


def page_of(match: Match) -> str:
    return f"{match.game}/{match.board}.html"


def _on_position(visit: Visit, match: Match, action: Action, done: str) -> Answer:
    match.seat_of(visit.player)  # refuses a visitor who has no seat
    require_shown(visit, match)
    visit.caller.require_in_order(f"board {match.id}")
    change = visit.caller.perform(match, action)
    known = known_facts(change.match, visit.viewer(change.match), change.facts)
    told = [wording.notice(fact) for fact in known if fact != Accepted(visit.player.name)]
    return {"notice": " ".join(filter(None, [done, *told]))}


def _move(visit: Visit, match: Match) -> Answer:
    move = turns.Move(plain(visit.text("move")), visit.words(), match.turn)
    return _on_position(visit, match, move, f"Your move {move.text} is in.")


def _word(action: type[turns.InPlaceOfMove], done: str, visit: Visit, match: Match) -> Answer:
    return {**_on_position(visit, match, action(), done), "changesBanner": True}


def _accept(visit: Visit, match: Match) -> Answer:
    what = "the proposal on" if offers.open_offer(match) else "the challenge to"
    return _word(offers.Accept, f"You have accepted {what} {match.title}.", visit, match)


def _queue(visit: Visit, match: Match) -> Answer:
    moves = [plain(move) for move in visit.texts("line", 2 * queues.MAX_PAIRS)]
    if not moves or len(moves) % 2 or not all(moves):
        raise Refusal("A line to queue goes one move of theirs, then one of yours, once or more.")
    return _on_position(visit, match, queues.Queue(Line(moves)), "Your line is queued.")


def _clear_queue(visit: Visit, match: Match) -> Answer:
    return _on_position(visit, match, queues.ClearQueue(), "Your queue is empty.")


def _chat(visit: Visit, match: Match) -> Answer:
    talking.chat(visit.caller, match, visit.required_words())
    return {"notice": "Your words are on their way."}


def _note(visit: Visit, match: Match) -> Answer:
    if visit.text("was") != note_mark(match, visit.player):
        raise MatchChanged(
            "Your note was changed elsewhere, so this one is not kept yet. "
            "Keep it again to replace the other."
        )
    account.note(visit.caller, match, words := visit.words())
    if words != visit.text("words").strip():
        return {"notice": "Your note is kept, without what may be a password or a reply code."}
    return {"notice": "Your note is kept." if words else "Your note is removed."}


def _without_password(visit: Visit, home: Home, own: set[int], text: str) -> str:
    """In a command, a password follows the userid. One that cannot be checked is left out too."""
    words = re.findall(rf"(?i)\b{re.escape(visit.player.name)}\s+(?=(\S+))", text)
    tried: stray_passwords.Tried = {}
    checked = stray_passwords.check(home, visit.player, words, tried, vouched=True)
    stray_passwords.count(home, tried)
    return screening.without([word for word in words if checked.get(word, True)], text)


def _to_rematch(match: Match) -> Answer:
    return {"go": page_of(rematches.running(match) or match)}


def _rematch(visit: Visit, match: Match) -> Answer:
    return {"go": page_of(starting.rematch(visit.caller, match)[0])}


def _join(visit: Visit, match: Match) -> Answer:
    joined = starting.join_board(visit.caller, match)
    return {"notice": f"You have a seat on {match.title}.", "go": page_of(joined)}


def _withdraw(visit: Visit, match: Match) -> Answer:
    visit.caller.perform(match, lobby.Withdraw())
    return {"notice": f"You have left {match.title}.", "go": "my"}


def _hint(visit: Visit, match: Match) -> Answer:
    hints.ask(match, visit.player)
    return {}


def _review(visit: Visit, match: Match) -> Answer:
    reviews.ask(match, visit.player)
    return {}


def _report(visit: Visit, match: Match) -> Answer:
    shown = "\n".join(remark.words for remark in remarks.at_board(match, visit.player))
    return {"notice": reports.report(visit.caller, match, visit.words(), shown)}


_DEEDS: dict[str, Callable[[Visit, Match], Answer]] = {
    "move": _move,
    "resign": partial(_word, turns.Resign, "You have left the game."),
    "swap": partial(_word, turns.Swap, "You have swapped seats."),
    "propose": partial(_word, offers.OfferDraw, ""),
    "undo": partial(_word, offers.OfferTakeBack, ""),
    "accept": _accept,
    "reject": partial(_word, offers.Reject, ""),
    "decline": partial(_word, offers.Decline, "You have declined the game."),
    "queue": _queue,
    "clear queue": _clear_queue,
    "chat": _chat,
    "note": _note,
    "rematch": _rematch,
    "join": _join,
    "withdraw": _withdraw,
    "hint": _hint,
    "review": _review,
    "report": _report,
}
