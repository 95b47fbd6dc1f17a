"""The lobby: what waits for a player's answer, their boards, and the way to the next one."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from aiohttp import web

from pbm._accounts import addresses, invitations, users
from pbm._accounts.users import User
from pbm._archive import site_frames, site_lists
from pbm._archive.pages import STATIC
from pbm._errors import Refusal
from pbm._mail.outbound import page_notices
from pbm._matches import offers, open_boards, queries, remarks
from pbm._matches.match import Match, State
from pbm._matches.waiting import Wait, waits_on
from pbm._moderation import inbox, moderators
from pbm._prompts.prompts import Key
from pbm._requests import joining, questions, to_moderators
from pbm._store.rows import Page
from pbm._text import DAY, duration, listed
from pbm._tournaments import entries, tournaments
from pbm._tournaments.tournaments import Tournament
from pbm._views import text
from pbm._views.matches import position_for
from pbm.commands._web import game_options
from pbm.commands._web.board_actions import page_of
from pbm.commands._web.game_page import action_mark
from pbm.commands._web.visit import Answer, Visit

_FINISHED_SHOWN = 10
_OPEN_SHOWN = 50


class _Card(NamedTuple):
    match: Match
    #: The other players.
    against: str
    status: str
    #: What an answer is tied to. It also names the picture, which a browser can then keep.
    state: str
    is_urgent: bool = False


async def page(visit: Visit) -> web.Response:
    def build() -> web.Response:
        home, user = visit.home, visit.player
        waits = waits_on(home, user)
        challenges = _challenges(visit, playing := _playing(visit))
        waiting = {wait.match.id for wait in waits} | {match.id for match in challenges}
        over = queries.of_players(
            home, None, [user], queries.Filter([State.OVER]), Page(_FINISHED_SHOWN)
        )
        values = {
            "questions": [
                (q, q.words(home, user), keys[0]) for q, keys in questions.open_for(home, user)
            ],
            "notices": page_notices.newest(home, user),
            "lacks_address": home.settings.has_mail and addresses.is_web_only(home, user.id),
            "has_moderator": bool(moderators.everyone(home)),
            "moderates": (moderates := moderators.includes(home, user)),
            "to_moderate": moderates and len(inbox.waiting_for(home, user)),
            "as_text": text.render,
            "challenges": [_challenge(visit, match) for match in challenges],
            "offers": [_card(visit, m, terms) for m in playing if (terms := _offer(visit, m))],
            "invitations": [
                (guest, users.by_id(home, guest.invitation.inviter_id))
                for guest, _ in joining.invitations_to(home, user).values()
            ],
            "partners": _asking_to_be_partners(visit),
            "invited": invitations.games_offered_by(home, user),
            "waits": [_card(visit, w.match, _urgency(w), w.left < 2 * DAY) for w in waits],
            "playing": [_card(visit, m, _whose_move(m)) for m in playing if m.id not in waiting],
            "finished": list(site_lists.entries(over[:_FINISHED_SHOWN])),
            "open_boards": open_boards.shown_to(home, user, _OPEN_SHOWN),
            "tournaments": [
                each
                for each in tournaments.yet_to_start_without(home, user)
                if not entries.why_closed(home, each, user)
            ],
            "terms_of": game_options.terms_of,
        }
        return visit.page("my.html", values)

    return await visit.reading(build)


def _playing(visit: Visit) -> list[Match]:
    active = queries.active_of(visit.home, visit.player.id)
    return [match for match in active if match.state is State.PLAYING and match.has_its_game]


def _challenges(visit: Visit, playing: list[Match]) -> list[Match]:
    seats = ((match, match.seat_of(visit.player)) for match in playing)
    return [m for m, seat in seats if offers.is_challenged(m, seat) and m.is_in(seat)]


def _challenge(visit: Visit, match: Match) -> tuple[_Card, str]:
    """Its card, and the first words that the challenger wrote."""
    name = users.by_id(match.home, match.unanswered_for or 0).name
    said = (each.words for each in remarks.at_board(match, visit.player) if each.name == name)
    return _card(visit, match, name), next(said, "")


def _asking_to_be_partners(visit: Visit) -> list[tuple[Tournament, User]]:
    home, user, asking = visit.home, visit.player, []
    for tournament in tournaments.with_requests_to(home, user):
        own = tournaments.entrant(home, tournament, user)
        is_shut_out = tournament.is_over or (not own and entries.why_closed(home, tournament, user))
        if not is_shut_out and not (own and own.entry):
            asking += [(tournament, each) for each in entries.asking_for(home, tournament, user)]
    return asking


def _offer(visit: Visit, match: Match) -> str:
    """What is offered, if the offer waits for this player."""
    offer = offers.open_offer(match)
    if not offer or match.seat_of(visit.player) not in offers.waiting_for(match, offer):
        return ""
    return f"{match.seats[offer.seats[0]].name} proposes {offers.terms(offer.turns)}"


def _card(visit: Visit, match: Match, status: str, is_urgent: bool = False) -> _Card:
    others = [seat.name for seat in match.seats if seat.user_id != visit.player.id]
    state = action_mark(match, visit.viewer(match))
    return _Card(match, listed(others) if others else "", status, state, is_urgent)


def _whose_move(match: Match) -> str:
    due = [seat.name for seat in match.seats if seat.due]
    return "paused" if match.paused else f"{listed(due)} to move" if due else "in play"


def _urgency(wait: Wait) -> str:
    if wait.left != inf:
        return f"{duration(wait.left)} left"
    return "your move" if wait.seat.due and not wait.match.paused else "an offer"


async def picture(visit: Visit) -> web.Response:
    """The board as its card shows it."""

    def draw() -> web.Response:
        match = visit.match()
        position = position_for(match, viewer := visit.viewer(match))
        svg = site_frames.picture(position, replace(position.view, small=True))
        # A shared computer must not keep a player's secrets.
        may_keep = visit.request.query.get("at") == action_mark(match, viewer)
        keep = {"Cache-Control": f"private, max-age={30 * DAY:.0f}"}
        return web.Response(
            text=svg or (STATIC / "icon.svg").read_text(),
            content_type="image/svg+xml",
            headers=keep if may_keep and not match.has_secrets else None,
        )

    return await visit.reading(draw)


async def next_board(visit: Visit) -> web.Response:
    """With `after`, the boards come in a ring, so that one can be left for later."""

    def find() -> web.Response:
        waiting = [wait.match for wait in waits_on(visit.home, visit.player)]
        waiting += _challenges(visit, _playing(visit))
        pages = list(dict.fromkeys(map(page_of, waiting)))
        left = f"{visit.request.query.get('after')}.html"
        if still_waits := left in pages:
            pages = pages[pages.index(left) + 1 :] + pages[: pages.index(left)]
        if pages:
            return web.Response(status=303, headers={"Location": pages[0]})
        return visit.page("next.html", {"left": still_waits and left})

    return await visit.reading(find)


async def write_to_moderators(visit: Visit) -> web.Response:
    def send() -> Answer:
        to_moderators.write(visit.caller, visit.required_words())
        return {"notice": "Your words are on their way to the moderators."}

    return await visit.change(send)


def _is_yes(visit: Visit) -> bool:
    if (word := visit.text("do")) not in ("yes", "no"):
        raise Refusal('The answer is "yes" or "no".')
    return word == "yes"


async def answer_question(visit: Visit) -> web.Response:
    def answer() -> Answer:
        named, yes = visit.request.match_info, _is_yes(visit)
        key = Key(visit.player.id, int(named["match"]), named["key"])
        asked = (keys for _, keys in questions.open_for(visit.home, visit.player) if key in keys)
        # The same question from other letters, shown only once.
        for twin in set(next(asked, ())) - {key}:
            questions.answer(visit.caller, twin, yes=False)
        return {"notice": questions.answer(visit.caller, key, yes=yes).text, "go": "my"}

    return await visit.change(answer)


async def dismiss_notice(visit: Visit) -> web.Response:
    def dismiss() -> Answer:
        page_notices.dismiss(visit.home, visit.player, int(visit.request.match_info["notice"]))
        return {}

    return await visit.change(dismiss)


async def answer_invitation(visit: Visit) -> web.Response:
    def answer() -> Answer:
        guest_id, yes = int(visit.request.match_info["guest"]), _is_yes(visit)
        if joining.answer_invitation(visit.caller, guest_id, yes=yes):
            return {"go": page_of(max(_playing(visit), key=lambda match: match.id))}
        if yes:
            return {"notice": "You have your seat. The game starts when the others have accepted."}
        return {"notice": "You have declined the invitation."}

    return await visit.change(answer)
