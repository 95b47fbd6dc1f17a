-- A row for the letters of one urgency to one address. Only the triggers write to it.
CREATE TABLE outbox_queues (
    address TEXT NOT NULL,
    urgent INTEGER NOT NULL,
    first INTEGER NOT NULL,  -- the id of the oldest letter
    PRIMARY KEY (address, urgent)
) WITHOUT ROWID;
CREATE INDEX outbox_queues_in_order ON outbox_queues (urgent DESC, first);
INSERT INTO outbox_queues SELECT address, urgent, min(id) FROM outbox GROUP BY address, urgent;

DROP INDEX outbox_in_order;
DROP INDEX outbox_by_address;
CREATE INDEX outbox_by_address ON outbox (address, urgent);

CREATE TRIGGER letter_added AFTER INSERT ON outbox BEGIN
    INSERT OR IGNORE INTO outbox_queues VALUES (new.address, new.urgent, new.id);
END;
CREATE TRIGGER letter_removed AFTER DELETE ON outbox BEGIN
    DELETE FROM outbox_queues WHERE address = old.address AND urgent = old.urgent;
    INSERT INTO outbox_queues SELECT address, urgent, id FROM outbox
        WHERE address = old.address AND urgent = old.urgent ORDER BY id LIMIT 1;
END;
