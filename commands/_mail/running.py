"""Running one parsed command, and wording its refusal."""

from dataclasses import replace

from pbm._accounts import seen, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.inbound import rate_limits
from pbm._mail.inbound.login import log_in
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import board_mail
from pbm._mail.outbound.drafts import Draft
from pbm._matches import match as matches
from pbm._prompts.kinds import Prompt
from pbm._requests import screening
from pbm._views.blocks import Block, Command, buttons, group, paragraphs
from pbm._views.quote_markers import REFUSAL_OPENING
from pbm.boards import Game, IllegalMove, UnreadableMove
from pbm.commands._mail import comments, examples, grammar
from pbm.commands._mail.advice import advice
from pbm.commands._mail.table import Call, WrongShape

REFUSALS = (Refusal, IllegalMove)


def run(call: Call, body: str, *, beside_changes: bool = False) -> None:
    """Do all of the command, or raise one of REFUSALS and do none of it.

    `beside_changes`: another command in the same mail changes something.
    """
    request, verb = call.request, call.verb
    request.match_id = None
    request.what = f"{call.game_named.name} {verb.name}" if call.game_named else verb.name
    request.named = _named(call) or request.named
    with call.home.db.transaction():
        _find_board(call)
        grammar.check_shape(call)
        if call.passwords and verb.name != "signup":
            log_in(request, call.slots["USER"], call.passwords[0], or_code=verb.password_only)
            request.what += f" by {call.user.name}"
        if verb.name != "multiple":  # each of its lines comes here too
            rate_limits.require_room(request, changes=verb.changes or beside_changes)
        if verb.changes:
            _refuse_repeat(call)
        if verb.changes and verb.name != "import":  # whose body is a file
            is_note = verb.name == "note"
            call.comment = comments.comment_from(request, body, call.passwords, is_note=is_note)
        verb.run(call)
    if verb.changes:
        request.outcome = Outcome.DONE


def _named(call: Call) -> User | None:
    """The account in whose name the command is given, even if its password is wrong."""
    verb, user = call.verb, users.find(call.home, call.slots.get("USER", ""))
    if not (user and (verb.takes_password or verb.changes)):
        return None
    # In "message bob" the sender has left themselves out, and bob is the reader.
    return user if call.passwords or verb.name != "message" else None


def _find_board(call: Call) -> None:
    word = call.slots.get("BOARD") or call.slots.get("BOARD|all")
    if word is None or ("BOARD|all" in call.slots and word.lower() == "all"):
        return
    if not (found := grammar.board_and_turn(word)) or found[1] is not None:
        raise WrongShape(f'The number of a board, such as 101, must follow "{call.verb.name}".')
    call.match_named = call.board(found[0])
    call.request.match_id = call.match.id
    call.request.what += f" {call.match.board}"


def _refuse_repeat(call: Call) -> None:
    """People answer their own sent mail, and its Subject still holds the old command."""
    words = " ".join([*call.slots.values(), *call.words, *sorted(call.options)]).lower()
    mark = call.home.sign("command", call.game_named and call.game.name, call.verb.name, words)
    if call.request.mail.prefixed and not call.in_reply and seen.is_seen(call.home, mark):
        raise Refusal(
            "This looks like a reply to a mail that you sent, and the command in it has already "
            "been run. To run it again, send it in a new mail."
        )
    seen.mark_seen(call.home, mark)


def explain(request: Request, error: Exception, call: Call | None) -> list[Block]:
    """The reason for the sender, with the syntax where it helps. The log gets its gist."""
    passwords = call.passwords if call else []
    # Our own refusals repeat nothing that was typed, but a plugin's may.
    from_game = isinstance(error, IllegalMove)
    reason = screening.without(passwords, str(error)) if from_game else str(error)
    if from_game:  # the details could give away a face-down or queued move
        request.reason = "not a move" if isinstance(error, UnreadableMove) else "an illegal move"
    else:
        request.reason = reason.split("\n")[0].split(". ")[0].rstrip(".:")
    blocks = paragraphs(f"{reason} {advice(error)}".rstrip(), *getattr(error, "__notes__", ()))
    if isinstance(error, grammar.NoCommand) and error.usage:
        blocks.append(Command(error.usage))
    if call and (isinstance(error, WrongShape) or (passwords and not request.user)):
        blocks += _usage(call, wrong_shape=isinstance(error, WrongShape))
    return blocks


def _usage(call: Call, *, wrong_shape: bool) -> list[Block]:
    """How the command goes, in the form that this sender can use."""
    request, verb = call.request, call.verb
    game = call.game_named.name if call.game_named else "GAME"
    usage = verb.usage.replace("GAME|all", "GAME").replace("GAME ", f"{game} ", 1)
    way, needs_code, shorter = "", "", None
    if call.in_reply and verb.password_only and wrong_shape:
        needs_code = "A reply alone cannot do that. It takes a password, or a code"
    if call.in_reply and request.user:
        usage = examples.in_a_reply(verb, usage, request.user)
    elif verb.name != "signup" and (reader := request.owner()):
        if reader.password_hash or not verb.takes_password:
            if verb.takes_password and not (verb.password_only or verb.needs_game):
                in_a_reply = Command(examples.in_a_reply(verb, usage, reader))
                shorter = group("Or reply to this mail, with no password:", in_a_reply)
            usage = usage.replace(" USER ", f" {reader.name} ", 1)
        elif verb.password_only:
            usage = examples.in_a_reply(verb, usage, reader)
            needs_code = "You have no password, so this takes a code"
        else:
            usage = examples.in_a_reply(verb, usage, reader)
            way = f", as a reply to {'a board' if 'BOARD' in verb.slots else 'this'} mail"
    lead = f'The command goes like this{way} ("help {verb.name}" says more):'
    code = group(f'{needs_code}: for one, reply "reset".', buttons(("Send me a code", "reset")))
    return paragraphs(group(lead, Command(usage)), shorter, code if needs_code else None)


def refuse(
    request: Request,
    reason: list[Block],
    game: type[Game] | None = None,
    *,
    prompt: Prompt | None = None,
) -> None:
    """Tell the sender, with the unchanged board if the mail was about one."""
    request.outcome = Outcome.REFUSED
    confirmed = "Your reply did confirm your address, though." if request.confirmed else ""
    blocks = paragraphs(REFUSAL_OPENING, *reason, "Nothing was changed.", confirmed)
    match = matches.by_id(request.home, request.match_id) if request.match_id else None
    if match and match.has_started and match.has_its_game:
        board, user = board_mail.for_sender(request, match)
        blocks += board.blocks
        draft = replace(board, subject=f"{match.title} Error", blocks=blocks, secret=True)
        request.answer(draft, user)
    else:
        about = match.title if match else game.title if game else "PBM"
        request.answer(
            Draft(f"{about} Error", blocks, prompt=prompt), request.user if prompt else None
        )
