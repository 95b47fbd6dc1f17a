-- A code no longer belongs to the page that asked for it. The old ones are too short for that.
DROP TABLE sign_in_codes;
CREATE TABLE sign_in_codes (
    user_id INTEGER NOT NULL REFERENCES users,
    mark BLOB NOT NULL,
    account BLOB NOT NULL,  -- as in `sessions`
    made REAL NOT NULL,
    PRIMARY KEY (user_id, mark)
) WITHOUT ROWID;
