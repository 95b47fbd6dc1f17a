"""The signed tag in each letter, which a reply brings back in place of a userid and a password.

It reads `user-match-code`. The code packs the board's mark, the day, a mark of the account's
password and addresses, a signature of all those, and a seal that shows which address was written
to. Providers replace Message-IDs and clients drop headers, so a letter has it in several places.
"""

import hmac
import re
import struct
from base64 import b32hexdecode, b32hexencode
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pbm._accounts import addresses
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail.format.model import Mail
from pbm._mail.format.tags import ALPHABET, tags_in
from pbm._mail.outbound import restores
from pbm._matches.match import Match
from pbm._matches.offers import open_offer
from pbm._prompts.prompts import Key
from pbm._text import DAY

ACCOUNT_DAYS = 30

#: Board mark, day, account mark, signature and seal: 32 characters.
_CODE = struct.Struct(">4sH3s7s4s")
_BASE_32_HEX = "0123456789ABCDEFGHIJKLMNOPQRSTUV"
_WRITING, _READING = str.maketrans(_BASE_32_HEX, ALPHABET), str.maketrans(ALPHABET, _BASE_32_HEX)


@frozen
class Token:
    #: 0 if the letter was for no account.
    user_id: int
    #: 0 if the letter gave no right to act on a board.
    match_id: int
    #: What `board_mark` gave when the letter was written.
    mark: str
    #: The reply comes from the very address that the letter went to.
    sealed: bool
    #: It stands for the password: the letter went to one of the account's own addresses, the reply
    #: comes from one, and neither ACCOUNT_DAYS nor a change of password or address lie between.
    for_account: bool = False
    #: A restore has lost the letter's board or account. The id of what was lost is then 0.
    lost: bool = False
    #: The letter went to an address that the account has given up since, and can play nothing.
    revoked: bool = False
    #: A backup has been restored since the letter was written.
    restored: bool = False

    @property
    def key(self) -> Key:
        """Of the letter's prompt."""
        return Key(self.user_id, self.match_id, self.mark)


def board_mark(match: Match, submitted: str | None = None) -> str:
    """A keyed hash of the board, which changes with each event, each offer and each restore.

    The mail that shows a submitted move signs that too, so that it can confirm no other.
    """
    made = offer.made if (offer := open_offer(match)) and not offer.quiet else None
    return _mark(match, match.position.digest, made, submitted)


def mark_before_move(match: Match, side: str) -> str | None:
    """That of the board on which the side last moved, if no offer was open then."""
    digest = match.true_position.digest_before_last_turn(side)
    return _mark(match, digest, None, None) if digest else None


def _mark(match: Match, digest: bytes, offered: float | None, submitted: str | None) -> str:
    home = match.home
    return home.sign(match.as_signed(digest), offered, home.restore_id, submitted).hex()[:8]


def tag(home: Home, address: str, user_id: int, match_id: int, mark: str) -> str:
    account = _account_mark(home, user_id, address) or bytes(3)
    signed = (bytes.fromhex(mark).ljust(4, b"\0"), _today(home), account)
    restore_ids = [restore.restore_id for restore in restores.so_far(home)]
    signature = home.sign("token", user_id, match_id, *signed, *restore_ids[-1:])
    code = _CODE.pack(*signed, signature, home.sign("seal", user_id, address))
    return f"{user_id}-{match_id}-{b32hexencode(code).decode().translate(_WRITING)}"


def link_subject(subject: str, message_id: str) -> str:
    """The Subject for the `mailto:` buttons of the letter that has this Subject and Message-ID.

    A mail with it is a reply to that letter, and its body is the reply's new text. A
    board has dozens of buttons, so theirs is as short as it can be and still name the board.
    """
    own_tag = "".join(tags_in(message_id))
    board = re.match(r".*? Board [0-9]+", subject)
    return f"Re: {board[0]}:{own_tag}" if board else f"Re: {subject} [{own_tag}]"


def token_in(home: Home, mail: Mail) -> Token | None:
    """The token of the letter that this mail answers."""

    def ours(tags: Iterable[str]) -> Iterator[Token]:
        return filter(None, (_read(home, each, mail.sender) for each in tags))

    def first(tags: Iterable[str]) -> Token | None:
        return next(ours(tags), None)

    parents = list(ours(mail.parent_tags))
    if len({parent.key for parent in parents}) > 1:
        # It answers several letters at once, so it can play only on the one that it shows.
        shown = first(mail.shown_tags)
        return shown if shown in parents else replace(parents[0], mark="")
    plus_addresses = filter(home.settings.is_own, mail.recipients)
    if direct := next(iter(parents), None) or first(tags_in(" ".join(plus_addresses))):
        return direct
    threaded, shown = first(mail.thread_tags), first(mail.shown_tags)
    if not (threaded and shown):
        return threaded or shown
    # References may name any mail of the thread. What the player saw is what the reply shows.
    return shown if shown.match_id == threaded.match_id else replace(threaded, mark="")


def _read(home: Home, text: str, sender: str) -> Token | None:
    user, match, *rest = text.split("-")
    user_id, match_id = int(user), int(match)
    given_up = addresses.given_up(home, user_id)

    def is_sealed(seal: str, candidates: Iterable[str]) -> bool:
        due = (home.sign("seal", user_id, address).hex() for address in candidates)
        return any(hmac.compare_digest(seal, each[: max(len(seal), 8)]) for each in due)

    if len(rest) > 1:  # as release 1.0 wrote it, with no day and so no right to the account
        sealed, revoked = is_sealed(rest[2], [sender]), is_sealed(rest[2], given_up)
        token = Token(user_id, match_id, rest[0], sealed, revoked=revoked)
        return _if_ours(home, token, bytes.fromhex(rest[1]), rest[0])
    packed, day, account, signature, seal = _CODE.unpack(b32hexdecode(rest[0].translate(_READING)))
    mark, fresh = packed.hex() if any(packed) else "", abs(_today(home) - day) <= ACCOUNT_DAYS
    unchanged = account == _account_mark(home, user_id, sender)
    token = Token(
        user_id,
        match_id,
        mark,
        sealed=is_sealed(seal.hex(), [sender]),
        for_account=fresh and unchanged,
        revoked=not unchanged and is_sealed(seal.hex(), given_up),
    )
    return _if_ours(home, token, signature, packed, day, account)


def _if_ours(home: Home, token: Token, signature: bytes, *signed: object) -> Token | None:
    """The token if we signed it. Ids of a board or account that a later restore lost become 0."""
    past = restores.so_far(home)
    restore_ids = [(), *((restore.restore_id,) for restore in past)]
    for restore_id, ended_by in zip(restore_ids, [*past, None], strict=True):
        due = home.sign("token", token.user_id, token.match_id, *signed, *restore_id)
        if not hmac.compare_digest(signature, due[: len(signature)]):
            continue
        if ended_by and not ended_by.kept_user(token.user_id):
            return Token(0, 0, "", sealed=False, lost=True)
        if ended_by and not ended_by.kept_match(token.match_id):
            return Token(token.user_id, 0, "", token.sealed, lost=True)
        return replace(token, restored=ended_by is not None)
    return None


def _account_mark(home: Home, user_id: int, address: str) -> bytes | None:
    """None if the address is not one of the account's own."""
    if address not in addresses.own(home, user_id):
        return None
    return home.sign("account", *addresses.credentials(home, user_id))[:3]


def _today(home: Home) -> int:
    return int(home.now() // DAY)
