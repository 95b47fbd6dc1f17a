"""The mail providers that pbm knows, from what they publish. None of them was tried."""

from typing import NamedTuple

OTHER, POSTFIX = "other", "postfix"


class Provider(NamedTuple):
    imap: str = ""
    relay: str = ""
    #: 90% of the provider's limit on mails a day, since the mailbox's owner sends some too.
    quota: int = 0
    #: The name in its Authentication-Results.
    trusted_server: str = ""
    domains: tuple[str, ...] = ()
    #: What to know before giving the password.
    advice: str = ""
    needs_token: bool = False


_APP_PASSWORD = "takes an app password, not the one that you sign in with. Make one under"

PROVIDERS = {
    "gmail": Provider(
        *("imap.gmail.com:993", "smtp.gmail.com:587", 450, "mx.google.com"),
        ("gmail.com", "googlemail.com"),
        f"Gmail {_APP_PASSWORD} Security in the Google account, once 2-Step Verification is on.",
    ),
    "fastmail": Provider(
        *("imap.fastmail.com:993", "smtp.fastmail.com:465", 3600, "messagingengine.com"),
        ("fastmail.com", "fastmail.fm"),
        f"Fastmail {_APP_PASSWORD} Privacy & Security in its settings.",
    ),
    "icloud": Provider(
        *("imap.mail.me.com:993", "smtp.mail.me.com:587", 900, "icloud.com"),
        ("icloud.com", "me.com", "mac.com"),
        f"iCloud {_APP_PASSWORD} Sign-In and Security in the Apple account.",
    ),
    "yahoo": Provider(
        *("imap.mail.yahoo.com:993", "smtp.mail.yahoo.com:465", 450, ""),
        ("yahoo.com", "yahoo.co.uk", "ymail.com"),
        f"Yahoo {_APP_PASSWORD} Account Security.",
    ),
    "outlook": Provider(
        *("outlook.office365.com:993", "smtp-mail.outlook.com:587", 270, "outlook.com"),
        ("outlook.com", "hotmail.com", "hotmail.co.uk", "live.com", "msn.com"),
        "Outlook.com takes no password, only OAuth2. Turn IMAP on in its settings.",
        needs_token=True,
    ),
    OTHER: Provider(),
    POSTFIX: Provider(relay="127.0.0.1:25"),
}


def of_address(address: str) -> str:
    domain = address.rpartition("@")[2].lower()
    return next((name for name, each in PROVIDERS.items() if domain in each.domains), OTHER)


def of_host(host: str) -> str:
    """By the name of its IMAP or SMTP server."""
    for name, each in PROVIDERS.items():
        if each.imap and any(p.startswith(f"{host.lower()}:") for p in (each.imap, each.relay)):
            return name
    return OTHER
