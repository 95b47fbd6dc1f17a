"""Looking at boards, and watching them."""

from dataclasses import replace
from itertools import islice

from pbm._archive import uploads
from pbm._charsets import as_file
from pbm._errors import Refusal
from pbm._mail.outbound import board_mail
from pbm._mail.outbound.drafts import Draft, notice
from pbm._matches import history, queries, watchers
from pbm._matches.match import Match, State
from pbm._prompts.kinds import WatchedBoard
from pbm._records.foreign import OURS, format_names, writing
from pbm._records.position import Position
from pbm._runtime.time_slicing import Steps, computed, listing
from pbm._store.rows import Page
from pbm._text import counted, listed
from pbm._views import boards, lists, stopped
from pbm._views.blocks import Picture, paragraphs
from pbm._views.matches import Viewer, from_seat_of, position_for
from pbm._views.positions import position_view
from pbm.boards._registry import why_missing
from pbm.commands._mail.grammar import board_and_turn, page_of
from pbm.commands._mail.lists import how_to_go_on, players_and_filter
from pbm.commands._mail.table import Call, WrongShape, verb

GROUP = "Looking"
BOARDS_AT_ONCE = 10
MOVES_AT_ONCE = 500


@verb(
    GROUP,
    "GAME|all show BOARD[#N]...|USER... [FILTER] [-page=N]",
    "octex show 101",
    "octex show 101#1",
    "all show alice next",
)
def show(call: Call) -> None:
    """Mail the public view of some boards, or of some players' boards.

    With #N, you get the position after turn N, as with "show N" in reply to a board. FILTER is
    "active" (the default), "inactive", "all", or "next" for boards where it is that player's turn.
    Ten boards come at a time.
    """
    if named := _boards_named(call):
        for match, turn in named:
            _show(call, match, turn)
        return
    users, which = players_and_filter(call)
    if not users:
        raise WrongShape("Name a board or a player.")
    page = page_of(call, BOARDS_AT_ONCE)
    found = queries.of_players(call.home, _game_name(call), users, which, page)
    for match in found[: page.size]:
        _show(call, match, None)
    _say_what_is_left(call, found, page)


@verb(
    GROUP,
    "GAME|all showas USER PASSWORD [BOARD...|FILTER] [-page=N]",
    "octex showas alice s3cret",
    "octex showas alice s3cret 101",
)
def showas(call: Call) -> None:
    """Mail your own view, with your face-down card and your queue.

    It goes to your own addresses. Any other sender gets the public view.
    """
    page = page_of(call, BOARDS_AT_ONCE)
    found = [match for match, _ in _boards_named(call)]
    if not found:
        users, which = players_and_filter(call)
        if users:
            raise WrongShape("Only boards or a filter may follow the password.")
        found = queries.of_players(call.home, _game_name(call), [call.user], which, page)
    for match in found[: page.size]:
        if match.state is State.OPEN or not match.has_its_game:
            _show(call, match, None)
        else:
            board_mail.show_own(call.request, match, call.user, whole=True)
    _say_what_is_left(call, found, page)


def _game_name(call: Call) -> str | None:
    return call.game.name if call.game_named else None


def _boards_named(call: Call) -> list[tuple[Match, int | None]]:
    numbers = [board_and_turn(word) for word in call.words]
    if not any(numbers):
        return []
    if not all(numbers) or not call.game_named:
        raise WrongShape("Give a game's name with boards, and do not mix boards with other words.")
    if len(numbers) > BOARDS_AT_ONCE:
        raise Refusal(f"Ask for {BOARDS_AT_ONCE} boards at most in one mail.")
    return [(call.board(board), turn) for board, turn in dict.fromkeys(filter(None, numbers))]


def _show(call: Call, match: Match, turn: int | None) -> None:
    if not match.has_its_game:
        call.answer(match.title, f"{match.title} needs {why_missing(match.game_key)}.")
    elif match.state is State.OPEN:
        call.answer(f"{match.title} is open", lists.boards([match]))
    elif turn is None:
        call.request.answer(*board_mail.for_sender(call.request, match, whole=True))
    else:
        position = from_seat_of(call.request.owner(), match, history.after_turn(match, turn))
        view = position_view(position, position.latest)
        note = f"This is the position after turn {turn}."
        shown = boards.position(view, Picture(match.game, match.board, view.picture))
        blocks = paragraphs(boards.heading(match.title), note, *shown)
        subject = boards.subject(match.title, view.standing)
        call.request.answer(Draft(subject, blocks, match.id))


def _say_what_is_left(call: Call, found: list[Match], page: Page) -> None:
    if not found:
        call.answer("No boards", 'No board fits that. "all" after the userid finds finished ones.')
    elif more := how_to_go_on(found, page):
        call.answer("More boards", more)


@verb(GROUP, "GAME moves BOARD [-page=N]", "octex moves 101")
def moves(call: Call) -> None:
    """List the legal moves, 500 at a time."""
    match, page = call.match, page_of(call, MOVES_AT_ONCE)
    match.require_in_play()
    if page.number > 20:
        raise Refusal('The list stops after 20 pages. "preview" tells whether a move is legal.')
    position, skip, parts = _as_sender_knows(call), (page.number - 1) * page.size, []
    if not (sides := [side for side in position.to_move if position.view.knows(side)]):
        raise Refusal(
            'The legal moves could tell a secret. For your own, reply "moves" to a board mail when '
            "it is your turn."
        )
    for side in sides:
        first = islice(position.game.legal_moves(side), skip + page.size + 1)
        found = computed(match.key("moves", side, skip), listing(first))[skip:]
        head = f"Moves for {position.names[side]} ({side}) on turn {position.turn}:"
        gap = "\n" if any(" " in move for move in found) else " "
        parts += [head, gap.join(found[: page.size]) or "No more.", how_to_go_on(found, page)]
    call.answer(f"{match.title} moves", *parts)


def _as_sender_knows(call: Call) -> Position:
    """With a side's secrets, if its player has proved who they are, from their own address."""
    match, user = call.match, call.request.user
    if user and call.request.is_from(user.id):
        return position_for(match, Viewer.known(match, user))
    return match.position


@verb(GROUP, "GAME export BOARD [FORMAT]", "octex export 101")
def export(call: Call) -> None:
    """Mail the record of a game as an attachment.

    A game that other programs play comes in their format, such as PGN or SGF. For this server's
    own, add "pbm".
    """
    match = call.match
    match.require_started()
    if len(call.words) > 1:
        raise WrongShape("Name one format at most.")
    form = call.words[0].lower().lstrip(".") if call.words else format_names(match.setup.game)[0]
    masked = "Its secrets are masked until the game is over."
    more = masked if match.has_secrets else '"pbm replay" steps through it.'
    more = more if form == OURS else f"Any program that reads {form.upper()} can open it."
    text = f"The record of {match.title} is attached. {more}"
    call.request.answer(
        replace(
            notice(f"{match.title} record", text),
            match_id=match.id,
            attachment_name=f"{match.game}-{match.board}.{form}",
            attachment=computed(match.key(f"export {form}"), _written(match, form)),
        )
    )


def _written(match: Match, form: str) -> Steps[str]:
    return (yield from writing(match.record(), form))


@verb(GROUP, "GAME import USER PASSWORD", "chess import alice s3cret", changes=True)
def import_(call: Call) -> None:
    """Add games from another program's file, such as PGN or SGF.

    Attach the file, or paste its text as the body. Each game gets a board, which you can show,
    have reviewed, or play on from with -from. It is unrated, and whoever can see the archive can
    see it. Comments and variations are left out.
    """
    mail, name = call.request.mail, call.game.name
    files = [*mail.files, as_file(mail.text)]
    boards, known = uploads.take(call.home, call.user, call.game, files, "mail")
    words = [f"Skipped, being here already: {counted(known, 'game')}."] * bool(known)
    if boards:
        numbers = listed(map(str, boards))
        words = [
            f"Imported {counted(len(boards), 'game')}: {call.game.title} {numbers}.",
            *words,
            f'"{name} show {boards[0]}" shows a board. To play on from it, add -from={boards[0]} '
            "to a challenge.",
        ]
    call.answer(f"{call.game.title} import", *words)


@verb(
    GROUP,
    "GAME subscribe BOARD|all USER PASSWORD",
    "octex subscribe 101 carol opensesame",
    changes=True,
)
def subscribe(call: Call) -> None:
    """Get the public view after every turn of a board, or of all of a game's boards."""
    board, name = _watched(call)
    watchers.subscribe(call.home, call.user, call.game.name, board)
    draft = notice("Watching", f'You now watch {name}. Replying "unsubscribe" ends all watching.')
    call.request.answer(replace(draft, prompt=WatchedBoard()))


@verb(
    GROUP,
    "GAME unsubscribe BOARD|all USER PASSWORD",
    "octex unsubscribe all carol opensesame",
    changes=True,
)
def unsubscribe(call: Call) -> None:
    """Stop watching. To stop the mail about your own games, reply "stop" to any of it."""
    board, name = _watched(call)
    before = watchers.watched_by(call.home, call.user)
    watchers.unsubscribe(call.home, call.user, call.game.name, board)
    if call.user.id in watchers.of_board(call.home, call.game.name, 0):
        raise Refusal(f'You watch every board. Stop that with "{call.game.name} unsubscribe all".')
    if watchers.watched_by(call.home, call.user) != before:
        call.answer("Not watching", f"You no longer watch {name}.")
    else:
        text = f"You do not watch {name}, so nothing was changed."
        call.answer("Not watching", text, *stopped.other_mail(call.user))


def _watched(call: Call) -> tuple[int, str]:
    call.caller.require_in_order(f"watch {call.game.name} {call.request.match_id}")
    if call.match_named:
        return call.match.board, call.match.title
    return 0, f"all boards of {call.game.title}"
