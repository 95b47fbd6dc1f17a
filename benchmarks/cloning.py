"""A large community, made quickly: a few games are really played, and SQL copies their rows.

A copy keeps its model's digest, so `pbm check` would object; nothing else minds.
"""

from random import Random

from pbm._mail.expiry import LOG_DAYS, SEEN_DAYS
from pbm._text import DAY

GAMES_A_PLAYER = 10


def player(number):
    return f"p{number}"


def _copy(db, table, source, **changed):
    """Insert copies of the rows called `model` in `source`. Changed columns are given in SQL."""
    columns = db.column("SELECT name FROM pragma_table_info(?)", table)
    values = (changed.get(column, f"model.{column}") for column in columns)
    db.run(f"INSERT INTO {table} SELECT {', '.join(values)} FROM {source}")


def _numbers(count):
    counting = f"SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count}"
    return f"(WITH RECURSIVE numbers (n) AS ({counting}) SELECT n FROM numbers)"


def multiply(server, games):
    """Grow a home in which only alice and bob have played, one game, to this many boards."""
    db, models = server.db, server.db.value("SELECT count(*) FROM matches")
    indexes = db.all("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL")
    for pragma in ("journal_mode = OFF", "synchronous = OFF", "foreign_keys = OFF"):
        db.run(f"PRAGMA {pragma}")
    with db.transaction():
        for index in indexes:
            db.run(f"DROP INDEX {index['name']}")
        _copy_players(db, games // GAMES_A_PLAYER)
        _copy_games(db, models, games)
        _copy_traces(db, games / models, server.now())
        for index in indexes:
            db.run(index["sql"])


def _copy_players(db, count):
    _copy(
        db,
        "users",
        f"users AS model, {_numbers(count)} WHERE model.name = 'alice'",
        id="NULL",
        name="'p' || n",
    )
    copies = "users AS copy WHERE copy.name GLOB 'p*' AND model.user_id = (SELECT id FROM users "
    copies += "WHERE name = 'alice')"
    address = "copy.name || '@example.org'"
    _copy(db, "addresses", f"addresses AS model, {copies}", user_id="copy.id", address=address)
    rating = "model.rating + copy.id * 7919 % 600 - 300"
    _copy(db, "ratings", f"ratings AS model, {copies}", user_id="copy.id", rating=rating)


def _copy_games(db, models, games):
    rng, players = Random(1), range(games // GAMES_A_PLAYER)
    db.run("CREATE TEMP TABLE plan (copy INTEGER PRIMARY KEY, original, north, south)")
    db.conn.executemany(
        "INSERT INTO plan VALUES (?, ?, ?, ?)",
        (
            (n + 1, n % models + 1, *map(player, rng.sample(players, 2)))
            for n in range(models, games)
        ),
    )
    _copy(
        db,
        "matches",
        "plan CROSS JOIN matches AS model ON model.id = original",
        id="copy",
        board="model.board - original + copy",
        players="north || ' ' || south",
        finish_number="iif(model.finish_number, copy, NULL)",
        verdict="replace(replace(model.verdict, 'alice', north), 'bob', south)",
    )
    seats = (
        "plan CROSS JOIN seats AS model ON match_id = original "
        "CROSS JOIN users ON users.name = iif(number, south, north)"
    )
    _copy(db, "seats", seats, id="NULL", match_id="copy", user_id="users.id", name="users.name")
    _copy(db, "events", "plan CROSS JOIN events AS model ON match_id = original", match_id="copy")
    changes = "plan CROSS JOIN rating_changes AS model ON match_id = original"
    _copy(db, "rating_changes", changes, match_id="copy")
    db.run("INSERT OR IGNORE INTO newest SELECT user_id, 'board ' || match_id, 1 FROM seats")


def _copy_traces(db, times, now):
    """As if all the games had been played in the last year, and nothing were due to be swept."""
    marks = round(times * db.value("SELECT count(*) FROM seen"))
    age = f"abs(random()) % {(SEEN_DAYS - 1) * DAY}"
    db.run(
        f"INSERT INTO seen SELECT randomblob(16), {now} - {age} FROM {_numbers(marks)} ORDER BY 1"
    )
    lines, repeats = db.value("SELECT max(id) FROM mail_log"), round(times * LOG_DAYS / SEEN_DAYS)
    _copy(
        db,
        "mail_log",
        f"{_numbers(repeats)} CROSS JOIN mail_log AS model ON model.id <= {lines}",
        id="NULL",
        reference="iif(model.reference ISNULL, NULL, hex(randomblob(8)))",
    )
