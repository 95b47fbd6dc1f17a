ALTER TABLE users ADD COLUMN timezone TEXT NOT NULL DEFAULT '';  -- as its member has set it
ALTER TABLE users ADD COLUMN utc_offset INTEGER NOT NULL DEFAULT 0;  -- seconds, from their mail
ALTER TABLE users ADD COLUMN utc_offset_at REAL;

DROP INDEX users_with_digests;
CREATE INDEX users_with_digests ON users (timezone, utc_offset, digest_at) WHERE mail = 'daily';

-- A league's next season is now dated for each reader. Without this, its news would be mailed again.
UPDATE tournaments SET told = substr(told, 1, instr(told, ' The next starts on ') - 1)
WHERE instr(told, ' The next starts on ');
