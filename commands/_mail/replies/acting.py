"""A moderator's reply to an alert, a report or a question. It does only what was offered."""

import re

from pbm._errors import Refusal
from pbm._mail.outbound import memos
from pbm._mail.outbound.drafts import notice
from pbm._mail.outbound.memos import Alert, Plea, Proposal
from pbm._moderation import moderators, remedies
from pbm._text import listed, nearest, plain
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.moderate import carry_out
from pbm.commands._mail.replies.model import NO, YES, Reply

_ELSEWHERE = 'For anything else, reply "moderate", your password and the command.'


def acts(reply: Reply) -> bool:
    """False, with nothing done, if the first line is not for this."""
    memo, line = reply.memo, reply.line.lower()
    if isinstance(memo, Proposal) and (YES.fullmatch(line) or NO.fullmatch(line)):
        _require_moderator(reply)
        memos.drop(reply.home, reply.token)  # a second "yes" must not take back a second turn
        if NO.fullmatch(line):
            reply.request.answer(notice("Moderating: dropped", "Nothing was changed."))
        else:
            carry_out(reply.request, reply.user, [memo.words], memo.body, memo.question)
        return True
    if not isinstance(memo, Alert | Plea):
        return False
    command, _, reason = reply.line.partition(":")
    word, *rest = command.replace(",", " ").rstrip("!").split() or [""]
    offered = remedies.subjects_by_word(memo.remedies)
    if (word := word.lower()) not in remedies.WORDS:
        # A slip must not reach a member as a message.
        if offered and not rest and (YES.fullmatch(word) or nearest(word, offered, 0.8)):
            raise Refusal(f"Nothing was done or passed on. {_choices(memo)}")
        return False
    if word not in offered:
        chat = ' To send these words, put "chat" in front.' * reply.can_talk
        raise Refusal(f"A reply acts only on what its mail was about. {_choices(memo)}{chat}")
    _require_moderator(reply)
    subjects, more = _subjects(word, offered[word], rest)
    chosen = (each for each in dict.fromkeys(memo.remedies) if each.split(" ", 2)[1:] in subjects)
    body = comment_from(reply.request, f"{reason.strip()}\n{reply.rest}")
    carry_out(reply.request, reply.user, [[*each.split(), *more] for each in chosen], body)
    return True


def refuse_other(reply: Reply) -> None:
    """For a reply to an alert or a question that is neither an answer nor a command."""
    if isinstance(reply.memo, Proposal):
        raise Refusal('Answer that mail with "yes" or "no" alone on the first line.')
    if isinstance(reply.memo, Alert):
        raise Refusal(f"Nobody reads answers to that mail. {_choices(reply.memo)}")


def _require_moderator(reply: Reply) -> None:
    moderators.require(reply.home, reply.user)
    if not reply.token.for_account:
        raise Refusal(
            "That mail is too old to act on, or your password or address has changed since. "
            'Reply "moderate", your password and the command.'
        )


def _choices(memo: Alert | Plea) -> str:
    words = listed((f'"{word}"' for word in remedies.subjects_by_word(memo.remedies)), "or")
    return f"Answer that mail with {words}. {_ELSEWHERE}" if words else _ELSEWHERE


def _subjects(word: str, offered: list[str], rest: list[str]) -> tuple[list[list[str]], list[str]]:
    """Each chosen subject after its word, and the further words for the command."""
    typed, then = " ".join(rest), remedies.WORDS[word].then
    if typed.lower() == "all" and word in remedies.FOR_ALL:
        return [[word, subject] for subject in offered], []
    chosen, more = offered, typed
    for subject in offered:
        if found := re.match(rf"{_spellings(subject)}(?: |$)", typed, re.IGNORECASE):
            chosen, more = [subject], typed[found.end() :]
    if then == "DAYS":
        more = re.sub(r"^(?:by )?(\S+?) ?days?$", r"\1", more, flags=re.IGNORECASE)
    # "extend 102" names another board, and not a number of days.
    is_stray = more and (not then or re.match(r"(?:\S+ )?#?[0-9]{3,}\b|.*(?<!\w)-", more))
    if len(chosen) > 1 or is_stray:
        raise Refusal(
            f"A reply acts only on what its mail was about, which is {listed(offered)}. Write "
            f'"{plain(f"{word} {offered[0]} {then}")}", and any reason after a colon. {_ELSEWHERE}'
        )
    return [[word, chosen[0]]], more.split()


def _spellings(subject: str) -> str:
    """A board is "octex 101" in a command, and "Octex Board 101" in prose."""
    return " (?:board )?#?".join(map(re.escape, subject.split()))
