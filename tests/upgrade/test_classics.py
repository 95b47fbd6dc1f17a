"""Since version 1.2: the classic games, puzzles, tournaments' limits and backups with settings."""

import pytest

from pbm._settings import load_settings
from tests.support.cli import pbm
from tests.support.club import in_maildir
from tests.upgrade.releases import RELEASES, Release

ANSWERS = {
    "chess": "e5",
    "go": "f6",
    "checkers": "22-18",
    "connect4": "e",
    "hex": "d4",
    "reversi": "c3",
}


@pytest.fixture(params=RELEASES[2:])
def release(request):
    return Release(request.param)


@pytest.fixture
def club(release, tmp_path):
    with release.club("classics.zip", tmp_path / "home") as club:
        yield club


@pytest.fixture
def records(release):
    return (release.folder / "classics.pbm").read_text()


def test_it_is_whole_and_so_is_its_record_file(records, mod, make_club):
    assert "9 games checked" in mod("check")
    assert mod("export") == records
    mod.club = make_club(players=())
    (path := mod.club.folder / "classics.pbm").write_text(records)
    mod("import", path)
    assert mod("export") == records


def test_a_board_from_before_the_opponent_was_renamed_can_be_answered(release, club):
    club.collect()
    for game, move in ANSWERS.items():
        assert f"bob played {move}" in club.reply(release.sent(game), move).to("alice").text


def test_an_unsent_board_keeps_its_picture(club, mod):
    mod("send --from carol@example.org", "chess show 101")
    fresh, unsent = in_maildir(club.folder)
    assert unsent.to == "dave@example.org"
    assert unsent.part("image/png") == fresh.part("image/png")


def test_the_clubs_own_puzzle_is_kept(release, club):
    text = club.mail("bob", "puzzle octex 101").to("bob").text
    assert text.partition("Ref:")[0] == release.seen["classics"]["puzzle"].partition("Ref:")[0]


def test_a_vacation_holds_up_a_tournaments_game_only_as_long_as_it_was_promised(release, club, mod):
    """Three days for the move, and two of the vacation's twenty."""
    assert mod.json("tournament show Blitz") == release.seen["classics"]["blitz"]
    mod("tick")  # the real courier ends the outage that the home was left in
    club.wait(4.5)
    assert not club.match("connect4", 102).verdict
    club.wait(1)
    assert club.match("connect4", 102).verdict == "dave won"


def test_the_backup_brings_its_settings_to_an_empty_home(release, records, tmp_path):
    pbm(tmp_path, "restore", "--yes", release.folder / "classics-backup.zip")
    assert load_settings(tmp_path).club.name == "Larch Lane"
    assert pbm(tmp_path, "export").stdout == records
