"""A player's report of what another has said. The other is not told of it."""

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.format import tags
from pbm._mail.outbound import chat_fingerprints
from pbm._mail.outbound.drafts import notice
from pbm._matches.match import Match
from pbm._moderation import inbox, moderators, offered_actions
from pbm._prompts.kinds import MODERATORS, ModeratorMessage
from pbm._requests import to_moderators
from pbm._requests.caller import Caller, Proof
from pbm._text import listed, printable
from pbm._views.blocks import Quote, group

MAX_WHY = 10_000


def report(caller: Caller, about: Match | int, why: str, shown: str) -> str:
    """Report words at a board, or a message from the writer with this id. Returns a sentence.

    `shown` is any text that holds the words. Only what another player did say is taken from it.
    """
    home, reporter = caller.home, caller.user
    caller.require(Proof.TOKEN)
    if about == MODERATORS:
        raise Refusal('That mail is from the moderators. To write to them, start with "chat".')
    if isinstance(about, int):
        remarks = chat_fingerprints.found_in(
            home, chat_fingerprints.to_reader(reporter), shown, reporter
        )
        theirs = [remark for remark in remarks if remark.author_id == about]
        return _send(home, reporter, why, [about], theirs, None)
    own = about.seat_of(reporter)
    others = [seat.user_id or 0 for seat in about.seats if seat.is_person and seat is not own]
    if not others:
        raise Refusal(f"No other person plays on {about.title}, so there is nobody to report.")
    remarks = chat_fingerprints.found_in(home, chat_fingerprints.at_board(about), shown, reporter)
    return _send(home, reporter, why, others, remarks, about)


def _send(
    home: Home,
    reporter: User,
    why: str,
    suspects: list[int],
    remarks: list[chat_fingerprints.Remark],
    match: Match | None,
) -> str:
    if len(why) > MAX_WHY:
        raise Refusal(f"A report may have {MAX_WHY:,} characters at most.")
    if not ((why := tags.blot(printable(why)).strip()) or remarks):
        raise Refusal(
            "There is nothing to report yet: no words of another player came with it. "
            'Copy them, or say what happened, below the word "report".'
        )
    to_moderators.admit(home, reporter)
    authors = dict.fromkeys([remark.author_id for remark in remarks] or suspects)
    accused = {author: users.by_id(home, author) for author in authors}
    names = listed((user.name for user in accused.values()), "and" if remarks else "or")
    offered = [
        each for user in accused.values() for each in offered_actions.for_user(user, "warn", "ban")
    ]
    offered += (
        offered_actions.for_match(match, "extend", "pause", "resume", "rule", "cancel")
        if match
        else []
    )
    what = f"words on {match.title}" if match else "a message"
    draft = notice(
        f"Report from {reporter.name}",
        f"{reporter.name} reports {names} for {what}.",
        "The server confirms that these words were sent:"
        if remarks
        else "The report quotes no words that the server can confirm.",
        *(Quote(accused[remark.author_id].name, remark.words) for remark in remarks),
        group("The report says:", Quote(reporter.name, why)) if why else None,
        f"To answer {reporter.name}, reply to this mail.",
        *offered_actions.explained(offered),
    )
    inbox.keep(home, reporter, why, list(accused), remarks, match)
    impartial = inbox.readers(home, list(accused))
    moderators.pass_on(home, draft, ModeratorMessage(reporter.id, "", offered), impartial)
    quoted = f", with the words of {names}" * bool(remarks)
    return f"Your report is on its way to the moderators{quoted}."
