"""Making and running a tournament."""

from datetime import date, datetime, time

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.outbound import unreachable_players
from pbm._moderation import tournaments as organising
from pbm._records.options import split_options
from pbm._records.setup import game_named, read_options
from pbm._requests.caller import Proof
from pbm._text import DAY, counted, listed, plain, unaccented
from pbm._tournaments import entries, terms, tournaments
from pbm._tournaments.terms import Format
from pbm._tournaments.tournaments import Tournament
from pbm._views import tournament_words
from pbm.commands._web import game_options
from pbm.commands._web.moderate import games
from pbm.commands._web.moderate.deeds import deed, require_shown
from pbm.commands._web.moderate.showing import Values, page_of, shown_in
from pbm.commands._web.visit import Answer, TurnedAway, Visit

_FORMATS = {
    Format.SWISS: ("Swiss", "a few rounds, one game each"),
    Format.ROUND_ROBIN: ("Round robin", "everyone meets everyone"),
    Format.KNOCKOUT: ("Knockout", "the loser is out"),
    Format.LEAGUE: ("League", "divisions, season after season"),
    Format.LADDER: ("Ladder", "challenge those above you"),
}
_DAYS_TO_ENTER = 7
_MOST_LISTED = 500


@shown_in("moderate_tournaments.html")
def list_page(visit: Visit) -> Values:
    found = tournaments.newest_first(visit.home, page_of(visit))
    return {
        "rows": [(each, len(tournaments.players(visit.home, each))) for each in found],
        "words": tournament_words,
    }


@shown_in("moderate_new_tournament.html")
def new_page(visit: Visit) -> Values:
    return {
        "formats": _FORMATS,
        # With no clock, one silent player would hold up the rest for ever.
        "paces": {name: pace for name, pace in game_options.PACES.items() if name != "none"},
        "most_vacation": terms.MOST_VACATION,
        "today": _day_in(visit, 0),
        "usual_start": _day_in(visit, _DAYS_TO_ENTER),
    }


def _day_in(visit: Visit, days: int) -> date:
    return datetime.fromtimestamp(visit.home.now() + days * DAY, visit.player.zone).date()


@shown_in("moderate_tournament.html")
def tournament_page(visit: Visit) -> Values:
    home = visit.home
    if not (tournament := tournaments.find(home, visit.request.match_info["name"])):
        raise TurnedAway(404, "There is no tournament of that name.")
    players = tournaments.players(home, tournament)
    entered = {user.id for user in players}
    return {
        "tournament": tournament,
        "words": tournament_words,
        "mark": _mark(visit, tournament),
        "about": tournament_words.about(home, tournament),
        "players": players,
        # One who has withdrawn may still have games to resign.
        "leavers": [users.by_id(home, e.user_id) for e in tournaments.entrants(home, tournament)],
        "others": [u for u in users.everyone(home, most=_MOST_LISTED) if u.id not in entered],
        "is_open": not entries.why_closed(home, tournament),
        "in_play": len(entries.pairing_of(home, tournament).in_play),
        "warnings": organising.warnings(home, tournament),
        "is_bouncing": lambda user: unreachable_players.is_bouncing(home, user),
        "held": [
            each for each in games.held_up(visit) if each.match.tournament_id == tournament.id
        ],
        "today": _day_in(visit, 0),
    }


def _mark(visit: Visit, tournament: Tournament) -> str:
    """What starting and cancelling are tied to. A cancelled one's name can be used again."""
    players = sorted(user.id for user in tournaments.players(visit.home, tournament))
    facts = (tournament.id, tournament.stage, tournament.game, tournament.choices, players)
    return visit.home.sign("tournament shown", *facts).hex()


def _shown(visit: Visit) -> str:
    tournament = tournaments.named(visit.home, visit.text("tournament"))
    require_shown(visit, _mark(visit, tournament), tournament.name)
    return tournament.name


def _start_of(visit: Visit) -> float:
    """Noon on the moderator's clock, which is the same day for most members."""
    try:
        day = date.fromisoformat(visit.text("starts"))
        return datetime.combine(day, time(12), visit.player.zone).timestamp()
    except (ValueError, OverflowError):
        raise Refusal("Give the first day as a date, such as 2031-03-01.") from None


def _optional(visit: Visit, name: str, least: int, most: int) -> int | None:
    if not visit.text(name).strip():
        return None
    if not least <= (number := visit.number(name)) <= most:
        raise Refusal(f'"{name}" must be from {least} to {most}.')
    return number


@deed("tournament-create", Proof.SESSION)
def _create(visit: Visit) -> Answer:
    name = "-".join(unaccented(plain(visit.text("name"))).replace("'", "").split())
    game = game_named(visit.text("game"))
    if (kind := visit.text("format")) not in _FORMATS:
        raise Refusal("Choose one of the formats.")
    typed = [*game_options.chosen(visit, game), *split_options(plain(visit.text("options")))]
    options = terms.with_usual_options(game, read_options(game, typed))
    given = {}
    if rounds := _optional(visit, "rounds", 1, 63):
        if kind != Format.SWISS:
            raise Refusal("Only a Swiss takes a number of rounds. Leave that field empty.")
        given["rounds"] = rounds
    seats = _optional(visit, "seats", 2, 16)
    vacation = _optional(visit, "vacation", 0, terms.MOST_VACATION)
    chosen = terms.choose(game, options, Format(kind), seats, vacation, **given)
    starts, invite = _start_of(visit) if visit.text("starts") else None, visit.flag("invite")
    organising.create(visit.home, name, game, options, chosen, [], starts, quiet=not invite)
    told = "The members are being invited." if invite else "Nobody has been invited yet."
    return {"notice": f"{name} takes entries. {told}", "go": f"moderate/tournaments/{name}"}


@deed("tournament-announce", Proof.SESSION)
def _announce(visit: Visit) -> str:
    organising.announce(visit.home, visit.text("tournament"))
    return "The members who have not entered are being invited."


@deed("tournament-reschedule", Proof.SESSION)
def _reschedule(visit: Visit) -> str:
    organising.reschedule(visit.home, visit.text("tournament"), _start_of(visit))
    return "The new day is set, and the players have been told."


@deed("tournament-enter", Proof.SESSION)
def _enter(visit: Visit) -> str:
    if not (names := visit.ticked_players()):
        raise Refusal("Tick whom you want to enter.")
    if visit.flag("partners") and len(names) != 2:
        raise Refusal("Tick exactly two to enter them as partners.")
    players = ["+".join(names)] if visit.flag("partners") else names
    organising.enter(visit.home, visit.text("tournament"), players)
    warnings = organising.warnings(
        visit.home, tournaments.named(visit.home, visit.text("tournament"))
    )
    return " ".join([f"You have entered {listed(names)}.", *warnings])


@deed("tournament-start", Proof.SESSION)
def _start(visit: Visit) -> str:
    boards, more = organising.start(visit.home, name := _shown(visit), whole=False)
    if not boards:
        return f"{name} has started."
    return f"{name} has started, with {counted(len(boards), 'game')}." + " More follow." * more


@deed("tournament-remove", Proof.SESSION)
def _remove(visit: Visit) -> str:
    """Before the start, when the player can simply be entered again."""
    tournaments.named(visit.home, name := visit.text("tournament")).require_unstarted()
    organising.withdraw(visit.home, name, player := visit.text("user"))
    return f"{player} is no longer entered."


@deed("tournament-withdraw", Proof.PASSWORD)
def _withdraw(visit: Visit) -> str:
    player, resign = visit.text("user"), visit.flag("resign")
    organising.withdraw(visit.home, visit.text("tournament"), player, resign=resign)
    return f"{player} is withdrawn. Their games in play {'are resigned' if resign else 'go on'}."


@deed("tournament-finish", Proof.PASSWORD)
def _finish(visit: Visit) -> str:
    organising.finish(visit.home, name := _shown(visit))
    return f"{name} ends with what is being played."


@deed("tournament-cancel", Proof.PASSWORD)
def _cancel(visit: Visit) -> str:
    keep = visit.flag("keep")
    organising.cancel(visit.home, name := _shown(visit), visit.words(), keep_games=keep)
    return f"{name} is cancelled, and its players have been told."
