"""A reply to a preview. Its moves go on with the preview, and never reach the real board."""

from dataclasses import replace

from pbm._mail.outbound.drafts import notice
from pbm._prompts.kinds import Preview
from pbm._records.sealing import KeptSecret
from pbm._views.quote_markers import REFUSAL_OPENING
from pbm._vocabulary import is_ordinary, opening_line, words_in, yes_or_no
from pbm.commands._mail import grammar
from pbm.commands._mail.replies import commands, finding_moves, several_lines, talk, to_board
from pbm.commands._mail.replies.intents import Ask, Attempt, Intents, Run
from pbm.commands._mail.replies.reply import Reply, reads
from pbm.commands._mail.running import explain


@reads(Preview)
def read(prompt: Preview, reply: Reply) -> Intents:
    if not reply.match or yes_or_no(opening_line(reply.text), "play"):
        return _read_as_one(prompt, reply)
    return several_lines.read(reply, lambda one: _read_as_one(prompt, one))


def _read_as_one(prompt: Preview, reply: Reply) -> Intents:
    def extend() -> Intents:
        call = grammar.parse(reply.request, f"{prompt.command} {reply.line}")
        return [Attempt(Run(call), lambda error: _refuse(reply, error))]

    if not reply.match:
        return commands.read(reply, extend)
    return to_board.read_with(
        reply, extend, lambda: extend() if _may_be_moves(reply) else talk.unmarked(reply)
    )


def _refuse(reply: Reply, error: Exception) -> Intents:
    """A refusal with the real board would have the corrected move played for real."""
    again = "Reply to this mail with the moves corrected, and the preview goes on."
    if isinstance(error, KeptSecret):
        again = "No move can be tried on this board. To play, reply to the board mail."
    draft = notice("Preview Error", REFUSAL_OPENING, *explain(reply.request, error, None), again)
    draft = replace(draft, match_id=reply.token.match_id or None, prompt=reply.prompt)
    return [Ask(draft, reply.request.reason)]


def _may_be_moves(reply: Reply) -> bool:
    """Mistyped ones too: taken for talk, they would be corrected on the real board."""
    first = reply.line.partition(" ")[0]
    is_odd_word = first == reply.line and not all(map(is_ordinary, words_in(first)))
    looks_like_one = is_odd_word or any(map(str.isdigit, first))
    return looks_like_one or bool(first and finding_moves.read(reply.board, reply.seat, first))
