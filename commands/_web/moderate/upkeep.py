"""How the server is doing, with its mail and backups, and the audit log."""

from pbm._errors import Refusal
from pbm._mail.outbound.backlog import backlog
from pbm._moderation import audit, backups, impartiality, mail, status, tracing
from pbm._requests.caller import Proof
from pbm._text import counted
from pbm.commands._web.moderate.deeds import deed
from pbm.commands._web.moderate.showing import Values, page_of, shown_in
from pbm.commands._web.visit import Visit


@shown_in("moderate_server.html")
def server_page(visit: Visit) -> Values:
    home, page = visit.home, page_of(visit)
    return {
        "report": status.report(home, try_disk=False, on_page=True)[1],
        "parked": tracing.parked(home, page),
        "outgoing": tracing.outgoing(home, page),
        "bouncing": tracing.bouncing(home, page),
        "mails": tracing.log(home, page),
        "backup": home.settings.backup,
        "is_asked": backups.daily(home).asked,
    }


@shown_in("moderate_log.html")
def audit_page(visit: Visit) -> Values:
    return {"entries": audit.entries(visit.home, page_of(visit))}


@deed("backup", Proof.SESSION)
def _back_up(visit: Visit) -> str:
    backups.ask_for_one(visit.home)
    return "The backup begins within a minute or so. Today's first one is kept too."


@deed("mail-retry", Proof.SESSION)
def _retry(visit: Visit) -> str:
    outcome = mail.retry(visit.home, visit.text("id"), visit.site.answerer)
    return f"This came of the mail: {outcome}"


@deed("mail-retry-all", Proof.SESSION)
def _retry_outbox(visit: Visit) -> str:
    if not (count := mail.retry_outbox(visit.home)):
        raise Refusal("The relay has put off no mail.")
    return f"The server tries {counted(count, 'mail')} again now."


@deed("mail-drop", Proof.PASSWORD)
def _drop(visit: Visit) -> str:
    if why := mail.why_not_drop(visit.home, names := [visit.text("id")]):
        raise impartiality.shell_only(why)
    mail.drop(visit.home, names)
    return "The mail is deleted."


@deed("mail-resume", Proof.SESSION)
def _resume(visit: Visit) -> str:
    return f"Mail goes to {mail.resume(visit.home, visit.text('address'))} again."


@deed("announce", Proof.PASSWORD)
def _announce(visit: Visit) -> str:
    mail.announce(visit.home, mail.announcement(visit.text("subject"), visit.words()))
    return f"The announcement is on its way. {backlog(visit.home).outlook}".strip()
