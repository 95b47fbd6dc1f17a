"""TLS and logins towards the relay."""

import asyncio
import ssl
from base64 import b64decode
from dataclasses import replace

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from pbm._errors import Refusal
from pbm._mail.transport.relay import check_relay
from pbm._settings import RelaySettings, Settings
from tests.support.daemon import QUICK, Daemon
from tests.support.players import ALICE
from tests.support.relay import Relay
from tests.support.waiting import eventually

pytestmark = pytest.mark.filterwarnings("ignore:.*(login_data|Requiring AUTH)")


class StrictRelay(Relay):
    """Takes the password "right", or the token "fresh"."""

    def __init__(self, **options):
        def check(server, session, envelope, mechanism, given):
            return AuthResult(success=tuple(given) == (b"club", b"right"), handled=False)

        super().__init__(authenticator=check, auth_required=True, **options)

    async def auth_XOAUTH2(self, server, arguments):
        right = b64decode(arguments[1]) == b"user=club\1auth=Bearer fresh\1\1"
        return AuthResult(success=right, handled=False, auth_data=right)


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    """A context for the relay, and the file of the authority that vouches for it."""
    authority, path = trustme.CA(), tmp_path_factory.mktemp("tls") / "ca.pem"
    authority.cert_pem.write_to_path(path)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context, str(path)


def check(relay, **options):
    login = RelaySettings(host="127.0.0.1", port=relay.port, user="club", password="right")
    asyncio.run(check_relay(Settings(relay=replace(login, **options))))


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_a_login_works_only_with_a_trusted_certificate_and_the_right_password(tls, security):
    context, ca_file = tls
    if security == "tls":
        relay = StrictRelay(ssl=context, auth_require_tls=False)
    else:
        relay = StrictRelay(tls_context=context, require_starttls=True)
    with relay:
        check(relay, security=security, ca_file=ca_file)
        with pytest.raises(Refusal, match="not trusted"):
            check(relay, security=security)
        with pytest.raises(Refusal, match="not trusted"):
            check(relay, security=security, ca_file=ca_file, host="localhost")
        with pytest.raises(Refusal, match="refused the login"):
            check(relay, security=security, ca_file=ca_file, password="wrong")


def test_there_is_no_falling_back_to_plain_text():
    with StrictRelay(auth_require_tls=False) as relay:
        with pytest.raises(Refusal, match="STARTTLS"):
            check(relay, security="starttls")
        assert not relay.connections[0].session.authenticated
        relay.stop()
        with pytest.raises(Refusal, match="cannot be reached"):
            check(relay)


@pytest.mark.slow
def test_an_expired_token_holds_the_outbox_until_it_is_renewed(folder, tls):
    context, ca_file = tls
    token = folder / "token"
    token.write_text("stale\n")
    settings = (
        f'{QUICK}[relay]\nsecurity = "starttls"\nca_file = "{ca_file}"\n'
        f'user = "club"\ntoken_file = "{token}"\n'
    )
    with StrictRelay(tls_context=context) as relay, Daemon(folder, relay, settings) as daemon:
        daemon.send(ALICE, "help")
        eventually(lambda: "refused the login" in daemon.log)
        assert daemon.query("SELECT attempts FROM outbox") == [(0,)]
        token.write_text("fresh\n")
        assert "help" in relay.next_for(ALICE).text
        eventually(lambda: "no longer held" in daemon.log)
    assert "stale" not in daemon.log
