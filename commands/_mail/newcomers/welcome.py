"""A stranger's way in: their first mail gets a question, and their answer gets them a board."""

from dataclasses import replace

from pbm._accounts import addresses, invitations, rations
from pbm._accounts.invitations import Guest
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._errors import Refusal
from pbm._mail.inbound import joining
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import greetings, inviting, name_questions
from pbm._mail.outbound.drafts import Draft, notice
from pbm._mail.outbound.name_questions import Question
from pbm._text import DAY
from pbm._views import wording
from pbm._views.blocks import Block, Command, Heading, buttons, group, paragraphs
from pbm.commands._mail.grammar import NoCommand
from pbm.commands._mail.newcomers import first_mail, imported, members, proposals
from pbm.commands._mail.newcomers.names import Name, Said, chosen_name, read_answer
from pbm.commands._mail.replies import meaning
from pbm.commands._mail.running import refuse
from pbm.commands._mail.table import Call

MONTH = 30 * DAY
#: Answers to replies that made no account, for one mailbox in a month. They end any mail loop.
MOST_QUESTIONS = 5


def is_stranger(request: Request) -> bool:
    token = request.token
    return not ((token and token.user_id) or addresses.owners(request.home, request.mail.sender))


def takes(request: Request, miss: NoCommand) -> bool:
    """See to a mail with no command, if it answers our question, or says hello."""
    question = name_questions.answered_by(request.home, request.token)
    if question and not _is_members_command(request):
        _answer_question(request, question)
        return True
    if not is_stranger(request):
        return not miss.near and members.greet(request)
    if miss.near and first_mail.is_a_slip(request.home, request.mail):
        return False
    # Somebody who has had their welcome may still be told what went wrong.
    return _greet(request) or not (miss.near or request.token)


def takes_stop(request: Request) -> bool:
    """See to a reply that wants no more invitations, which even a closed club must heed."""
    question = name_questions.answered_by(request.home, request.token)
    if not (question and read_answer(request.mail) is Said.STOP):
        return False
    _answer_question(request, question)
    return True


def _is_members_command(request: Request) -> bool:
    """An invitation to a player's address can be answered like any other of their letters."""
    if not request.token or read_answer(request.mail) in (Said.YES, Said.NO, Said.STOP):
        return False
    try:
        return meaning.command_of(request, request.token) is not None
    except Refusal:
        return True


def takes_refused(call: Call) -> bool:
    """See to a stranger's mail that only looked like a command, such as "Help please"."""
    request, typed = call.request, [*call.slots.values(), *call.words]
    if not is_stranger(request) or request.user:
        return False
    if call.verb.name == "signup":
        meant = len(typed) + len(call.options) > 1 and not first_mail.is_no_signup(call)
    elif call.verb.name == "challenge":
        meant = any(first_mail.is_player(call.home, word) for word in typed)
    else:
        about_a_board = call.game_named and call.verb.name not in ("join", "help")
        meant = bool(about_a_board) or not first_mail.is_prose(call.home, typed)
    return not meant and _greet(request)


def _greet(request: Request) -> bool:
    """False if a welcome is due, but the sender has had one."""
    mail = request.mail
    if why := first_mail.why_unwelcome(request.home, mail):
        _ignore(request, f"a stranger, and {why}")
        return True
    game = first_mail.game_in(mail)
    # Such as "register tom". From alone proves nothing, so the name is only proposed.
    wish = chosen_name(f"{mail.subject}\n{mail.text}")
    proposed = proposals.free_name(request.home, wish.text) if wish and wish.sure else ""
    return _welcome(request, Question(game.name if game else "", proposed=proposed))


def inviting_a_name(call: Call, draft: Draft) -> Draft:
    """Help for a stranger ends with the way in. It keeps any invitation that they are answering."""
    request, token = call.request, call.request.token
    asked = name_questions.answered_by(call.home, token) if token and token.sealed else None
    question = asked or Question(call.game.name if call.game_named else "")
    blocks = [*draft.blocks, Heading("To start playing"), *_name_question(request, question)]
    return name_questions.asking(call.home, question, replace(draft, blocks=blocks))


def _name_question(request: Request, question: Question) -> list[Block]:
    """The words that ask for a name, with an example that suits the reader."""
    if question.proposed:
        ask = f'Reply "yes" to play as {question.proposed}, or reply with another name.'
        return paragraphs(ask, buttons((f"Play as {question.proposed}", "yes")))
    ask = "What name would you like to play under? Reply with just that"
    example = proposals.name_from_header(request)
    return paragraphs(
        group(f"{ask}, such as", Command(example)) if example else f"{ask}: one word."
    )


def _answer_question(request: Request, question: Question) -> None:
    """A reply to a welcome or an invitation."""
    home, token = request.home, request.token
    request.what = "an answer to an invitation" if question.guest_id else "an answer to a welcome"
    guest = invitations.guest(home, question.guest_id)
    said = read_answer(request.mail, question.proposed)
    invited_here = guest and guest.mailbox == invitations.mark(home, request.sender)
    if not request.sender:
        _ignore(request, "it failed authentication")
    elif user := imported.invited(request, question):
        if not imported.takes(request, user, question, said):
            _answer(request, f"You are {user.name}", question, *imported.choices(user))
    elif said is Said.STOP:
        _stop(request, guest)
    elif request.mail.forwarded or not (invited_here or (token and token.sealed)):
        _answer_another_address(request, question)
    elif said is Said.NO and not question.proposed:
        _decline(request, guest)
    elif member := request.owner():
        _answer_member(request, member, question, guest, said)
    elif said is Said.YES and question.proposed:
        _join(request, question, guest, Name(question.proposed, sure=True))
    elif isinstance(said, Name):
        _join(request, question, guest, said)
    else:
        proposed = proposals.name_from_header(request) if said is Said.YES else ""
        reason = request.mail.fault or proposals.objection_to_word(home, request.mail.text)
        reason = reason or "All that we need is a name for you."
        _ask_again(request, replace(question, proposed=proposed), reason)


def _welcome(request: Request, question: Question, remark: str = "") -> bool:
    home = request.home
    if addresses.is_banned(home, request.sender):
        _ignore(request, "its mailbox is banned")
        return True
    if not rations.allow(home, f"welcome {mailbox_of(request.sender)}", 1, MONTH):
        _ignore(request, "a stranger who has had a welcome this month")
        return False
    request.what, request.outcome, request.reason = "a first mail", Outcome.ANSWERED, ""
    game, approval = joining.first_game(question.game), greetings.approval(home)
    title = f"Welcome{greetings.of_club(home, ' to {}')}"
    draft = notice(
        title,
        f"{title}! Here you play board games by mail, a move whenever it suits you.",
        *greetings.own_words(home),
        remark,
        *_name_question(request, question),
        f"{f'{approval} It is' if approval else 'Your first board comes straight back:'} "
        f"{game.title}, against the server's own player. You need no password, and other players "
        "never see your address.",
    )
    request.answer(name_questions.asking(home, question, draft))
    return True


def _answer_another_address(request: Request, question: Question) -> None:
    """The letter may have been forwarded, so it vouches for nobody but its first reader."""
    remark = "The mail that you answered went to another address, and works only from there."
    if is_stranger(request):
        _welcome(request, Question(question.game), remark)
    else:
        request.reason = "the letter went to another address"
        refuse(request, paragraphs(remark))


def _join(request: Request, question: Question, guest: Guest | None, name: Name) -> None:
    home = request.home
    objection = proposals.objection(home, name.text)
    if objection or not name.sure:
        question = replace(question, proposed=proposals.free_name(home, name.text))
        _ask_again(request, question, objection or "A name is for good, so let us make sure.")
        return
    try:
        with home.db.transaction():
            user = joining.open_account(request, name.text, None, asked=question)
    except Refusal as refusal:
        request.reason = "no account was made"
        refuse(request, paragraphs(str(refusal)))
        return
    request.what, request.outcome = f"{request.what}: signup of {user.name}", Outcome.DONE
    request.user = user
    if user.is_applicant:
        joining.tell_of_wait(request, user)
        return
    if question.guest_id:
        if not (why := _accept(request, user, guest, newcomer=True)):
            return
        request.answer(notice("Invitation lapsed", f"{why} You have another game to begin with."))
    try:
        joining.play_the_house(home, user, joining.first_game(question.game), request)
    except Refusal:  # the moderator may have turned the house off
        request.answer(notice(f"Welcome, {user.name}", wording.welcome(user.name)))


def _accept(request: Request, user: User, guest: Guest | None, *, newcomer: bool) -> str:
    """Returns why the seat cannot be taken, or ""."""
    if not guest:
        return "That invitation has lapsed, or has been answered already."
    try:
        with request.home.db.transaction():
            started = joining.take_seat(request.home, user, guest, request, newcomer=newcomer)
    except Refusal as refusal:
        return f"The game that you were invited to cannot start. {refusal}"
    if not started:
        text = "You have your seat. The board comes when the other guests have accepted."
        request.answer(notice("Invitation accepted", newcomer * wording.welcome(user.name), text))
    return ""


def _answer_member(
    request: Request, user: User, question: Question, guest: Guest | None, said: Name | Said
) -> None:
    own_name = isinstance(said, Name) and said.sure and said.text.lower() == user.name.lower()
    if user.is_applicant:
        joining.tell_of_wait(request, user)
    elif not user.is_active:
        _ignore(request, "the account is closed")
    elif guest and (said is Said.YES or own_name):
        request.act_as(user)
        if why := _accept(request, user, guest, newcomer=False):
            request.reason = "the game cannot start"
            refuse(request, paragraphs(why))
        else:
            request.outcome = Outcome.DONE
    elif guest:
        text = f'You play here as {user.name}. Reply "accept" or "decline".'
        _answer(request, "Invitation", question, text, buttons("accept", "decline"))
    else:
        lapsed = "That invitation has lapsed, or has been answered." * bool(question.guest_id)
        _answer(
            request,
            f"You are {user.name}",
            None,
            f"{lapsed} You play here as {user.name}, and nothing was changed.".lstrip(),
            "To move, reply to a mail that shows the board. For yours, reply to this one with",
            Command("waiting"),
        )


def _decline(request: Request, guest: Guest | None) -> None:
    if guest:
        inviting.decline(request.home, guest, request.sender)
    _answer(request, "Declined", None, "That is fine. Nothing more will come of it.")
    if guest:
        request.outcome = Outcome.DONE


def _stop(request: Request, guest: Guest | None) -> None:
    """Taken from any address: whoever has the letter can only spare its reader more of them."""
    home = request.home
    invitations.refuse_for_good(home, invitations.mark(home, request.sender))
    if guest:
        invitations.refuse_for_good(home, guest.mailbox)
        invitations.remove(home, guest.invitation)
    _answer(request, "No more invitations", None, "You will get no invitation from us again.")
    request.outcome = Outcome.DONE


def _ask_again(request: Request, question: Question, reason: str) -> None:
    way_out = 'If you would rather not play, reply "stop".'
    _answer(request, "Your name", question, reason, *_name_question(request, question), way_out)


def _answer(request: Request, topic: str, question: Question | None, *parts: str | Block) -> None:
    home, ration = request.home, f"questions {mailbox_of(request.sender)}"
    if not rations.allow(home, ration, MOST_QUESTIONS, MONTH):
        _ignore(request, f"it has had {MOST_QUESTIONS} such answers")
        return
    last = bool(question) and rations.count(home, ration) == MOST_QUESTIONS
    draft = notice(topic, *parts, last * "We will not ask again, but a clear answer still works.")
    request.answer(name_questions.asking(home, question, draft) if question else draft)


def _ignore(request: Request, why: str) -> None:
    request.outcome, request.reason = Outcome.IGNORED, why
