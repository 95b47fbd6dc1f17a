-- A player's page goes by the name in a seat, since an imported game needs no account.
CREATE INDEX seats_by_name ON seats (name COLLATE NOCASE);
