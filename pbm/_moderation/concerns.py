"""What needs a moderator at this moment. `alerts.py` mails each of these once."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from pbm._accounts import addresses, applications, users
from pbm._home import Home
from pbm._mail import flow, mail_log
from pbm._mail.inbound.parked import all_parked
from pbm._mail.outbound import bounces, outbox, quota, unreachable_players
from pbm._mail.outbound.outbox_order import Rank
from pbm._matches import game_time, queries, turn_notices
from pbm._moderation import backups, hold_ups, offered_actions, problems, status
from pbm._moderation.problems import Problem
from pbm._moderation.tournaments import bounce_warning, quota_warning
from pbm._store.rows import Page
from pbm._text import DAY, HOUR, duration, listed
from pbm._tournaments import tournaments
from pbm._tournaments.hold_ups import Cause, HoldUp
from pbm._tournaments.hold_ups import current as current_hold_ups

#: Most faults pass by themselves, such as a connection that drops.
_PASSING = flow.QUIET
#: A player who moves within this time did get the letter. A last warning gives a day, so a
#: moderator who hears after this can still act.
_TO_ANSWER = 6 * HOUR
_MOST_DEAD, _MOST_TOURNAMENTS = 200, 50
#: Time enough to change a tournament before it starts.
_NOTICE = 2 * DAY
_FORGOTTEN = 3 * DAY


class Topic(StrEnum):
    """Each has letters and limits of its own, so that none can drown out another."""

    SERVER = "the server needs you"
    PARKED = "a mail could not be handled"
    REACH = "a player may be out of reach"
    APPLICANT = "somebody asks to join"
    TOURNAMENT = "a tournament needs you"


class Concern(NamedTuple):
    topic: Topic
    #: The same for as long as the trouble is the same. Those that share one are told once in all.
    key: str
    problem: Problem
    actions: Sequence[str] = ()
    #: How long it must last before it is told.
    delay: float = 0
    #: The userid of the member whose address may need changing.
    member: str = ""
    #: A letter tells of those of one player together.
    hold_up: HoldUp | None = None


def current(home: Home) -> Iterator[Concern]:
    yield from _of_server(home)
    for parked in all_parked(home):
        owners = [users.by_id(home, owner).name for owner in addresses.owners(home, parked.sender)]
        left = duration(parked.at + home.settings.mail.parked_days * DAY - home.now())
        held = " Their clocks wait meanwhile." * bool(owners)
        text = (
            f"A fault stopped a mail from {listed(owners, 'or') or 'a stranger'}. It is kept as "
            f"{parked.name} for another {left}.{held}"
        )
        yield Concern(
            Topic.PARKED,
            f"parked {parked.name}",
            Problem(text),
            offered_actions.for_parked(parked.name),
        )
    yield from _dead_addresses(home)
    held_up = current_hold_ups(home)
    yield from _untold_players(home, held_up)
    yield from _hold_ups(home, held_up)
    yield from applicants(home)
    yield from _tournaments(home)


def applicants(home: Home) -> Iterator[Concern]:
    for user in (application.user for application in applications.waiting(home)):
        doubt = "" if addresses.confirmed(home, user.id) else " That address is not confirmed."
        text = f"{user.name} asks to join, from {listed(addresses.own(home, user.id))}.{doubt}"
        yield Concern(
            Topic.APPLICANT,
            f"applicant {user.id}",
            Problem(text),
            offered_actions.for_applicant(user),
        )


def _hold_ups(home: Home, held: Sequence[HoldUp]) -> Iterator[Concern]:
    for each in held:
        problem, offered = hold_ups.problem(home, each), hold_ups.actions(each)
        if each.cause is Cause.UNREACHABLE:  # in the same letter as any news of their address
            key = f"silent {each.player}" if each.until else f"stuck {each.player} {each.match.id}"
            yield Concern(Topic.REACH, key, problem, offered, hold_up=each)
        elif each.cause is Cause.PAUSED or not each.until:  # the others end by themselves
            # A moderator knows of their own pause, until they forget it.
            delay = _FORGOTTEN if each.cause is Cause.PAUSED else HOUR
            key = f"held {each.cause} {each.player} {each.match.id}"
            yield Concern(Topic.TOURNAMENT, key, problem, offered, delay, hold_up=each)


def _tournaments(home: Home) -> Iterator[Concern]:
    """A tournament that starts by its date has no moderator at hand to read its warnings."""
    for tournament in tournaments.newest_first(home, Page(_MOST_TOURNAMENTS)):
        if tournament.started or tournament.cancelled:
            continue
        for user in tournaments.players(home, tournament):
            if unreachable_players.is_bouncing(home, user):
                key, text = (
                    f"bouncing {tournament.id} {user.id}",
                    bounce_warning(tournament, [user]),
                )
                yield Concern(Topic.TOURNAMENT, key, Problem(text), member=user.name)
        if not tournament.starts:
            continue
        # Until the clocks have settled, a start is put off on purpose.
        if tournament.starts < home.now() and game_time.is_settled(home):
            late = duration(home.now() - tournament.starts)
            problem = Problem(
                f"{tournament.name} was to start {late} ago, and has not.",
                f"pbm tournament show {tournament.name}",
                "You can enter players, or reschedule it.",
            )
            yield Concern(
                Topic.TOURNAMENT, f"late {tournament.id} {tournament.starts}", problem, delay=HOUR
            )
        elif tournament.starts < home.now() + _NOTICE and (text := quota_warning(home, tournament)):
            yield Concern(Topic.TOURNAMENT, f"strain {tournament.id}", Problem(text))


def _of_server(home: Home) -> Iterator[Concern]:
    if quota.lowest_rank(home) >= Rank.TURN:
        text = (
            f"The relay has taken {quota.relayed(home)} mails within a day, and "
            f"relay.daily_quota is {home.settings.relay.daily_quota}. The rest is kept for turns "
            "and codes, and other mail waits for room. No clock runs for a turn whose mail has not "
            'left. If this happens often, ask busy players to reply "set mail daily".'
        )
        yield Concern(Topic.SERVER, "quota", Problem(text))
    stoppage = status.stoppage(home)
    if stoppage and not quota.is_used_up(home):
        text = f'{stoppage} "pbm doctor" in the shell tries the logins, and says what to mend.'
        key = "no mail out" if flow.relay_trouble(home) else "no mail in"
        if flow.relay_trouble(home):
            text = f"This alert had to wait, and its coming shows that mail leaves again. {text}"
        yield Concern(Topic.SERVER, key, Problem(text), delay=_PASSING)
    found: dict[str, Problem | None] = dict(problems.server_by_kind(home))
    found |= {each: Problem(each) for each in problems.broken_plugins()}
    found["backup"] = Problem(backups.trouble(home))
    # Otherwise the same trouble would be reported twice.
    if not stoppage and not outbox.refusals(home):
        found["stuck"] = problems.stuck_letters(home)
        yield from _lost_letters(home)
    for kind, problem in found.items():
        if problem and problem.fact:
            yield Concern(Topic.SERVER, kind, problem, delay=_PASSING)


def _lost_letters(home: Home) -> Iterator[Concern]:
    """What fails at only one address says nothing against the server."""
    if not (lost := problems.lost_letters(home)):
        return
    failing = list({each.address for each in mail_log.lost_lately(home)})
    if len(failing) > 1:
        yield Concern(Topic.SERVER, "lost", lost, delay=_PASSING)
    # An address that is paused has a concern of its own.
    elif failing and addresses.owners(home, failing[0]) and not bounces.is_paused(home, failing[0]):
        yield Concern(Topic.REACH, f"lost {failing[0]}", lost, delay=_PASSING)


def _dead_addresses(home: Home) -> Iterator[Concern]:
    for dead in (each for each in bounces.worst_first(home, Page(_MOST_DEAD)) if each.paused):
        for user in (users.by_id(home, owner) for owner in addresses.owners(home, dead.address)):
            if user.is_active:
                waiting = queries.waiting_on(home, user.id)
                boards = listed(f"{match.game} {match.board}" for match in waiting)
                turn = f" It is their turn on {boards}." * bool(waiting)
                problem = Problem(
                    f"The address {dead.address} of {user.name} bounces, and gets no mail until "
                    f"it writes to the server.{turn}",
                    advice="If you know another address, use "
                    f'"pbm user address {user.name} ADDRESS".',
                )
                offered = [each for match in waiting for each in offered_actions.for_match(match)]
                key = f"dead {user.id} {dead.address}"
                yield Concern(Topic.REACH, key, problem, offered, member=user.name)


def _untold_players(home: Home, held: Sequence[HoldUp]) -> Iterator[Concern]:
    late = {(each.name, each.game, each.board): each for each in problems.out_of_reach(home)}
    for own in held:  # each has a concern of its own
        late.pop((own.player, own.match.game, own.match.board), None)
    for name in dict.fromkeys(name for name, _, _ in late):
        for match in queries.waiting_on(home, users.named(home, name).id):
            if each := late.get((name, match.game, match.board)):
                text = (
                    f"No mail has reached {name} for {duration(each.waited)}, and {match.game} "
                    f"{match.board} waits. They will forfeit if none gets through."
                )
                key = f"silent {name}"
                yield Concern(
                    Topic.REACH, key, Problem(text), offered_actions.for_match(match), member=name
                )
    for letter, tag in bounces.in_doubt(home):
        if waiting := queries.with_due_seat(home, int(tag.split()[0])):
            for seat in waiting.seats:
                if tag == turn_notices.turn_tag(seat) and not seat.untold:
                    text = (
                        "The mail provider says that a mail was not sent, but not which. It may "
                        f"be the one that told {seat.name} of their turn on {waiting.game} "
                        f"{waiting.board}. They have not moved since, and their clock runs."
                    )
                    key, offered = f"doubt {letter} {tag}", offered_actions.for_match(waiting)
                    yield Concern(Topic.REACH, key, Problem(text), offered, _TO_ANSWER)
