"""Stopping the mail as a mail asks, or asking the account's own addresses first."""

from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import addresses, invitations, limits
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.format.wishes import Wish
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import letters, stopping, unsubscribing
from pbm._mail.outbound.drafts import notice
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._moderation import closing
from pbm._prompts import prompts
from pbm._prompts.kinds import AskName, ConfirmMove, Conversation, Prompt
from pbm._prompts.prompts import Key
from pbm._requests import leaving, questions, screening
from pbm._requests.caller import Caller, Proof
from pbm._requests.questions import Done, Question
from pbm.commands._mail.newcomers import answers, asking
from pbm.commands._mail.replies.reply import Reply

_HOW_TO_CHAT = 'Words for another player go as they are with "chat" on a line above them.'


def unsubscribe(request: Request, code: str) -> None:
    """A mail client has sent the code from List-Unsubscribe."""
    request.what = "unsubscribe"
    if wanted := unsubscribing.read(request.home, code):
        request.outcome, request.user = Outcome.DONE, wanted.user
        stopping.unsubscribe(request.home, wanted, request.mail.dated)
    else:
        request.ignore("its code stands for no address of ours")


def do_at_once(request: Request, caller: Caller, question: Question) -> None:
    request.user, request.outcome = caller.user, Outcome.DONE
    request.what = f"{question.kind} by {caller.user.name}"
    if not isinstance(question, leaving.StopMail):
        tell(request, question.agree(caller))
    elif not leaving.stop_mail(caller, MailKind(question.mail_kind)):
        request.ignore("that mail has been stopped already")


def tell(request: Request, done: Done) -> None:
    if not done.mailed:
        request.answer(notice(done.topic, done.text))


def ask(
    request: Request,
    accounts: Sequence[User],
    question: Question,
    *,
    guessed: bool = False,
    reply: Reply | None = None,
) -> None:
    """In place of any other answer. `guessed`: the words may have meant something else."""
    request.what, request.reason = f"a wish to {question.kind}", "asked to confirm"
    proved = (user for user in accounts if Caller.by_mail(request, user).proof >= Proof.TOKEN)
    request.user, remarks = next(proved, None), list[str]()
    if held := _hold_words(reply) if guessed and reply and request.user else None:
        question = replace(question, match_id=held.match_id, state=held.key)
    if guessed:
        chat = 'If your words were meant for another player, reply "chat" to send them.'
        remarks = ["Nothing in your mail was played or passed on.", chat if held else _HOW_TO_CHAT]
    if not (asked := [user for user in accounts if _send(request, user, question, remarks)]):
        request.ignore(f"it has been asked {limits.STOP_QUESTIONS.size} times today")
    elif not any(request.is_from(user.id) for user in asked):
        text = (
            "The mail that you answered went to another address, so we have asked there. Nothing "
            'changes until somebody replies "yes" to that question.'
        )
        request.answer(notice("Question sent", text))


def ask_beside(request: Request, accounts: Sequence[User], question: Question) -> None:
    """After the answer to a move or a command in the same mail."""
    unsent = "The words in which you seem to ask for this were not passed on."
    for user in [request.user] if request.user else accounts:
        _send(request, user, question, [unsent, _HOW_TO_CHAT])


def ask_to_delete_too(request: Request, accounts: Sequence[User]) -> None:
    """After the answer to a stop."""
    for user in accounts:
        _send(request, user, leaving.DeleteAccount(), [])


def _send(request: Request, user: User, question: Question, remarks: Sequence[str]) -> bool:
    """False if the account has had too many."""
    # Anyone can forge a From, so what a token or a password vouched for is counted apart.
    home, proved = request.home, bool(request.user)
    if not (user.gets_mail and limits.STOP_QUESTIONS.take(home, user.id, proved)):
        return False
    more = [("Send my words", "chat")] * bool(question.state)
    draft = questions.letter(home, user, question, *remarks, more_buttons=more)
    if request.is_from(user.id):
        request.answer(draft, user)
    else:
        letters.tell(home, user, draft)
    return True


def _hold_words(reply: Reply) -> Key | None:
    """Keep the words for "chat", in case the guess is wrong."""
    try:
        words = reply.screened(reply.text) if reply.token.for_account else ""
    except Refusal:
        return None
    if not words or screening.may_hold_password(reply.user, words):
        return None
    # The question shows no board, so it may serve for one only as its reader has just seen it.
    if reply.match and reply.match.has_started and reply.shows_position:
        held = ConfirmMove(reply.seen, words)
        return prompts.keep(reply.home, reply.user.id, reply.match.id, held)
    if isinstance(reply.prompt, Conversation):
        return prompts.keep(reply.home, reply.user.id, 0, replace(reply.prompt, words=words))
    return None


def answer_stranger(request: Request, wish: Wish, prompt: Prompt | None) -> None:
    home, token = request.home, request.token
    request.what = f"a stranger's wish to {wish}"
    if not token:
        asking.answer(
            request,
            "No account",
            AskName(),
            "No account here has this address. If our mail reaches you through another, reply "
            '"stop" to any of it.',
            'To make sure that nobody can have you invited, reply "stop" to this mail. If you '
            "would like to play, reply with a name to play under.",
        )
        return
    if wish is Wish.DELETE and token.sealed and not addresses.owners(home, request.sender):
        closing.note_to_erase(home, [request.sender])
        request.anonymous = True
    guest_id = prompt.guest_id if isinstance(prompt, AskName) else None
    answers.stop(request, invitations.guest(home, guest_id))
