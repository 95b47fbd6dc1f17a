"""What a board mail asks of its reader: the banner, how to play, buttons and how to reply."""

from pbm._matches.facts import Reminded, Started
from pbm._matches.match import State
from pbm._matches.offers import terms
from pbm._records.setup import LEVEL_OPTION
from pbm._text import duration, listed
from pbm._views import choices
from pbm._views.blocks import (
    Banner,
    Block,
    Buttons,
    Command,
    Group,
    HowToPlay,
    Paragraph,
    SmallPrint,
    buttons,
    group,
    paragraphs,
)
from pbm._views.matches import MatchView
from pbm._views.positions import turn_in_words


def banner(view: MatchView) -> Banner:
    now, own, gist = view.position.standing, view.own, " ".join(view.position.last_move[:2])
    if now.verdict:
        if own and now.verdict == f"{own.name} won":
            return Banner("You won", "over", gist=gist)
        return Banner(f"Game over: {now.verdict}", "over", gist=gist)
    turn = turn_in_words(now.turn, now.number)
    if view.paused:
        return Banner("Paused", "wait", turn, gist)
    if view.offer:
        offer = f"{view.offer.by} proposes {terms(view.offer.turns)}"
        if _may_accept(view) and not (own and own.due):
            return Banner(offer, "act", turn, gist)
        gist = f"{offer}. {gist}"
    if own and own.due:
        left = [clock.for_move for clock in view.clocks if clock.name == own.name]
        detail = f"{turn}, {duration(left[0])} left" if left and left[0] is not None else turn
        if any(isinstance(fact, Reminded) for fact in view.facts):
            gist = f"{detail}. {gist}"
        return Banner("Your move", "act", detail, gist)
    who = listed(now.names.get(side, "a random draw") for side in now.due)
    return Banner(f"Waiting for {who}", "wait", turn, gist)


def _may_accept(view: MatchView) -> bool:
    return bool(view.own and view.offer and view.own.name in view.offer.waits_for)


def offer_buttons(view: MatchView) -> Buttons | None:
    if _may_accept(view):
        return buttons(view.word("accept"), view.word("reject"))
    challengers = [fact.challenger for fact in view.facts if isinstance(fact, Started)]
    if view.own and any(challengers) and view.own.name not in challengers:
        return buttons(view.word("accept"), view.word("decline"))
    return None


def how_to_play(view: MatchView) -> HowToPlay | None:
    if not (view.own and view.own.how_to_play):
        return None
    return HowToPlay(view.own.how_to_play)


def move_buttons(view: MatchView, prefix: str = "") -> Block | None:
    if not (own := view.own) or view.paused:
        return None
    caption = "Tap your move, then Send" if own.due else "To change it, tap and Send"
    return choices.buttons_for(own.choices, own.first_step, prefix, caption)


def review_offer(view: MatchView) -> str:
    """For a letter that is not a player's own board mail."""
    command = f"{view.game} review {view.board}"
    return f'To see where the game turned, send "{command}".' if view.can_review else ""


def next_level(view: MatchView) -> Block | None:
    """For a player who has just beaten one of the house's levels."""
    if not (view.own and (won := view.own.won_against)):
        return None
    if won.level == LEVEL_OPTION.high:
        return Paragraph("You beat the house at its highest level.")
    level = won.level + 1
    options = [f"-{word}" for word in (*won.options, f"{LEVEL_OPTION.name}={level}")]
    command = " ".join([view.game, "challenge", *won.players, *options])
    return group(
        f"You beat the house at level {won.level}. To try level {level}, reply",
        Command(command),
        buttons((f"Play level {level}", command)),
    )


def how_to_answer(view: MatchView) -> str | Block:
    game, own = view.game, view.own
    if view.state is not State.PLAYING:
        record = f'For the record of this game, send "{game} export {view.board}".'
        if own and view.state is State.OVER and view.is_on_offer:
            review = '\nTo see where the game turned, reply "review".' * view.can_review
            taps = buttons("rematch", *["review"] * view.can_review, ("Another game", "list"))
            ways = 'To play again, reply "rematch". For another game, reply "list".'
            again = group(ways + review, taps)
            return Group(paragraphs(next_level(view), again, record))
        return f"{review_offer(view)}\n{record}".lstrip()
    if not own:
        return f'For the rules, send "{game} help".'
    if own.example is None and own.due and not own.has_password:
        return group('This is the public view. For your own, reply "showas".', buttons("showas"))
    if own.example is None and own.due:
        return group(
            "This is the public view. For your own, send the Subject",
            Command(f"{game} showas {own.name} PASSWORD {view.board}"),
        )
    if own.example is None:
        return 'To talk, reply with "chat" on the first line and your words below it.'
    verb = "move" if own.due else "change your move"
    words = view.words("resign", *own.offers, "chat", *["swap"] * own.may_swap)
    rules = [] if own.how_to_play or view.paused else [("How to play", f"{game} help")]
    helps = buttons(*["hint"] * own.may_hint, *rules)
    gap = "\n" if own.may_swap else " "  # or the fold would fall inside the command
    numbered = f"{own.example}#{view.position.standing.turn}"
    in_subject = f"{game} move {view.board} {own.name} PASSWORD {numbered}"
    other_ways = (
        "Lines below it are a comment." + " Or send a new mail with the Subject" * own.has_password,
        Command(in_subject) if own.has_password else None,
        f"In place of a move: {', '.join(words)}.{gap}Rules: {game} help",
    )
    return group(
        f"To {verb}, reply with a move alone on the first line, such as",
        Command(own.example),
        SmallPrint(paragraphs(*other_ways)),
        *['For the house\'s advice, reply "hint".'] * own.may_hint,
        *[helps] * bool(own.may_hint or rules),
        *[buttons(view.word("swap"))] if own.may_swap else [],
    )
