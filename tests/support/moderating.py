"""The moderator's pages through a plain HTTP client, which sends their real forms."""

import re
from html import unescape

from tests.support.club import password_of
from tests.support.moderator import MODERATED
from tests.support.web import WEB

SETTINGS = MODERATED + WEB
PAGES = (
    *("moderate", "moderate/members", "moderate/members/alice", "moderate/members/bob"),
    *("moderate/import", "moderate/games", "moderate/tournaments", "moderate/new-tournament"),
    *("moderate/server", "moderate/log"),
)


def words_on(client, path):
    html = client.get(path).assert_ok().text.partition("<main>")[2]
    return " ".join(unescape(re.sub("</?(?:a|b|bdi|code)\\b[^>]*>", "", html)).split())


def form_of(client, path, deed, name="alice"):
    """A function that sends the page's first form for this deed, as the page stands now."""
    html = client.get(path).assert_ok().text
    form = re.search(f'moderate/do/{deed}".*?</form>', html, re.DOTALL)
    assert form, f"{path} has no form for {deed}"
    hidden = re.findall('type="hidden" name="(.*?)" value="(.*?)"', form[0])
    fields = {field: unescape(value) for field, value in hidden}
    if 'name="password"' in form[0]:
        fields["password"] = password_of(name)
    return lambda **typed: client.post(f"moderate/do/{deed}", **fields | typed)
