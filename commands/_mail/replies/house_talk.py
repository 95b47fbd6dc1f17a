"""Words at a board where nobody but the house could read them."""

from dataclasses import replace

from pbm._errors import Refusal
from pbm._mail.outbound import board_mail
from pbm._matches.coaching import why_no_hint, why_no_review
from pbm._matches.match import State
from pbm._prompts.kinds import BoardInfo, ShownBoard, ShownHint
from pbm._reviews import hints, mailing
from pbm._views.blocks import HowToPlay, paragraphs
from pbm._vocabulary import asks, has
from pbm.commands._mail import no_command
from pbm.commands._mail.replies import board_facts, common_questions, short_forms
from pbm.commands._mail.replies.intents import Ask, Intents, Run
from pbm.commands._mail.replies.reply import Reply


def is_only_reader(reply: Reply) -> bool:
    match = reply.match
    if not match or match.setup.has("publiccomments"):
        return False
    return sum(seat.is_person for seat in match.seats) == 1


def coaching(reply: Reply, words: str) -> Intents:
    """The advice that the game has to offer, if the words name any. It plays nothing."""
    wants_hint = has(words, "wish for a hint")
    if not (wants_hint or has(words, "wish for a review")):
        return []
    verb = "hint" if wants_hint and reply.board.state is not State.OVER else "review"
    reply.require_account()
    call = short_forms.command_in(reply.request, verb, reply.user, reply.board)
    assert call
    call.prompt = reply.prompt
    return [Run(call)]


def answer_question(reply: Reply, words: str) -> Intents:
    """A newcomer's first board is against the house, so this is where they ask what all this is."""
    if not isinstance(reply.prompt, ShownBoard | BoardInfo):
        return []
    house = f"Your opponent is a program too: the house reads no mail.{_other_ways(reply)}"
    if reply.board.state is State.OVER:
        house = str(refusal(reply))
    if board_facts.are_wanted(reply, words):
        facts = board_facts.letter(reply.board, reply.seat, words, house)
        about = [b for b in no_command.about(reply.home) if b not in facts.blocks]
        blocks = [*facts.blocks, *about]
        return [Ask(replace(facts, blocks=blocks), "a question")]
    if not asks(words) or reply.board.state is State.OVER:
        return []
    board, _ = board_mail.for_sender(reply.request, reply.board)
    short = HowToPlay(reply.board.setup.start().first_lesson())
    rules = [] if any(isinstance(each, HowToPlay) for each in board.blocks) else [short]
    blocks = paragraphs(*no_command.about(reply.home), house, *rules, *board.blocks)
    draft = replace(board, subject=f"{reply.board.title} question", blocks=blocks, secret=True)
    return [Ask(draft, "a question")]


def hint_again(reply: Reply) -> Intents:
    """For words about a hint, while the position is still the same."""
    is_hint = isinstance(reply.prompt, ShownHint) and reply.is_current
    if not (is_hint and (hint := hints.of(reply.board, reply.user))):
        return []
    remark = "The house reads no mail, and can say no more about its hint than this."
    return [Ask(mailing.hint_draft(reply.board, reply.user, hint, remark), "words about a hint")]


def refusal(reply: Reply) -> Refusal:
    """It names what can be asked for instead."""
    match = reply.board
    if match.state is State.OVER:
        review = "" if why_no_review(match) else ' "review" shows where it turned.'
        return Refusal(
            'The game is over, and the house reads no mail. Reply "rematch" to play again.'
            f"{review}{_other_ways(reply)}"
        )
    hint = "" if why_no_hint(match, reply.seat) else ' "hint" suggests one.'
    return Refusal(
        "That is no move, and the house reads no mail. It is still your turn: reply with a "
        f'move alone on the first line.{hint} "moves" lists them, and "rules" explains them.'
        f"{_other_ways(reply)}"
    )


def _other_ways(reply: Reply) -> str:
    """Nothing is run on a guess: "please resign" may be said to the house."""
    if "@" in reply.line:
        return ' To ask a friend to a game, reply with "invite" and their address, and no more.'
    person = common_questions.way_to_a_person(reply.home)
    return f' "help commands" lists what else you can ask for. {person}'.rstrip()
