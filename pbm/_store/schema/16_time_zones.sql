ALTER TABLE users ADD COLUMN timezone TEXT NOT NULL DEFAULT '';  -- as its member has set it
ALTER TABLE users ADD COLUMN utc_offset INTEGER NOT NULL DEFAULT 0;  -- seconds, from their mail
ALTER TABLE users ADD COLUMN utc_offset_at REAL;

DROP INDEX users_with_digests;
CREATE INDEX users_with_digests ON users (timezone, utc_offset, digest_at) WHERE mail = 'daily';
