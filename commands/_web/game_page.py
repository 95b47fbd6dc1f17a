"""A game's live page: the archive's, with what a player can do there."""

from dataclasses import replace
from itertools import dropwhile, takewhile

from aiohttp import web

from pbm._accounts.users import User
from pbm._archive import site_game
from pbm._archive.site_frames import Frames
from pbm._mail.outbound import tokens
from pbm._matches import notes, offers, on_offer, remarks, rematches, turns
from pbm._matches.facts import Accepted
from pbm._matches.match import Match, Seat, State
from pbm._moderation import moderators
from pbm._records.model import Act
from pbm._records.position import Position
from pbm._records.sealing import PUBLIC
from pbm._reviews import hints, reviews
from pbm._views import boards, how_to_play, how_to_reply, threats, wording
from pbm._views.matches import MatchView, Viewer, face_down_sides, match_view, position_for
from pbm.boards import View
from pbm.commands._web import board_state, choices
from pbm.commands._web.visit import Visit


async def page(visit: Visit) -> web.Response:
    return await board_state.page(visit, html)


async def news(visit: Visit) -> web.Response:
    return await board_state.news(visit, html)


def html(visit: Visit, match: Match) -> str:
    viewer = visit.viewer(match)
    position, frames = position_for(match, viewer), Frames(pictures=True)
    told = site_game.story(match)
    frames.add(position, view_now(match, position))
    view = match_view(match, viewer)
    values = site_game.values(match, frames.replay(told), position.view.viewer or PUBLIC) | {
        "view": view,
        "banner": how_to_reply.banner(view),
        "gist": _gist(visit, match, view, position),
        "notices": _notices(view),
        "state": action_mark(match, viewer),
        "can_try": not match.has_secrets,
        "can_review": view.can_review and not reviews.is_asked_for(match),
        "review_waits": reviews.is_waiting(match),
        "own": view.own and _own(visit, match, view, position),
    }
    return visit.html(f"{match.game}/{match.board}.html", "live_game.html", values)


def _gist(
    visit: Visit, match: Match, view: MatchView, position: Position
) -> list[tuple[str, bool]]:
    """What has just happened. Each sentence is marked True if the record does not tell it."""
    news = remarks.news(match, visit.player) if view.own else []
    told = [
        (wording.notice(fact) or wording.secret(fact), isinstance(fact, Accepted))
        for fact in news
        if fact != Accepted(visit.player.name)
    ]
    last = position.steps[-1] if position.steps else None
    if last and last.act and (position.over or last.act == Act.UNDO):
        threat = view.own and threats.warning(match, match.seat_of(visit.player))
        # It outdates the move before it. An acceptance led to it, and other news came later.
        return [
            *((words, True) for words, is_acceptance in told if is_acceptance),
            *((words, False) for words in (*last.news, threat) if words),
            *((words, True) for words, is_acceptance in told if not is_acceptance),
        ]
    has_begun = match.turn > 1 or match.state is not State.PLAYING
    moved = view.position.last_move if has_begun else []
    left = _since_a_leaving(position)
    if left and len(moved) > len(left) and list(moved[-len(left) :]) == left:
        moved = [*left, "Before that:", *moved[: -len(left)]]
    return [*((words, True) for words, _ in told), *((words, False) for words in moved)]


def _since_a_leaving(position: Position) -> list[str]:
    """If a player has left since the last turn, the news from there on. A phone shows few lines."""
    latest = list(takewhile(lambda step: not step.is_turn, reversed(position.steps)))
    since = dropwhile(lambda step: step.act not in (Act.RESIGN, Act.FORFEIT), reversed(latest))
    return [words for step in since for words in step.seen_by(position.viewer).news]


def _notices(view: MatchView) -> list[str]:
    """Without the options, which the page's heading shows."""
    lasting = boards.lasting_facts(view, with_options=False)
    return [*lasting, *filter(None, map(boards.clock, view.clocks))]


def _own(visit: Visit, match: Match, view: MatchView, position: Position) -> dict[str, object]:
    """What the seat's player may see and do."""
    user, seat = visit.player, match.seat_of(visit.player)
    playing = match.state is State.PLAYING and match.is_in(seat)
    people = any(other.is_person and other is not seat for other in match.seats)
    side = match.side_of(seat)
    may_move = playing and not match.paused and side in position.to_move
    # Offers, talk and the others' face-down moves leave it alone, and so keep a move being chosen.
    faced = (position.turn, position.take_backs, side, position.game.diagram(position.view))
    talk = remarks.at_board(match, user)
    assert view.own
    return {
        "seat": view.own,
        "queue": list(map(wording.queued, view.own.queue)),
        "playing": playing,
        "how_to_play": how_to_play.lines(match.setup, by_mail=False) if playing else [],
        "may_move": may_move,
        "position": visit.home.sign("web position", faced, seat.face_down).hex(),
        "first_step": {
            "choices": choices.after(position, side, [])[0] if may_move else [],
            "isTogether": len(position.to_move) > 1,
        },
        "note_mark": note_mark(match, user),
        "offer": view.offer and offers.terms(view.offer.turns),
        "challenged": playing and offers.is_challenged(match, seat),
        "voids": turns.leaving_voids(match),
        "resign_note": match.setup.game.resign_note,
        "may_offer_draw": people and "propose" in view.own.offers and not view.offer,
        "may_take_back": offers.may_take_back(match, seat) and not view.offer,
        "people": people,
        "remarks": talk,
        "heard": talk[-1] if talk and _is_unanswered(talk[-1], match, seat) else None,
        "may_report": people and bool(moderators.everyone(visit.home)),
        "rematch": _rematch(match, user),
        "may_rematch": match.state is State.OVER
        and all(map(match.is_filled, match.seats))
        and on_offer.includes(match.home, match.setup.game),
        "may_ask_hint": hints.may_ask(match, user),
        "hint_waits": hints.is_waiting(match, user),
        "hint": hints.of(match, user),
    }


def _rematch(match: Match, user: User) -> str:
    if not (new := rematches.running(match)):
        return ""
    asked = [seat for seat in new.seats if seat.is_person and offers.is_challenged(new, seat)]
    asker = next((seat for seat in new.seats if seat.user_id == new.unanswered_for), None)
    if not (asked and asker):
        return f"The rematch has begun, on Board {new.board}."
    who = "You have asked" if asker.user_id == user.id else f"{asker.name} asks"
    return f"{who} for a rematch, on Board {new.board}."


def _is_unanswered(remark: remarks.Remark, match: Match, seat: Seat) -> bool:
    """Another's words stay by the board until the player writes or moves."""
    side = match.side_of(seat)
    moved = (event.at or 0 for event in match.events() if event.side == side)
    return remark.name != seat.name and remark.at >= max(moved, default=0)


def note_mark(match: Match, user: User) -> str:
    """Names the note that a page showed, so that it cannot overwrite a newer one unseen."""
    return match.home.sign("web note", user.id, notes.note_of(match, user.id)).hex()


def action_mark(match: Match, viewer: Viewer) -> str:
    """What an action is tied to: the position, any offer, and the player's own face-down move."""
    laid = None if viewer.seat is None else match.seats[viewer.seat].face_down
    return match.home.sign("web state", tokens.board_mark(match), laid).hex()


def view_now(match: Match, position: Position) -> View:
    return replace(position.view, laid=position.view.laid.union(face_down_sides(match)))
