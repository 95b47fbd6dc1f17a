"""How much of a mail is read. Each limit is well above what people send."""

MAX_MAIL_BYTES = 25 * 1024 * 1024
#: Some clients send a whole HTML part as one line.
MAX_LINE_BYTES = 1024 * 1024
#: The parser takes time and memory for each. A full mail of base64 has 340,000 to 430,000.
MAX_MAIL_LINES = 500_000

#: For the mail itself and, separately, for all of its parts together.
MAX_HEADER_BYTES = 256 * 1024
MAX_HEADERS = 1000
MAX_SUBJECT_CHARS = 2000

MAX_MIME_DEPTH = 20
MAX_MIME_PARTS = 500
#: The parser tries each line against every boundary around it. Mail programs nest five deep.
USUAL_MIME_DEPTH = 6
MAX_DEEP_LINES = 10_000

#: The decoded body, with the history that it quotes and without pictures.
MAX_BODY_BYTES = 4 * 1024 * 1024
MAX_BODY_LINES = 100_000
MAX_HTML_TAGS = 30_000
MAX_HTML_DEPTH = 2000

#: Attachments are kept for a command to read, if they come to no more than this.
MAX_FILE_BYTES = 100_000

#: What the sender newly wrote.
MAX_TEXT_CHARS = 50_000
MAX_TEXT_LINES = 5000

#: A bounce gives its reason, and quotes our headers, near its start.
BOUNCE_BYTES = 128 * 1024

# Advice that several refusals give.
SIMPLER = "as a new plain-text mail"
SHORTER = "without the mails that it quotes"


class PastLimit(Exception):
    """Its text tells the sender what was too much, and what would work."""


def check(amount: int, limit: int, what: str, advice: str) -> None:
    if amount > limit:
        raise PastLimit(f"Your mail has more than {limit:,} {what}. Send it again {advice}.")
