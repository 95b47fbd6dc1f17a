"""`pbm init --install`. Each step looks at what is there, so a run can go on from any other."""

import os
import pwd
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from pbm._backups import files, moving
from pbm._errors import Refusal
from pbm._home import DATABASE, MOVED
from pbm._runtime.locks import is_running
from pbm._settings import SETTINGS, Settings, load_settings, parse_settings
from pbm._store.database import require_recent_sqlite
from pbm.commands._cli import init_machine, init_system, init_writing
from pbm.commands._cli.doctor import examine
from pbm.commands._cli.init_asking import Asker
from pbm.commands._cli.init_machine import USER, Machine, make_folder, run
from pbm.commands._cli.init_plan import PASSWORD, Plan, mail_is_set_up
from pbm.commands._cli.output import say

#: These change what Postfix does with pbm's address, and with no other.
_POSTFIX_MAPS = ("transport_maps", "local_recipient_maps")


class Step(NamedTuple):
    words: str
    do: Callable[[], object]


class Installation:
    def __init__(self, machine: Machine, given: Path, asker: Asker) -> None:
        """`given` is the home that any other command would use."""
        require_recent_sqlite()
        for obstacle in init_machine.obstacles():
            if not machine.is_trial:
                raise Refusal(f"{obstacle} Nothing was changed.")
            asker.tell(f"Without --root, this would stop here. {obstacle}")
        self._machine, self._asker, self._home = machine, asker, machine.home
        self._source = self._home_to_take_over(given)
        present = self._source or self._home
        if machine.unit.exists() and not _is_home(present):
            raise Refusal(
                f"{machine.unit} is there already, but {self._home} holds no club. To keep that "
                "service's club, stop it and give its --home. Otherwise delete that file."
            )
        self._settings = old = load_settings(present)
        self._plan = None
        is_ready = (present / SETTINGS).exists() and (
            mail_is_set_up(old) or (old.web.listen and not old.has_mail)
        )
        if not is_ready or any(value is not None for value in asker.flags.values()):
            self._plan = Plan(self._home, asker, self._source)
            self._settings = parse_settings(self._plan.toml())
        self._changes_settings = self._settings != old or not (present / SETTINGS).exists()
        self._for_postfix: list[str] = []

    def run(self, *, yes: bool, check: bool) -> bool:
        """Says whether `pbm doctor` is content."""
        steps, trial = list(self._steps()), self._machine.is_trial
        say("This will:")
        for step in steps:
            say(f"- {step.words}")
        say(
            "- start nothing, as this is a trial"
            if trial
            else "- start or restart the service, and start it at every boot"
        )
        self._asker.confirm("Shall it be installed so?", yes)
        try:
            for step in steps:
                step.do()
            say("")
            sound = not check or self._examine()
            say("")
            if self._for_postfix:
                say("These are yours to add to Postfix's main.cf, as they bear on its other mail.")
                say('Keep any maps that you have, and then run "postfix reload".')
                say("\n".join(["", *self._for_postfix, ""]))
            init_writing.say_how_to_begin(self._home, self._settings)
        finally:
            if self._home.exists():  # root has written there
                self._machine.give_to_user(self._home)
        if trial:
            say(f"The trial is in {self._machine.root}. Nothing was started.")
        else:
            init_machine.start(self._home)
            say('The server is running. "journalctl -u pbm" shows its log.')
        return sound

    def _home_to_take_over(self, given: Path) -> Path | None:
        named = bool(click.get_current_context().meta.get("home") or os.environ.get("PBM_HOME"))
        found = next(filter(_is_home, [given] if named else [given, *_sudo_users_home()]), None)
        if given.resolve() == self._home.resolve() or not (found or named):
            return None
        if not found:
            raise Refusal(f"{given} holds no club to take over. Leave --home out for a new one.")
        went_to = (found / MOVED).read_bytes() if (found / MOVED).exists() else None
        if self._home.exists() and any(self._home.iterdir()):
            if named and went_to != bytes(self._home):
                raise Refusal(
                    f"{self._home} is in use already, and {found} cannot be merged into it. "
                    f"Leave --home out, or move {self._home} away. Nothing was changed."
                )
            if went_to is None:
                self._asker.tell(f"{found} is left alone, as {self._home} is in use already.")
            return None
        if went_to not in (None, bytes(self._home)):
            if named:
                raise Refusal(f"The club in {found} has moved elsewhere. Nothing was changed.")
            return None
        if is_running(found):
            raise Refusal(f"A server is running in {found}. Stop it, and run this again.")
        return found

    def _steps(self) -> Iterator[Step]:
        machine, home, plan = self._machine, self._home, self._plan
        if not machine.user():
            yield Step(f"make the user {USER}", machine.make_user)
        if self._source:
            fate = "leave the old folder as it is" if machine.is_trial else "close the old folder"
            words = f"copy the club in {self._source}, with its games, to {home}, and {fate}"
            yield Step(words, partial(self._take_over, self._source))
        for folder in (home, machine.backups):
            yield Step(f"keep {folder} for the user {USER} alone", partial(self._make, folder))
        if plan and (self._changes_settings or plan.password or plan.account):
            if (home / PASSWORD).is_symlink():  # root would copy whatever it leads to
                raise Refusal(f'{home / PASSWORD} is a link. Run "pbm init" without --install.')
            words = f"write your answers in {home}, and keep a copy of what they replace"
            yield Step(words, partial(init_writing.carry_out, home, plan))
        unit = init_system.service(home, self._settings, USER) + "\n"
        yield from _file("the service", machine.unit, unit, 0o644)
        if init_system.program() != [str(machine.script)]:  # pip may have put pbm itself there
            yield from _file("the command", machine.script, init_system.script(home, USER), 0o755)
        if self._settings.listen.lmtp:
            yield from self._postfix(self._settings)

    def _take_over(self, source: Path) -> None:
        make_folder(self._home.parent)
        if not self._machine.is_trial:
            moving.close_for(source, self._home)
        moving.copy_home(source, self._home.resolve())
        if not self._machine.is_trial:
            say(f"Copied the club. Delete {source} once all is well: it holds members' data.")

    def _make(self, folder: Path) -> None:
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        self._machine.give_to_user(folder)

    def _postfix(self, settings: Settings) -> Iterator[Step]:
        main = self._machine.path("etc/postfix/main.cf")
        if not main.exists():
            raise Refusal(f"There is no {main}. Set Postfix up first. Nothing was changed.")
        postconf = partial(run, "postconf", "-c", str(main.parent))
        present = _by_name(postconf("-n"))
        wanted = _by_name(init_system.postfix_lines(settings))
        missing = {name: line for name, line in wanted.items() if present.get(name) != line}
        # Maps that the volunteer has set route other mail too, so they are not ours to edit.
        maps = [name for name in _POSTFIX_MAPS if name in missing]
        ours = [] if present.keys() & maps else [missing.pop(name) for name in maps]
        self._for_postfix = list(missing.values())

        def edit() -> None:
            say(f"Postfix's old settings are kept in {files.keep_copy(main)}.")
            postconf("-e", *ours)

        if ours:
            yield Step(f"add to {main}, keeping a copy: {'; '.join(ours)}", edit)
        if not self._machine.is_trial:
            yield Step("reload Postfix, if it runs", _reload_postfix)

    def _examine(self) -> bool:
        if self._machine.is_trial:
            return examine(self._home)
        # As the server's user, who may not be able to read a password file that root can.
        self._machine.give_to_user(self._home)
        command = ["runuser", "-u", USER, "--", *init_system.command("doctor", self._home)]
        return not subprocess.run(command, cwd="/", check=False).returncode


def _is_home(folder: Path) -> bool:
    return (folder / DATABASE).exists() or (folder / SETTINGS).exists()


def _sudo_users_home() -> list[Path]:
    """Where the person who typed "sudo" would have begun a club."""
    with suppress(KeyError):
        return [Path(pwd.getpwnam(os.environ["SUDO_USER"]).pw_dir, ".local/share/pbm")]
    return []


def _file(what: str, path: Path, text: str, mode: int) -> Iterator[Step]:
    def write() -> None:
        make_folder(path.parent)
        init_writing.write(path, text)
        path.chmod(mode)

    if init_writing.differs(path, text):
        yield Step(f"REPLACE {what} {path}, which is different, and keep a copy beside it", write)
    elif not path.exists() or path.stat().st_mode & mode != mode:
        yield Step(f"write {what} {path}", write)


def _by_name(lines: str) -> dict[str, str]:
    return {line.partition(" =")[0]: line for line in lines.splitlines()}


def _reload_postfix() -> None:
    run("systemctl", "try-reload-or-restart", "postfix")
