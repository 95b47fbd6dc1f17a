"""Several commands in one mail."""

from itertools import takewhile

from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import outbox
from pbm._text import plain
from pbm._views.blocks import Block
from pbm._views.quote_markers import REFUSAL_OPENING
from pbm.commands._mail.grammar import parse
from pbm.commands._mail.running import REFUSALS, explain, run
from pbm.commands._mail.table import Call, verb

MAX_COMMANDS = 25
MAX_ANSWERS = 30
#: All that one mail causes, counting those to other players and to watchers.
MAX_LETTERS = 200
#: A move writes a dozen rows, but a game that starts late in another copies each of its moves.
MAX_ROWS = 3000
_MAX_LINE = 2000


class Allowance:
    """What the commands of one mail may cause between them."""

    def __init__(self, request: Request) -> None:
        self._request, home = request, request.home
        self._letters, self._rows = outbox.count(home), home.db.conn.total_changes

    def require_room(self) -> None:
        home = self._request.home
        if self._request.answers >= MAX_ANSWERS:
            raise Refusal(f"One mail gets about {MAX_ANSWERS} answers. Send the rest in another.")
        if outbox.count(home) - self._letters >= MAX_LETTERS:
            raise Refusal(
                f"One mail may cause about {MAX_LETTERS} letters. Send the rest in another."
            )
        if home.db.conn.total_changes - self._rows >= MAX_ROWS:
            raise Refusal("That is as much as one mail may store. Send the rest in another.")


@verb("Playing", "multiple", "multiple")
def multiple(call: Call) -> None:
    """Run the commands in the body, one a line, 25 at most.

    They end at a line "end", a signature or a quote. The first that fails stops the rest, and the
    answer says what was and was not done.
    """
    request, lines = call.request, lines_in(call.request)
    done: list[str] = []
    failure: list[Block] = []
    changes, allowance = _any_changes(request, lines), Allowance(request)
    for line in lines:
        each = None
        try:
            each = parse(request, line)
            if each.verb is call.verb:
                raise Refusal('"multiple" cannot hold another "multiple".')
            allowance.require_room()
            run(each, "", beside_changes=changes)
        except REFUSALS as error:
            failure = explain(request, error, each)
            break
        done.append(request.what)
    request.what = f"multiple ({'; '.join(done)})"
    report = [f"Line {number}: done ({what})." for number, what in enumerate(done, 1)]
    if not failure:
        call.answer("Multiple", "\n".join(report))
        return
    if request.outcome is not Outcome.DONE:
        request.outcome = Outcome.REFUSED
    report.append(f"Line {len(done) + 1}: FAILED, and changed nothing.")
    report += [f"Line {number}: not tried." for number in range(len(done) + 2, len(lines) + 1)]
    call.answer("Multiple Error", REFUSAL_OPENING, "\n".join(report), *failure)


def _any_changes(request: Request, lines: list[str]) -> bool:
    try:
        return any(parse(request, line).verb.changes for line in lines)
    except Refusal:  # no line after that one is run
        return False


def lines_in(request: Request) -> list[str]:
    typed = filter(None, map(plain, request.mail.first_passage.split("\n")))
    lines = list(takewhile(lambda line: line.lower().rstrip(".") != "end", typed))
    if lines and lines[0].lower() == "multiple":  # as the first line of a reply
        del lines[0]
    if not lines:
        need = '"multiple" needs commands in the body of the mail, one a line.'
        raise Refusal(request.mail.fault or need)
    if len(lines) > MAX_COMMANDS or max(map(len, lines)) > _MAX_LINE:
        raise Refusal(f"Send {MAX_COMMANDS} commands at most, each within {_MAX_LINE} characters.")
    return lines
