-- Off only for whoever has unsubscribed from one. Turning broadcasts on turns it on too.
ALTER TABLE users ADD COLUMN announcements INTEGER NOT NULL DEFAULT 1;
