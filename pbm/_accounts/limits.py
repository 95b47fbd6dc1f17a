"""Every limit on how often something may happen. `counters.py` has the methods."""

from math import ceil
from sys import maxsize

from pbm._accounts.counters import Counter, Limit
from pbm._accounts.invitations import OPEN_DAYS
from pbm._settings import Settings
from pbm._text import DAY, HOUR

WEEK, MONTH, YEAR = 7 * DAY, 30 * DAY, 365 * DAY


def _tenth_of_quota(settings: Settings) -> int:
    return max(1, settings.relay.daily_quota // 10)


def _codes_share(settings: Settings) -> int:
    quota = settings.relay.daily_quota
    return max(10, ceil(quota / 10)) if quota else maxsize


# Answers to mail, and taps on the web. A name that starts with ALL has one count for the server.
ANSWERS = Limit("hour", lambda s: s.limits.mails_per_hour, period=HOUR)
HELP_PAST_ANSWERS = Limit("help", 3, period=HOUR)
ALL_STRANGERS_ANSWERS = Limit("hour strangers", lambda s: s.limits.strangers_per_hour, period=HOUR)
REFUSALS_IN_A_ROW = Limit("refusals", 10, period=YEAR)
#: For each mailbox, for all newcomers together, and again for all strangers together.
QUOTA_SHARE = Limit("quota", _tenth_of_quota, period=DAY)
TRIES_BEFORE_PARKING = Limit("faults", 3, period=WEEK, liftable=False)
APOLOGIES = Limit("apology", 3, period=MONTH)
FAILED_CHECK_NOTICES = Limit("failed check", 3, period=DAY, liftable=False)

# Signing up and signing in.
SIGNUPS = Limit("signups", lambda s: s.limits.accounts_per_address or maxsize, period=MONTH)
GUESSES = Limit("guesses", 10, period=HOUR, liftable=False)
STRAY_GUESSES = Limit("stray guesses", GUESSES.size, period=HOUR, liftable=False)
STRAY_WORD_NOTICES = Limit("told of a stray word", 1, period=HOUR)
CLIENT_GUESSES = Limit("web guesses", 30, period=HOUR)
CLIENT_CODES = Limit("web codes", 10, period=HOUR)
#: By the join link. A whole club may join on one evening, behind one router.
CLIENT_JOINS = Limit("web joins", 50, period=HOUR)
ALL_CODES = Limit("web codes", _codes_share, period=DAY)
#: Codes for joining, to one mailbox and to all. They count against ALL_CODES too.
JOIN_CODES = Limit("join codes", 4, period=WEEK)
ALL_JOIN_CODES = Limit("hour join codes", ALL_STRANGERS_ANSWERS.size, period=HOUR)

# Mail to people who may not want it.
WELCOMES = Limit("welcome", 1, period=MONTH)
MEMBERS_ONLY_NOTICES = Limit("members only", 1, period=MONTH)
#: Answers to replies that made no account. They end any mail loop.
NAME_QUESTIONS = Limit("questions", 5, period=MONTH)
#: Lessons and puzzles for a stranger whose mail answers no letter of ours, and so may be forged.
FIRST_TASKS = Limit("first tasks", 5, period=WEEK)
INVITATIONS = Limit("invitations", lambda s: s.limits.invitations_per_week, period=WEEK)
INVITATIONS_TO_ONE_GUEST = Limit("invitation from", 1, period=OPEN_DAYS * DAY)
INVITATIONS_RECEIVED = Limit("invitations to", 3, period=OPEN_DAYS * DAY)
ALL_INVITATIONS = Limit("hour invitations", ALL_STRANGERS_ANSWERS.size, period=HOUR)
ADDRESS_CONFIRMATIONS = Limit("asked", 1, period=MONTH)
MAILBOX_CONFIRMATIONS = Limit("asked mailbox", 3, period=MONTH)
ALL_CONFIRMATIONS = Limit("confirmation requests", ALL_STRANGERS_ANSWERS.size, period=HOUR)
UNCONFIRMED_LETTERS = Limit("day", 20, period=DAY)
STOP_ANSWERS = Limit("stopped", 1, period=DAY)
#: It ends a loop with an auto-responder, and bounds what a forger can cause.
STOP_QUESTIONS = Limit("offers", 5, period=DAY)

# Mail that one player causes another.
MESSAGES = Limit("messages", 50, period=DAY)
BROADCASTS = Limit("broadcasts", lambda s: s.limits.broadcasts_per_week, period=WEEK)
UNANSWERED_MAILS = Limit("unanswered", 10, period=DAY)
OFFERS_IN_A_TURN = Limit("offers", 1, period=YEAR)
WAITING_FOR_OTHERS = Limit("waiting", 2, period=DAY)
PARTNER_REQUESTS = Limit("partner", 1, period=WEEK, liftable=False)
PARTNER_LEFT_NOTICES = Limit("partner left", 1, period=WEEK, liftable=False)
VACATION_NOTICES = Limit("vacation notices", 3, period=WEEK, liftable=False)
#: Its count is the last day that one player was told another's vacation ends, from 1970.
VACATION_END_TOLD = Counter("vacation end", period=MONTH)
#: Messages and reports together.
MODERATOR_MESSAGES = Limit("pleas", 10, period=DAY)
ALL_APPLICANTS_MESSAGES = Limit("pleas", 20, period=DAY)
#: What a moderator does on the web with no password, since most of it mails somebody.
MODERATOR_TAPS = Limit("moderator taps", 200, period=HOUR)

# Words in a reply that are not marked as chat. These end a loop with an auto-responder.
#: Any words from the other side start this count again. The next two go on until a move.
TALK_IN_A_ROW = Limit("talk", 5, period=MONTH, liftable=False)
#: Those that begin alike, as a form letter's do whatever its number or date.
TALK_ALIKE = Limit("talk alike", 5, period=MONTH, liftable=False)
TALK_IN_ALL = Limit("talk in all", 30, period=MONTH, liftable=False)
SAME_WORDS = Limit("said", 1, period=MONTH, liftable=False)
#: The letter that answers questions about a board, for each player and position.
BOARD_FACTS = Limit("board facts", 1, period=DAY, liftable=False)
TALK_WARNINGS = Limit("told talk", 1, period=WEEK, liftable=False)

#: The seconds for which vacations that were ended at once may stop a player's clocks for nothing.
FREE_VACATION = Limit("free vacation", 3 * HOUR, period=YEAR, liftable=False)

#: Games that a member adds to the archive from a file.
IMPORTS = Limit("imports", 20, period=DAY, liftable=False)

# The house's work.
HINTS = Limit("hints", 100, period=DAY)
REVIEWS = Limit("reviews", 10, period=DAY)
UNPROVED_REVIEWS = Limit("unproved reviews", REVIEWS.size, period=DAY)
ALL_STRANGERS_REVIEWS = Limit("reviews strangers", 30, period=DAY)

# The server's own mail.
HOURLY_ALERTS = Limit("alerts hour", 1, period=HOUR, liftable=False)
DAILY_ALERTS = Limit("alerts day", 6, period=DAY, liftable=False)
PROBES = Limit("probes", 1, period=2 * HOUR, liftable=False)
#: It applies until the first probe has come back.
FIRST_PROBES = Limit("first probes", 1, period=WEEK, liftable=False)
PAUSED_ADDRESS_TRIES = Limit("paused", 1, period=3 * DAY, liftable=False)
BULK_REFUSALS_IN_A_ROW = Limit("bulk refused", 10, period=HOUR, liftable=False)
