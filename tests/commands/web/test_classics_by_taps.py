"""Each classic's sample game, tapped on the web board by its two players."""

import pytest

from pbm._records.position import position_after
from pbm.boards._registry import _CLASSICS, find_game
from tests.records.samples import read
from tests.support.paths import ROOT
from tests.support.phone import taps_for
from tests.support.web import SETTINGS, WebBoard


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in _CLASSICS if find_game(name)])
def test_it_is_played_to_its_end(make_club, monkeypatch, name):
    (record,) = read((ROOT / f"seeds/{name}-whole-game.pbm").read_bytes())
    setup, end = record.setup, position_after(record.setup, record.events)
    club, board = make_club(SETTINGS, players=setup.players), f"{name}/101"
    chance = (event.text for event in record.events if event.side == "*")
    monkeypatch.setattr(setup.game, "roll", lambda game, rng: next(chance))
    options = [f"-{word}" for word in setup.option_words]
    club.mail("alice", " ".join([name, "challenge", *setup.players, *options])).assert_accepted()
    with WebBoard(club) as web:
        clients = {side: web.client(player) for side, player in end.names.items()}
        for count, event in enumerate(record.events):
            if (match := club.match(name)).event_count > count:  # chance, or a move made for them
                continue
            client = clients[event.side]
            taps = [each.text for each in taps_for(match.position.game, event.side, event.text)]
            state = client.state(board)
            answer = client.position("move", board, state=state, taps=taps).assert_ok().json
            assert answer["move"] == event.text and answer["drawing"]["picture"]
            client.act("move", board, state=state, move=answer["move"]).assert_ok()
    assert end.over and club.match(name).position.verdict == end.verdict
