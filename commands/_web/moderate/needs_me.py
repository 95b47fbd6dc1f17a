"""The first page: what waits for a moderator, each with what can be done about it."""

from pbm._accounts import addresses, applications
from pbm._matches import queries
from pbm._moderation import accounts, concerns, inbox, offered_actions, problems
from pbm._moderation.concerns import Concern, Topic
from pbm._requests import applicants, to_moderators
from pbm._requests.caller import Proof
from pbm.commands._web.moderate import games, members
from pbm.commands._web.moderate.deeds import deed
from pbm.commands._web.moderate.showing import ROWS, Values, shown_in
from pbm.commands._web.visit import Visit

#: The page on which each kind of trouble is mended.
_PLACES = {
    Topic.SERVER: ("server", "Look at the server"),
    Topic.PARKED: ("server", "Run it again or delete it"),
    Topic.REACH: ("members?only=bouncing", "See whose mail bounces"),
    Topic.TOURNAMENT: ("tournaments", "See the tournaments"),
}


@shown_in("moderate_needs.html")
def page(visit: Visit) -> Values:
    home = visit.home
    # Applicants and held-up games have parts of their own.
    troubles = [c for c in concerns.current(home) if c.topic in _PLACES and not c.hold_up]
    if unread := problems.unread_alerts(home):
        troubles.append(Concern(Topic.SERVER, "unread", problems.Problem(unread)))
    waiting = [each.user for each in applications.waiting(home)[:ROWS]]
    return {
        **members.join_link(visit),
        "is_new_club": not queries.count(home),
        "lacks_address": home.settings.has_mail and addresses.is_web_only(home, visit.player.id),
        "messages": inbox.waiting_for(home, visit.player)[:ROWS],
        "applicants": [(user, addresses.with_trust(home, user.id)) for user in waiting],
        "troubles": [(each.problem.fact, _links(each)) for each in troubles[:ROWS]],
        "held": games.held_up(visit),
    }


def _links(concern: Concern) -> list[tuple[str, str]]:
    boards = offered_actions.subjects_by_word(concern.actions).get("pause", [])
    rulings = [(f"games/{board.replace(' ', '/')}", f"Rule on {board}") for board in boards]
    member = [(f"members/{concern.member}", f"Give {concern.member} another address")]
    return [*member * bool(concern.member), *rulings, _PLACES[concern.topic]]


@deed("approve", Proof.SESSION)
def _approve(visit: Visit) -> str:
    return f"{applicants.approve(visit.home, visit.text('user')).name} is a member now."


@deed("reject", Proof.SESSION)
def _reject(visit: Visit) -> str:
    user = applicants.turn_down(visit.home, visit.text("user"), visit.words())
    return f"You have turned {user.name} down."


@deed("message", Proof.SESSION)
def _message(visit: Visit) -> str:
    user = accounts.person(visit.home, visit.text("user"))
    to_moderators.answer(visit.caller, user, visit.required_words())
    return f"Your words are on their way to {user.name}."


@deed("close", Proof.SESSION)
def _close(visit: Visit) -> str:
    inbox.close(visit.home, visit.player, visit.text("key"))
    return "That is off the list."
