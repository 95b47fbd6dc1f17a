"""The club's members as a moderator sees them: who they are, and whether we reach them."""

from enum import StrEnum
from itertools import islice

from pbm._accounts import addresses, imported, users
from pbm._accounts.imported import Invitation
from pbm._accounts.users import Status, User
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail.outbound import bounces
from pbm._matches import queries
from pbm._moderation.reports import Report
from pbm._store.rows import Page
from pbm._text import day


class Note(StrEnum):
    """What a moderator may want to act on."""

    #: Imported, and not yet mailed.
    NOT_INVITED = "not-invited"
    #: The invitation waits for room in the day's quota.
    INVITATION_WAITS = "invitation-waits"
    #: They have never written or signed in.
    NEVER_ANSWERED = "never-answered"
    BOUNCING = "bouncing"
    MAIL_OFF = "mail-off"
    NO_ADDRESS = "no-address"

    @property
    def words(self) -> str:
        return self.replace("-", " ")


_UNASKED = {Invitation.NONE: Note.NOT_INVITED, Invitation.DUE: Note.INVITATION_WAITS}


@frozen
class Row:
    #: It has the userid, the real name, the status and the day of joining.
    user: User
    addresses: list[str]
    playing: int
    #: When the invitation that follows an import was written.
    invited: float | None
    last_heard: float | None
    #: "mail" or "web".
    heard_by: str | None
    notes: list[Note]

    def report(self) -> Report:
        return {
            "user": self.user.name,
            "status": self.user.status,
            "joined": day(self.user.joined),
            "playing": self.playing,
            "addresses": self.addresses,
            "real_name": self.user.real_name or None,
            "invited": self.invited and day(self.invited),
            "last_heard": self.last_heard and day(self.last_heard),
            "heard_by": self.heard_by,
            "notes": self.notes,
        }


def rows(
    home: Home, page: Page, text: str = "", status: Status | None = None, note: Note | None = None
) -> list[Row]:
    """By userid. `text` is looked for in userids, former ones too, real names and addresses."""
    found = users.search(home, text, set(addresses.owners_like(home, text) if text else ()), status)
    noted = (user for user in found if not note or note in _notes(home, user))
    return [row(home, user) for user in islice(noted, page.offset, page.offset + page.limit)]


def row(home: Home, user: User) -> Row:
    heard = [(user.mail_heard_at, "mail"), (user.web_heard_at, "web")]
    last_heard, heard_by = max(((at, by) for at, by in heard if at), default=(None, None))
    return Row(
        user,
        addresses.own(home, user.id),
        queries.count_in_play(home, user.id),
        imported.invited_at(home, user),
        last_heard,
        heard_by,
        _notes(home, user),
    )


def _notes(home: Home, user: User) -> list[Note]:
    if not user.gets_mail:
        return []
    own, invitation = addresses.own(home, user.id), imported.invitation_of(home, user)
    silence = _UNASKED.get(invitation or Invitation.SENT, Note.NEVER_ANSWERED)
    holds = {
        silence: not (user.mail_heard_at or user.web_heard_at),
        Note.BOUNCING: any(bounces.is_failing(home, address) for address in own),
        Note.MAIL_OFF: user.mail_is_off,
        Note.NO_ADDRESS: not own,
    }
    return [note for note, it_holds in holds.items() if it_holds]
