"""Looking at mail: what became of it, what still waits, and which addresses bounce."""

from pbm._accounts import addresses, users
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.format import tags
from pbm._mail.inbound.parked import Parked, all_parked
from pbm._mail.outbound import bounces, outbox
from pbm._mail.outbound.outbox import Delivery
from pbm._matches import queries
from pbm._moderation import accounts, audit, mail
from pbm._moderation.reports import MASK, Report, masked, when
from pbm._store.rows import Page
from pbm._views import text
from pbm._views.blocks import Block, Quote, Verbatim, changed


def log(
    home: Home,
    page: Page,
    name: str | None = None,
    address: str | None = None,
    game: str | None = None,
    board: int | None = None,
) -> list[Report]:
    """The newest first."""
    theirs = addresses.with_trust(home, accounts.person(home, name).id) if name else None
    rows = mail_log.story(home, page, theirs, address and address.lower().strip("<>"), game, board)
    return [dict(row) | {"at": when(row["at"])} for row in rows]


def outgoing(home: Home, page: Page) -> list[Report]:
    return [_letter(delivery) for delivery in outbox.oldest_first(home, page)]


def parked(home: Home, page: Page) -> list[Report]:
    return [_parked(each) for each in all_parked(home)[page.offset :][: page.limit]]


def bouncing(home: Home, page: Page) -> list[Report]:
    return [
        {
            "address": address,
            "players": [users.by_id(home, owner).name for owner in addresses.owners(home, address)],
            "bounces": count,
            "latest": when(latest),
            "paused": bool(paused),
        }
        for address, count, latest, paused in bounces.worst_first(home, page)
    ]


def details(home: Home, name: str, reveal: bool) -> Report:
    found = mail.find(home, name)
    if reveal:
        audit.record(home, "reveal", f"mail {name}")
    if isinstance(found, Parked):  # even its Subject may hold a password
        return _parked(found) | {"text": masked(found.path.read_text("utf-8", "replace"), reveal)}
    letter, shown = found.letter, found.letter.text
    if not reveal:
        secret = found.secret or _plays_with_secrets(home, letter.to)
        shown = MASK if secret else text.render(changed(letter.blocks, _without_words)) + "\n"
        shown = tags.blot(shown)
    return _letter(found) | {
        # Whoever has these can move in the player's name.
        "message_id": masked(letter.message_id, reveal),
        "reply_to": masked(letter.reply_to or None, reveal),
        "attachment": letter.attachment_name or None,
        "text": shown,
    }


def _plays_with_secrets(home: Home, address: str) -> bool:
    """If its player is in a game with secrets, any letter to that address may show one."""
    owners = addresses.owners(home, address)
    boards = (match for owner in owners for match in queries.active_of(home, owner))
    return any(match.has_its_game and match.has_secrets for match in boards)


def _without_words(block: Block) -> Block:
    return Verbatim(f"{block.name} writes: {MASK}") if isinstance(block, Quote) else block


def _letter(delivery: Delivery) -> Report:
    return {
        "id": delivery.id,
        "written": when(delivery.letter.written),
        "to": delivery.letter.to,
        "subject": delivery.letter.subject,
        "attempts": delivery.attempts,
        "next_try": when(delivery.next_try),
        "error": delivery.error or None,
    }


def _parked(found: Parked) -> Report:
    return {"id": found.name, "at": when(found.at), "from": found.sender, "fault": found.fault}
