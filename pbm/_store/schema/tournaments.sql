-- What events need.

-- The format and its numbers, as JSON. With none, a round robin whose games all start at once.
ALTER TABLE tournaments ADD COLUMN choices TEXT NOT NULL DEFAULT '{}';
ALTER TABLE tournaments ADD COLUMN starts REAL;  -- when it is to start by itself
ALTER TABLE tournaments ADD COLUMN ended REAL;
ALTER TABLE tournaments ADD COLUMN cancelled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN alarm REAL;  -- when it next needs a look
ALTER TABLE tournaments ADD COLUMN told TEXT NOT NULL DEFAULT '';  -- the last news that was mailed
UPDATE tournaments SET ended = (SELECT max(ended) FROM matches WHERE tournament_id = tournaments.id)
    WHERE NOT EXISTS (
        SELECT 1 FROM matches WHERE tournament_id = tournaments.id AND state = 'playing'
    );

-- The name in the table: a userid, or those of partners joined by "+". NULL until a partner is found.
ALTER TABLE entrants ADD COLUMN entry TEXT;
ALTER TABLE entrants ADD COLUMN asked_id INTEGER REFERENCES users;  -- to be their partner
ALTER TABLE entrants ADD COLUMN seed INTEGER;  -- from 0, once it has started
ALTER TABLE entrants ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
-- Games in a row that they lost on time without a move.
ALTER TABLE entrants ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET entry = (SELECT name FROM users WHERE id = user_id);

CREATE TABLE fixtures (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    kind TEXT NOT NULL,  -- game, bye, walkover, roster
    entries TEXT NOT NULL,  -- in seat order
    season INTEGER NOT NULL DEFAULT 1,
    round INTEGER NOT NULL DEFAULT 1,
    section INTEGER NOT NULL DEFAULT 0,  -- a league's division, or the place in a bracket's round
    match_id INTEGER UNIQUE REFERENCES matches,
    made INTEGER NOT NULL,
    held INTEGER NOT NULL DEFAULT 0  -- paused until a game that led to it has ended again
);
CREATE INDEX fixtures_by_tournament ON fixtures (tournament_id);
INSERT INTO fixtures (tournament_id, kind, entries, match_id, made)
    SELECT tournament_id, 'game', players, id, started FROM matches
    WHERE tournament_id NOT NULL ORDER BY id;

-- The game is rated unless it ends before everyone has moved.
ALTER TABLE matches ADD COLUMN rated_if_played INTEGER NOT NULL DEFAULT 0;

-- The announcement of this tournament, in place of a player's words.
ALTER TABLE broadcasts ADD COLUMN tournament_id INTEGER REFERENCES tournaments;
