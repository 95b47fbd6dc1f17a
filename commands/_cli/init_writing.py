"""Writing what `pbm init` has planned into a home, and saying how play begins there."""

import secrets
from pathlib import Path

from pbm._accounts import addresses, users
from pbm._backups import files
from pbm._home import DATABASE, write_privately
from pbm._mail.transport.credentials import is_loopback
from pbm._moderation import accounts, links, moderators
from pbm._reactions import open_home
from pbm._settings import SETTINGS, Settings, host_and_port, load_settings, parse_settings
from pbm._web_address import link
from pbm.commands._cli.init_plan import PASSWORD, Plan
from pbm.commands._cli.output import say


def carry_out(folder: Path, plan: Plan) -> Settings:
    settings = parse_settings(toml := plan.toml())
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Before the settings name a moderator, so that nobody else can sign up under that name.
    if plan.account:
        name, address = plan.account
        with open_home(folder, settings) as home:
            if users.find(home, name):
                accounts.set_addresses(home, name, [address])
                say(f"The account {name} now has the address {address}.")
            else:
                accounts.add(home, name, [address], password := secrets.token_hex(6))
                say(f"Made your account, {name}. Its password, shown only now, is {password}")
    if plan.password:
        write(folder / PASSWORD, f"{plan.password}\n")
    if not (folder / SETTINGS).exists() or settings != load_settings(folder):
        write(folder / SETTINGS, toml)
    return settings


def differs(path: Path, text: str) -> bool:
    return path.exists() and path.read_bytes() != text.encode()


def write(path: Path, text: str) -> None:
    kept = files.keep_copy(path) if differs(path, text) else None
    write_privately(path, text.encode())
    say(f"Wrote {path}." + (f" What it replaced is kept in {kept.name}." if kept else ""))


def say_how_to_begin(folder: Path, settings: Settings) -> None:
    web = settings.web
    host, port = host_and_port(web.listen) or ("", 0)
    if web.url and web.listen:
        if web.url != f"http://{web.listen}":
            with_tls = " with TLS" * web.url.startswith("https:")
            say(f"Have a proxy{with_tls} pass {web.url} on to {web.listen}.")
    elif is_loopback(host):
        say(
            "So far only this machine can reach the web board. To open it from yours, log in with "
            f'"ssh -L {port}:{web.listen}". Players need a proxy with TLS in front of it.'
        )
    if settings.has_mail:
        if settings.club.signup == "open":
            say('Anyone may join. To choose who does, run "pbm init --signup approve".')
        if _moderator_lacks_address(folder, settings):  # their mail would be a stranger's
            say(f"Once it runs, add your own address at {link(settings, 'address')}")
        else:
            say(f'Once it runs, write "hi" to {settings.address}.')
        return
    with open_home(folder, settings) as home:
        path = links.setup_path(home)
    if path:
        say("Once it runs, set the club up at this link. Whoever uses it first is the moderator.")
    else:
        say("Once it runs, the club is at:")
    say(link(settings, path or ""))


def _moderator_lacks_address(folder: Path, settings: Settings) -> bool:
    if not (folder / DATABASE).exists():
        return False
    with open_home(folder, settings) as home:
        return any(addresses.is_web_only(home, each.id) for each in moderators.everyone(home))
