-- The player has accepted the challenge. It matters while others at the table have not.
ALTER TABLE seats ADD COLUMN accepted INTEGER NOT NULL DEFAULT 0;
-- When an open board's owner was last known to be about.
ALTER TABLE matches ADD COLUMN owner_seen REAL;
