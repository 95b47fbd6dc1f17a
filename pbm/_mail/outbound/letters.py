"""Addressing a draft and putting it in the outbox, in the transaction of whatever it reports."""

from collections.abc import Mapping
from dataclasses import replace

from pbm._accounts import addresses, limits, users
from pbm._accounts.addresses import Trust
from pbm._accounts.preferences import preferences_of
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.format import headers_and_footer
from pbm._mail.mail_log import Direction
from pbm._mail.outbound import bounces, outbox, page_notices, tokens, unsubscribing
from pbm._mail.outbound.drafts import Draft
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._matches import watchers
from pbm._prompts import prompts
from pbm._prompts.kinds import AskName
from pbm._text import DAY
from pbm._views.blocks import Block, Group, Picture, changed

_DAYS_HELD = 7
_PLEASE_CONFIRM = (
    "Reply once to any mail from this server to confirm your address.\n"
    f"Until then it gets {limits.UNCONFIRMED_LETTERS.size} mails a day at most."
)
#: For the log.
STOPPED = "its reader has stopped the mail"
_HOW_TO_START = 'Your mail is off. To turn it on, reply "start".'


def tell(
    home: Home,
    user: User,
    draft: Draft,
    threads: Mapping[str, str] | None = None,
    kind: MailKind = MailKind.ALL,
) -> list[str]:
    """Write to each of a player's own addresses. `threads` has, by address, a mail to answer."""
    own = addresses.own(home, user.id) if user.gets_mail else []
    is_web_only = not (own and home.settings.has_mail) and addresses.is_web_only(home, user.id)
    if is_web_only and user.is_active and user.id != users.HOUSE:
        page_notices.keep(home, user, draft)
        return []
    for address in own:
        if threads and address in threads:
            answer = draft if draft.asked else replace(draft, asked=True)
            send(home, address, answer, user, threads[address], kind)
        else:
            send(home, address, draft, user, kind=kind)
    return own


def send(
    home: Home,
    address: str,
    draft: Draft,
    user: User | None = None,
    in_reply_to: str = "",
    kind: MailKind = MailKind.ALL,
) -> bool:
    """False if the letter is withheld. `kind` is the mail that its reader can stop with it."""
    if not home.settings.has_mail:
        return False
    moment, confirm_note = home.now(), ""
    trust = addresses.with_trust(home, user.id).get(address) if user else None
    reader = user if trust in (Trust.UNCONFIRMED, Trust.CONFIRMED) else None
    is_off = bool(reader and reader.mail_is_off)
    if is_off and not draft.asked:
        _withhold(home, address, draft, STOPPED)
        return False
    if bounces.withholds(home, address, draft):
        _withhold(home, address, draft, "the address bounces")
        return False
    if not (draft.reaches or trust is Trust.CONFIRMED or addresses.is_confirmed(home, address)):
        if (allowed := _first_moment_allowed(home, address, draft.urgent)) is None:
            _withhold(home, address, draft, "the unconfirmed address has had enough today")
            return False
        owners = (users.by_id(home, owner) for owner in addresses.owners(home, address))
        moment, confirm_note = (
            allowed,
            _PLEASE_CONFIRM if any(each.gets_mail for each in owners) else "",
        )
    board = (draft.match_id or 0) if draft.prompt else 0
    kind = _kind_for(home, reader, draft, kind)
    key = prompts.keep(home, user.id if user else 0, board, draft.prompt or kind.prompt)
    tag = tokens.tag(home, address, *key)
    reference, preferences = headers_and_footer.new_reference(), preferences_of(home, user)
    envelope = outbox.Envelope(
        address=address,
        reference=reference,
        message_id=headers_and_footer.message_id(home.settings, tag, reference),
        reply_to=headers_and_footer.plus_address(home.settings, tag),
        in_reply_to=in_reply_to,
        html=preferences.html,
        next_try=moment,
        unsubscribe="" if draft.asked else unsubscribing.header(home, reader, kind, address),
    )
    if not preferences.pictures:
        draft = replace(draft, blocks=changed(draft.blocks, _without_picture))
    if len(addresses.mailbox_owners(home, address)) > 1:
        whom = reader.name if reader else "whoever wrote to us" if draft.asked else "all of you"
        draft = replace(draft, blocks=headers_and_footer.addressed(draft.blocks, whom))
    says_how = draft.asked or isinstance(draft.prompt, AskName)  # an invitation says it itself
    how = _HOW_TO_START if is_off else _how_to_stop(kind) if reader and not says_how else ""
    outbox.add(
        home, envelope, draft, headers_and_footer.footer(home.settings, tag, confirm_note, how)
    )
    return True


def _how_to_stop(kind: MailKind) -> str:
    clocks = " Your clocks would still run." * (kind is MailKind.ALL)
    return f'To stop {kind.words}, reply "unsubscribe".{clocks}'


def _kind_for(home: Home, reader: User | None, draft: Draft, given: MailKind) -> MailKind:
    if not reader:
        return MailKind.INVITATIONS
    if draft.match_id and not draft.prompt and watchers.only_watches(home, reader, draft.match_id):
        return MailKind.WATCHED
    return given


def _without_picture(block: Block) -> Block:
    return Group([]) if isinstance(block, Picture) else block


def _first_moment_allowed(home: Home, address: str, may_wait: bool) -> float | None:
    """A turn mail waits for a day with room, so that a game never stalls in silence."""
    now = home.now()
    for ahead in range(_DAYS_HELD if may_wait else 1):
        day = int(now // DAY) + ahead
        until_that_day_ends = replace(limits.UNCONFIRMED_LETTERS, period=(ahead + 1) * DAY)
        if until_that_day_ends.take(home, day, mailbox_of(address)):
            return max(now, day * DAY)
    return None


def _withhold(home: Home, address: str, draft: Draft, reason: str) -> None:
    if not draft.anonymous:
        outcome = f"not sent: {reason}"
        mail_log.note(home, Direction.OUT, address, draft.subject, outcome, draft.match_id)
