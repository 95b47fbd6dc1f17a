"""Who the moderators are, and writing to them."""

from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import Draft
from pbm._prompts.kinds import Prompt
from pbm._views.blocks import Paragraph


def everyone(home: Home) -> list[User]:
    """Those whom `club.moderators` names, and whose accounts are open."""
    named = filter(None, (users.find(home, name) for name in home.settings.club.moderators))
    return list({user.id: user for user in named if user.is_active and user.id != HOUSE}.values())


def includes(home: Home, user: User) -> bool:
    return any(each.id == user.id for each in everyone(home))


def require(home: Home, user: User) -> None:
    if not includes(home, user):
        raise Refusal(f"{user.name} is not a moderator here.")


def where_to_act(home: Home) -> str | None:
    """For a letter that is read on a phone, where no shell command can be run."""
    url = home.settings.web.url
    return f"To see to this on the web, open {url}/moderate" if url else None


def tell(home: Home, draft: Draft, prompt: Prompt, readers: Sequence[User] = ()) -> None:
    """Write to these moderators, or to all. The prompt says what a reply may do."""
    for user in readers or everyone(home):
        letters.tell(home, user, replace(draft, prompt=prompt))


def pass_on(home: Home, draft: Draft, prompt: Prompt, readers: Sequence[User] = ()) -> None:
    """Like `tell`, for a member's words. Nobody may be reading the pages, so one must get them."""
    if all(user.mail_is_off for user in readers or everyone(home)):
        why = Paragraph(
            "You get this although your mail is off, as no other moderator can take it."
        )
        draft = replace(draft, blocks=[*draft.blocks, why], asked=True)
    tell(home, draft, prompt, readers)
