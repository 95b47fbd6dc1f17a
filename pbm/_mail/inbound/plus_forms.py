"""A reply from another spelling of the address that was written to, such as `alice+games@`."""

from dataclasses import replace

from pbm._accounts import addresses
from pbm._address_syntax import mailbox_of
from pbm._home import Home
from pbm._mail.format.model import Mail
from pbm._mail.outbound import tokens
from pbm._mail.outbound.tokens import Token


def from_own_address(home: Home, mail: Mail) -> tuple[Mail, Token | None]:
    """The reply and its token, as if from the player's own address if that is the same mailbox.

    The answer then goes to the address that the player gave, so a host on which `a+b` is
    somebody else learns nothing. A spelling that has an account of its own stays as it is.
    """
    token = tokens.token_in(home, mail)
    if not (token and mail.prefixed) or token.sealed or addresses.owners(home, mail.sender):
        return mail, token
    mailbox = mailbox_of(mail.sender)
    same = [own for own in addresses.own(home, token.user_id) if mailbox_of(own) == mailbox]
    if not same:
        return mail, token
    mail = replace(mail, sender=same[0])
    return mail, tokens.token_in(home, mail)  # what a token stands for depends on the sender
