"""What every act of a moderator goes through: who may, with what proof, and only once.

A sign-in is enough for what can be put right afterwards. The password is needed for whatever ends
something for good, lets somebody in at an account, or mails a text to everyone.
"""

from collections.abc import Callable
from typing import NamedTuple

from aiohttp import web

from pbm._accounts import limits, sessions
from pbm._moderation import audit, moderators
from pbm._requests.caller import Proof
from pbm.commands._web import signin
from pbm.commands._web.visit import Answer, TurnedAway, Visit

#: It returns a sentence, which is shown on the page that the form came from, or a whole answer.
Work = Callable[[Visit], str | Answer]


class Deed(NamedTuple):
    work: Work
    proof: Proof


#: By the name that a form's address ends in.
DEEDS: dict[str, Deed] = {}


def deed(name: str, proof: Proof) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        DEEDS[name] = Deed(work, proof)
        return work

    return register


def require_moderator(visit: Visit) -> None:
    if not moderators.includes(visit.home, visit.player):
        raise TurnedAway(403, "These pages are for the club's moderators.")


def require_shown(visit: Visit, mark: str, what: str) -> None:
    """`mark` stands for how things are now. The form has that of how its page showed them."""
    if visit.text("shown") != mark:
        raise TurnedAway(
            409, f"{what} has changed since this page was loaded, so nothing was done. Reload it."
        )


async def act(visit: Visit) -> web.Response:
    if not (found := DEEDS.get(visit.request.match_info["deed"])):
        raise TurnedAway(404, "There is no such action.")
    return await carry_out(visit, found)


async def carry_out(visit: Visit, deed: Deed) -> web.Response:
    home, typed = visit.home, visit.text("password")
    back, needs_password = signin.own_page(visit.text("back")), deed.proof is Proof.PASSWORD

    def check() -> bool:
        """Apart from the work, or a refusal would take back the count of guesses."""
        require_moderator(visit)
        return not needs_password or signin.is_own_secret(home, visit.player, typed)

    def work() -> Answer:
        # Refused only here, so that a repeat gets its answer although its code is used up.
        if not is_proved:
            raise signin.not_proved(home, visit.player)
        if needs_password:
            sessions.take_code(home, visit.player, signin.tidy_code(typed))
        elif not limits.MODERATOR_TAPS.take(home, visit.player):
            raise TurnedAway(429, "That was too much for one hour, so nothing was changed.")
        with audit.acting(visit.player, "web"):
            answer = deed.work(visit)
        return {"notice": answer, "go": back} if isinstance(answer, str) else answer

    is_proved = await visit.writing(check)
    # A player's limits would stop a moderator on a day when the quota runs low.
    return await visit.change(
        work, again=lambda: {"notice": "That is done.", "go": back}, limited=False
    )
