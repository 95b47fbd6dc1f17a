"""Making accounts for the members in a spreadsheet: for all of them, or for none."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from pbm._accounts import addresses, bans, former_mailboxes, imported, invitations, userids, users
from pbm._accounts.addresses import Trust
from pbm._accounts.imported import Invitation
from pbm._accounts.users import Mailing, Status, User
from pbm._address_syntax import mailbox_of
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._moderation import audit
from pbm._moderation.accounts import MAX_REAL_NAME
from pbm._moderation.spreadsheet import Entry, Sheet
from pbm._prompts import prompts
from pbm._text import counted, listed

#: `email.utils` would cut "Smith, Ann <...>" in two, and guess at a mistyped address.
_NAME_FIRST = re.compile(r"(?P<name>[^<>@]*)<(?P<address>[^<>]*)>")
_NAME_LAST = re.compile(r"(?P<address>[^\s@()]+@[^\s@()]+) ?\((?P<name>[^@()]*)\)")
#: In place of a userid, as the answer for a row that may be a member already.
SOMEBODY_NEW = "new"
#: Fewer letters of a name would fit too many people.
_SHORTEST_PART = 3
_FAMILY = "If this is another person, give both rows a Userid."


@dataclass
class Member:
    """One row, and what becomes of it."""

    entry: Entry
    addresses: list[str] = field(default_factory=list)
    userid: str = ""
    #: Why the row gets no new account, although the others can.
    skipped: str = ""
    error: str = ""
    #: The account that it has already.
    account: User | None = None
    #: The members with no address whom it may be. The moderator must say.
    likely: list[User] = field(default_factory=list)

    @property
    def is_new(self) -> bool:
        return not (self.skipped or self.error)

    @property
    def real_name(self) -> str:
        return (self.entry.name or _name_and_address(self.entry.address)[0])[:MAX_REAL_NAME]


@frozen
class Import:
    #: What was assumed, for the moderator to check.
    remarks: list[str]
    members: list[Member]

    @property
    def bad(self) -> list[Member]:
        """With any of these, nothing is changed."""
        return [member for member in self.members if member.error]

    @property
    def new(self) -> list[Member]:
        return [member for member in self.members if member.is_new]


def run(
    home: Home,
    sheet: Sheet,
    *,
    dry_run: bool,
    invite: bool = False,
    answers: Mapping[int, str] | None = None,
) -> Import:
    """`spreadsheet.read` gives the sheet. The chores send the invitations.

    `answers` says, by line, which of the likely members a row is, or SOMEBODY_NEW.
    """
    with home.db.transaction():
        result = Import(sheet.remarks, plan(home, sheet.entries))
        for member in (each for each in result.members if each.likely):
            _settle(member, (answers or {}).get(member.entry.line, ""))
        _refuse_two_as_one([each for each in result.members if each.likely and each.account])
        if not (result.bad or dry_run):
            enrol(home, result.members, invite=invite)
    return result


def plan(home: Home, entries: Sequence[Entry]) -> list[Member]:
    """Work out what would become of each row, and change nothing."""
    members = [Member(entry) for entry in entries]
    named = {entry.userid.lower() for entry in entries}
    owners = addresses.owners_by_mailbox(home)
    by_mailbox: dict[str, list[Member]] = {}
    by_userid: dict[str, int] = {}
    without_address: dict[str, list[User]] = {}
    for user in (users.by_id(home, each) for each in addresses.members_with_none(home)):
        parts = [part for part in user.name.split("_") if len(part) >= _SHORTEST_PART]
        for stem in set(map(userids.stem, [*user.names, user.real_name, *parts])) - {""}:
            without_address.setdefault(stem, []).append(user)
    for member in members:
        # A word such as "none" is no address, but "tom.example.org" is a mistyped one.
        if not re.search(r"@|\w\.[^\W\d]{2}", member.entry.address):
            member.skipped = "it has no address."
            continue
        try:
            member.addresses = _addresses(home, member.entry.address)
        except Refusal as refusal:
            member.skipped = str(refusal)
            continue
        try:
            mailboxes = set(map(mailbox_of, member.addresses))
            earlier = [other for mailbox in mailboxes for other in by_mailbox.get(mailbox, [])]
            there = {owner for mailbox in mailboxes for owner in owners.get(mailbox, ())}
            member.skipped = _repeat(member, earlier) or _known(home, member, there, named)
            for mailbox in mailboxes:
                by_mailbox.setdefault(mailbox, []).append(member)
            if member.is_new:
                _look_among(member, without_address)
            if member.is_new and member.entry.userid:
                member.userid = _given_userid(home, member.entry, by_userid)
        except Refusal as refusal:
            member.error = str(refusal)
    # Userids are proposed last, so that none takes a userid that a later row asks for.
    taken, spare = set(by_userid), userids.numbered("player", 10**9)
    for member in members:
        if member.is_new and not member.userid:
            member.userid = _proposal(home, member, taken, spare)
            taken.add(member.userid.lower())
    return members


def _name_and_address(cell: str) -> tuple[str, str]:
    named = _NAME_FIRST.fullmatch(cell) or _NAME_LAST.fullmatch(cell)
    if named and named.re is _NAME_LAST and named["name"].islower():  # a note, such as "work"
        return "", named["address"]
    return (named["name"].strip(" \"'"), named["address"]) if named else ("", cell.strip("'\""))


def _addresses(home: Home, cell: str) -> list[str]:
    try:
        return addresses.tidy(home, [_name_and_address(cell)[1]])
    except Refusal as refusal:
        reason = str(refusal).partition(" (")[0]  # the rest is about passwords
        raise Refusal(f'"{cell[:80]}" cannot be used. {reason}') from None


def _repeat(member: Member, earlier: list[Member]) -> str:
    """A mailbox is one person's, unless its rows say otherwise with a userid each."""
    entry = member.entry
    for other in (each.entry for each in earlier):
        if not (entry.userid and other.userid) or entry.userid.lower() == other.userid.lower():
            alike = entry.name.lower() in ("", other.name.lower())
            return f"the same mailbox as line {other.line}.{'' if alike else f' {_FAMILY}'}"
    return ""


def _known(home: Home, member: Member, owners: set[int], named: set[str]) -> str:
    """`named` has the userids in the file: an account among them is another row's."""
    userid = member.entry.userid.lower()
    there = [users.by_id(home, owner) for owner in sorted(owners)]
    same = [user for user in there if userid in user.names] or [
        user for user in there if not (userid and user.is_among(named))
    ]
    if same and same[0].is_active:
        member.account = same[0]
        return f"a member already, as {same[0].name}."
    banned = [user.status is Status.BANNED for user in there]
    if any(banned) or any(bans.is_kept(home, address) for address in member.addresses):
        return "the mailbox is banned."
    if same:
        return f"an applicant, as {same[0].name}, who waits for you to approve them."
    if any(invitations.is_refused(home, address) for address in member.addresses):
        return "its owner has asked for no invitations."
    if any(former_mailboxes.includes(home, address) for address in member.addresses):
        return 'its owner has left, or has a new address. "pbm user add" makes an account there.'
    return ""


def _look_among(member: Member, without_address: Mapping[str, list[User]]) -> None:
    """Friends may have joined by link before the list came. A row's own userid settles it."""
    entry, local = member.entry, re.sub("[._]", " ", member.addresses[0].partition("@")[0])
    if entry.userid:
        alike = without_address.get(userids.stem(entry.userid), [])
        sure = [user for user in alike if user.is_among([entry.userid])]
    else:
        names = (member.real_name, local, entry.nickname)
        stems = {userids.stem(member.real_name)}.union(*map(userids.likely_stems, names))
        for given in map(userids.stem, userids.name_parts(member.real_name)[:1]):
            stems |= {given[:end] for end in range(_SHORTEST_PART, len(given))}  # Sam, Samantha
        found = {user.id: user for stem in stems for user in without_address.get(stem, [])}
        sure = [u for u in found.values() if u.real_name and u.real_name == member.real_name]
        member.likely = [] if sure else [found[each] for each in sorted(found)]
    if sure:
        _is_member(member, sure[0])


def _settle(member: Member, answer: str) -> None:
    if same := [user for user in member.likely if user.name == answer]:
        _is_member(member, same[0])
    elif answer != SOMEBODY_NEW:
        names = listed((user.name for user in member.likely), "or")
        member.skipped = f"it may be {names}, who joined with no address."


def _refuse_two_as_one(answered: Sequence[Member]) -> None:
    """The second person would be left out unnoticed."""
    first: dict[int, Member] = {}
    for member in answered:
        assert member.account
        if (other := first.setdefault(member.account.id, member)).real_name != member.real_name:
            lines = f"Lines {other.entry.line} and {member.entry.line}"
            raise Refusal(f"{lines} cannot both be {member.account.name}. Change one answer.")


def _is_member(member: Member, user: User) -> None:
    """The address is not given to the account: a wrong guess would hand that over."""
    member.account = user
    member.skipped = f"a member already, as {user.name}, who has yet to add an address."


def _given_userid(home: Home, entry: Entry, lines: dict[str, int]) -> str:
    userid = entry.userid
    if (line := lines.setdefault(userid.lower(), entry.line)) != entry.line:
        raise Refusal(f'The userid "{userid[:30]}" is on line {line} too, at another address.')
    if userids.is_moderators(home, userid) and not users.find(home, userid):
        # Members may have filled in the spreadsheet themselves.
        raise Refusal(f'{userid} is a moderator\'s userid. Make it with "pbm user add" first.')
    try:
        userids.require_open(home, userid)
    except Refusal as refusal:
        raise Refusal(f'"{userid[:30]}": {refusal} An empty cell gets a proposal.') from None
    return userid


def _proposal(home: Home, member: Member, taken: set[str], spare: Iterator[str]) -> str:
    """Ann, AnnS, Ann_Smith, Ann2. Userids are public, so it tells no more than it must."""
    local = re.sub("[._]", " ", member.addresses[0].partition("@")[0].partition("+")[0])
    names = (member.entry.nickname, member.real_name, local, "player")
    first, *others = next(filter(None, map(userids.name_parts, names)))
    fuller = [f"{first}{last[0].upper()}" for last in others[-1:]]
    fuller += [f"{first}_{last}" for last in others[-1:]]
    # No number makes "Admin" a name that can be had, so the last resort is "player".
    choices = chain([first], fuller, userids.numbered(first), spare)
    return next(
        name for name in choices if name.lower() not in taken and userids.is_open(home, name)
    )


def enrol(home: Home, members: Sequence[Member], *, invite: bool) -> None:
    """With `invite`, those from an earlier import who have had no invitation get one too."""
    for member in members:
        if member.is_new:
            member.account = user = users.create(home, member.userid, None, Mailing.TURNS)
            addresses.assign(home, user, dict.fromkeys(member.addresses, Trust.CONFIRMED))
            prompts.withdraw_name(home, user.name)
            imported.add(home, user)
        account = member.account
        if account and not account.real_name and (member.is_new or _is_alone(home, member)):
            account.real_name = member.real_name
            account.save(home.db)
        if invite and account and imported.invitation_of(home, account) is Invitation.NONE:
            imported.note(home, account, Invitation.DUE)
    audit.record(home, "user import", counted(sum(m.is_new for m in members), "new member"))


def _is_alone(home: Home, member: Member) -> bool:
    """Where a family shares the mailbox, the row may name any of them."""
    there = {owner for each in member.addresses for owner in addresses.mailbox_owners(home, each)}
    return len(there) <= 1
