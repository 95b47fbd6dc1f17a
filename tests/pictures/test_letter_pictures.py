import asyncio

import pytest

from pbm._pictures.letter_pictures import LetterPictures
from pbm._runtime.worker import Worker, WorkFailed
from pbm._views.blocks import Picture
from tests.support.season import play_a_season


@pytest.fixture
def drawn(club, monkeypatch):
    """What the worker has drawn. It fails at the position after three events."""
    pngs = []

    async def here(_worker, _seconds, function, *arguments):
        await asyncio.sleep(0)
        pngs.append(None if len(arguments[2]) == 3 else function(*arguments))
        if not pngs[-1]:
            raise WorkFailed("it took too long")
        return pngs[-1]

    play_a_season(club)
    monkeypatch.setattr(Worker, "call", here)
    return pngs


def ask_for(club, *counts):
    """Two letters ask for each position at the same moment."""

    async def ask():
        pictures, pngs = LetterPictures(club.home), []
        for count in counts:
            picture = Picture("octex", 101, str(count))
            one, other = await asyncio.gather(pictures.of([picture]), pictures.of([picture]))
            assert one == other
            pngs.append(one.get(picture))
        await pictures.stop()
        return pngs

    return asyncio.run(ask())


def test_a_position_is_drawn_once_while_the_cache_has_room(club, drawn, monkeypatch):
    monkeypatch.setattr("pbm._pictures.cache.MOST_KEPT", 2)
    pngs = ask_for(club, 0, 1, 0, 2, 1, 0)
    start, first, second = pngs[0], pngs[1], pngs[3]
    assert len({start, first, second}) == 3
    assert pngs == [start, first, start, second, first, start]
    assert drawn == [start, first, second, start]


def test_a_failure_is_not_tried_again_at_once_but_is_later(club, drawn, monkeypatch):
    monkeypatch.setattr("pbm._pictures.cache.FAILURE_KEPT", 2)
    pngs = ask_for(club, 3, 0, 3, 1, 3, 0)
    start, first = pngs[1], pngs[3]
    assert pngs == [None, start, None, first, None, start]
    assert drawn == [None, start, first, None]
