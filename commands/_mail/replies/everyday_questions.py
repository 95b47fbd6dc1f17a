"""The questions that offer what a member seems to wish for."""

import re
from collections.abc import Sequence

from pbm._accounts import addresses, users
from pbm._accounts.users import HOUSE, Mailing, User
from pbm._home import Home
from pbm._mail.outbound import tokens
from pbm._matches import offers, on_offer, queries, turns, vacations
from pbm._matches.match import Match, State
from pbm._moderation import moderators
from pbm._prompts.kinds import (
    Conversation,
)
from pbm._records.setup import has_levels
from pbm._requests import account_questions, board_questions, leaving, questions, starting
from pbm._requests.questions import Question
from pbm._tournaments import entries, tournaments
from pbm._vocabulary import has
from pbm.boards import Game
from pbm.boards._registry import key_of
from pbm.commands._mail.periods import period_in, span_in
from pbm.commands._mail.replies.everyday_wishes import Want
from pbm.commands._mail.replies.prose import Prose

_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
#: In days, where the words name no length.
_USUAL_LENGTH = {Want.VACATION: 7, Want.TIME: 3}
_MAILING = {
    Want.DAILY_MAIL: Mailing.DAILY,
    Want.TURN_MAIL: Mailing.TURNS,
    Want.EVERY_MAIL: Mailing.ALL,
}
AT_BOARD = {
    Want.RESIGNATION: (board_questions.Resign, "resign"),
    Want.DRAW: (board_questions.OfferDraw, "propose"),
    Want.TAKE_BACK: (board_questions.TakeBack, "undo"),
}


def questions_for(prose: Prose, want: Want) -> Sequence[Question]:
    """One for each thing that the wish could be about."""
    home, user = prose.request.home, prose.user
    match want:
        case Want.VACATION | Want.TIME:
            return _for_time(prose, want)
        case Want.DAILY_MAIL | Want.TURN_MAIL | Want.EVERY_MAIL:
            change = account_questions.ChooseMail(_MAILING[want])
            return [] if change.is_moot(home, user) else [change]
        case Want.PLAIN_TEXT:
            plain = account_questions.PlainText()
            return [] if plain.is_moot(home, user) else [plain]
        case Want.NO_CHALLENGES:
            quiet = account_questions.NoChallenges()
            return [] if quiet.is_moot(home, user) else [quiet]
        case Want.BLOCK:
            return [account_questions.BlockPlayer(each) for each in prose.listeners]
        case Want.PASSWORD:
            return [account_questions.SendCode()]
        case Want.NAME:
            return [account_questions.AskForName(prose.words)]
        case Want.NUDGE:
            waiting = (m for m in prose.boards(State.PLAYING) if _waits_for_other(m, user))
            return [board_questions.Nudge(m.id, tokens.board_mark(m)) for m in waiting]
        case Want.RETURN:
            return [account_questions.EndVacation()] if user.vacation_until else []
        case Want.WITHDRAWAL:
            return _to_withdraw(prose)
        case Want.NO_GAMES:
            if prose.board and not has(prose.words, "all games"):
                return questions_for(prose, Want.RESIGNATION)
            return [leaving.ResignAll()] if queries.active_of(home, user.id) else []
        case Want.REMATCH | Want.GAME:
            return _to_play(prose, want)
    boards = (m for m in prose.boards(State.PLAYING) if not _answers_offer(prose, m, want))
    return [_at_board(prose, match, want) for match in boards]


def _at_board(prose: Prose, match: Match, want: Want) -> Question:
    """Whoever asks to start afresh does not mean to lose, so a draw is offered if it can be."""
    mark = tokens.board_mark(match)
    if has(prose.words, "starting afresh") and want is Want.RESIGNATION:
        draw = board_questions.OfferDraw(match.id, mark)
        has_partner = sum(seat.is_person for seat in match.seats) > 1
        is_costly = has_partner and not turns.leaving_voids(match)
        if is_costly and not questions.why_not(match.home, prose.user, draw):
            return draw
    return AT_BOARD[want][0](match.id, mark)


def _waits_for_other(match: Match, user: User) -> bool:
    return any(seat.due and seat.is_person and seat.user_id != user.id for seat in match.seats)


def about_address(prose: Prose) -> Question | None:
    """For one address: the writer's new one, or one on a line that speaks of joining or playing."""
    words, board = prose.words, prose.board
    if has(words, "own address") and not has(words, "automatic answer"):
        known = addresses.own(prose.request.home, prose.user.id)
        new = {each for each in _ADDRESS.findall(words) if each.lower() not in known}
        return account_questions.SendCode(new.pop()) if len(new) == 1 else None
    lines = (line for line in words.split("\n") if has(line, "wish to invite"))
    found = [each for line in lines for each in _ADDRESS.findall(line)]
    if len(found) != 1 or has(words, "complaint"):
        return None
    key = key_of(prose.game or _usual_game(prose.request.home, board))
    return starting.SendInvitation(key, [prose.user.name, *found], [], "", guessed=True)


def _answers_offer(prose: Prose, match: Match, want: Want) -> bool:
    """The words speak of an offer that is open, and so ask for no new one."""
    if want is Want.RESIGNATION or not (offer := offers.open_offer(match)):
        return False
    waits = match.seat_of(prose.user) in offers.waiting_for(match, offer)
    return bool(offer.turns) or not waits


def _for_time(prose: Prose, want: Want) -> list[Question]:
    home = prose.request.home
    period = period_in(prose.words, home.now(), prose.user.zone) if want is Want.VACATION else None
    if period and period[0] > home.now():
        booking = account_questions.BookVacation(*period)
        if booking.is_moot(home, prose.user):
            return []
        if not questions.why_not(home, prose.user, booking):
            return [booking]
    wanted = span_in(prose.words, home.now(), prose.user.zone) or _USUAL_LENGTH[want]
    if days := min(wanted, vacations.days_left(home, prose.user)):
        question = account_questions.TakeVacation(days, asked=home.now())
        return [] if question.is_moot(home, prose.user) else [question]
    if not moderators.everyone(home):
        return [account_questions.TakeVacation(wanted)]  # which is refused with the reason
    about = f"About {board.title}: " if (board := prose.board) else ""
    return [account_questions.AskForTime(about + prose.words)]


def _to_withdraw(prose: Prose) -> list[Question]:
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


def _usual_game(home: Home, last: Match | None) -> type[Game]:
    if last and last.has_its_game and on_offer.includes(home, last.setup.game):
        return last.setup.game
    return on_offer.first_game(home)


def _to_play(prose: Prose, want: Want) -> list[Question]:
    """A rematch, or a new game: with those who are named or spoken to, or else with the house."""
    home, user = prose.request.home, prose.user
    over = prose.boards(State.OVER)[:1]
    last = prose.board or next(iter(over or prose.boards(State.PLAYING)), None)
    game = prose.game or _usual_game(home, last)
    is_again = over and over[0].game_key == key_of(game) and want is Want.REMATCH
    # A rematch turns the seats, and a new challenge has its challenger first.
    if is_again and not (has(prose.words, "going first") and over[0].seats[0].user_id == user.id):
        return [board_questions.Rematch(over[0].id)]
    others = [
        each.id
        for before, name in zip(prose.names, prose.names[1:], strict=False)
        if before in ("with", "against", "vs", "challenge", "play")
        and (each := users.find(home, name))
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
    return [account_questions.StartGame(key_of(game), others, easy)]
