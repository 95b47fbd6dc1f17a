-- How often the account's addresses have changed. Tokens and sessions sign it.
ALTER TABLE addresses ADD COLUMN changes INTEGER NOT NULL DEFAULT 0;

-- Off only for whoever has unsubscribed from one. Turning broadcasts on turns it on too.
ALTER TABLE users ADD COLUMN announcements INTEGER NOT NULL DEFAULT 1;

-- What a player's page tells them has happened, as JSON. Such a row has no words.
ALTER TABLE remarks ADD COLUMN fact TEXT;

-- It was paused for how its letters failed, though no notice said that it does not exist.
ALTER TABLE bouncing ADD COLUMN inferred INTEGER NOT NULL DEFAULT 0;
CREATE INDEX mail_log_by_address ON mail_log (address);

-- So that letters to them play nothing, and so that they can be erased with the account.
CREATE TABLE former_addresses (
    user_id INTEGER NOT NULL REFERENCES users (id),
    address TEXT NOT NULL,
    PRIMARY KEY (user_id, address)
);

-- The player has accepted the challenge. It matters while others at the table have not.
ALTER TABLE seats ADD COLUMN accepted INTEGER NOT NULL DEFAULT 0;
-- When an open board's owner was last known to be about.
ALTER TABLE matches ADD COLUMN owner_seen REAL;

-- Answers take the rank 2, below alerts. See `Rank` in _mail/outbound/outbox_order.py.
UPDATE outbox SET urgent = 3 WHERE urgent = 2;
UPDATE outbox_queues SET urgent = 3 WHERE urgent = 2;

CREATE TABLE prompts (
    user_id INTEGER NOT NULL,  -- 0 for a letter to no account
    match_id INTEGER NOT NULL,  -- 0 for a letter about no board
    key TEXT NOT NULL,  -- as the letter's token has it
    kind TEXT NOT NULL,
    data TEXT NOT NULL,  -- a JSON object
    expires REAL NOT NULL,
    PRIMARY KEY (user_id, match_id, key)
) WITHOUT ROWID;
CREATE INDEX prompts_by_age ON prompts (expires);
CREATE INDEX prompts_for_names ON prompts (kind) WHERE kind = 'ask name';

INSERT INTO prompts
    SELECT 0, 0, state, 'ask name',
        json_object('game', game, 'guest_id', guest_id, 'proposed', proposed), asked + 90 * 86400
    FROM name_questions;
INSERT OR IGNORE INTO prompts
    SELECT user_id, 0, mark, 'waiting',
        json_object('states', json(states), 'quiet', quiet), at + 90 * 86400
    FROM shown_boards;

-- A memo is a list: the name of its class, and then its fields.
WITH fields AS (
    SELECT *, json_extract(memo, '$[0]') AS class, json_extract(memo, '$[1]') AS a,
        json_extract(memo, '$[2]') AS b, json_extract(memo, '$[3]') AS c,
        json_extract(memo, '$[4]') AS d
    FROM memos
), named AS (
    SELECT *, CASE class
        WHEN 'Aside' THEN 'board info'
        WHEN 'Question' THEN iif(b = '' AND c <> '', 'hint', 'confirm move')
        WHEN 'Plea' THEN 'moderator message'
        WHEN 'Proposal' THEN 'confirm command'
        ELSE lower(class)
    END AS kind FROM fields
)
INSERT OR IGNORE INTO prompts
    SELECT user_id, match_id, state, kind, CASE kind
        WHEN 'board info' THEN json_object('seen', a)
        WHEN 'hint' THEN json_object('seen', a, 'move', c)
        WHEN 'confirm move' THEN json_object('seen', a, 'words', b, 'move', c, 'comment', d)
        WHEN 'preview' THEN json_object('seen', a, 'command', b, 'move', c)
        WHEN 'conversation' THEN json_object('other_id', a, 'words', b)
        WHEN 'moderator message'
            THEN json_object('other_id', a, 'words', b, 'actions', json(c), 'meant', d)
        WHEN 'alert' THEN json_object('actions', json(a), 'meant', b)
        WHEN 'confirm command' THEN json_object('words', json(a), 'body', b, 'question', c)
    END, written + 31 * 86400
    FROM named;

DROP TABLE name_questions;
DROP TABLE shown_boards;
DROP TABLE memos;

-- Who waits for a review, by mail or on the web, so that they can take turns.
CREATE TABLE review_askers (
    match_id INTEGER NOT NULL REFERENCES reviews (match_id) ON DELETE CASCADE,
    user_id INTEGER REFERENCES users  -- NULL for all who have no account
);
CREATE UNIQUE INDEX review_askers_once ON review_askers (match_id, ifnull(user_id, 0));
DROP INDEX reviews_waiting;

INSERT OR IGNORE INTO review_askers
SELECT match_id, user_id FROM reviews LEFT JOIN review_readers USING (match_id)
WHERE review IS NULL ORDER BY id;

-- A player's page goes by the name in a seat, since an imported game needs no account.
CREATE INDEX seats_by_name ON seats (name COLLATE NOCASE);

-- A code no longer belongs to the page that asked for it. The old ones are too short for that.
DROP TABLE sign_in_codes;
CREATE TABLE sign_in_codes (
    user_id INTEGER NOT NULL REFERENCES users,
    mark BLOB NOT NULL,
    account BLOB NOT NULL,  -- as in `sessions`
    made REAL NOT NULL,
    PRIMARY KEY (user_id, mark)
) WITHOUT ROWID;

ALTER TABLE outbox ADD COLUMN unsubscribe TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN mail_before TEXT NOT NULL DEFAULT 'all';

-- The same for all spellings of a mailbox, so that those who share one are found at once.
CREATE INDEX addresses_by_stem ON addresses (
    replace(replace(replace(substr(address, 1, instr(replace(address, '+', '@'), '@') - 1), '.', ''), '_', ''), '-', '')
);

ALTER TABLE users ADD COLUMN timezone TEXT NOT NULL DEFAULT '';  -- as its member has set it
ALTER TABLE users ADD COLUMN utc_offset INTEGER NOT NULL DEFAULT 0;  -- seconds, from their mail
ALTER TABLE users ADD COLUMN utc_offset_at REAL;

DROP INDEX users_with_digests;
CREATE INDEX users_with_digests ON users (timezone, utc_offset, digest_at) WHERE mail = 'daily';

-- A league's next season is now dated for each reader. Without this, its news would be mailed again.
UPDATE tournaments SET told = substr(told, 1, instr(told, ' The next starts on ') - 1)
WHERE instr(told, ' The next starts on ');

ALTER TABLE users ADD COLUMN real_name TEXT NOT NULL DEFAULT '';  -- for the moderators alone
-- With spaces between them. One that is erased is a "#" and its keyed mark.
ALTER TABLE users ADD COLUMN former_names TEXT NOT NULL DEFAULT '';
CREATE INDEX users_renamed ON users (former_names) WHERE former_names <> '';
-- After a rename, as JSON: the latest digests, each with the one that letters have signed.
ALTER TABLE matches ADD COLUMN signed_digests TEXT;

ALTER TABLE imported_members ADD COLUMN invited_at REAL;
UPDATE imported_members SET invited_at = (SELECT joined FROM users WHERE id = user_id)
WHERE invitation = 'sent';

-- When the member was last heard from, to the hour.
ALTER TABLE users ADD COLUMN mail_heard_at REAL;
ALTER TABLE users ADD COLUMN web_heard_at REAL;
-- The mail log forgets, so a game in which they moved counts too, and so does signing up.
UPDATE users SET
    web_heard_at = (SELECT max(began) FROM sessions WHERE user_id = users.id),
    mail_heard_at = coalesce(
        (
            SELECT max(at) FROM addresses CROSS JOIN mail_log USING (address)
            WHERE user_id = users.id AND state <> 'asked' AND direction = 'in'
                AND outcome NOT LIKE 'ignored%' AND outcome NOT LIKE 'noted%'
        ),
        (
            SELECT max(started) FROM seats CROSS JOIN matches ON matches.id = match_id
            WHERE user_id = users.id AND moved
        ),
        CASE WHEN id NOT IN (SELECT user_id FROM imported_members)
            AND name NOT IN (SELECT detail FROM audit WHERE action = 'user add') THEN joined END
    )
WHERE id <> 1 AND status <> 'gone';

-- How much longer vacations can stop this clock, as of away_since. NULL for no limit.
ALTER TABLE seats ADD COLUMN vacation_left REAL;
ALTER TABLE seats ADD COLUMN away_since REAL;  -- in game time, while vacation_left is being spent
-- A tournament's player cannot be reached at all, so this clock does not wait for a letter.
ALTER TABLE seats ADD COLUMN dead_address INTEGER NOT NULL DEFAULT 0;
CREATE INDEX seats_with_dead_address ON seats (user_id) WHERE dead_address;
-- They were withdrawn for that reason, and come back when they can be reached.
ALTER TABLE entrants ADD COLUMN dead_address INTEGER NOT NULL DEFAULT 0;

-- Final tables stay as they were published, and so do those of a league's past seasons.
UPDATE tournaments SET choices = json_set(choices, '$.plain_tie_breaks', json('true'))
WHERE ended NOT NULL OR cancelled
    OR (started NOT NULL AND json_extract(choices, '$.format') = 'league');

-- What members with no address read on the web, in place of letters.
CREATE TABLE page_notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users,
    at REAL NOT NULL,
    topic TEXT NOT NULL,
    blocks TEXT NOT NULL,
    page TEXT NOT NULL
);
CREATE INDEX page_notices_by_reader ON page_notices (user_id);

-- A vacation that is booked ahead: when it starts, and its days.
ALTER TABLE users ADD COLUMN booked_at REAL;
ALTER TABLE users ADD COLUMN booked_days INTEGER NOT NULL DEFAULT 0;
CREATE INDEX users_with_bookings ON users (booked_at) WHERE booked_at IS NOT NULL;

-- Members' messages and reports, until a moderator has dealt with them.
CREATE TABLE moderator_inbox (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,  -- who wrote
    at REAL NOT NULL,
    words TEXT NOT NULL,
    accused TEXT NOT NULL,  -- JSON: the ids of the reported players, and none for a message
    quotes TEXT NOT NULL,  -- JSON: each an author's id, and the words that they are known to have sent
    match_id INTEGER REFERENCES matches
);

-- The game is a built-in classic, and not a plugin of the same name. No release before had one.
ALTER TABLE matches ADD COLUMN classic INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN classic INTEGER NOT NULL DEFAULT 0;

-- The puzzles that the house has found in this server's games.
CREATE TABLE puzzles (
    game TEXT NOT NULL,  -- its key
    number INTEGER NOT NULL,
    match_id INTEGER NOT NULL UNIQUE REFERENCES matches,
    puzzle TEXT NOT NULL,  -- as JSON
    PRIMARY KEY (game, number)
);
-- A puzzle a day comes at the hour of the digests.
ALTER TABLE users ADD COLUMN puzzles INTEGER NOT NULL DEFAULT 0;
DROP INDEX users_with_digests;
CREATE INDEX users_with_digests ON users (timezone, utc_offset, digest_at)
    WHERE mail = 'daily' OR puzzles;

-- Unsent letters hold their blocks by name. A quote within a text is escaped, so no text matches.
UPDATE outbox SET blocks = replace(blocks, '["Lesson", [', '["HowToPlay", [');
