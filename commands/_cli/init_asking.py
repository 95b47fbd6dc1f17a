"""Getting an answer for `pbm init`: from its flag, from a person, or by default."""

import sys
from collections.abc import Callable, Mapping
from typing import TypeVar

import click

from pbm._errors import Refusal
from pbm._text import printable, wrap
from pbm.commands._cli.shared import confirm

Answer = TypeVar("Answer")


class Asker:
    def __init__(self, flags: Mapping[str, str | None], *, unattended: bool = False) -> None:
        self.flags = flags
        self.on_terminal = sys.stdin.isatty()
        #: A script's standard input may hold the password, which must answer no other question.
        self.by_script = (unattended or flags["address"] is not None) and not self.on_terminal

    def ask(
        self,
        name: str,
        question: str,
        check: Callable[[str], Answer],
        default: str | None = None,
    ) -> Answer:
        """With no `default`, an answer is needed. With no `question`, only a flag gives one."""
        flag, given = f"--{name.replace('_', '-')}", self.flags[name]
        if given is None and (self.by_script or not question):
            if default is None:
                raise Refusal(f"{flag} is needed too. Nothing was changed.")
            given = default
        while True:
            text = _prompt(question, default) if given is None else given
            try:
                return check(printable(text).strip())
            except Refusal as refusal:
                if given is not None or not self.on_terminal:
                    raise Refusal(f"{flag}: {refusal} Nothing was changed.") from None
                self.tell(str(refusal))

    def password(self, *, may_keep: bool) -> str:
        """Empty only if there is one already, which then stays."""
        if self.on_terminal:
            question = "The mailbox's password" + " (Enter keeps the present one)" * may_keep
            typed = _prompt(question, "" if may_keep else None, hidden=True)
        else:
            typed = sys.stdin.readline()
        if not (typed.strip() or may_keep):
            raise Refusal(
                "The mailbox's password is needed: on standard input, or by --password-file, "
                "--password-command or --token-command. Nothing was changed."
            )
        return typed.strip()

    def confirm(self, question: str, yes: bool) -> None:
        # A script's input holds the password, and must not be read as the answer.
        if self.by_script and not yes:
            raise Refusal(f"{question} Give --yes to go ahead. Nothing was changed.")
        confirm(question, yes)

    def tell(self, text: str) -> None:
        if text:
            click.echo(wrap(text), err=True)


def _prompt(question: str, default: str | None, *, hidden: bool = False) -> str:
    try:
        return str(click.prompt(question, default, hidden, show_default=bool(default), err=True))
    except click.Abort:
        click.echo(err=True)
        raise Refusal("A question was not answered. Nothing was changed.") from None
