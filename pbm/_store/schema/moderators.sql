-- What needs the moderators, so that each thing is mailed to them once.
CREATE TABLE alerts (
    key TEXT PRIMARY KEY,  -- signed, as it may name an address
    since REAL NOT NULL,
    ended REAL,  -- NULL while it lasts
    told INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

-- Fingerprints of players' words, by which a report of them is known to be true.
CREATE TABLE said (
    id INTEGER PRIMARY KEY,
    place TEXT NOT NULL,  -- a board, or the reader of a message
    author_id INTEGER NOT NULL REFERENCES users,
    at REAL NOT NULL,
    length INTEGER NOT NULL,  -- in words
    opening BLOB NOT NULL,
    mark BLOB NOT NULL
);
CREATE INDEX said_by_place ON said (place, id);
CREATE INDEX said_by_age ON said (at);
