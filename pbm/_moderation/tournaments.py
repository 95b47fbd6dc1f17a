"""Running tournaments."""

from collections.abc import Sequence

from pbm._accounts.users import Mailing, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import broadcasts, quota, tournament_mail, unreachable_players
from pbm._matches import turns
from pbm._matches.actors import Player
from pbm._matches.match import by_id
from pbm._matches.perform import perform
from pbm._moderation import accounts, audit
from pbm._moderation.notices import notify
from pbm._moderation.reports import Report, when
from pbm._records.options import Options, split_options
from pbm._store.rows import Page
from pbm._text import DAY, day, listed
from pbm._tournaments import entries, running, tournaments
from pbm._tournaments.terms import Terms
from pbm._tournaments.tournaments import Tournament
from pbm.boards import Game

#: More of the day's quota than this leaves too little for everything else.
_SAFE_SHARE = 0.8


def create(
    home: Home,
    name: str,
    game: type[Game],
    options: Options,
    terms: Terms,
    players: Sequence[str],
    starts: float | None,
    *,
    quiet: bool,
) -> None:
    with home.db.transaction():
        tournament = tournaments.create(home, name, game, options, terms.rounds)
        tournament.terms = terms
        _set_date(home, tournament, starts)
        audit.record(home, "tournament create", f"{name}: {game.name}")
        if players:
            enter(home, name, players)
        if not quiet:
            broadcasts.announce(home, tournament.id)


def _set_date(home: Home, tournament: Tournament, starts: float | None) -> None:
    if starts is not None and starts // DAY < home.now() // DAY:
        raise Refusal(f"That day has passed: today is {day(home.now())}.")
    tournament.starts = tournament.alarm = starts
    tournament.save(home.db)


def reschedule(home: Home, name: str, starts: float) -> None:
    with home.db.transaction():
        tournament = tournaments.named(home, name)
        tournament.require_unstarted()
        tournament.require_unfinished()
        _set_date(home, tournament, starts)
        readers = tournaments.players(home, tournament)
        tournament_mail.tell_each(home, tournament, readers, "The moderator has set a new date.")
        audit.record(home, "tournament reschedule", f"{tournament.name}: {when(starts)}")


def announce(home: Home, name: str) -> None:
    with home.db.transaction():
        tournament = tournaments.named(home, name)
        if why := entries.why_closed(home, tournament):
            raise Refusal(why)
        broadcasts.announce(home, tournament.id)
        audit.record(home, "tournament announce", tournament.name)


def enter(home: Home, name: str, players: Sequence[str]) -> None:
    """Two userids that are joined by "+" are partners."""
    with home.db.transaction():
        tournament = tournaments.named(home, name)
        for word in players:
            pair = [accounts.player(home, player) for player in word.split("+", 1)]
            for user in pair:
                _enter(home, tournament, user, [each.name for each in pair if each is not user])
            for user, partner in (pair, pair[::-1]) if len(pair) > 1 else ():
                entries.ask(home, tournament, user, partner)
        tournament_mail.tell(home, running.go_on(home, tournament))
        audit.record(home, "tournament enter", f"{tournament.name}: {' '.join(players)}")


def _enter(home: Home, tournament: Tournament, user: User, partners: Sequence[str]) -> None:
    if not entries.is_in(home, tournament, user):
        tournament_mail.tell_entered(home, tournament, user, partners)
    entries.enter(home, tournament, user)


def withdraw(home: Home, name: str, player: str, *, resign: bool = False) -> None:
    """With `resign`, the player also gives up the games that they have in play."""
    with home.db.transaction():
        tournament, user = tournaments.named(home, name), accounts.person(home, player)
        own = tournaments.entrant(home, tournament, user)
        if not own:
            raise Refusal(f"{user.name} has not entered {tournament.name}.")
        if own.withdrawn and not (resign or own.dead_address):
            raise Refusal(f"{user.name} has withdrawn. To end their games, add --resign.")
        text = f'The moderator has withdrawn {user.name} from the tournament "{tournament.name}".'
        for reader in (user, *entries.withdraw(home, tournament, user)):
            notify(home, reader, "Tournament entry", text)
        tournament_mail.tell(home, running.go_on(home, tournament))
        for game in entries.pairing_of(home, tournament).in_play if resign else ():
            match = by_id(home, game.match_id or 0)
            if any(seat.user_id == user.id and match.is_in(seat) for seat in match.seats):
                perform(match, Player(user), turns.Resign())
        detail = f"{tournament.name}: {user.name}{', whose games are resigned' * resign}"
        audit.record(home, "tournament withdraw", detail)


def start(home: Home, name: str, *, whole: bool) -> tuple[list[int], bool]:
    """Returns the boards of the first games, and whether more may follow at the next tick."""
    with home.db.transaction():
        news = running.start(home, tournaments.named(home, name))
        boards = [match.board for match in news.matches]
        while whole and news.is_full:
            news = running.go_on(home, news.tournament)
            boards += [match.board for match in news.matches]
        tournament_mail.tell(home, news)
        audit.record(home, "tournament start", news.tournament.name)
    return boards, news.is_full


def finish(home: Home, name: str) -> None:
    with home.db.transaction():
        news = running.finish(home, tournaments.named(home, name))
        tournament_mail.tell(home, news)
        audit.record(home, "tournament finish", news.tournament.name)


def cancel(home: Home, name: str, reason: str, *, keep_games: bool) -> int:
    """Returns how many games were in play."""
    reason = reason and audit.tidy_reason(reason)
    with home.db.transaction():
        tournament = tournaments.named(home, name)
        name = tournament.name
        why = f'The tournament "{name}" is cancelled. {reason}'.rstrip()
        games = running.cancel(home, tournament, why, keep_games=keep_games)
        fate = "can be played out" if keep_games else "end with no result"
        words = f"The moderator has cancelled {name}." + f" Games in play {fate}." * bool(games)
        words += f"\nReason: {reason}" * bool(reason)
        tournament_mail.tell_each(home, tournament, tournaments.players(home, tournament), words)
        audit.record(home, "tournament cancel", f"{name}: {reason}" if reason else name)
    return len(games)


def warnings(home: Home, tournament: Tournament) -> list[str]:
    """For whoever enters players or starts it."""
    players = [] if tournament.is_over else tournaments.players(home, tournament)
    bouncing = [user for user in players if unreachable_players.is_bouncing(home, user)]
    found = [bounce_warning(tournament, bouncing)] if bouncing else []
    return [*found, *filter(None, [quota_warning(home, tournament)])]


def bounce_warning(tournament: Tournament, players: Sequence[User]) -> str:
    return (
        f"Mail to {listed(user.name for user in players)} bounces, so in {tournament.name} they "
        "may lose without playing. Give them another address, or withdraw them."
    )


def quota_warning(home: Home, tournament: Tournament) -> str:
    """Whether the relay can carry it, if each player moves once a day on each of their boards."""
    daily, terms = home.settings.relay.daily_quota, tournament.terms
    if not daily or tournament.is_over:
        return ""
    boards, seats = entries.pairing_of(home, tournament).boards_each(), terms.seats
    a_day = {Mailing.ALL: boards * seats, Mailing.TURNS: boards, Mailing.DAILY: 1}
    needed = sum(a_day.get(user.mail, 0) for user in tournaments.players(home, tournament))
    used = quota.relayed(home) - quota.relayed_bulk(home)
    if needed + used <= daily * _SAFE_SHARE:
        return ""
    return (
        f"Warning: this may strain the relay's quota of {daily} mails a day. If every player moves "
        f"once a day on each board, {tournament.name} takes about {needed} mails a day, and the "
        f"last day's mail took {used}. Mail over the quota waits, and so do the clocks. Fewer "
        'boards at a time need less, and so do players who reply "set mail turns" or '
        '"set mail daily".'
    )


def listing(home: Home, page: Page) -> list[Report]:
    found = tournaments.newest_first(home, page)
    if all(each.terms.all_at_once for each in found):
        return [_summary(home, each) for each in found]
    return [_summary(home, each) | {"format": each.terms.format} for each in found]


def details(home: Home, tournament: Tournament) -> Report:
    pairing, terms = entries.pairing_of(home, tournament), tournament.terms
    keys = ["place", "name", "points", "sonneborn_berger", "wins", "games"]
    more: Report = {}
    if not terms.all_at_once:
        keys += ["buchholz", "played"]
        more = {
            "format": terms.format,
            "table": terms.seats,
            "starts": when(tournament.starts),
            "ended": when(tournament.ended),
            "winners": pairing.winners() if tournament.ended else [],
            "withdrawn": sorted(pairing.withdrawn),
            "pairings": [
                {"kind": f.kind, "season": f.season, "round": f.round, "section": f.section + 1}
                | {"board": f.board, "players": f.entries, "places": f.places, "in_play": f.in_play}
                for f in pairing.fixtures
            ],
        }
        more |= {"vacation_days": terms.vacation} if terms.limits_waiting else {}
    rows = [{key: getattr(row, key) for key in keys} for row in pairing.standings()]
    return _summary(home, tournament) | more | {"standings": rows}


def _summary(home: Home, tournament: Tournament) -> Report:
    return {
        "name": tournament.name,
        "game": tournament.game,
        "options": split_options(tournament.options),
        "rounds": entries.rounds(home, tournament),
        "players": len(tournaments.entrants(home, tournament)),
        "stage": tournament.stage,
        "started": when(tournament.started),
    }
