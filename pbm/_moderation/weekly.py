"""The moderators' summary, on Mondays. Its coming also shows that the server is alive."""

from pbm._accounts import users
from pbm._home import Home
from pbm._mail.outbound.drafts import notice
from pbm._matches import game_time, queries
from pbm._matches import match as matches
from pbm._moderation import (
    audit,
    backups,
    concerns,
    hold_ups,
    moderators,
    offered_actions,
    problems,
    status,
)
from pbm._prompts.kinds import Alert
from pbm._text import DAY, HOUR, counted, duration, listed
from pbm._tournaments.entries import in_play
from pbm._tournaments.hold_ups import current as current_hold_ups
from pbm._views.blocks import Group, Items, group

WEEK = 7 * DAY
_FIRST_MONDAY = 4 * DAY  # the first Monday after the Unix epoch
_MOST_NAMED = 10
_LAST = "weekly summary"


def send_if_due(home: Home) -> None:
    week = int((home.now() - _FIRST_MONDAY - home.settings.mail.digest_hour * HOUR) // WEEK)
    if home.db.recall(_LAST) == week or not moderators.everyone(home):
        return
    with home.db.transaction():
        last = home.db.recall(_LAST)
        home.db.remember(_LAST, week)
        # Not on a new server, nor after the clock was put back.
        if last is not None and last < week:
            _send(home)


def _send(home: Home) -> None:
    since = home.now() - WEEK
    waiting = list(concerns.applicants(home))
    applicants = waiting[:_MOST_NAMED]
    offered = [action for each in applicants for action in each.actions]
    late = []
    for name, game, board, waited in queries.latest_players(home, game_time.now(home), _MOST_NAMED):
        late.append(f"{name} on {game} {board}, for {duration(waited)}")
        if match := matches.find_board(home, game, board):
            offered += offered_actions.for_match(match, "resend", "extend")
    troubles = [
        *filter(None, [status.stoppage(home)]),
        *(each.text for each in problems.every(home)),
    ][:_MOST_NAMED]
    held = current_hold_ups(home)
    offered += [action for each in held[:_MOST_NAMED] for action in hold_ups.actions(each)]
    needs = [*troubles, *(each.text for each in hold_ups.by_player(home, held[:_MOST_NAMED]))]
    if held[_MOST_NAMED:]:
        needs.append(f'And {len(held) - _MOST_NAMED} more hold up a tournament: see "pbm status".')
    needs += [each.problem.text for each in applicants]
    if unnamed := len(waiting) - len(applicants):
        needs.append(f'And {unnamed} more: see "pbm user list --status applicant".')
    deeds = audit.counts_since(home, since)
    backup = backups.latest(home)
    draft = notice(
        "Weekly summary",
        _list("These need you:", list(map(offered_actions.as_reply, needs)))
        or "Nothing needs you.",
        moderators.where_to_act(home) if needs else None,
        _list("The last seven days:", _figures(home, since)),
        _list("Tournaments wait for these games:", _awaited(home)),
        _list("Late with a move:", late),
        _list("In the audit log:", [f"{what} by {who}: {count}" for who, what, count in deeds]),
        f"The last backup was made {duration(home.now() - backup)} ago."
        if backup
        else "No backup has been made.",
        *offered_actions.explained(offered),
    )
    moderators.tell(home, draft, Alert(offered))


def _awaited(home: Home) -> list[str]:
    """Those that have stood still longest come first."""
    games = [(queries.last_event_at(home, m.id) or m.started or 0, t, m) for t, m in in_play(home)]
    lines = []
    for since, tournament, match in sorted(games, key=lambda each: each[0])[:_MOST_NAMED]:
        due = [seat.name for seat in match.seats if seat.due]
        line = f"{tournament.name}: {match.game} {match.board}"
        line += f", where {listed(due)} {'are' if due[1:] else 'is'} to move" * bool(due)
        waited = home.now() - since
        lines.append(line + f", after {duration(waited)}" * (waited >= DAY))
    return lines + [f"and {len(games) - len(lines)} more"] * (len(games) > len(lines))


def _figures(home: Home, since: float) -> list[str]:
    members = users.everyone(home)
    new = [user.name for user in members if user.joined >= since]
    names = f" ({listed(new)})" if 0 < len(new) <= _MOST_NAMED else ""
    return [
        f"{counted(len(members), 'member')}, of whom {len(new)} joined{names}",
        f"{counted(queries.count_started_since(home, since), 'game')} started, "
        f"{queries.count_ended_since(home, since)} ended, {queries.count_in_play(home)} in play",
    ]


def _list(lead: str, lines: list[str]) -> Group | None:
    return group(lead, Items([("-", line) for line in lines])) if lines else None
