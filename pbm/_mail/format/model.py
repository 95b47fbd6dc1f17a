"""A mail that came in and a letter that goes out, as the rest of the server sees them."""

from collections.abc import Sequence
from dataclasses import field

from pbm._frozen import frozen
from pbm._views.blocks import Block

#: Ends the reference that every letter carries in its Message-ID and in X-PBM-Mail.
REFERENCE_SUFFIX = ".pbm"


@frozen
class Bounce:
    #: It plainly says that there is no such address.
    hard: bool
    #: The references of our letters that it quotes, without the suffix.
    references: tuple[str, ...]
    #: The letter has arrived, or is still on its way.
    delayed: bool = False
    #: The addresses that it speaks of, for a notice that has no reference.
    named: tuple[str, ...] = field(default=(), compare=False)


@frozen
class Mail:
    #: The From address in lower case, or "" if there is not exactly one that could be answered.
    sender: str = ""
    #: A person wrote it, from an address that no letter of ours could go to.
    unanswerable: bool = False
    #: The name beside it, decoded; "" if there is none.
    sender_name: str = ""
    #: One plain line, without reply prefixes and gateway tags.
    subject: str = ""
    #: The Subject had a reply or forward prefix.
    prefixed: bool = False
    #: The outermost prefix said "forward", or the body is a forwarded mail.
    forwarded: bool = False
    #: What the sender newly wrote: no quotes, attribution lines or signature.
    text: str = ""
    #: The body with its quotes. It holds tokens and the sender's own secrets: never pass it on.
    whole: str = field(default="", repr=False)
    #: The text as far as the first quote that interrupts it.
    first_passage: str = ""
    #: There is text, and none of it stands above the quote.
    below_quote: bool = False
    #: With its angle brackets, and safe to put in a header; else "".
    message_id: str = ""
    #: What is shaped like a token in In-Reply-To, which may name several mails.
    parent_tags: tuple[str, ...] = ()
    #: The same in References, the newest first.
    thread_tags: tuple[str, ...] = ()
    #: The same in the Subject and then in the body, quotes included. `subject` is without them.
    shown_tags: tuple[str, ...] = ()
    #: In lower case: the envelope's, then To, Cc, Delivered-To and X-Original-To.
    recipients: tuple[str, ...] = ()
    #: Those of To and Cc alone, which the sender could see.
    addressed: tuple[str, ...] = ()
    #: The addresses at which mail servers say that they took it, a forwarder's among them.
    delivered_to: tuple[str, ...] = ()
    #: The Date header as seconds since the epoch.
    dated: float | None = None
    #: The seconds by which that header's zone is ahead of UTC.
    utc_offset: int | None = None
    #: Why no person sent this ("a bounce", "an auto-reply", ...), or "".
    automatic: str = ""
    bounce: Bounce | None = None
    #: The code from a letter's List-Unsubscribe, if a mail client has sent that back.
    unsubscribe: str = ""
    #: The trusted front server's Authentication-Results failed the From.
    distrusted: bool = False
    #: Why its headers make it look like spam, or "".
    suspect: str = ""
    #: It has a picture or an attachment.
    has_files: bool = False
    #: The contents of its small attachments, pictures apart.
    files: tuple[bytes, ...] = field(default=(), repr=False)
    #: A hash of From, Message-ID, Date, Subject and text: the same on every delivery.
    identity: bytes = b""
    #: A sentence for the sender on why the mail cannot be read and what would work, or "".
    fault: str = ""
    #: The fault is only that the body is sealed, so a command in the Subject can still run.
    unopened: bool = False


@frozen
class Letter:
    to: str
    subject: str
    text: str
    #: Sixteen hex digits that name this letter, in the log and in bounces.
    reference: str
    message_id: str
    written: float
    in_reply_to: str = ""
    reply_to: str = ""
    #: Add an HTML part.
    html: bool = True
    #: What `text` was made from.
    blocks: Sequence[Block] = ()
    #: The Subject of the mail that one of its buttons prepares.
    link_subject: str = ""
    #: The letters about one match form a thread.
    match_id: int | None = None
    #: A UTF-8 text file to attach, if it has a name.
    attachment_name: str = ""
    attachment: str = ""
    #: The value of List-Unsubscribe, or "".
    unsubscribe: str = ""
