"""Mail that no person sent, and that must therefore never be answered (RFC 3834)."""

import re

from pbm._mail.format.parts import Part

BOUNCE = "a bounce"

_DAEMON = re.compile(r"(?<![\w.+-])(?:mail(?:er)?[-_. ]?daemon|post_?master)(?:@| ?[<>]|$)", re.I)
_ROBOT = re.compile(
    r"(?:(?:.*[-_.])?(?:no|do[-_.]?not)[-_.]?reply(?:[-_.+].*)?"
    r"|owner-.*|.*-(?:request|owner|bounces)(?:\+.*)?|listserv|majordomo)@"
)
_BOUNCE_SUBJECT = re.compile(
    r"undeliver|returned mail|failure notice|delivery (?:status|fail|report|notification)"
    r"|mail delivery|unzustellbar|non remis|メールエラー",
    re.IGNORECASE,
)
_AWAY_SUBJECT = re.compile(
    r"(?:\[[^\]]{0,40}\] ?)?(?:auto ?:|auto(?:matic|mated)?[- ]?(?:reply|response|antwort|svar)"
    r"|out of (?:the )?office|abwesenheitsnotiz|automatische antwort|automatisch antwoord"
    r"|réponse automatique|(?:respuesta|resposta) automática|risposta automatica"
    r"|automatiskt? svar|автоответ|автоматический ответ|自动回复|自動返信|自動応答)",
    re.IGNORECASE,
)
_AWAY_HEADERS = frozenset(["x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from"])
#: Not List-Unsubscribe, which some relays add to a person's ordinary mail.
_LIST_HEADERS = frozenset(["list-id", "list-post", "mailing-list"])
#: Outlook's has no mark but its one line, in which the emoji's name is English in any language.
_REACTION = re.compile(
    r"\[(?:like|heart|celebrate|laugh|surprised|sad)\]\s.{1,150}[:\uff1a]"
    r"|.{1,100} reacted to your message:"
)


def why_automatic(mail: Part, sender: str, subject: str, envelope_from: str | None) -> str:
    """What kind of automatic mail this is, or "". `subject` still has its prefixes."""
    if envelope_from is None:
        envelope_from = mail.get("return-path", "unknown")
    null_sender = not envelope_from.strip("<> ")
    robot = _ROBOT.match(sender)

    if mail.kind == "multipart/report":
        is_bounce = "delivery-status" in mail.parameters.get("report-type", "delivery-status")
        return BOUNCE if is_bounce else "a report"
    if (
        mail.has("x-failed-recipients")
        or _DAEMON.search(sender or mail.header("from"))
        or ((null_sender or robot) and _BOUNCE_SUBJECT.search(subject))
    ):
        return BOUNCE
    if mail.has("x-pbm-mail"):
        return "our own mail"
    submitted, precedence = mail.word("auto-submitted"), mail.word("precedence")
    if (
        submitted == "auto-replied"
        or precedence == "auto_reply"
        or any(map(mail.has, _AWAY_HEADERS))
        or mail.word("x-apple-action") == "vacation"
        or _AWAY_SUBJECT.match(subject)
    ):
        return "an auto-reply"
    if precedence in ("bulk", "list", "junk") or any(map(mail.has, _LIST_HEADERS)):
        return "list mail"
    if (
        null_sender
        or robot
        or submitted not in ("", "no")
        or envelope_from.lstrip("<").lower().startswith("mailer-daemon")
        # Exchange puts narrower values on mail that people write.
        or mail.word("x-auto-response-suppress") == "all"
    ):
        return "a program's mail"
    return ""


def is_reaction(mail: Part, text: str) -> bool:
    """Whether a client sent this for a tap on an emoji: by Gmail's way, RFC 9078's or Outlook's."""
    return _REACTION.fullmatch(text) is not None or any(
        part.kind == "text/vnd.google.email-reaction+json"
        or part.word("content-disposition") == "reaction"
        for part in mail.walk()
    )
