"""A moderator's commands by mail."""

from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.drafts import notice
from pbm._moderation import moderators
from pbm._prompts.kinds import Alert, ConfirmCommand, Prompt
from pbm._requests import screening
from pbm._views.blocks import Block, buttons, paragraphs
from pbm.commands._mail.table import Call, verb


@verb(
    "Moderating",
    "moderate USER PASSWORD [WORDS...]",
    "moderate alice s3cret status",
    "moderate alice s3cret game extend octex 101 3 --reason Away ill",
    "moderate alice s3cret help tournament",
    changes=True,
    password_only=True,
)
def moderate(call: Call) -> None:
    """For moderators: run a command of the "pbm" program, from your own address.

    The words start with status, user, game, tournament, audit or mail, and "help" lists the rest.
    A reason can go in the body. If it asks first, reply "yes"; --yes skips the question.

    Whatever needs a file or could show a secret of a game works only in the server's shell.
    """
    from pbm.commands._cli import by_mail  # slow to load, and few mails need it

    moderators.require(call.home, call.user)
    if not call.request.is_from(call.user.id):
        raise Refusal(f'"moderate" works only from an address of {call.user.name}.')
    line = " ".join(call.words)
    if (
        screening.without(call.passwords, line) != line
    ):  # it would be mailed on, as part of a reason
        raise Refusal("Your password stands in the command twice.")
    carry_out(call.request, call.user, [by_mail.words_of(line)], call.comment)


def question_of(request: Request, user: User, words: Sequence[str], body: str) -> str:
    """What the command would ask first, or "". It is tried and taken back, and may be refused."""
    from pbm.commands._cli import by_mail
    from pbm.commands._cli.shared import Unconfirmed

    try:
        with request.home.db.transaction():
            by_mail.run(request.home, user, words, body)
            raise Unconfirmed("")
    except Unconfirmed as question:
        return str(question)


def carry_out(
    request: Request,
    user: User,
    commands: Sequence[Sequence[str]],
    body: str,
    agreed: str = "",
    offered: Sequence[str] = (),
) -> None:
    """Run each command's words, and answer once. Several may be given only if none asks first.

    A reply to the answer may use the actions that were `offered`, as "resume" after "pause".
    """
    from pbm.commands._cli import by_mail
    from pbm.commands._cli.shared import Unconfirmed

    printed: list[Block] = []
    name = "nothing to do"
    prompt: Prompt | None = Alert(offered) if offered else None
    for words in commands:
        try:
            name, blocks = by_mail.run(request.home, user, words, body, agreed)
        except Unconfirmed as question:
            assert len(commands) == 1
            prompt = ConfirmCommand(words, body, str(question))
            how = 'Nothing has been changed yet. To go ahead, reply "yes".'
            why = f"Reason: {body}" if body and words[0].lower() != "mail" else ""
            name, blocks = "question", paragraphs(str(question), why, how, buttons("yes", "no"))
        except Refusal as refusal:
            if len(commands) == 1:
                raise
            # One that was dealt with already must not stop the rest.
            blocks = paragraphs(str(refusal))
        printed += blocks
    request.what, request.outcome = f"moderate {name} by {user.name}", Outcome.DONE
    # Urgent, since a moderator needs answers most on a day when the quota runs low.
    draft = notice(f"Moderating: {name}", *printed, None if printed else "Done.")
    request.answer(replace(draft, prompt=prompt, urgent=True), user)
