-- It was paused for how its letters failed, though no notice said that it does not exist.
ALTER TABLE bouncing ADD COLUMN inferred INTEGER NOT NULL DEFAULT 0;
CREATE INDEX mail_log_by_address ON mail_log (address);
