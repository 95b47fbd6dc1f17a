-- A row for each account whose status is 'applicant'.
CREATE TABLE applications (
    user_id INTEGER PRIMARY KEY REFERENCES users,
    game TEXT NOT NULL,  -- for the first board, if the applicant named one
    guest_id INTEGER  -- the seat that an invitation offered
);

-- Keyed marks of the mailboxes of accounts that were banned and then erased.
CREATE TABLE banned_mailboxes (
    mailbox BLOB NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (mailbox, user_id)
) WITHOUT ROWID;

CREATE TABLE imported_members (
    user_id INTEGER PRIMARY KEY REFERENCES users,
    invitation TEXT NOT NULL  -- none, due, sent
);
CREATE INDEX imported_members_due ON imported_members (user_id) WHERE invitation = 'due';
