-- So that letters to them play nothing, and so that they can be erased with the account.
CREATE TABLE former_addresses (
    user_id INTEGER NOT NULL REFERENCES users (id),
    address TEXT NOT NULL,
    PRIMARY KEY (user_id, address)
);
