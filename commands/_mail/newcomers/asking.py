"""The letters that ask a newcomer for a name, and how many of them one mailbox gets."""

from dataclasses import replace

from pbm._accounts import addresses, limits
from pbm._address_syntax import mailbox_of
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import greetings
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches import on_offer
from pbm._moderation import moderators
from pbm._prompts import prompts
from pbm._prompts.kinds import AskName
from pbm._views import lessons
from pbm._views.blocks import Block, Command, Heading, buttons, group, paragraphs
from pbm._vocabulary import asks
from pbm.boards._registry import key_of, stored_game
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.newcomers import facts, names, proposals, wishes
from pbm.commands._mail.table import Call

#: A button holds the words that it sends, and mail programs cut a long one.
_MOST_ON_A_BUTTON = 600


def is_stranger(request: Request) -> bool:
    token = request.token
    return not ((token and token.user_id) or addresses.owners(request.home, request.mail.sender))


def send_welcome(request: Request, question: AskName, remark: str = "") -> None:
    home = request.home
    if addresses.is_banned(home, request.sender):
        request.ignore("its mailbox is banned")
        return
    if not limits.WELCOMES.take(home, mailbox_of(request.sender)):
        request.ignore("a stranger who has had a welcome this month")
        return
    request.what, request.outcome, request.reason = "a first mail", Outcome.ANSWERED, ""
    game, approval = on_offer.first_game(request.home, question.game), greetings.approval(home)
    title = f"Welcome{greetings.of_club(home, ' to {}')}"
    draft = notice(
        title,
        f"{title}! Here you play board games by mail, a move whenever it suits you.",
        *greetings.own_words(home),
        remark,
        *(about(request) if asks(f"{request.mail.subject}\n{request.mail.text}") else []),
        *_name_question(request, question),
        f"{f'{approval} It is' if approval else 'Your first board comes straight back:'} "
        f"{game.title}, against the server's own player. You need no password, and other players "
        "never see your address.",
        # The From line may be forged, so a welcome repeats nothing that the mail said.
        "" if question.friend else wishes.acknowledged(question),
        lessons.in_letter(lessons.for_beginner(game)),
    )
    request.answer(replace(draft, prompt=question))


def with_name_question(call: Call, draft: Draft) -> Draft:
    """Help for a stranger ends with the way in. It keeps any invitation that they are answering."""
    request, token = call.request, call.request.token
    asked = prompts.recall(call.home, token.key) if token and token.sealed else None
    if not isinstance(asked, AskName):
        game = key_of(call.game) if call.game_named else ""
        asked = AskName(game, proposed=proposals.name_from_first_mail(request))
    return with_way_in(request, draft, replace(asked, declines=False))


def with_way_in(request: Request, draft: Draft, question: AskName) -> Draft:
    blocks = [*draft.blocks, Heading("To start playing"), *_name_question(request, question)]
    return replace(draft, blocks=blocks, prompt=question)


def ask_again(request: Request, question: AskName, reason: str) -> None:
    way_out = 'If you would rather not play, reply "stop".'
    asked = paragraphs(reason, wishes.acknowledged(question), *_name_question(request, question))
    answer(request, "Your name", question, *asked, way_out)


def about(request: Request, inviter: str = "") -> list[Block]:
    """What the server is, and how somebody with no account reaches a person."""
    person = (
        'To ask a person, reply with "moderator" and then your question. The moderators will see '
        "your address, so that they can answer."
    )
    has_person = bool(moderators.everyone(request.home))
    return paragraphs(*greetings.about_server(request.home, inviter), person * has_person)


def offer_all(request: Request, question: AskName, inviter: str) -> None:
    """For words that are not surely understood: all that a newcomer can want, likeliest first."""
    home, text = request.home, request.mail.text
    first = stored_game(question.game) if inviter else None
    first = first or on_offer.first_game(home, question.game)
    game = wishes.game_in(text) or first
    against = inviter or "the computer"
    name = proposals.free_name(home, names.introduced(text))
    name = name or question.proposed or proposals.name_from_header(request)
    told = f", and {inviter} is told" * bool(inviter)
    play = f"To play {first.title} against {against}, reply"
    taps = [(f"Play as {name}", "yes")] * bool(name) + [("Decline", "decline")]
    if question.declines:
        ways = [
            f'It sounds as if you would rather not play. Reply "yes" to decline{told}.',
            f"{play} with a name to play under: one word.",
        ]
        taps = [("Decline", "decline"), *[(f"Play as {name}", f"call me {name}")] * bool(name)]
    else:
        how = f'"yes" to play as {name}, or reply with another name' if name else ""
        ways = [
            f"{play} {how or 'with a name to play under: one word'}.",
            f'If you would rather not, reply "decline"{told}.',
        ]
    to_people, sending = _ways_to_people(request, inviter)
    answer(
        request,
        "Decline?" if question.declines else "About this server" if asks(text) else "Your name",
        replace(question, proposed="" if question.declines else name),
        *([] if question.declines else facts.answers(home, text, game)),
        wishes.acknowledged(question),
        *ways,
        greetings.approval(home),
        to_people,
        buttons(*taps, *sending),
        *greetings.about_server(home, inviter),
        *([] if question.declines else facts.others(home, text, game)),
        'To hear no more from us, reply "stop".',
    )


def _ways_to_people(request: Request, inviter: str) -> tuple[str, list[tuple[str, str]]]:
    readers = {inviter: f"tell {inviter}"} if inviter else {}
    if moderators.everyone(request.home):
        readers["the moderators"] = "moderator"
    if not readers:
        return "", []
    ways = " ".join(
        f'To send them to {who}, reply "{mark}" and then the words.'
        for who, mark in readers.items()
    )
    # The buttons hold the words, so that none of them need be stored.
    words = comment_from(request, request.mail.text).strip()
    taps = [(f"Send my words to {who}", f"{mark}: {words}") for who, mark in readers.items()]
    text = f"No person has read your words. {ways} Whoever gets them sees your address."
    return text, taps if 0 < len(words) <= _MOST_ON_A_BUTTON else []


def answer(request: Request, topic: str, question: AskName | None, *parts: str | Block) -> None:
    """Send an answer, up to a limit for each mailbox, which ends any mail loop."""
    home, mailbox, limit = request.home, mailbox_of(request.sender), limits.NAME_QUESTIONS
    if not limit.take(home, mailbox):
        request.ignore(f"it has had {limit.size} such answers")
        return
    last = bool(question) and limit.is_spent(home, mailbox)
    draft = notice(topic, *parts, last * "We will not ask again, but a clear answer still works.")
    request.answer(replace(draft, prompt=question) if question else draft)


def _name_question(request: Request, question: AskName) -> list[Block]:
    """The words that ask for a name, with an example that suits the reader."""
    if question.proposed:
        ask = f'Reply "yes" to play as {question.proposed}, or reply with another name.'
        return paragraphs(ask, buttons((f"Play as {question.proposed}", "yes")))
    ask = "What name would you like to play under? Reply with just that"
    example = proposals.name_from_header(request)
    return paragraphs(
        group(f"{ask}, such as", Command(example)) if example else f"{ask}: one word."
    )
