import shutil
import subprocess
import sys

import pytest

from pbm.boards._registry import find_game, games
from tests.support.cli import pbm
from tests.support.paths import ROOT

_IMPORTS = "from pbm.boards._registry import find_game, games, load_errors, game_words"


@pytest.mark.slow
def test_a_game_in_its_own_package_is_installed_and_played_by_mail(tmp_path):
    folder = tmp_path / "home"
    source = shutil.copytree(ROOT / "docs/example-game", tmp_path / "source")
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, "--no-index", "--target", tmp_path / "site", source], check=True)

    def send(name, subject):
        words, env = (
            ["--from", f"{name}@example.org", subject],
            {"PYTHONPATH": str(tmp_path / "site")},
        )
        return pbm(folder, "send", *words, env=env, own_process=True).stdout

    for name in ("alice", "bob"):
        pbm(folder, "user", "add", name, f"{name}@example.org", "--password", "open-sesame")
    assert "New Nim Board 101 alice" in send("alice", "nim challenge alice bob -heaps=2")
    send("alice", "nim move 101 alice open-sesame a3")
    assert "bob won" in send("bob", "nim move 101 bob open-sesame b4")
    pbm(folder, "export", status=1, reason="needs the game nim")
    assert len((source / "pbm_nim.py").read_text().splitlines()) < 100


def _run(script, folder):
    script = f"import sys; sys.path.insert(0, {str(folder)!r})\n{_IMPORTS}\n{script}"
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert not ran.stderr
    return ran.stdout.split()


@pytest.mark.parametrize(
    ("name", "aliases", "found"),
    [
        ("reversi", (), ["Own", "None"]),
        ("flip", ("reversi",), ["Own", "None"]),
        ("othello", (), ["Reversi", "Own"]),
        ("flip", ("othello",), ["Reversi", "Own"]),
    ],
)
def test_a_clubs_own_plugin_wins_over_a_classic(tmp_path, name, aliases, found):
    (tmp_path / "own.py").write_text(
        "from pbm.boards.octex import Octex\n"
        f"class Own(Octex): name, aliases = {name!r}, {aliases!r}"
    )
    (about := tmp_path / "own-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: own\nVersion: 1\n")
    (about / "entry_points.txt").write_text(f"[pbm.games]\n{name} = own:Own")
    script = """for word in "reversi", "othello":
        assert bool(find_game(word)) == (word in game_words())
        print(getattr(find_game(word), "__name__", None))
    """.replace("\n    ", "\n")
    script += "print(any(game.__name__ == 'Reversi' for game in games().values()))"
    assert _run(script, tmp_path) == [*found, str("Reversi" in found)]


def test_chess_is_absent_without_its_library(tmp_path):
    script = "sys.modules['chess'] = None; print(find_game('chess'), 'chess' in games())"
    assert _run(f"{script}; print(load_errors())", tmp_path) == ["None", "False", "{}"]


def test_asking_for_chess_without_its_library_is_not_taken_for_a_slip(folder, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    (site / "sitecustomize.py").write_text("import sys; sys.modules['chess'] = None")
    how = {"env": {"PYTHONPATH": f"{site}:{ROOT}"}, "own_process": True}
    absent = "The game chess is not installed here."
    said = pbm(folder, "send", "--from", "alice@example.org", "chess challenge alice bob", **how)
    assert absent in said.words and "boards wait" not in said.words
    pbm(folder, "play", "chess", status=1, reason=absent, **how)


def test_only_the_game_that_is_named_is_loaded(tmp_path):
    script = "find_game('hello'); find_game('Othello'); from pbm.boards import Game\n"
    script += (
        "print(*(k.__name__ for g in Game.__subclasses__() for k in (g, *g.__subclasses__())))"
    )
    assert sorted(_run(script, tmp_path)) == ["GridGame", "Reversi", "SecretGame"]


def test_each_alias_of_a_built_in_game_finds_it():
    assert all(find_game(alias) is game for game in games().values() for alias in game.aliases)
