"""A member who proves an address takes the place of the unused account that an import made there.

A family may share the mailbox, so the member is asked unless the names agree.
"""

from typing import Literal

from pbm._accounts import addresses, imported, userids, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail.outbound import letters
from pbm._matches import queries
from pbm._matches.match import State
from pbm._moderation import audit, closing
from pbm._moderation.notices import notify
from pbm._requests import questions
from pbm._requests.caller import Caller
from pbm._requests.questions import Done, Question
from pbm._store.rows import Page
from pbm._tournaments import entries, tournaments
from pbm._views.blocks import Block, paragraphs

_Way = Literal["mail", "web"]
_TOPIC = "You have one account"


def after_proof(home: Home, user: User, way: _Way) -> None:
    """For a member who has just proved an address."""
    unused = _unused_beside(home, user)
    stems = set(map(userids.stem, user.names))
    alike = [
        other
        for other in unused
        if (user.real_name and user.real_name == other.real_name)
        or (not user.real_name and stems & userids.likely_stems(other.real_name or other.name))
    ]
    if len(alike) == 1:
        notify(home, user, _TOPIC, _take_place(home, user, alike[0], way))
        return
    for other in unused:
        letters.tell(home, user, questions.letter(home, user, IsThatYou(other.id)))


def _unused_beside(home: Home, user: User) -> list[User]:
    own = addresses.confirmed(home, user.id) if user.is_active else []
    there = {owner for address in own for owner in addresses.mailbox_owners(home, address)}
    others = (users.by_id(home, owner) for owner in sorted(there - {user.id}))
    return [other for other in others if _is_unused(home, other)]


def _is_unused(home: Home, user: User) -> bool:
    is_invited = user.is_active and imported.invitation_of(home, user)
    return bool(is_invited) and not (user.mail_heard_at or has_something_to_lose(home, user))


def has_something_to_lose(home: Home, user: User) -> bool:
    """One that has been paired or seated has a record, which must stay its own."""
    return bool(
        user.web_heard_at
        or user.password_hash
        or userids.is_moderators(home, user.name)
        or queries.search(home, None, user.name, queries.Filter(tuple(State)), Page(1))
        or any(each.started for each in tournaments.entered_by(home, user))
    )


def _take_place(home: Home, user: User, other: User, way: _Way) -> str:
    said = f"The club's list had made you a second account, {other.name}, which is now closed."
    user = users.by_id(home, user.id)
    user.real_name = user.real_name or other.real_name
    user.save(home.db)
    for tournament in (each for each in tournaments.entered_by(home, other) if not each.is_over):
        partners = entries.withdraw(home, tournament, other)
        if not entries.is_in(home, tournament, user):
            entries.enter(home, tournament, user)
            for partner in partners:
                entries.ask(home, tournament, user, partner)
                entries.ask(home, tournament, partner, user)
            said += f" You have its place in {tournament.name}."
    addresses.release(home, other)
    closing.sign_off(home, other)
    with audit.acting(user, way):
        audit.record(home, "user merge", f"{user.name} takes the place of {other.name}")
    return f"{said} You play on as {user.name}."


@frozen
class IsThatYou(Question, kind="imported account"):
    topic, label = "Is that you too?", "Yes, that is me"

    other_id: int

    def words(self, home: Home, user: User) -> list[Block]:
        other = users.by_id(home, self.other_id).name
        return paragraphs(
            f"The club's list made an account at your address, {other}, which nobody has used. Was "
            f"it meant for you, {user.name}? If so, it is closed, and you get its place in any "
            "tournament. If it is for somebody who shares your mailbox, say no."
        )

    def agree(self, caller: Caller) -> Done:
        home, user = caller.home, caller.user
        if self.is_moot(home, user):
            raise Refusal("That account has been used or changed since, so it stays as it is.")
        other = users.by_id(home, self.other_id)
        return Done(_TOPIC, _take_place(home, user, other, "mail" if caller.via else "web"))

    def is_moot(self, home: Home, user: User) -> bool:
        return all(other.id != self.other_id for other in _unused_beside(home, user))
