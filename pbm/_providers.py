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
    #: What first stands in a volunteer's way, to be said before a password is asked for.
    obstacle: str = ""
    needs_token: bool = False

    @property
    def takes_app_password(self) -> bool:
        return bool(self.domains) and not self.needs_token


_APP_PASSWORD = "takes an app password, not the one that you sign in with."

PROVIDERS = {
    "gmail": Provider(
        *("imap.gmail.com:993", "smtp.gmail.com:587", 450, "mx.google.com"),
        ("gmail.com", "googlemail.com"),
        f"Gmail {_APP_PASSWORD} Turn on 2-Step Verification, and then make one at "
        "https://myaccount.google.com/apppasswords (the security settings may not link to it).",
    ),
    "fastmail": Provider(
        *("imap.fastmail.com:993", "smtp.fastmail.com:465", 3600, "messagingengine.com"),
        ("fastmail.com", "fastmail.fm"),
        "Fastmail's cheapest plan has no IMAP or SMTP, so pbm cannot use it. On the other plans, "
        f"Fastmail {_APP_PASSWORD} Make one under Privacy & Security in its settings.",
    ),
    "icloud": Provider(
        *("imap.mail.me.com:993", "smtp.mail.me.com:587", 900, "icloud.com"),
        ("icloud.com", "me.com", "mac.com"),
        f"iCloud {_APP_PASSWORD} Turn on two-factor authentication, and then make one under "
        "Sign-In and Security in the Apple account.",
    ),
    "yahoo": Provider(
        *("imap.mail.yahoo.com:993", "smtp.mail.yahoo.com:465", 450, ""),
        ("yahoo.com", "yahoo.co.uk", "yahoo.ca", "yahoo.de", "yahoo.fr", "ymail.com"),
        f"Yahoo {_APP_PASSWORD} Make one under Account Security. A new account is offered one only "
        "after some days of signing in.",
    ),
    "outlook": Provider(
        *("outlook.office365.com:993", "smtp-mail.outlook.com:587", 270, "outlook.com"),
        (
            *("outlook.com", "outlook.de", "outlook.fr", "live.com", "live.co.uk", "msn.com"),
            *("hotmail.com", "hotmail.co.uk", "hotmail.de", "hotmail.fr"),
        ),
        "A mailbox at Outlook.com or Microsoft 365 is unlikely to work, so use another provider "
        "if you can. Microsoft takes no password, only OAuth2, for which a personal account cannot "
        "register an app by itself. New accounts may also have SMTP turned off.",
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
