"""Trying the mailbox's settings without changing anything in it."""

from imapclient.exceptions import IMAPClientError

from pbm._errors import Refusal
from pbm._mail.transport.imap_mailbox import Declined, Mailbox
from pbm._settings import ImapSettings
from pbm._text import counted


def check_folders(settings: ImapSettings) -> None:
    """Refuse folders between which mail would go round in circles."""
    folders = [settings.folder, settings.done_folder, settings.junk_folder]
    if not all(folders[:2]):
        raise Refusal("imap.folder and imap.done_folder must each name a folder.")
    if len({folder.lower() for folder in folders}) < len(folders):
        raise Refusal("imap.folder, imap.done_folder and imap.junk_folder must all differ.")


def check_mailbox(settings: ImapSettings) -> str:
    """Describe a mailbox that works, or raise a Refusal that says what to fix."""
    check_folders(settings)
    mailbox = Mailbox(settings)
    try:
        mailbox.connect()
        junk = mailbox.junk_folder()
        mailbox.open(settings.folder, readonly=True)
    except Declined as refusal:
        raise Refusal(f"{refusal} Check imap.folder.") from None
    except (OSError, UnicodeError, IMAPClientError) as error:
        raise Refusal(mailbox.explain(error)) from None
    finally:
        mailbox.close()
    if settings.junk_folder and not junk:
        raise Refusal(f'There is no folder "{settings.junk_folder}". Check imap.junk_folder.')
    protection = "without TLS" if mailbox.security == "none" else f"over {mailbox.security.upper()}"
    way = "by IDLE" if mailbox.can_idle else f"every {counted(settings.poll_seconds, 'second')}"
    rescue = f"Moves are rescued from {junk}." if junk else "No junk folder was found."
    return (
        f"Logged in to {settings.host}:{mailbox.port} {protection}. {settings.folder} holds "
        f"{counted(mailbox.count, 'mail')}; new mail is noticed {way}. {rescue}"
    )
