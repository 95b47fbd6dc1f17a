"""The house player: an opponent for every game, so that a new server is never empty."""
