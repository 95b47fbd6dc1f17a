ALTER TABLE outbox ADD COLUMN unsubscribe TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN mail_before TEXT NOT NULL DEFAULT 'all';

-- The same for all spellings of a mailbox, so that those who share one are found at once.
CREATE INDEX addresses_by_stem ON addresses (
    replace(replace(replace(substr(address, 1, instr(replace(address, '+', '@'), '@') - 1), '.', ''), '_', ''), '-', '')
);
