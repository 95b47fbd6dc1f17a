"""A game's live page: the archive's, with what a player can do there."""

from dataclasses import replace

from aiohttp import web

from pbm._archive import site_game
from pbm._archive.site_frames import Frames
from pbm._mail.outbound import tokens
from pbm._matches import offers, remarks, rematches, turns
from pbm._matches.match import Match, Seat, State
from pbm._matches.waiting import waits_on
from pbm._moderation import moderators
from pbm._records.position import Position
from pbm._records.text import write_record
from pbm._reviews import hints, reviews
from pbm._views import boards, how_to_reply, wording
from pbm._views.matches import MatchView, Viewer, face_down_sides, match_view, position_for
from pbm.boards import View
from pbm.commands._web.visit import Visit


async def page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        viewer = visit.viewer(match := visit.match())
        position, frames = position_for(match, viewer), Frames(pictures=True)
        told = site_game.story(match)
        frames.add(position, view_now(match, position))
        view = match_view(match, viewer)
        return visit.page(
            "live_game.html",
            site_game.values(match, frames.replay(told))
            | {
                "view": view,
                "banner": how_to_reply.banner(view),
                "notices": _notices(view),
                "version": _version(visit, match),
                "state": action_mark(match, viewer),
                "can_try": not match.has_secrets,
                "can_review": view.can_review and not reviews.is_asked_for(match),
                "review_waits": reviews.is_waiting(match),
                "own": view.own and _own(visit, match, view),
            },
        )

    return await visit.reading(build)


def _notices(view: MatchView) -> list[str]:
    """Without the options, which the page's heading shows."""
    lasting = boards.lasting_facts(view, with_options=False)
    return [*lasting, *filter(None, map(boards.clock, view.clocks))]


def _own(visit: Visit, match: Match, view: MatchView) -> dict[str, object]:
    """What the seat's player may see and do."""
    user, seat = visit.player, match.seat_of(visit.player)
    playing = match.state is State.PLAYING and match.is_in(seat)
    people = any(other.is_person and other is not seat for other in match.seats)
    others = [wait.match for wait in waits_on(visit.home, user) if wait.match.id != match.id]
    talk = remarks.at_board(match, user)
    assert view.own
    return {
        "seat": view.own,
        "queue": list(map(wording.queued, view.own.queue)),
        "playing": playing,
        "may_move": playing and not match.paused and match.side_of(seat) in match.position.to_move,
        "offer": view.offer and offers.terms(view.offer.turns),
        "challenged": playing and offers.is_challenged(match, seat),
        "voids": turns.leaving_voids(match),
        "may_offer_draw": people and "propose" in view.own.offers and not view.offer,
        "may_take_back": offers.may_take_back(match, seat) and not view.offer,
        "people": people,
        "remarks": talk,
        "heard": talk[-1] if talk and _is_unanswered(talk[-1], match, seat) else None,
        "may_report": people and bool(moderators.everyone(visit.home)),
        "rematch": rematches.running(match),
        "next": others[0] if others else None,
        "may_ask_hint": hints.may_ask(match, user),
        "hint_waits": hints.is_waiting(match, user),
        "hint": hints.of(match, user),
    }


def _is_unanswered(remark: remarks.Remark, match: Match, seat: Seat) -> bool:
    """Another's words stay by the board until the player writes or moves."""
    side = match.side_of(seat)
    moved = (event.at or 0 for event in match.events() if event.side == side)
    return remark.name != seat.name and remark.at >= max(moved, default=0)


async def record(visit: Visit) -> web.Response:
    return web.Response(
        text=await visit.reading(lambda: write_record(site_game.public_record(visit.match())))
    )


async def version(visit: Visit) -> web.Response:
    """A page asks for this every few seconds, and fetches itself again when it has changed."""
    return web.json_response(await visit.reading(lambda: _version(visit, visit.match())))


def _version(visit: Visit, match: Match) -> str:
    """A mark that changes with the page. It needs no replay, and no secret but the visitor's."""
    parts: list[object] = [match.event_count, match.state, match.paused, match.offer]
    parts += [(seat.name, seat.due, seat.extra) for seat in match.seats]
    parts += [match.unanswered_for, reviews.is_asked_for(match), reviews.is_waiting(match)]
    if (number := visit.viewer(match).seat) is not None:
        seat, user = match.seats[number], visit.player
        parts += [user.id, seat.face_down, seat.queue, remarks.at_board(match, user)]
        parts += [hints.is_waiting(match, user), hints.of(match, user)]
    return visit.home.sign("version", parts, visit.home.restore_id).hex()


def action_mark(match: Match, viewer: Viewer) -> str:
    """What an action is tied to: the position, any offer, and the player's own face-down move."""
    laid = None if viewer.seat is None else match.seats[viewer.seat].face_down
    return match.home.sign("web state", tokens.board_mark(match), laid).hex()


def view_now(match: Match, position: Position) -> View:
    return replace(position.view, laid=position.view.laid.union(face_down_sides(match)))
