-- Reviews and hints. Each row names the history that it is about, and counts only while the match
-- still has that digest, so a move or a ruling never has to look here.

CREATE TABLE reviews (
    id INTEGER PRIMARY KEY,  -- the order in which they were asked for
    match_id INTEGER NOT NULL UNIQUE REFERENCES matches,
    digest BLOB NOT NULL,
    review TEXT  -- as JSON; NULL until it is worked out
);
CREATE INDEX reviews_waiting ON reviews (id) WHERE review IS NULL;

-- Who is mailed a review once it is ready.
CREATE TABLE review_readers (
    match_id INTEGER NOT NULL REFERENCES matches,
    address TEXT NOT NULL,
    user_id INTEGER REFERENCES users,  -- whose preferences the letter follows
    in_reply_to TEXT NOT NULL,
    PRIMARY KEY (match_id, address)
) WITHOUT ROWID;

CREATE TABLE hints (
    id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches,
    user_id INTEGER NOT NULL REFERENCES users,
    digest BLOB NOT NULL,
    asked_in TEXT,  -- the Message-ID to answer, or NULL if no letter is due
    move TEXT NOT NULL DEFAULT '',
    why TEXT,  -- NULL until it is worked out
    UNIQUE (match_id, user_id)
);
CREATE INDEX hints_waiting ON hints (id) WHERE why IS NULL;
