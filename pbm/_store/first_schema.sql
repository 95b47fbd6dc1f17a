-- Times are seconds since the epoch, except where a comment says "game time":
-- that is the server's own clock, which stands still while mail does not flow.

CREATE TABLE state (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE counters (
    key TEXT PRIMARY KEY,
    count INTEGER NOT NULL,
    until REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX counters_by_age ON counters (until);

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    password_hash TEXT NOT NULL,
    joined REAL NOT NULL,
    status TEXT NOT NULL DEFAULT 'active',  -- active, banned, gone
    pictures INTEGER,  -- NULL follows the server's setting
    html INTEGER NOT NULL DEFAULT 1,
    broadcasts INTEGER NOT NULL DEFAULT 1,
    challenges INTEGER NOT NULL DEFAULT 1,
    vacation_until REAL,
    vacation_year INTEGER NOT NULL DEFAULT 0,
    vacation_used INTEGER NOT NULL DEFAULT 0,  -- days charged to that year
    vacation_charged INTEGER NOT NULL DEFAULT 0,  -- of those, for the present vacation
    reset_mark BLOB,
    reset_until REAL
);
CREATE INDEX users_away ON users (vacation_until) WHERE vacation_until IS NOT NULL;
INSERT INTO users (id, name, password_hash, joined) VALUES (1, 'house', '', 0);

CREATE TABLE addresses (
    user_id INTEGER NOT NULL REFERENCES users,
    address TEXT NOT NULL,
    state TEXT NOT NULL,  -- asked, unconfirmed, confirmed
    stopgap INTEGER NOT NULL DEFAULT 0,  -- kept only until an asked address has answered
    PRIMARY KEY (user_id, address)
) WITHOUT ROWID;
CREATE INDEX addresses_by_address ON addresses (address);

CREATE TABLE bouncing (
    address TEXT PRIMARY KEY,
    bounces INTEGER NOT NULL,
    latest REAL NOT NULL,
    paused INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE blocks (
    user_id INTEGER NOT NULL REFERENCES users,
    blocked_id INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (user_id, blocked_id)
) WITHOUT ROWID;

-- The Date of each player's newest command of a kind, by which an overtaken mail is known.
CREATE TABLE newest (
    user_id INTEGER NOT NULL REFERENCES users,
    topic TEXT NOT NULL,
    dated REAL NOT NULL,
    PRIMARY KEY (user_id, topic)
) WITHOUT ROWID;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    rounds INTEGER NOT NULL,  -- how often each pair meets: 1 or 2
    started REAL
);

CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    user_id INTEGER NOT NULL REFERENCES users,
    UNIQUE (tournament_id, user_id)
);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    board INTEGER NOT NULL,
    rules INTEGER NOT NULL,
    players TEXT NOT NULL,  -- as at the start
    options TEXT NOT NULL,
    seat_count INTEGER NOT NULL,
    -- open, withdrawn, playing, over, or shelved (imported unfinished, for reading only)
    state TEXT NOT NULL,
    rated INTEGER NOT NULL,
    started INTEGER,
    ended INTEGER,
    paused INTEGER NOT NULL DEFAULT 0,
    offer TEXT,
    unanswered_for INTEGER REFERENCES users,  -- the challenger, until the others have moved
    tournament_id INTEGER REFERENCES tournaments,
    finish_number INTEGER,  -- the order in which games ended, which ratings depend on
    -- The rest follows from the events, and is kept so that lists need no replay.
    event_count INTEGER NOT NULL DEFAULT 0,
    digest BLOB,
    turn INTEGER NOT NULL DEFAULT 1,
    result TEXT NOT NULL DEFAULT '',
    verdict TEXT NOT NULL DEFAULT '',
    UNIQUE (game, board)
);
CREATE INDEX matches_by_state ON matches (game, state, board);
CREATE INDEX matches_by_finish ON matches (game, finish_number) WHERE finish_number IS NOT NULL;
CREATE INDEX matches_at_rest ON matches (digest) WHERE state <> 'playing';
CREATE INDEX matches_unanswered ON matches (unanswered_for) WHERE unanswered_for IS NOT NULL;
CREATE INDEX matches_by_tournament ON matches (tournament_id) WHERE tournament_id IS NOT NULL;

CREATE TABLE seats (
    id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,  -- from 0
    user_id INTEGER REFERENCES users,  -- NULL in an imported game
    name TEXT NOT NULL,
    due INTEGER NOT NULL DEFAULT 0,
    moved INTEGER NOT NULL DEFAULT 0,
    place INTEGER,
    team INTEGER,
    rating_before INTEGER,
    rating_after INTEGER,
    -- Secrets.
    face_down TEXT,
    face_down_comment TEXT NOT NULL DEFAULT '',
    queue TEXT,
    submitted TEXT,
    -- The clock, in game time.
    bank REAL,  -- total time left when this turn began
    since REAL,  -- NULL while the clock is stopped
    used REAL NOT NULL DEFAULT 0,  -- of this turn, before `since`
    extra REAL NOT NULL DEFAULT 0,
    nagged REAL,  -- how far into the turn the last reminder was written
    warned REAL,  -- how far into the turn the relay first took one
    spell INTEGER NOT NULL DEFAULT 0,  -- tells this turn's reminders from older ones
    alarm REAL,
    UNIQUE (match_id, number)
);
CREATE INDEX seats_by_user ON seats (user_id, match_id);
CREATE INDEX seats_by_alarm ON seats (alarm) WHERE alarm IS NOT NULL;
CREATE INDEX seats_of_house ON seats (id) WHERE due AND user_id = 1;

CREATE TABLE events (
    match_id INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,  -- from 1
    side TEXT NOT NULL,
    text TEXT NOT NULL,
    at INTEGER,
    comment TEXT NOT NULL,  -- public words only
    author_id INTEGER REFERENCES users,  -- of the comment
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

CREATE TABLE watchers (
    game TEXT NOT NULL,
    board INTEGER NOT NULL,  -- 0 for every board
    user_id INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (game, board, user_id)
) WITHOUT ROWID;

-- A row for everyone who has sat at this game, rated or not.
CREATE TABLE ratings (
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    mu REAL,
    sigma REAL,
    rating INTEGER,
    settled INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0,
    lost INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, user_id)
) WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (game, settled DESC, rating DESC, user_id);

-- Keyed hashes of the mails that were taken and of the commands that were run.
CREATE TABLE seen (mark BLOB PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID;
CREATE INDEX seen_by_age ON seen (at);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    address TEXT NOT NULL,
    reference TEXT NOT NULL,
    message_id TEXT NOT NULL,  -- may hold a token
    reply_to TEXT NOT NULL,  -- so may this
    in_reply_to TEXT NOT NULL,
    subject TEXT NOT NULL,
    text TEXT NOT NULL,
    html INTEGER NOT NULL,
    attachment_name TEXT NOT NULL,
    attachment TEXT NOT NULL,
    match_id INTEGER,
    picture TEXT,  -- names the position to draw
    urgent INTEGER NOT NULL,  -- it tells a player that it is their turn
    secret INTEGER NOT NULL,  -- the text holds a face-down card, a queued move or a code
    anonymous INTEGER NOT NULL DEFAULT 0,  -- it must leave no trace in the log
    warning TEXT,  -- the clock that must learn when the relay has taken this
    written REAL NOT NULL,
    next_try REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    error TEXT NOT NULL DEFAULT ''
);
CREATE INDEX outbox_in_order ON outbox (urgent DESC, id, next_try, address);
CREATE INDEX outbox_by_address ON outbox (address);

CREATE TABLE mail_log (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    direction TEXT NOT NULL,  -- in, out
    address TEXT NOT NULL,
    what TEXT NOT NULL,  -- our own words: never an incoming Subject
    outcome TEXT NOT NULL,
    match_id INTEGER,
    reference TEXT
);
CREATE INDEX mail_log_by_reference ON mail_log (reference) WHERE reference IS NOT NULL;

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    moderator TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL
);
