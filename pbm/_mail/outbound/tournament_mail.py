"""Letters about a tournament: its announcement, its news, and how it stands for one reader."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import Draft, notice
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._matches.change import Change
from pbm._prompts.kinds import TournamentLetter
from pbm._text import listed
from pbm._tournaments import climbing, entries, running, tournaments
from pbm._tournaments.absences import MOST_MISSED
from pbm._tournaments.fixtures import Kind
from pbm._tournaments.formats.knockout import Knockout
from pbm._tournaments.formats.ladder import Ladder
from pbm._tournaments.formats.league import League
from pbm._tournaments.running import News
from pbm._tournaments.tournaments import Tournament
from pbm._views import crosstables, tournament_words
from pbm._views.blocks import Block, buttons, paragraphs
from pbm._views.tournaments import TournamentView, tournament_view


def react(change: Change) -> None:
    running.react(change, tell)


def tick(home: Home) -> bool:
    """Start a tournament or a season whose day has come. False if there was none."""
    return running.tick(home, tell)


def tell(home: Home, news: News, but: User | None = None) -> None:
    """`but` gets the same news in the answer to their command."""
    tournament = news.tournament
    if not (news.changed or news.concerned or news.absent or news.unreachable):
        return
    view = tournament_view(home, tournament)
    for user in news.absent:
        words = (
            f"You ran out of time in {MOST_MISSED} games, with no move in them or between them, "
            f"so you have been withdrawn from {tournament.name}. You get no new games in it."
        )
        letters.tell(home, user, letter(home, view, user, words))
    for user in news.unreachable:
        words = f"Our mail does not reach you, so you have been withdrawn from {tournament.name}."
        letters.tell(home, user, letter(home, view, user, words))
    for user in tournaments.players(home, tournament):
        if (news.changed or user.id in news.concerned) and not (but and but.id == user.id):
            letters.tell(home, user, letter(home, view, user, news.cause))


def tell_each(home: Home, tournament: Tournament, readers: Sequence[User], words: str) -> None:
    if readers:
        view = tournament_view(home, tournament)
        for user in readers:
            letters.tell(home, user, letter(home, view, user, words))


def announce(home: Home, tournament: Tournament, readers: Iterable[User]) -> None:
    """To those who could enter, and have not."""
    if entries.why_closed(home, tournament):
        return
    view = tournament_view(home, tournament)
    for user in readers:
        if not tournaments.entrant(home, tournament, user):
            blocks = paragraphs(
                f"You are invited to play in {tournament.name}.",
                *_heading(view, user),
                *view.about,
                *_choices(home, view, user),
            )
            draft = _invitation(tournament, None, *blocks)
            letters.tell(home, user, replace(draft, bulk=True), kind=MailKind.BROADCASTS)


def tell_entered(home: Home, tournament: Tournament, user: User, partners: Sequence[str]) -> None:
    """By the moderator."""
    name, about = tournament.name, "\n\n".join(tournament_words.about(home, tournament))
    news = (
        f"The moderator has entered {' and '.join([user.name, *partners])} in the tournament "
        f'"{name}". {tournament_words.dates(tournament, user.zone)}'
    )
    replies = f'Reply "tournament {name}" to see how it stands, or "withdraw {name}" to withdraw.'
    draft = notice("Tournament entry", f"{news}\n\n{about}\n\n{replies}")
    letters.tell(home, user, replace(draft, on_page=news, page=_page_of(tournament)))


def ask_partner(home: Home, tournament: Tournament, user: User, partner: User) -> None:
    reply = f"enter {tournament.name} with {user.name}"
    view = tournament_view(home, tournament)
    draft = _invitation(
        tournament,
        user,
        f'{user.name} asks you to be their partner. To agree, reply "yes".',
        buttons((f"Enter with {user.name}", reply)),
        *_heading(view, partner),
        *view.about,
    )
    letters.tell(home, partner, draft)


def letter(home: Home, view: TournamentView, reader: User | None, words: str = "") -> Draft:
    tournament = view.tournament
    own = tournaments.entrant(home, tournament, reader) if reader else None
    going = not tournament.is_over
    leaving = f'To withdraw, reply "withdraw {tournament.name}".'
    draft = about(
        tournament,
        words,
        *_heading(view, reader),
        *(_choices(home, view, reader) if going else ()),
        *(crosstables.games_of(view, own.entry) if own and own.entry else ()),
        *crosstables.results(view),
        *(view.about if going else ()),
        leaving if going and own and not own.withdrawn else "",
    )
    progress = tournament_words.progress(tournament, users.zone_of(reader))
    return replace(draft, on_page=words or progress, page=_page_of(tournament))


def _page_of(tournament: Tournament) -> str:
    return f"tournaments/{tournament.name.lower()}.html"


def about(tournament: Tournament, *parts: str | Block) -> Draft:
    """A reply to it can leave the tournament's name out."""
    draft = notice(f"Tournament {tournament.name}", *parts)
    return replace(draft, prompt=TournamentLetter(tournament.id))


def _heading(view: TournamentView, reader: User | None) -> list[Block]:
    progress = tournament_words.progress(view.tournament, users.zone_of(reader))
    return crosstables.heading(replace(view, progress=progress))


def _invitation(tournament: Tournament, partner: User | None, *parts: str | Block) -> Draft:
    topic = f"Tournament {tournament.name} invitation" + (
        f" from {partner.name}" if partner else ""
    )
    prompt = TournamentLetter(tournament.id, True, partner.id if partner else None)
    asks = f"{partner.name} asks you to be their partner" if partner else "You are invited to play"
    on_page, page = f"{asks} in {tournament.name}.", _page_of(tournament)
    return replace(notice(topic, *parts), prompt=prompt, on_page=on_page, page=page)


def _choices(home: Home, view: TournamentView, reader: User | None) -> list[Block]:
    """What the reader can reply, or why they have no game."""
    tournament, pairing = view.tournament, view.pairing
    name = tournament.name
    own = tournaments.entrant(home, tournament, reader) if reader else None
    if not reader or not own or own.withdrawn:
        return [] if entries.why_closed(home, tournament, reader) else _entering(home, view, reader)
    if not own.entry:
        asked = users.by_id(home, own.asked_id).name if own.asked_id else ""
        waiting = f"You have asked {asked} to be your partner." if asked else "You have no partner."
        return paragraphs(f'{waiting} To name one, reply "enter {name} with" and a userid.')
    if own.entry in pairing.withdrawn:
        return paragraphs("Your pair gets no new games unless your partner enters again.")
    if isinstance(pairing, Ladder) and tournament.started:
        skipped = climbing.stepped_over(home, tournament, pairing, own.entry)
        rivals = pairing.open_to(own.entry, skipped)
        if replies := [f"climb {name} {rival.partition('+')[0]}" for rival in rivals]:
            taps = [(f"Challenge {rival}", r) for rival, r in zip(rivals, replies, strict=True)]
            how = f'You can challenge {listed(rivals, "or")}: reply "{replies[0]}", for one.'
            return paragraphs(how, buttons(*taps))
    if isinstance(pairing, Knockout) and tournament.started:
        return paragraphs(_in_bracket(pairing, own.entry))
    if isinstance(pairing, League) and tournament.started:
        return paragraphs(_in_league(pairing, own.entry))
    latest = next((each for each in reversed(pairing.fixtures) if own.entry in each.entries), None)
    if latest and latest.kind is Kind.BYE:
        return paragraphs(f"You have a bye in round {latest.round}.")
    return []


def _in_bracket(knockout: Knockout, entry: str) -> str:
    tie = knockout.last_tie(entry)
    stage = knockout.round_name(tie.round)
    stage = stage if stage.startswith("round") else f"the {stage}"
    if tie.through is not None:
        return f"You went out in {stage}." * (entry not in tie.through)
    if tie.fixtures:
        return f"You play in {stage}, on board {tie.fixtures[-1].board}."
    return f"You are in {stage}. Your board comes when the games that lead to it have ended."


def _in_league(league: League, entry: str) -> str:
    now, before = (league.division_of(entry, league.season - back) for back in (0, 1))
    if not now:
        return "" if league.is_last_season else "Your games begin with the next season."
    if before in (0, now):
        return f"You are in division {now}."
    return f"You have gone {'up' if now < before else 'down'} to division {now}."


def _entering(home: Home, view: TournamentView, reader: User | None) -> list[Block]:
    tournament = view.tournament
    enter = f"enter {tournament.name}"
    if tournament.terms.partners == 1:
        return paragraphs(f'To enter, reply "{enter}".', buttons(("Enter", enter)))
    askers = entries.asking_for(home, tournament, reader) if reader else []
    taps = [(f"Enter with {user.name}", f"{enter} with {user.name}") for user in askers]
    return paragraphs(
        f'To enter, reply "{enter} with" and your partner\'s userid. Or reply "{enter}", and a '
        "partner is found for you.",
        buttons(*taps or [("Enter alone", enter)]),
    )
