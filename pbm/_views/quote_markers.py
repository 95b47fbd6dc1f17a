"""Fixed words in our letters, by which the mail reader knows them when quoted without marks.

Letters that were sent long ago are still being answered, so these cannot change.
"""

BOARD_OPENING = "Summary of "  # then, for instance, "Octex Board 101"
CHAT_OPENING = "Conversation on "
#: An invisible separator. It starts the hidden line above a board's opening in HTML.
PREVIEW_OPENING = "\u2063"
WAITING_OPENING = "Summary of what waits for you"
REFUSAL_OPENING = "Sorry, that did not work."
CLOSING = "== pbm, the play-by-email game server =="
