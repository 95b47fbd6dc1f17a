-- What a player's page tells them has happened, as JSON. Such a row has no words.
ALTER TABLE remarks ADD COLUMN fact TEXT;
