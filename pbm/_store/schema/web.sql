-- Browsers that have signed in. A cookie is stored only as a keyed mark.
CREATE TABLE sessions (
    mark BLOB PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,
    account BLOB NOT NULL,  -- a mark of the password and the addresses as they were then
    began REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX sessions_by_user ON sessions (user_id);

CREATE TABLE sign_in_codes (
    ticket BLOB NOT NULL,  -- a mark of the page that asked for it
    user_id INTEGER NOT NULL REFERENCES users,
    mark BLOB NOT NULL,
    made REAL NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (ticket, user_id)
) WITHOUT ROWID;

-- Talk at a board, once for each player who may read it.
CREATE TABLE remarks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users,
    match_id INTEGER NOT NULL REFERENCES matches,
    author_id INTEGER NOT NULL REFERENCES users,
    words TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX remarks_by_reader ON remarks (user_id, match_id);
CREATE INDEX remarks_by_age ON remarks (at);
