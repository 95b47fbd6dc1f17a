"""The roster, a page for each member, and the join link."""

from pbm import _web_address
from pbm._accounts import users
from pbm._accounts.users import HOUSE, Status, User
from pbm._errors import Refusal
from pbm._matches import queries
from pbm._moderation import accounts, impartiality, links, moderators, renaming, roster, tracing
from pbm._moderation.roster import Note
from pbm._requests.caller import Proof
from pbm._store.rows import Page
from pbm._text import listed, plain
from pbm._tournaments import tournaments
from pbm.commands._web.moderate import games
from pbm.commands._web.moderate.deeds import deed, require_shown
from pbm.commands._web.moderate.showing import Values, page_of, shown_in
from pbm.commands._web.visit import Answer, TurnedAway, Visit

_MAILS_SHOWN = 10


@shown_in("moderate_roster.html")
def roster_page(visit: Visit) -> Values:
    text, only = (plain(visit.request.query.get(name, "")) for name in ("find", "only"))
    note = Note(only) if only in list(Note) else None
    status = Status(only) if only in list(Status) else None
    return {
        "rows": roster.rows(visit.home, page_of(visit), text, status, note),
        "notes": list(Note),
        "count": users.count_active(visit.home),
    }


@shown_in("moderate_member.html")
def member_page(visit: Visit) -> Values:
    home, member = visit.home, users.find(visit.home, visit.request.match_info["name"])
    if not member or member.id == HOUSE:
        raise TurnedAway(404, "No member has that userid.")
    return {
        "row": roster.row(home, member),
        "details": accounts.details(home, member.name),
        "is_moderator": moderators.includes(home, member),
        "matches": games.installed(queries.active_of(home, member.id)),
        "entered": [
            each
            for each in tournaments.entered_by(home, member)
            if not each.is_over and member.id in {u.id for u in tournaments.players(home, each)}
        ],
        "sharing": accounts.sharing_a_mailbox(home, member),
        "mails": tracing.log(home, Page(_MAILS_SHOWN), member.name)[:_MAILS_SHOWN],
        "why_no_link": impartiality.why_not_redirect(home, visit.player, member),
        "link_days": links.PASSWORD_DAYS,
    }


def _member(visit: Visit) -> User:
    return accounts.person(visit.home, visit.text("user"))


def _other_member(visit: Visit) -> User:
    """These acts would sign the moderator out, lock them out, or give a cookie more guesses."""
    if (member := _member(visit)).id == visit.player.id:
        raise Refusal("That is your own account. Use your settings.")
    return member


def join_link(visit: Visit) -> Values:
    path = links.join_path(visit.home)
    return {"join_link": path and _whole(visit, path), "join_mark": _join_mark(visit)}


def _whole(visit: Visit, path: str) -> str:
    return _web_address.link(visit.home.settings, path)


def _join_mark(visit: Visit) -> str:
    return visit.home.sign("join link shown", links.join_path(visit.home)).hex()


@deed("join-renew", Proof.PASSWORD)
def _renew_join(visit: Visit) -> str:
    require_shown(visit, _join_mark(visit), "The join link")
    links.renew_join(visit.home)
    return "The new link is ready to pass on."


@deed("join-withdraw", Proof.SESSION)
def _withdraw_join(visit: Visit) -> str:
    require_shown(visit, _join_mark(visit), "The join link")
    links.withdraw_join(visit.home)
    return "The link no longer works."


@deed("password-link", Proof.PASSWORD)
def _password_link(visit: Visit) -> Answer:
    path = links.password_path(visit.home, name := _member(visit).name, visit.player)
    return {"notice": f"Give this link to {name} only.", "link": _whole(visit, path)}


@deed("password-code", Proof.SESSION)
def _password_code(visit: Visit) -> str:
    accounts.mail_reset_code(visit.home, name := _other_member(visit).name)
    return f"A code is on its way to {name}. The old password works until it is used."


@deed("address", Proof.PASSWORD)
def _address(visit: Visit) -> str:
    home, member = visit.home, _other_member(visit)
    if why := impartiality.why_not_redirect(home, visit.player, member):
        raise impartiality.shell_only(why)
    wanted = accounts.set_addresses(home, member.name, [plain(visit.text("address"))])
    return f"The mail of {member.name} goes to {listed(wanted)}."


@deed("real-name", Proof.SESSION)
def _real_name(visit: Visit) -> str:
    accounts.set_real_name(visit.home, _member(visit).name, visit.text("real name"))
    return "That is saved."


@deed("rename", Proof.PASSWORD)
def _rename(visit: Visit) -> Answer:
    old = _member(visit).name
    new = renaming.rename(visit.home, old, plain(visit.text("new"))).name
    return {"notice": f"{old} is now {new}.", "go": f"moderate/members/{new}"}


@deed("vacation", Proof.SESSION)
def _vacation(visit: Visit) -> str:
    if not 1 <= (days := visit.number("days")) <= 999:
        raise Refusal("A vacation lasts from 1 to 999 days.")
    if (member := _member(visit)).vacation_until:  # or this could cut it short
        raise TurnedAway(409, f"{member.name} is on vacation already. Reload the page.")
    return accounts.grant_vacation(visit.home, member.name, days)


@deed("vacation-end", Proof.PASSWORD)
def _end_vacation(visit: Visit) -> str:
    """Somebody who is away could forfeit by it."""
    return accounts.grant_vacation(visit.home, _member(visit).name, 0)


@deed("ban", Proof.PASSWORD)
def _ban(visit: Visit) -> str:
    member = _other_member(visit)
    others = accounts.sharing_a_mailbox(visit.home, member) if visit.flag("all") else []
    names = [member.name, *(name for name in others if name != visit.player.name)]
    for name in names:
        accounts.ban(visit.home, name, visit.words())
    return f"You have banned {listed(names)}."


@deed("unban", Proof.PASSWORD)
def _unban(visit: Visit) -> str:
    if (member := accounts.unban(visit.home, _member(visit).name)).is_active:
        return f"{member.name} may play again. Their resigned games stay as they are."
    return f"The account {member.name} stays erased, but its mailbox may sign up again."
