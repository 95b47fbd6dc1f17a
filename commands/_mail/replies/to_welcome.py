"""A reply to a welcome or an invitation: a name, a yes, a no or a stop."""

from dataclasses import replace

from pbm._accounts import invitations, users
from pbm._accounts.invitations import Guest
from pbm._accounts.users import User
from pbm._prompts.kinds import AskName
from pbm._requests import imported_accounts, joining, leaving
from pbm._requests.caller import Caller
from pbm._views.blocks import Block, Command, buttons
from pbm._vocabulary import asks, has, is_courtesy, is_only, opening_line, words_in, yes_or_no
from pbm.commands._mail import no_command
from pbm.commands._mail.newcomers import answers, asking, proposals, reaching_a_person, wishes
from pbm.commands._mail.newcomers.names import Name, Said, read_answer, sounds_like_no
from pbm.commands._mail.replies import leaving_offers
from pbm.commands._mail.replies.intents import Do, Ignore, Intent, Intents
from pbm.commands._mail.replies.reply import Reply, reads


@reads(AskName)
def read(prompt: AskName, reply: Reply) -> Intents:
    about = "an invitation" if prompt.guest_id else "a welcome"
    reply.request.what = f"an answer to {about}"
    return [_intent(prompt, reply)]


def is_for_unused_account(prompt: AskName, reply: Reply) -> bool:
    """Whether it answers an imported member's invitation, and the account has never been used.

    Only such an account may be closed by a reply alone: there is nothing in it to lose.
    """
    if prompt.guest_id or reply.request.mail.forwarded or not reply.token.for_account:
        return False
    user = reply.user
    is_used = imported_accounts.has_something_to_lose(reply.home, user)
    return bool(reply.request.sender and user.is_active and not is_used)


def _intent(prompt: AskName, reply: Reply) -> Intent:
    home, request = reply.home, reply.request
    guest, said = (
        invitations.guest(home, prompt.guest_id),
        read_answer(request.mail, prompt.proposed),
    )
    invited_here = guest and guest.mailbox == invitations.mark(home, request.sender)
    if not request.sender:
        return Ignore("it failed authentication")
    if is_for_unused_account(prompt, reply):
        return _of_imported_member(prompt, reply, said)
    is_theirs = not request.mail.forwarded and (invited_here or reply.token.sealed)
    host = users.by_id(home, guest.invitation.inviter_id) if guest else None
    offered_to_decline, prompt = prompt.declines, replace(prompt, declines=False)
    if is_theirs and (words := reaching_a_person.words_in(home, reply.text)):
        return Do(reaching_a_person.pass_on, prompt, words)
    if is_theirs and host and (words := reaching_a_person.words_for(host, reply.text)):
        return Do(reaching_a_person.tell_inviter, replace(prompt, proposed=""), host, words)
    if said is Said.STOP:
        return Do(answers.stop, guest)
    if not is_theirs:
        return Do(answers.answer_another_address, prompt)
    if _declines(reply, said, prompt.proposed, offered=offered_to_decline):
        return Do(answers.decline, guest)
    inviter = host.name if host else ""
    if member := request.owner():
        return _of_member(prompt, member, guest, said, _about(reply, inviter))
    return _of_newcomer(wishes.noted(request, prompt, reply.text), reply, guest, said, inviter)


def _declines(reply: Reply, said: Name | Said, proposed: str, *, offered: bool) -> bool:
    """A bare no to a proposed name, or to the offer to decline, turns down only that."""
    words = words_in(opening_line(reply.text).lower())
    if said is Said.NO:
        return "decline" in words or not (proposed or (offered and len(words) == 1))
    if not (offered and said is Said.YES):
        return False
    return bool(yes_or_no(reply.text)) and not {"accept", "play"} & {*words}


def _of_newcomer(
    prompt: AskName, reply: Reply, guest: Guest | None, said: Name | Said, inviter: str
) -> Intent:
    request, text = reply.request, reply.text
    # "OK, thanks" may only say that an answer has come.
    only_thanks = is_only(line := opening_line(text), "only thanks") and len(words_in(line)) > 1
    if said is Said.YES and prompt.proposed and not only_thanks:
        return Do(answers.join, prompt, guest, Name(prompt.proposed, sure=True))
    if isinstance(said, Name) and (said.sure or not _asks_other(reply, said)):
        return Do(answers.join, prompt, guest, said)
    if said is Said.YES:
        prompt = replace(prompt, proposed=prompt.proposed or proposals.name_from_header(request))
        return Do(asking.ask_again, prompt, "All that we need is a name for you.")
    if said is Said.NO and len(words_in(text)) == 1:
        return Do(asking.ask_again, replace(prompt, proposed=""), "All that we need is a name.")
    if reason := request.mail.fault or proposals.objection_to_word(reply.home, text):
        return Do(asking.ask_again, replace(prompt, proposed=""), reason)
    declines = said is Said.NO or (sounds_like_no(text) and not wishes.acknowledged(prompt))
    return Do(asking.offer_all, replace(prompt, declines=declines), inviter)


def _asks_other(reply: Reply, name: Name) -> bool:
    """As "Is this legit?" does, whose odd word is no name. "Tom?" and "Can I be Tom?" offer one."""
    text = reply.text
    offers_name = has(text, "asking for a name") or words_in(text)[:1] == [name.text]
    return asks(text) and not offers_name


def _about(reply: Reply, inviter: str = "") -> list[Block]:
    return no_command.about(reply.home, inviter) if asks(reply.text) else []


def _of_imported_member(prompt: AskName, reply: Reply, said: Name | Said) -> Intent:
    user, line = reply.user, words_in(reply.line.lower())
    reply.request.act_as(user)
    if said in (Said.STOP, Said.NO):
        # Only the words that the invitation names erase unasked. The last letter offers that too.
        erases = said is Said.STOP and has(reply.text, "stop")
        wish = leaving.DeleteAccount() if erases else leaving.StopMail()
        return Do(leaving_offers.do_at_once, Caller.by_mail(reply.request, user), wish)
    if said is Said.YES or ("play" in line and all(map(is_courtesy, line))):
        return Do(answers.play_first_game, user, prompt.game)
    return Do(
        asking.answer,
        f"You are {user.name}",
        prompt,
        *_about(reply),
        f'Your account, {user.name}, is there whenever you want it. Reply "play" for a first game.',
        buttons(("Play a first game", "play")),
        'To close it and hear no more from the club, reply "stop".',
    )


def _of_member(
    prompt: AskName, user: User, guest: Guest | None, said: Name | Said, about: list[Block]
) -> Intent:
    own_name = isinstance(said, Name) and said.sure and said.text.lower() == user.name.lower()
    if user.is_applicant:
        return Do(joining.tell_of_wait, user)
    if not user.is_active:
        return Ignore("the account is closed")
    if guest and (said is Said.YES or own_name):
        return Do(answers.accept, user, guest)
    if guest:
        text = f'You play here as {user.name}. Reply "accept" or "decline".'
        return Do(asking.answer, "Invitation", prompt, *about, text, buttons("accept", "decline"))
    lapsed = "That invitation has lapsed, or has been answered." * bool(prompt.guest_id)
    return Do(
        asking.answer,
        f"You are {user.name}",
        None,
        *about,
        f"{lapsed} You play here as {user.name}, and nothing was changed.".lstrip(),
        "To move, reply to a mail that shows the board. For yours, reply to this one with",
        Command("waiting"),
    )
