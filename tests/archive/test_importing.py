import pytest

from pbm._archive.importing import importing
from tests.records.samples import SEEDS, read
from tests.support.cli import pbm
from tests.support.season import OCTRIX, play_a_season, send_all

OCTEX = '[Game "octex"]\n[Players "alice bob"]\n{}\nO a1o/\nX c1x/\n'


@pytest.mark.slow
def test_a_round_trip_is_exact(club, tmp_path):
    play_a_season(club)
    send_all(club, ("bob", "octex open $ME"))
    pbm(club.folder, "import", *SEEDS)
    ruled = "! undo 1\n; A slip.\n! replace X dave\n! rule X @2030-01-01\n; By default.\n"
    pbm(club.folder, "import", "-", stdin=OCTEX.format("") + ruled)
    exported, count = pbm(club.folder, "export").stdout, len(SEEDS) + 3
    assert "; Très bien\n;\n" in exported and "; By default." in exported
    assert "between ourselves" not in exported
    assert f"Imported {count} games." in pbm(tmp_path, "import", "-", stdin=exported).stdout
    assert pbm(tmp_path, "export").stdout == exported
    assert pbm(tmp_path, "export", "OCTEX", 101).stdout in pbm(tmp_path, "export", "octex").stdout
    pbm(club.folder, "export", "octex", 103, status=1, reason="has not started")
    for folder in (tmp_path, club.folder):
        assert f"already: {count}." in pbm(folder, "import", "-", stdin=exported).stdout
        pbm(folder, "check")


def test_one_bad_record_stops_it_all(club, tmp_path):
    (bad := tmp_path / "bad.pbm").write_text(OCTEX.format("") + "O a1o/\n")
    pbm(club.folder, "import", SEEDS[0], bad, status=1, reason="bad.pbm: line 6: ")
    pbm(club.folder, "import", SEEDS[0], "lost.pbm", status=1, reason="lost.pbm: No such file")
    assert pbm(club.folder, "export").stdout == ""


def test_an_old_export_of_a_game_that_has_moved_on_is_skipped(club):
    play_a_season(club)
    old = pbm(club.folder, "export").stdout
    send_all(club, ("carol", "octex move 102 $ME a1x/"))
    assert "Imported 0 games" in pbm(club.folder, "import", "-", stdin=old).stdout


def test_boards_keep_their_numbers_where_they_can(club):
    send_all(club, ("alice", "octex challenge alice bob"))
    tags = ['[Started "2020-01-01"]', '[Board "101"]', '[Board "102"]', '[Board "102"]']
    text = "".join(map(OCTEX.format, tags))
    assert "Imported 3 games" in pbm(club.folder, "import", "-", stdin=text).stdout
    in_file_order = club.db.column("SELECT board FROM matches WHERE id > 1 ORDER BY id")
    assert in_file_order == [103, 104, 102]
    assert "Imported 0 games" in pbm(club.folder, "import", "-", stdin=text).stdout


def test_an_import_touches_no_account_and_is_audited(club):
    pbm(club.folder, "import", "-", stdin=OCTEX.format("") * 2 + "X resigns\n" + OCTRIX)
    assert club.db.column("SELECT DISTINCT user_id FROM seats") == [None]
    assert club.db.column("SELECT state FROM matches ORDER BY id") == ["shelved", "over", "shelved"]
    assert not club.db.all("SELECT * FROM ratings")
    assert club.db.column("SELECT action FROM audit") == ["import"]
    club.mail("alice", "octex move 101 $ME e1o/").assert_refused("alice is not a player")
    send_all(club, *(("bob", f"octex {ask}") for ask in ("show 101 102", "games all", "history")))


@pytest.mark.parametrize(("option", "wins"), [("--link", 0), ("--rated", 1)])
def test_linked_games_go_on_and_count_only_if_asked(club, option, wins):
    stranger = OCTEX.format("").replace("bob", "zed")
    pbm(club.folder, "import", option, "-", stdin=OCTEX.format("") * 2 + "X resigns\n" + stranger)
    assert club.db.column("SELECT state FROM matches ORDER BY id") == ["playing", "over", "shelved"]
    assert club.db.value("SELECT sum(won) FROM ratings") == wins
    club.reply(club.collect().to("alice"), "e1o/").assert_accepted()
    assert club.match().turn == 4
    pbm(club.folder, "check")


def test_a_card_that_was_never_turned_over_is_not_stored(club):
    text = OCTRIX + "P1 7D\n! replace P2 carol\nP1 8S\n! chat P2\n; Hm.\n"
    assert "never turned over: 2." in pbm(club.folder, "import", "--link", "-", stdin=text).stdout
    assert pbm(club.folder, "export").stdout.endswith("! replace P2 carol\n! chat P2\n; Hm.\n")
    send_all(club, ("carol", "octrix move 101 $ME 2H"), ("alice", "octrix move 101 $ME AS"))
    assert club.match("octrix").turn == 2


def test_others_may_write_while_records_are_checked(club):
    with importing(club.home) as batch:
        batch.add(*read(OCTRIX))
        assert "Imported 1 game." in pbm(club.folder, "import", "-", stdin=OCTRIX).stdout
        batch.commit()
    assert (batch.tally.imported, batch.tally.skipped) == (0, 1)
