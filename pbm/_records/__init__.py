"""Records: the events of a game, their text form, and the position that they lead to."""
