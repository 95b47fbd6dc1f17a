"""A member brings in a PGN or an SGF file on the site."""

from base64 import b64encode

from playwright.sync_api import expect

from tests.support.phone import sign_in

PGN = '[White "bob"]\n[Black "Zoë"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'


def test_a_file_is_chosen_on_a_phone(club, web, page, tmp_path):
    (tmp_path / "club.pgn").write_bytes(PGN.encode("utf-8-sig"))
    page.goto(f"{web.url}/signin")
    sign_in(page, "alice")
    page.goto(f"{web.url}/chess/index.html")
    page.get_by_role("link", name="Import PGN").tap()
    page.wait_for_url("**/chess/import")
    page.set_input_files("#chooser", tmp_path / "club.pgn")
    expect(page.locator("[name=file]")).not_to_have_value("")
    page.get_by_role("button", name="Import").tap()
    page.wait_for_url("**/chess/101.html")
    assert club.match("chess").setup.players == ("bob.imported", "Zoë")


def test_pasted_text_comes_in_once(club, web):
    alice, sgf = web.client("alice"), "(;GM[1]SZ[9];B[ee];W[cc])"
    assert alice.post("go/import", pasted=sgf).assert_ok().json["go"] == "go/101.html"
    again = alice.post("go/import", file=b64encode(sgf.encode()).decode()).assert_ok().json
    assert again["notice"] == "Skipped, being here already: 1 game."
    assert club.match("go").position.turn == 3


def test_what_cannot_come_in_is_refused_with_its_cause(web):
    alice = web.client("alice")
    alice.post("go/import", pasted=PGN).assert_refused(400, "That is not SGF")
    alice.post("go/import", pasted="(;SZ[9]AB[aa]AW[bb])").assert_refused(400, "sets up a position")
    alice.post("octex/import", pasted=PGN).assert_refused(404, "No game of that name has files")
    assert web.client().post("chess/import", pasted=PGN).status == 401
    assert web.client().get("chess/import").status == 303
    assert "Import" not in alice.get("octex/index.html").text
