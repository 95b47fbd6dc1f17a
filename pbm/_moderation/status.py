"""How the server is doing."""

from pbm._moderation.facts import Facts, when
from pbm._moderation.games import LATE
from pbm._play import clocks
from pbm._post import flow
from pbm._post.parked import all_parked
from pbm._server import Server
from pbm._text import DAY, HOUR, counted, duration
from pbm._transport.locks import is_running

#: In the order of the exit codes that monitors expect.
HEALTH = ("ok", "warning", "critical")
_MOST_SHOWN = 10


def report(server: Server) -> Facts:
    db = server.db
    with db.snapshot():
        stoppage, parked = flow.stoppage(server), len(all_parked(server))
        problems = [f"Mail is not flowing, so the clocks stand still: {stoppage}."] * bool(stoppage)
        problems += _warnings(server, parked)
        return {
            "health": HEALTH[2 if stoppage else bool(problems)],
            "problems": problems,
            "daemon_running": is_running(server.home),
            "players": db.value("SELECT count(*) - 1 FROM users WHERE status = 'active'"),
            "games_in_play": db.value("SELECT count(*) FROM matches WHERE state = 'playing'"),
            "late_players": db.value(f"SELECT count(*) FROM seats WHERE {LATE}"),
            "outbox": db.value("SELECT count(*) FROM outbox"),
            "outbox_age_minutes": _minutes_since(
                server, db.value("SELECT min(written) FROM outbox")
            ),
            "parked": parked,
            "bouncing_addresses": db.value("SELECT count(*) FROM bouncing"),
            "last_mail_in": when(flow.last_mail_in(server)),
            "last_tick": when(db.recall("ticked")),
            "late": _latest(server),
            "paused_addresses": db.column(
                "SELECT address FROM bouncing WHERE paused ORDER BY latest DESC LIMIT ?",
                _MOST_SHOWN,
            ),
        }


def _warnings(server: Server, parked: int) -> list[str]:
    db, now, found = server.db, server.now(), []
    if parked:
        found.append(f'{counted(parked, "mail")} could not be handled: see "pbm mail parked".')
    sql = "SELECT count(*) FROM outbox WHERE attempts > 0 AND written < ?"
    if stuck := db.value(sql, now - HOUR):
        found.append(f'{counted(stuck, "mail")} put off for over an hour: see "pbm mail outbox".')
    still = now - db.recall("ticked", now)
    if still > server.settings.clock.max_step_minutes * 60 + flow.QUIET:
        found.append(
            f'The clocks have not run for {duration(still)}: run "pbm serve" or "pbm tick".'
        )
    return found


def _minutes_since(server: Server, moment: float | None) -> int | None:
    return None if moment is None else max(0, round((server.now() - moment) / 60))


def _latest(server: Server) -> list[Facts]:
    rows = server.db.all(
        "SELECT name AS player, game, board, round((used + ? - since) / ?, 1) AS days_waited "
        f"FROM seats CROSS JOIN matches ON matches.id = match_id WHERE {LATE} "
        "ORDER BY days_waited DESC LIMIT ?",
        *(clocks.game_time(server), DAY, _MOST_SHOWN),
    )
    return [dict(row) for row in rows]
