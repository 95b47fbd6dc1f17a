"""A request in a member's own words gets an offer, which one "yes" takes up.

Nothing is changed on a guess. Only a preview is made at once, as it changes nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pbm._accounts import limits, users
from pbm._accounts.users import HOUSE, User
from pbm._dates import span_in
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import tokens
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches import match as matches
from pbm._matches import offers, queries, vacations
from pbm._matches.match import Match, State
from pbm._moderation import moderators
from pbm._prompts import prompts
from pbm._prompts.kinds import (
    MODERATORS,
    AboutBoard,
    ConfirmMove,
    Conversation,
    ModeratorMessage,
    TournamentLetter,
)
from pbm._records.setup import has_levels
from pbm._requests import account_questions, board_questions, leaving, questions, screening
from pbm._requests.questions import Question
from pbm._store.rows import Page
from pbm._tournaments import entries, tournaments
from pbm._vocabulary import has, words_in
from pbm.boards._registry import find_game
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.replies import asking_back, doubts, finding_moves, plans, short_forms
from pbm.commands._mail.replies.everyday_wishes import Want, wants_in
from pbm.commands._mail.replies.intents import Attempt, Do, Ignore, Intents, Refuse, Run
from pbm.commands._mail.replies.reply import Reply
from pbm.commands._mail.running import explain

#: In days, where the words name no length.
_USUAL_LENGTH = {Want.VACATION: 7, Want.TIME: 3}
#: If the words could be about several boards or tournaments, up to so many get an offer each.
_MOST_OFFERS = 3
#: Words that ask for one of these are for the server alone.
_PRIVATE = (Want.NO_GAMES, Want.BLOCK, Want.DAILY_MAIL, Want.EVERY_MAIL, Want.PLAIN_TEXT)
_AT_BOARD = {
    Want.RESIGNATION: (board_questions.Resign, "resign"),
    Want.DRAW: (board_questions.OfferDraw, "propose"),
    Want.TAKE_BACK: (board_questions.TakeBack, "undo"),
}


class Wished(NamedTuple):
    #: They go last, so that the offer is about the board as the mail has left it.
    intents: Intents
    #: Whether the words may still reach those whom they were written to.
    passes_on: bool


def read(request: Request, reply: Reply | None, words: str) -> Wished | None:
    """`words` have been screened. None if they ask for nothing that could be offered."""
    user = request.owner()
    if not (user and user.is_active) or screening.may_hold_password(user.name, words):
        return None
    prompt = reply and reply.prompt
    if isinstance(prompt, ModeratorMessage) or (
        isinstance(prompt, Conversation) and prompt.other_id == MODERATORS
    ):
        return None  # a person reads these, and can do more than an offer
    prose = _Prose(request, reply, user, words)
    why = doubts.why_private(reply, words) if reply and prose.is_read else ""
    if why and Want.BLOCK not in prose.wants:
        return Wished([Do(_hold, prose, why)], passes_on=False)
    if intents := _read_plan(prose):
        return Wished(intents, passes_on=False)
    for want in prose.wants:
        if _questions(prose, want):
            passes_on = want not in _PRIVATE
            return Wished([Do(_offer_wanted, prose, want, passes_on)], passes_on)
    return None


def in_mail(request: Request, reply: Reply | None, text: str) -> Intents:
    """For words that would reach nobody, and have not been screened."""
    if request.mail.forwarded or len(text) > screening.MAX_COMMENT:
        return []
    wished = read(request, reply, words := comment_from(request, text))
    is_echo = reply and isinstance(reply.prompt, Question)  # as an auto-responder's would be
    if wished and is_echo and limits.SAME_WORDS.is_spent(request.home, _mark(request, words)):
        return [Ignore("the same words have had their offer")]
    return wished.intents if wished else []


@dataclass
class _Prose:
    """A member's words, and what they may be about."""

    request: Request
    reply: Reply | None
    user: User
    words: str

    @cached_property
    def names(self) -> list[str]:
        return [word.lower().removesuffix("'s") for word in words_in(self.words)]

    @cached_property
    def wants(self) -> list[Want]:
        found = wants_in(self.words)
        leaves = self.letters_tournament and has(self.words, "wish to withdraw")
        return [Want.WITHDRAWAL, *found] if leaves and not has(self.words, "staying") else found

    @property
    def letters_tournament(self) -> int | None:
        prompt = self.reply and self.reply.prompt
        return prompt.tournament_id if isinstance(prompt, TournamentLetter) else None

    @property
    def board(self) -> Match | None:
        """The letter's, as it is now."""
        match = self.reply and self.reply.match
        return matches.by_id(match.home, match.id) if match else None

    @property
    def listeners(self) -> list[int]:
        """The people whom the words would reach."""
        to = self.reply and self.reply.talks_to
        if isinstance(to, Conversation):
            return [to.other_id]
        people = [seat.user_id for seat in to.seats if seat.is_person] if to else []
        return [each for each in people if each and each != self.user.id]

    @property
    def is_read(self) -> bool:
        """Whether anybody but the house could read the words."""
        board = self.reply and self.reply.match
        return bool(self.listeners or (board and board.setup.has("publiccomments")))

    def boards(self, state: State) -> list[Match]:
        """The letter's board, or else those of the member's that the words fit best."""
        if board := self.board:
            return [board] if board.state is state else []
        which = queries.Filter([state])
        found = queries.of_players(self.request.home, None, [self.user], which, Page(100))
        prompt, names = self.reply and self.reply.prompt, set(self.names) - {self.user.name.lower()}
        other = prompt.other_id if isinstance(prompt, Conversation) else None
        for fitting in (
            [m for m in found if str(m.board) in names],
            [m for m in found if m.game in names],
            [m for m in found if any(s.name.lower() in names for s in m.seats)],
            [m for m in found if other and any(s.user_id == other for s in m.seats)],
            [m for m in found if m.tournament_id and m.tournament_id == self.letters_tournament],
        ):
            found = [match for match in found if match in fitting] or found
        return found


def _read_plan(prose: _Prose) -> Intents:
    request, reply, user = prose.request, prose.reply, prose.user
    if len(boards := prose.boards(State.PLAYING)) != 1:
        return []
    seat = (match := boards[0]).seat_of(user)
    line = reply.line if reply and reply.match and reply.line not in prose.words else ""
    has_moved = bool(line) and isinstance(
        finding_moves.read(match, seat, line), finding_moves.Legal
    )
    match plans.read(match, seat, prose.words, due=bool(seat.due) and not has_moved):
        case plans.Trial(moves):
            call = short_forms.command_in(request, f"preview {'; '.join(moves)}", user, match)
            assert call
            return [Attempt(Run(call), lambda error: [Refuse(explain(request, error, None))])]
        case plans.MoveAndPlan(move, plan) if reply and reply.match and reply.is_current:
            meant = ConfirmMove(tokens.board_mark(match), prose.words, move=move, comment=plan)
            also = f', and to queue "{plan}", which only you can see'
            return [asking_back.about_board(reply, meant, also=also)]
        case plans.MoveAndPlan():
            return [Do(_offer_plan, prose, match.id, [])]
        case plans.Plan(moves):
            return [Do(_offer_plan, prose, match.id, moves)]
    return []


def _questions(prose: _Prose, want: Want) -> Sequence[Question]:
    """One for each thing that the wish could be about."""
    home, user = prose.request.home, prose.user
    match want:
        case Want.VACATION | Want.TIME:
            return _for_time(prose, want)
        case Want.DAILY_MAIL | Want.EVERY_MAIL:
            change = account_questions.ChooseMail(want is Want.DAILY_MAIL)
            return [] if change.is_moot(home, user) else [change]
        case Want.PLAIN_TEXT:
            plain = account_questions.PlainText()
            return [] if plain.is_moot(home, user) else [plain]
        case Want.BLOCK:
            return [account_questions.BlockPlayer(each) for each in prose.listeners]
        case Want.RETURN:
            return [account_questions.EndVacation()] if user.vacation_until else []
        case Want.WITHDRAWAL:
            return _to_withdraw(prose)
        case Want.NO_GAMES:
            if prose.board and not has(prose.words, "all games"):
                return _questions(prose, Want.RESIGNATION)
            return [leaving.ResignAll()] if queries.active_of(home, user.id) else []
        case Want.REMATCH | Want.GAME:
            return _to_play(prose, want)
    kind, _ = _AT_BOARD[want]
    boards = (m for m in prose.boards(State.PLAYING) if not _answers_offer(prose, m, want))
    return [kind(match.id, tokens.board_mark(match)) for match in boards]


def _answers_offer(prose: _Prose, match: Match, want: Want) -> bool:
    """The words speak of an offer that is open, and so ask for no new one."""
    if want is Want.RESIGNATION or not (offer := offers.open_offer(match)):
        return False
    waits = match.seat_of(prose.user) in offers.waiting_for(match, offer)
    return bool(offer.turns) or not waits


def _for_time(prose: _Prose, want: Want) -> list[Question]:
    home = prose.request.home
    wanted = span_in(prose.words, home.now(), prose.user.zone) or _USUAL_LENGTH[want]
    if days := min(wanted, vacations.days_left(home, prose.user)):
        question = account_questions.TakeVacation(days, asked=home.now())
        return [] if question.is_moot(home, prose.user) else [question]
    if not moderators.everyone(home):
        return [account_questions.TakeVacation(wanted)]  # which is refused with the reason
    about = f"About {board.title}: " if (board := prose.board) else ""
    return [account_questions.AskForTime(about + prose.words)]


def _to_withdraw(prose: _Prose) -> list[Question]:
    home, user, board = prose.request.home, prose.user, prose.board
    own = [
        each
        for each in tournaments.entered_by(home, user)
        if not each.is_over and entries.is_in(home, each, user)
    ]
    named = [each for each in own if each.name.lower() in prose.names]
    at_hand = [t for t in own if t.id in (prose.letters_tournament, board and board.tournament_id)]
    if not (named or prose.letters_tournament or has(prose.words, "tournament")):
        own = []
    return [account_questions.Withdraw(each.id) for each in named or at_hand or own]


def _to_play(prose: _Prose, want: Want) -> list[Question]:
    """A rematch, or a new game: with those who are named or spoken to, or else with the house."""
    home, user = prose.request.home, prose.user
    named = next(filter(None, map(find_game, prose.names)), None)
    over = prose.boards(State.OVER)[:1]
    last = prose.board or next(iter(over or prose.boards(State.PLAYING)), None)
    if not (game := named or (last.setup.game if last else find_game("octex"))):
        return []
    if over and over[0].game == game.name and want is Want.REMATCH:
        return [board_questions.Rematch(over[0].id)]
    others = [
        each.id
        for before, name in zip(prose.names, prose.names[1:], strict=False)
        if before in ("with", "against", "challenge", "play") and (each := users.find(home, name))
        if each.is_active and each.id != user.id
    ]
    if not others and (want is Want.REMATCH or has(prose.words, "together")):
        prompt = prose.reply and prose.reply.prompt
        if isinstance(prompt, Conversation):
            others = [prompt.other_id]
        elif last and (prose.board or want is Want.REMATCH):
            others = [s.user_id for s in last.seats if s.user_id and s.user_id != user.id]
    others = list(dict.fromkeys(others))[: max(game.player_counts) - 1]
    others += [HOUSE] * (min(game.player_counts) - 1 - len(others))
    easy = ["-house=1"] if HOUSE in others and has_levels(game) else []
    return [account_questions.StartGame(game.name, others, easy)]


def _offer_wanted(request: Request, prose: _Prose, want: Want, passes_on: bool) -> None:
    found = _questions(prose, want)
    if len(found) > _MOST_OFFERS and want in _AT_BOARD:
        text = (
            "You have several games, and nothing was changed in any. Reply to a mail that shows "
            f'the one you mean, with "{_AT_BOARD[want][1]}". Replying "games" lists them.'
        )
        _send(prose, notice("Which game?", text))
        return
    tried = [(each, questions.why_not(request.home, prose.user, each)) for each in found]
    possible = [question for question, why in tried if not why]
    for question in possible[:_MOST_OFFERS]:
        _ask(prose, question, _remark(prose, question), held=not passes_on)
    if tried and not possible:
        lead = f"You seem to ask for {want}, but that cannot be done now."
        _send(prose, notice("Nothing changed", lead, tried[0][1]))


def _remark(prose: _Prose, question: Question) -> str:
    """What else the words asked for, which a yes would not do."""
    home = prose.request.home
    if isinstance(question, account_questions.BlockPlayer) and moderators.everyone(home):
        return 'To send your words to the moderators instead, reply "report".'
    if isinstance(question, account_questions.TakeVacation) and has(prose.words, "later start"):
        return (
            "A vacation cannot be booked ahead, so the days before you leave would count too. To "
            'save them, reply "vacation" and the number of days when you leave.'
        )
    return ""


def _hold(request: Request, prose: _Prose, why: str) -> None:
    assert prose.reply
    _send(prose, asking_back.hold(replace(prose.reply, match=prose.board), prose.words, why).draft)


def _offer_plan(request: Request, prose: _Prose, match_id: int, line: list[str]) -> None:
    """What cannot be queued is offered as a note."""
    match, why = matches.by_id(request.home, match_id), ""
    question: Question = board_questions.QueueMove(match_id, tokens.board_mark(match), line)
    if not line or (why := questions.why_not(request.home, prose.user, question)):
        question = board_questions.AddNote(match_id, prose.words)
    _ask(prose, question, why and f"No move can be queued from that. {why}", held=True)


def _ask(prose: _Prose, question: Question, remark: str = "", *, held: bool) -> None:
    """Any reply to the offer but a yes or a no is read as one about the letter's board."""
    home, reply, board = prose.request.home, prose.reply, prose.board
    unsent = "Your words were not passed on." * bool(held and reply and reply.talks_to)
    if reply and board and isinstance(reply.prompt, AboutBoard):
        before = ConfirmMove(reply.seen, prose.words * held)
        key = prompts.keep(home, prose.user.id, board.id, before if held else before.settled())
        question = replace(question, match_id=key.match_id, state=key.key)
        unsent += ' To send them as they are, reply "chat".' * held
    is_due = board and board.state is State.PLAYING and board.seat_of(prose.user).due
    turn = "It is still your turn." * bool(is_due)
    draft = questions.letter(home, prose.user, question, remark, unsent, turn)
    _send(prose, replace(draft, secret=held))


def _send(prose: _Prose, draft: Draft) -> None:
    """Alone it counts as a refusal, so that an auto-responder falls silent."""
    request = prose.request
    limits.SAME_WORDS.add(request.home, _mark(request, prose.words))
    if request.outcome is not Outcome.DONE:
        request.outcome, request.reason = Outcome.REFUSED, "asked what was meant"
    request.answer(draft, prose.user)


def _mark(request: Request, words: str) -> str:
    return request.home.sign("offered", request.sender, words).hex()
