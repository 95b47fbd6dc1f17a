-- How often the account's addresses have changed. Tokens and sessions sign it.
ALTER TABLE addresses ADD COLUMN changes INTEGER NOT NULL DEFAULT 0;
