import json
import os
import pty
import subprocess
import termios

from tests.support.cli import PBM, pbm
from tests.support.season import OCTRIX, play_a_season

GAME = '[Game "octex"]\n[Players "alice bob"]\n\nO a1o/\n; Good \x1b[2Jluck\nX c1x/\n! resign O\n'


def test_piped_it_prints_every_position_and_makes_no_home(tmp_path):
    text = pbm(tmp_path / "home", "replay", "-", stdin=GAME).stdout
    assert "Event 1 of 3: 1. alice a1o/\nalice writes:\n  Good [2Jluck\n" in text
    assert text.count("Event ") == 4 and "The game is over: bob won." in text
    assert not (tmp_path / "home").exists()


def test_at_counts_as_json_does(tmp_path):
    game = OCTRIX + "P1 8S\nP2 2H\n"
    lines = pbm(tmp_path, "replay", "-", "--json", stdin=game).stdout.splitlines()
    assert [json.loads(line)["to_move"] for line in lines[:3]] == [["*"], ["P1", "P2"], ["P2"]]
    assert pbm(tmp_path, "replay", "-", "--json", "--at", 2, stdin=game).stdout == lines[2] + "\n"
    assert (
        json.loads(lines[2])["board"] in pbm(tmp_path, "replay", "-", "--at", 2, stdin=game).stdout
    )
    pbm(tmp_path, "replay", "-", "--at", 4, stdin=game, status=1, reason="has 3 events")


def test_a_stored_game_and_what_can_go_wrong(club):
    play_a_season(club)
    assert "bob writes:\n  Still there?" in pbm(club.folder, "replay", "Octex", 101).stdout
    pbm(club.folder, "replay", "octex", status=1, reason="board number")
    pbm(club.folder, "replay", "octex", 999, status=1, reason="no board of that number")
    pbm(club.folder, "replay", "-", stdin=GAME + "O e1o/", status=1, reason="line 8: ")


def test_keys_step_in_a_terminal(tmp_path):
    (tmp_path / "two.pbm").write_text(GAME + OCTRIX)
    ours, theirs = pty.openpty()
    before = termios.tcgetattr(theirs)
    screen = {"TERM": "xterm", "NO_COLOR": "", "COLUMNS": "80", "LINES": "50"}

    def press(keys, expected):
        os.write(ours, keys.encode())
        shown = ""
        while expected not in shown:
            shown += os.read(ours, 65536).decode()
        return shown

    with subprocess.Popen(
        [*PBM, "replay", tmp_path / "two.pbm"],
        stdin=theirs,
        stdout=theirs,
        env=os.environ | screen,
    ) as process:
        try:
            press("", "Event 0 of 3")
            assert "\x1b[35m  Good [2Jluck" in press("\x1b[C", "luck")
            press("\x1b[F", "bob won")
            press("\x1b[D\x1bOD", "Event 1 of 3")
            press("n", "Octrix: alice v bob")
            press("q", "\x1b[?1049l")
            assert process.wait() == 0
        finally:
            process.kill()
    assert termios.tcgetattr(theirs) == before
    os.close(ours)
    os.close(theirs)


def test_parting_words_are_the_players_and_a_ruling_the_moderators(tmp_path):
    text = pbm(tmp_path, "replay", "-", stdin=GAME + "; Well done.\n! undo 0\n; A slip.\n").stdout
    assert "alice writes:\n  Well done." in text
    assert "moderator writes:\n  A slip." in text
