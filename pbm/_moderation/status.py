"""How the server is doing."""

from enum import IntEnum

from pbm._accounts import users
from pbm._home import Home
from pbm._mail import flow, mail_log
from pbm._mail.inbound.parked import all_parked
from pbm._mail.outbound import bounces, outbox
from pbm._mail.outbound.backlog import backlog
from pbm._matches import game_time, queries
from pbm._moderation import backups, hold_ups, problems
from pbm._moderation.reports import Report, when
from pbm._runtime.locks import is_running
from pbm._store.rows import Page
from pbm._text import DAY
from pbm._tournaments.hold_ups import current as current_hold_ups

_MOST_SHOWN = 10


class Health(IntEnum):
    """The values are the exit codes that monitors expect."""

    OK = 0
    WARNING = 1
    CRITICAL = 2


def stoppage(home: Home) -> str:
    why = flow.stoppage(home).rstrip(".")
    if why == flow.NO_WEB_BOARD:
        return f"The clocks stand still: {why}."
    return why and f"Mail is not flowing, so the clocks stand still: {why}."


def report(home: Home, *, try_disk: bool = True, on_page: bool = False) -> tuple[Health, Report]:
    with home.db.snapshot():
        grave = [problems.unwritable(home.folder) if try_disk else "", stoppage(home)]
        held = current_hold_ups(home)
        lesser = [*problems.every(home), *hold_ups.by_player(home, held[:_MOST_SHOWN])]
        found = [*filter(None, grave), *(each.fact if on_page else each.text for each in lesser)]
        if (bulk := backlog(home)).days is None:
            found.append(bulk.outlook)
        health = Health.CRITICAL if any(grave) else Health.WARNING if found else Health.OK
        bouncing = bounces.worst_first(home, Page(_MOST_SHOWN))[:_MOST_SHOWN]
        return health, {
            "health": health.name.lower(),
            "problems": found,
            "daemon_running": is_running(home.folder),
            "players": users.count_active(home),
            "games_in_play": queries.count_in_play(home),
            "late_players": queries.count_late(home),
            "outbox": outbox.count(home),
            "outbox_age_minutes": _minutes_since(home, outbox.oldest(home)),
            "backlog": bulk.mails,
            "backlog_days": bulk.days,
            "parked": len(all_parked(home)),
            "bouncing_addresses": bounces.count(home),
            "last_mail_in": when(mail_log.last_mail_in(home)),
            "last_tick": when(game_time.last_tick(home)),
            "last_backup": when(backups.latest(home)),
            "late": _latest(home),
            "hold_ups": list(map(hold_ups.report, held)),
            "out_of_reach": sorted({each.name for each in problems.out_of_reach(home)}),
            "paused_addresses": [each.address for each in bouncing if each.paused],
        }


def _minutes_since(home: Home, moment: float | None) -> int | None:
    return None if moment is None else max(0, round((home.now() - moment) / 60))


def _latest(home: Home) -> list[Report]:
    return [
        {"player": name, "game": game, "board": board, "days_waited": round(waited / DAY, 1)}
        for name, game, board, waited in queries.latest_players(
            home, game_time.now(home), _MOST_SHOWN
        )
    ]
