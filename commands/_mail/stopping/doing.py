"""Carrying out a wish to stop the mail or to leave, or offering to."""

from collections.abc import Callable
from dataclasses import replace

from pbm._accounts import addresses, invitations, rations
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.format.wishes import Wish
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import letters, stopping, tokens
from pbm._mail.outbound.drafts import Draft, notice
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._matches import match as matches
from pbm._moderation import closing
from pbm._prompts import prompts
from pbm._prompts.kinds import AskName, ConfirmMove, Conversation
from pbm._requests import leaving, questions
from pbm._requests.caller import Caller
from pbm._requests.questions import Question
from pbm._text import DAY
from pbm.commands._mail import comments
from pbm.commands._mail.newcomers import answers, asking
from pbm.commands._mail.replies import memos
from pbm.commands._mail.stopping.intents import Ask, Decline, Do, Intent, NoAccount, Unsubscribe
from pbm.commands._mail.stopping.reading import WISHES, is_proved

#: To one account. It ends a loop with an auto-responder, and bounds what a forger can cause.
OFFERS_PER_DAY = 5


def carry_out(request: Request, intent: Intent, as_usual: Callable[[Request], None]) -> None:
    """`as_usual` answers whatever else the mail holds."""
    match intent:
        case Do(user, wish, kind):
            _do(request, user, wish, kind)
        case Ask(rest=str(rest)):
            request.mail = replace(request.mail, text=rest, first_passage=rest)
            as_usual(request)
            for user in [request.user] if request.user else intent.accounts:
                _offer(request, user, intent)
        case Ask():
            _ask(request, intent)
        case Decline(user):
            _decline(request, user)
        case Unsubscribe(None):
            request.what = "unsubscribe"
            request.ignore("its code stands for no address of ours")
        case Unsubscribe(wanted) if wanted:
            request.what, request.outcome, request.user = "unsubscribe", Outcome.DONE, wanted.user
            stopping.unsubscribe(request.home, wanted)
        case NoAccount(wish):
            _answer_stranger(request, wish)


def _do(request: Request, user: User, wish: Wish, kind: MailKind) -> None:
    request.user, request.what, request.outcome = user, f"{wish} by {user.name}", Outcome.DONE
    _end_offer(request, user)
    caller = Caller.by_mail(request, user)
    if wish is not Wish.STOP:
        if not (done := _question(wish, kind).agree(caller)).mailed:
            request.answer(notice(done.topic, done.text), None if request.anonymous else user)
    elif not leaving.stop_mail(caller, kind):
        request.ignore("that mail has been stopped already")


def _decline(request: Request, user: User) -> None:
    request.what = f"an offer declined by {user.name}"
    if is_proved(request, user):
        request.user = user
    _end_offer(request, user)
    request.answer(notice("Nothing changed", "That is fine. Nothing was changed."), request.user)


def _end_offer(request: Request, user: User) -> None:
    """An offer is answered once, and the words that it held go with it."""
    if request.token and isinstance(offer := memos.recall(request.home, request.token), Question):
        prompts.drop(request.home, request.token.key)
        if offer.state:
            prompts.settle(request.home, user, offer.match_id)


def _ask(request: Request, ask: Ask) -> None:
    request.what, request.reason = f"a wish to {ask.wish}", "asked to confirm"
    request.user = next((user for user in ask.accounts if is_proved(request, user)), None)
    offered = [user for user in ask.accounts if _offer(request, user, ask)]
    if not offered:
        request.ignore(f"it has been asked {OFFERS_PER_DAY} times today")
    elif not any(request.is_from(user.id) for user in offered):
        text = (
            "The mail that you answered went to another address, so we have asked there. Nothing "
            'changes until somebody replies "yes" to that question.'
        )
        request.answer(notice("Question sent", text))


def _offer(request: Request, user: User, ask: Ask) -> bool:
    """False if the account has had too many."""
    home, proved = request.home, bool(request.user)
    # Anyone can forge a From, so what a token or a password vouched for is counted apart.
    ration = f"offers {user.id} {proved}"
    if not (user.gets_mail and rations.allow(home, ration, OFFERS_PER_DAY, DAY)):
        return False
    held = _hold_words(request, user) if ask.guessed and proved and ask.rest is None else None
    unsent = "Nothing in your mail was played or passed on."
    if ask.rest is not None:
        unsent = "The words in which you seem to ask for this were not passed on."
    match_id, state = held or (0, "")
    draft = questions.letter(
        home,
        user,
        replace(_question(ask.wish, ask.kind), match_id=match_id, state=state),
        unsent * ask.guessed,
        'If your words were meant for another player, reply "chat" to send them.' * bool(held),
        'Words for another player go as they are with "chat" on a line above them.'
        * (ask.guessed and not held),
        more_buttons=[("Send my words", "chat")] * bool(held),
    )
    _send(request, user, draft)
    return True


def _question(wish: Wish, kind: MailKind) -> Question:
    if wish is Wish.STOP:
        return leaving.StopMail(kind)
    return next(each for each in WISHES if WISHES[each] is wish)()


def _send(request: Request, user: User, draft: Draft) -> None:
    if request.is_from(user.id):
        request.answer(draft, user)
    else:
        letters.tell(request.home, user, draft)


def _hold_words(request: Request, user: User) -> tuple[int, str] | None:
    """Keep the words for "chat", in case the guess is wrong. Returns the match and their memo."""
    home, token = request.home, request.token
    if not (token and token.for_account):
        return None
    try:
        words = comments.comment_from(request, request.mail.text)
    except Refusal:
        return None
    if not words or comments.may_hold_password(user.name, words):
        return None
    match = matches.find(home, token.match_id)
    # The offer shows no board, so it may serve for one only as its reader has just seen it.
    if match and match.has_started and token.state == tokens.state_of(match):
        return match.id, prompts.keep(home, user.id, match.id, ConfirmMove(token.state, words)).key
    if isinstance(memo := memos.recall(home, token), Conversation):
        return 0, prompts.keep(home, user.id, 0, replace(memo, words=words)).key
    return None


def _answer_stranger(request: Request, wish: Wish) -> None:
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
    question = memos.answered_by(home, token)
    answers.stop(request, invitations.guest(home, question.guest_id) if question else None)
