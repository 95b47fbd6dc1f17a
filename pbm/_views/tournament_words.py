"""What a tournament is, in words: its format, its dates and its time limits."""

from contextlib import suppress
from datetime import UTC, tzinfo
from math import inf

from pbm._accounts.users import User
from pbm._dates import said, said_day
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches.clocks import OUT_OF_REACH_AFTER, least_to_be_reached
from pbm._records.options import option_word
from pbm._records.setup import CLOCK_OPTIONS, SERVER_OPTIONS, Setup
from pbm._text import DAY, counted, listed
from pbm._tournaments.entries import with_games_to_come
from pbm._tournaments.formats.ladder import DAYS_BETWEEN
from pbm._tournaments.formats.league import LARGE_DIVISION
from pbm._tournaments.formats.pairing import UNDER_WAY
from pbm._tournaments.terms import Format, Terms
from pbm._tournaments.tournaments import Stage, Tournament
from pbm._views.option_words import options_in_words

MARKS = "1 win, = draw, 0 loss, * in play, - no result."
_BY_ITSELF = "Each game starts by itself, once the games that it waits for have ended."
_SB = "SB (Sonneborn-Berger: the points of those beaten, and half those of those drawn)"
_UNPLAYED = " A round that you did not play counts as a game against somebody with your own points."


def tie_breaks(terms: Terms) -> str:
    if terms.format in (Format.KNOCKOUT, Format.LADDER):
        return ""
    if terms.format is Format.SWISS:
        order = f"Opp (the points of one's opponents), then by {_SB}"
    else:
        order = f"{_SB}, then by the games between the tied players, then by wins"
    unplayed = (terms.format is Format.SWISS or terms.at_tables) and not terms.plain_tie_breaks
    return f"Ties are broken by {order}." + _UNPLAYED * unplayed


def kind(terms: Terms) -> str:
    """Such as "double round robin"."""
    name = {Format.SWISS: "Swiss", Format.ROUND_ROBIN: "round robin"}.get(
        terms.format, terms.format
    )
    if terms.at_tables:
        return f"{name} at tables of {terms.sizes[-1]}"
    if terms.format is Format.ROUND_ROBIN:
        name = f"{'double' if terms.rounds == 2 else 'single'} {name}"
    return f"{name} for pairs" if terms.partners > 1 else str(name)


def progress(tournament: Tournament, zone: tzinfo = UTC) -> str:
    """How it stands, and its dates."""
    news = "" if tournament.cancelled or tournament.told == UNDER_WAY else tournament.told
    return f"{news} {dates(tournament, zone)}".strip()


def dates(tournament: Tournament, zone: tzinfo = UTC) -> str:
    if tournament.started:
        ended = f", and ended on {said_day(tournament.ended, zone)}" if tournament.ended else ""
        past = f"{tournament.name} started on {said_day(tournament.started, zone)}{ended}."
        if tournament.terms.format is Format.LEAGUE and tournament.alarm:
            return f"The next season is due on {said_day(tournament.alarm, zone)}. {past}"
        return past
    if tournament.stage is Stage.CANCELLED:
        return ""
    if not (starts := tournament.starts):
        return "It starts when the moderator says so."
    return f"It starts on {said(starts, zone)}, or as soon after that as it has players."


def about(home: Home, tournament: Tournament) -> list[str]:
    """A few paragraphs, for somebody who wonders whether to enter."""
    terms = tournament.terms
    lines = [" ".join(filter(None, [_how_it_goes(terms), _tables(terms)]))]
    with suppress(Refusal):  # the game's plugin has been removed
        setup = tournament.setup
        # Any further sentence tells a challenger how to shorten the game.
        length = setup.start().usual_length().partition(". ")[0].rstrip(".")
        lines.append(f"{time_limits(setup)} {length}." if length else time_limits(setup))
        lines.append(_waiting(home, terms, setup))
        meanings = {
            option.name: option.help
            for option in (*setup.game.options, *SERVER_OPTIONS)
            if option not in CLOCK_OPTIONS
        }
        chosen = [
            f"{options_in_words(setup.game.name, [option_word(name, value)])} ({meanings[name]})"
            for name, value in setup.options.items()
            if name in meanings
        ]
        lines += [f"Options: {listed(chosen)}."] * bool(chosen)
    return lines


def _waiting(home: Home, terms: Terms, setup: Setup) -> str:
    """How long the others may have to wait for one player."""
    move, total = (setup.seconds(option) / DAY for option in ("forfeittime", "totaltime"))
    in_rounds = terms.format in (Format.SWISS, Format.KNOCKOUT) or terms.at_tables
    held = "a game, and the round that waits for it," if in_rounds else "a game"
    if not (move or total):
        return f"A silent player can hold up {held} until the moderator decides it."
    if terms.vacation is None:
        days = counted(home.settings.clock.vacation_days, "day")
        return f"A player can hold up {held} with all of their vacation, which is {days} a year."
    vacation = "A vacation does not stop your clock in these games."
    if terms.vacation:
        days = counted(terms.vacation, "day")
        vacation = (
            f"Your vacations, automatic ones too, stop your clock for {days} in all in each "
            "game. After that it runs, even if you are away."
        )
    # A turn may wait a day for the daily mail that tells of it.
    most = min(move or inf, total if total and not setup.has("increment") else inf)
    longest = f"{counted(most + terms.vacation + 1, 'day')} at most"
    if most == inf:
        longest = f"the time that they have left, and {counted(terms.vacation + 1, 'day')} more"
    words = f"{vacation} A player who is silent or away can hold up {held} for {longest}."
    if home.settings.has_mail:
        # The last day is for the daily look at a seat that no letter has reached.
        more = (OUT_OF_REACH_AFTER + least_to_be_reached(home, others_wait=True)) / DAY + 1
        words += (
            f" If our mail stops reaching them, it can take {counted(more, 'day')} longer. "
            "A player whose address no longer exists is withdrawn, unless they play on the web."
        )
    return f"{words} Any outage of the server or its mail is added to that."


def games_to_come(home: Home, user: User) -> str:
    names = [tournament.name for tournament in with_games_to_come(home, user)]
    return f"You have more games to come in {listed(names)}. {_BY_ITSELF}" if names else ""


def _how_it_goes(terms: Terms) -> str:
    rounds = counted(terms.rounds, "round") if terms.rounds else "a few rounds"
    match terms.format:
        case Format.ROUND_ROBIN:
            meetings = f"{_meetings(terms, 'Everyone')}."
            return meetings if terms.all_at_once else f"{meetings} {_BY_ITSELF}"
        case Format.SWISS:
            return (
                f"There {'is' if terms.rounds == 1 else 'are'} {rounds}, with one game in each "
                "against those with about your points. A round starts when the last has ended. "
                "A bye is worth a win."
            )
        case Format.KNOCKOUT if terms.at_tables:
            return (
                "If a game separates nobody, it is played once more. Among equal places the higher "
                "seed goes on: seeds go by rating."
            )
        case Format.KNOCKOUT:
            return (
                "Lose, and you are out. A drawn game is played once more with the seats changed. "
                "After a second draw the higher seed goes on: seeds go by rating."
            )
        case Format.LADDER:
            return (
                f"Challenge somebody up to {counted(terms.rungs, 'rung')} above you, and win to "
                "take their rung. You can make one challenge at a time, and must take one at a "
                f"time. The same two wait {DAYS_BETWEEN} days between games."
            )
        case Format.LEAGUE:
            when = f"{counted(terms.rest, 'day')} later" if terms.rest else "at once"
            last = f" It ends after {counted(terms.seasons, 'season')}." if terms.seasons else ""
            moving = "one or two go" if terms.division >= LARGE_DIVISION else "one goes"
            return (
                f"{_meetings(terms, f'In divisions of up to {terms.division}, everyone')}. "
                f"When a season ends, {moving} each way between divisions, and the "
                f"next season starts {when}. Newcomers join the lowest division.{last}"
            )


def _meetings(terms: Terms, who: str) -> str:
    if terms.all_at_once:
        pace = "and all the games start together"
    else:
        pace = f"with no more than {counted(terms.boards, 'game')} at a time"
    if not terms.at_tables:
        return f"{who} plays everyone {'twice' if terms.rounds == 2 else 'once'}, {pace}"
    rounds = counted(terms.rounds, "round") if terms.rounds else "round after round"
    return f"{who} plays {rounds} at changing tables, {pace}"


def _tables(terms: Terms) -> str:
    if terms.partners > 1:
        return "You keep one partner throughout."
    if not terms.at_tables:
        return ""
    if terms.format is not Format.KNOCKOUT:
        return "A table's winner gets 1 point and its last 0, with even steps between."
    return "A table's winner goes on." if terms.sizes[-1] % 2 else "A table's better half goes on."


def time_limits(setup: Setup) -> str:
    def days(option: str) -> str:
        return counted(setup.seconds(option) / DAY, "day")

    limits = [f"{days('forfeittime')} for each move"] * bool(setup.seconds("forfeittime"))
    if setup.has("totaltime"):
        added = f", plus {days('increment')} a move" * setup.has("increment")
        limits.append(f"{days('totaltime')} for all your moves in a game{added}")
    return f"You have {', and '.join(limits)}." if limits else "There is no time limit."
