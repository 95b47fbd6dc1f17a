"""How the server is doing."""

from pbm._home import Home
from pbm._mail import flow
from pbm._mail.inbound.parked import all_parked
from pbm._matches import clocks
from pbm._moderation.games import LATE
from pbm._moderation.reports import Facts, when
from pbm._runtime.locks import is_running
from pbm._text import DAY, HOUR, counted, duration

#: In the order of the exit codes that monitors expect.
HEALTH = ("ok", "warning", "critical")
_MOST_SHOWN = 10


def report(home: Home) -> Facts:
    db = home.db
    with db.snapshot():
        stoppage, parked = flow.stoppage(home), len(all_parked(home))
        problems = [f"Mail is not flowing, so the clocks stand still: {stoppage}."] * bool(stoppage)
        problems += _warnings(home, parked)
        return {
            "health": HEALTH[2 if stoppage else bool(problems)],
            "problems": problems,
            "daemon_running": is_running(home.folder),
            "players": db.value("SELECT count(*) - 1 FROM users WHERE status = 'active'"),
            "games_in_play": db.value("SELECT count(*) FROM matches WHERE state = 'playing'"),
            "late_players": db.value(f"SELECT count(*) FROM seats WHERE {LATE}"),
            "outbox": db.value("SELECT count(*) FROM outbox"),
            "outbox_age_minutes": _minutes_since(home, db.value("SELECT min(written) FROM outbox")),
            "parked": parked,
            "bouncing_addresses": db.value("SELECT count(*) FROM bouncing"),
            "last_mail_in": when(flow.last_mail_in(home)),
            "last_tick": when(db.recall("ticked")),
            "late": _latest(home),
            "paused_addresses": db.column(
                "SELECT address FROM bouncing WHERE paused ORDER BY latest DESC LIMIT ?",
                _MOST_SHOWN,
            ),
        }


def _warnings(home: Home, parked: int) -> list[str]:
    db, now, found = home.db, home.now(), []
    if parked:
        found.append(f'{counted(parked, "mail")} could not be handled: see "pbm mail parked".')
    sql = "SELECT count(*) FROM outbox WHERE attempts > 0 AND written < ?"
    if stuck := db.value(sql, now - HOUR):
        found.append(f'{counted(stuck, "mail")} put off for over an hour: see "pbm mail outbox".')
    still = now - db.recall("ticked", now)
    if still > home.settings.clock.max_step_minutes * 60 + flow.QUIET:
        found.append(
            f'The clocks have not run for {duration(still)}: run "pbm serve" or "pbm tick".'
        )
    return found


def _minutes_since(home: Home, moment: float | None) -> int | None:
    return None if moment is None else max(0, round((home.now() - moment) / 60))


def _latest(home: Home) -> list[Facts]:
    rows = home.db.all(
        "SELECT name AS player, game, board, round((used + ? - since) / ?, 1) AS days_waited "
        f"FROM seats CROSS JOIN matches ON matches.id = match_id WHERE {LATE} "
        "ORDER BY days_waited DESC LIMIT ?",
        *(clocks.game_time(home), DAY, _MOST_SHOWN),
    )
    return [dict(row) for row in rows]
