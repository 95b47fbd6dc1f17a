import shutil
import subprocess
import sys

from tests.support.cli import pbm
from tests.support.paths import ROOT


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
