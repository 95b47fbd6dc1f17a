"""A form that brings a file, or its text pasted. `file-form.js` sends it."""

from base64 import b64decode
from collections.abc import Callable

from pbm._charsets import as_file
from pbm._errors import Refusal
from pbm.commands._web import guards
from pbm.commands._web.visit import Visit


async def read(visit: Visit, most_bytes: int, require: Callable[[Visit], object]) -> bytes:
    """For a FORM route. `require` refuses a visitor before so much is read."""
    guards.require_own_page(visit.home.settings, visit.request)
    await visit.reading(lambda: require(visit))
    # The file comes as base64, within the form's JSON.
    visit.fields = await guards.read_fields(visit.request, most_bytes * 4 // 3 + guards.MOST_BYTES)
    try:
        return b64decode(visit.text("file"), validate=True) or as_file(visit.text("pasted"))
    except ValueError:
        raise Refusal("The file did not arrive whole. Choose it again.") from None
