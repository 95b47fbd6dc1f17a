"""Tournaments: looking at them, entering, withdrawing, and challenging on a ladder."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import tournament_mail
from pbm._prompts.kinds import TournamentLetter
from pbm._requests import entering
from pbm._text import listed
from pbm._tournaments import entries, tournaments
from pbm._tournaments.terms import Format
from pbm._tournaments.tournaments import Stage, Tournament
from pbm._views import tournament_words
from pbm._views.blocks import Block, Table, buttons, paragraphs
from pbm._views.tournaments import tournament_view
from pbm._vocabulary import has, is_a, is_courtesy, words_in
from pbm.commands._mail import lists
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.grammar import page_of
from pbm.commands._mail.newcomers import wishes
from pbm.commands._mail.replies import common_questions
from pbm.commands._mail.table import Call, WrongShape, verb

GROUP = "Getting started"
#: As in "enter me in spring, please".
_FILLER = "around a tournament's name"


@verb(
    lists.GROUP,
    "tournaments [NAME] [-page=N]",
    "tournaments",
    "tournament spring",
    aliases=("tournament", "crosstable", "events"),
)
def list_tournaments(call: Call) -> None:
    """List the tournaments, or show the table, dates and time limits of one."""
    home, page = call.home, page_of(call, lists.ROWS)
    if call.words:
        _answer(call.request, tournaments.named(home, " ".join(call.words)))
        return
    found = tournaments.newest_first(home, page)
    rows = [
        (each.name, each.game, tournament_words.kind(each.terms), each.stage)
        for each in found[: lists.ROWS]
    ]
    note = (
        'Reply "tournament" and a name for its table and its dates, or "enter" and a name to play.'
    )
    table = Table(["Name", "Game", "Format", "State"], rows)
    lists.answer_table(call, "Tournaments", table, found, page, note)


def answer_unread(request: Request, prompt: TournamentLetter, *, declines: bool) -> None:
    """For a reply that is not surely understood: all that its writer may want."""
    home, user = request.home, request.user
    tournament = tournaments.by_id(home, prompt.tournament_id)
    name, offers = tournament.name, False
    lead: list[Block] = []
    is_in = user and entries.is_in(home, tournament, user)
    if is_in:
        still_in = f': you are still entered. To leave, reply "withdraw {name}"'
        state = "" if tournament.is_over else still_in
        if not tournament.is_over:
            lead = [buttons(("Withdraw", f"withdraw {name}"))] * declines
    else:
        state = ": you are not entered"
        offers = prompt.invites and not (declines or entries.why_closed(home, tournament, user))
    if offers:
        lead = paragraphs(
            f'Would you like to enter {name}? Reply "yes". It is free, beginners are welcome, and '
            "you can withdraw at any time. Its terms are below.",
            buttons(("Yes, enter", "yes")),
        )
    if prompt.invites and not prompt.partner_id and user and user.broadcasts and not is_in:
        lead += paragraphs(
            "To stay out, you need do nothing. For no more invitations to tournaments, and no "
            'broadcasts, reply "set broadcasts off".',
            buttons(("No more invitations", "set broadcasts off")),
        )
    blocks = paragraphs(f"Your reply has changed nothing{state}.", *lead, *_for_others(request))
    draft = tournament_mail.letter(home, tournament_view(home, tournament), user)
    draft = replace(draft, blocks=[*blocks, *draft.blocks])
    request.answer(replace(draft, prompt=prompt) if offers else draft)


def _for_others(request: Request) -> list[Block]:
    """For what the words ask that no entry does: of a friend, or of a person."""
    text, blocks = request.mail.text.strip(), []
    friend = wishes.friend_in(request, request.mail.text)
    if friend or has(text, "somebody else") or " me and " in text:
        blocks = paragraphs(
            "Everybody enters for themselves. To bring in somebody who is no member yet, reply "
            '"invite" and their address.',
            buttons((f"Invite {friend}", f"invite {friend}")) if friend else None,
        )
    return blocks + common_questions.to_a_person(request.home, comment_from(request, text))


def _beside(call: Call) -> list[Block]:
    """What a reply says beside its entry or withdrawal is not dropped in silence."""
    if not isinstance(call.prompt, TournamentLetter):
        return []
    known = {word.lower() for word in (call.verb.name, call.user.name, *call.words)}
    more = [
        word
        for word in words_in(call.request.mail.text.lower())
        if not (word in known or is_courtesy(word) or is_a(word, "around a wish"))
    ]
    if len(more) < 2 and not has(call.request.mail.text, "somebody else"):
        return []
    return paragraphs("Nothing else in your reply was acted on.", *_for_others(call.request))


@verb(
    GROUP,
    "enter USER PASSWORD [TOURNAMENT] [with PARTNER] [off]",
    "enter alice s3cret spring",
    changes=True,
)
def enter(call: Call) -> None:
    """Enter a tournament, or with "off" withdraw from it.

    Most can be entered after their start too. In one for pairs, name your partner, who must then
    enter too. If you name nobody, a partner is found for you. In reply to a tournament's own mail,
    its name can be left out.
    """
    tournament, words = _tournament_and_rest(call)
    if words == ["off"]:
        _withdraw(call, tournament)
        return
    if words and not (len(words) == 2 and words[0] in ("with", "and")):
        raise WrongShape(
            'Only "off", or "with" and a partner, may follow the name of the tournament.'
        )
    partner = users.active(call.home, words[1], "Your partner's userid") if words else None
    entering.enter(call.caller, tournament, partner)
    when = "" if tournament.started else " Your boards come when it starts."
    _answer(call.request, tournament, f"You are entered.{when}", _beside(call))


@verb(GROUP, "withdraw USER PASSWORD [TOURNAMENT]", "withdraw alice s3cret spring", changes=True)
def withdraw(call: Call) -> None:
    """Withdraw from a tournament, before or after its start.

    You get no new games in it. Those that you have in play go on, unless you resign them.
    """
    tournament, words = _tournament_and_rest(call)
    if words:
        raise WrongShape("Nothing may follow the name of the tournament.")
    _withdraw(call, tournament)


def _withdraw(call: Call, tournament: Tournament) -> None:
    boards = entering.withdraw(call.caller, tournament)
    words = "You had not entered." if boards is None else "You have withdrawn."
    if boards:
        words += (
            " You get no new games. What you have in play goes on, unless you resign it by "
            f"replying to its own mail: board{'s' * (len(boards) > 1)} {listed(map(str, boards))}."
        )
    _answer(call.request, tournament, words, _beside(call))


@verb(
    GROUP,
    "climb USER PASSWORD [LADDER] RIVAL",
    "climb alice s3cret steps bob",
    aliases=("ladder challenge",),
    changes=True,
)
def climb(call: Call) -> None:
    """Challenge a player a few rungs above you on a ladder. Win, and you take their rung.

    The game starts at once, and you move first. If you are on one ladder, its name can be left out.
    """
    home, user = call.home, call.user
    if not 1 <= len(call.words) <= 2:
        raise WrongShape(
            'Name whom you challenge. "tournament" and the ladder\'s name shows who is near.'
        )
    *name, rival = call.words
    own = [
        each
        for each in tournaments.entered_by(home, user)
        if each.terms.format is Format.LADDER and each.stage is Stage.IN_PLAY
    ]
    ladder = (
        tournaments.named(home, name[0]) if name else own[0] if len(own) == 1 else _answered(call)
    )
    if not ladder:
        raise WrongShape('Name the ladder too. "tournaments" lists them.')
    other = users.active(home, rival.partition("+")[0])
    match = entering.climb(call.caller, ladder, other)
    call.request.match_id = match.id
    text = f"You have challenged {other.name}. The game is {match.title}, which is on its way."
    call.request.answer(tournament_mail.about(ladder, text))


def _answer(
    request: Request, tournament: Tournament, words: str = "", more: Sequence[Block] = ()
) -> None:
    """`more` follows the words."""
    view, reader = tournament_view(request.home, tournament), request.user or request.owner()
    draft = tournament_mail.letter(request.home, view, reader, words)
    request.answer(replace(draft, blocks=[*draft.blocks[:1], *more, *draft.blocks[1:]]))


def _tournament_and_rest(call: Call) -> tuple[Tournament, list[str]]:
    """The tournament that is named, or else the one whose letter is being answered."""
    home = call.home
    words = re.findall(r"[^\s,!.\"]+", " ".join(call.words).lower())
    # A tournament or a partner may be called like a filler.
    while words and is_a(words[0], _FILLER) and not tournaments.find(home, words[0]):
        words.pop(0)
    while len(words) > 1 and is_a(words[-1], _FILLER) and words[-2] not in ("with", "and"):
        words.pop()
    if words and (tournaments.find(home, words[0]) or words[0] not in ("off", "with")):
        return tournaments.named(home, words[0]), words[1:]
    if tournament := _answered(call):
        return tournament, words
    to_enter = call.verb.name == "enter" and not words
    fitting = [
        f'"{call.verb.name} {each.name}"'
        for each in tournaments.newest_first(home)
        if not each.is_over and entries.is_in(home, each, call.user) != to_enter
    ]
    hint = f", as in {listed(fitting[:3], 'or')}" if fitting else ""
    raise Refusal(
        f'Put the name of a tournament after "{call.verb.name}"{hint}. "tournaments" lists them.'
    )


def _answered(call: Call) -> Tournament | None:
    if isinstance(call.prompt, TournamentLetter):
        return tournaments.by_id(call.home, call.prompt.tournament_id)
    return None
