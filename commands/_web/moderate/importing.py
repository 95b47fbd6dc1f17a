"""Adding members from a list: first what would happen, and then just that."""

import asyncio

from aiohttp import web

from pbm._errors import Refusal
from pbm._moderation import enrolling, spreadsheet
from pbm._moderation.enrolling import Import
from pbm._requests.caller import Proof
from pbm._text import counted
from pbm.commands._web import file_forms
from pbm.commands._web.moderate import deeds
from pbm.commands._web.moderate.showing import Values, shared_values, shown_in
from pbm.commands._web.visit import Answer, Visit


@shown_in("moderate_import.html")
def page(visit: Visit) -> Values:
    return {"most_bytes": spreadsheet.MAX_BYTES}


async def upload(visit: Visit) -> web.Response:
    """The list is sent again with the yes, so that the server keeps no addresses in between."""
    data = await file_forms.read(visit, spreadsheet.MAX_BYTES, deeds.require_moderator)
    if not data.strip():
        raise Refusal("Choose a file, or type some addresses.")
    sheet = await asyncio.to_thread(spreadsheet.read, data, visit.text("file name"))

    def dry_run() -> Answer:
        plan = enrolling.run(visit.home, sheet, dry_run=True)
        values = {**shared_values(visit), "plan": plan, "mark": _mark(visit, plan)}
        values["somebody_new"] = enrolling.SOMEBODY_NEW
        return {"plan": visit.html("moderate/import", "moderate_plan.html", values)}

    def enrol(visit: Visit) -> str:
        invite = visit.flag("invite")
        answers = {entry.line: visit.text(f"line {entry.line}") for entry in sheet.entries}
        done = enrolling.run(visit.home, sheet, dry_run=False, invite=invite, answers=answers)
        deeds.require_shown(visit, _mark(visit, done), "What this list would do")  # or it is undone
        told = (
            "The invitations go out as the day's quota allows." if invite else "Nobody is mailed."
        )
        return f"You have added {counted(len(done.new), 'member')}. {told}"

    if not visit.text("shown"):
        return web.json_response(await visit.writing(dry_run))
    return await deeds.carry_out(visit, deeds.Deed(enrol, Proof.PASSWORD))


def _mark(visit: Visit, plan: Import) -> str:
    """Of a row that may be a member already, it has the question and not the answer."""
    rows = [
        (m.userid, m.addresses, m.real_name, [u.name for u in m.likely] or m.skipped, m.error)
        for m in plan.members
    ]
    return visit.home.sign("import", rows).hex()
