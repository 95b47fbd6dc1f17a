import re
from urllib.parse import urlsplit

import pytest

from pbm._accounts import users
from pbm._moderation import erasing
from pbm._records.setup import game_named
from pbm._tournaments import running, tournaments
from tests.support.cli import pbm
from tests.support.season import OCTRIX, play_a_season, send_all


@pytest.fixture
def www(club, tmp_path):
    play_a_season(club)
    pbm(club.folder, "site", tmp_path / "www")
    return tmp_path / "www"


def rebuilt(club, www):
    """The files that another build changes."""

    def stamps():
        return {path: path.stat().st_ino for path in www.rglob("*") if path.is_file()}

    before = stamps()
    pbm(club.folder, "site", www)
    return {str(p.relative_to(www)) for p, stamp in stamps().items() if before.get(p) != stamp}


def everything(www):
    return "".join(path.read_text("latin-1") for path in www.rglob("*") if path.is_file())


@pytest.mark.slow
def test_every_link_leads_to_a_file(club, www):
    with club.db.transaction():
        cup = tournaments.create(club.home, "Cup", game_named("octex"), {}, 1)
        for name in ("alice", "bob"):
            tournaments.enter(club.home, cup, users.named(club.home, name))
        running.start(club.home, cup)
    assert "tournaments/cup.html" in rebuilt(club, www)
    assert "../octex/103.html" in (www / "tournaments/cup.html").read_text()
    assert "players/alice.html" in (www / "standings.html").read_text()
    for page in www.rglob("*.html"):
        for link in re.findall(
            r'<[^<>]* (?:src="(?!data:)|href="(?!https?:|mailto:))([^"#]+)', page.read_text()
        ):
            assert (page.parent / urlsplit(link).path).is_file(), (page, link)


def test_nothing_private_is_shown(club, www):
    pbm(club.folder, "import", "--link", "-", stdin=OCTRIX)
    rebuilt(club, www)
    send_all(club, ("alice", "octrix move 101 $ME 8S", "my best card"))
    assert rebuilt(club, www) == set()
    assert "Write to [address] about it" in everything(www)
    assert not re.search("@example|between ourselves|my best card", everything(www))


def test_only_what_changed_is_written(club, www):
    assert rebuilt(club, www) == set()
    send_all(club, ("carol", "octex move 102 $ME a1x/"))
    games = {name for name in rebuilt(club, www) if re.search(r"/[0-9]+\.", name)}
    assert games == {"octex/102.html", "octex/102.pbm"}
    (www / "octex/101.html").unlink()
    assert rebuilt(club, www) == {"octex/101.html"}


def test_lessons_and_puzzles_are_drawn_again_only_after_a_change(club, www, monkeypatch):
    with monkeypatch.context() as patch:
        for module in ("site_lessons", "site_puzzles"):
            patch.setattr(f"pbm._archive.{module}.page", lambda *_, **__: None)
        pbm(club.folder, "site", www)
    assert (www / "octex/learn.html").exists() and list(www.glob("octex/puzzle-*.html"))
    (club.folder / "pbm.toml").write_text('[club]\ngames = ["octi"]\n')
    assert "octex/learn.html" in rebuilt(club, www)


def test_an_erased_comment_goes(club, www):
    assert "Still there?" in everything(www)
    erasing.erase(club.home, "bob")
    rebuilt(club, www)
    assert "Still there?" not in everything(www)


def test_only_its_own_files_are_removed_or_replaced(club, www, tmp_path):
    (www / "octex/999.html").write_text("mine")
    pbm(tmp_path / "empty", "site", www)
    assert [path.name for path in www.glob("octex/[0-9]*")] == ["999.html"]
    (tmp_path / "index.html").write_text("mine")
    pbm(club.folder, "site", tmp_path, status=1, reason="not written by pbm")
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.fixture
def with_workers(monkeypatch):
    monkeypatch.setattr("pbm._archive.site.FEWEST_FOR_WORKERS", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)


@pytest.mark.slow
def test_workers_draw_the_same_site(club, www, with_workers, tmp_path, monkeypatch):
    monkeypatch.setattr("pbm._archive.site_frames.Frames", None)  # so this process cannot draw
    pbm(club.folder, "site", tmp_path / "again")
    pages = list(www.glob("*/[0-9]*.*"))
    assert pages
    for page in pages:
        assert (tmp_path / "again" / page.relative_to(www)).read_bytes() == page.read_bytes()


@pytest.mark.parametrize("workers", [False, True])
def test_a_damaged_game_does_not_stop_the_rest(club, tmp_path, workers, request):
    if workers:
        request.getfixturevalue("with_workers")
    play_a_season(club)
    with club.db.transaction():
        club.db.run("UPDATE events SET text = 'nonsense' WHERE match_id = 1")
    pbm(club.folder, "site", tmp_path / "www", status=1, reason="octex 101 cannot be replayed")
    assert (tmp_path / "www/octex/102.html").exists()


def test_a_picture_that_fails_is_logged_without_its_message(club, www, monkeypatch, caplog):
    def picture(game, view):
        raise KeyError("the hidden card")

    monkeypatch.setattr(game_named("octex"), "picture", picture)
    pbm(club.folder, "site", www / "again")
    assert (www / "again/octex/101.html").exists()
    assert "hidden card" not in caplog.text
    assert "a picture of Octex cannot be drawn: KeyError at" in caplog.text


def test_the_site_of_a_club_that_is_not_public_is_kept_from_search_engines(club, www):
    assert "noindex" not in everything(www)
    (club.folder / "pbm.toml").write_text('[club]\nsignup = "closed"\n')
    assert "no sign-in" in pbm(club.folder, "site", www).words
    assert all('"robots" content="noindex"' in page.read_text() for page in www.rglob("*.html"))
