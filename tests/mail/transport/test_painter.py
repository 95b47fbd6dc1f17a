import asyncio

from pbm._mail.transport.painter import Painter
from pbm._runtime.worker import Worker
from pbm._views.blocks import Picture
from tests.support.season import play_a_season


def test_a_position_is_drawn_once_while_the_album_has_room(club, monkeypatch):
    drawn = []

    async def here(_worker, _seconds, function, *arguments):
        drawn.append(function(*arguments))
        return drawn[-1]

    async def ask_for(*counts):
        painter = Painter(club.home)
        pictures = [Picture("octex", 101, str(count)) for count in counts]
        pngs = [(await painter.pictures([picture]))[picture] for picture in pictures]
        await painter.stop()
        return pngs

    play_a_season(club)
    monkeypatch.setattr(Worker, "call", here)
    monkeypatch.setattr("pbm._mail.transport.painter._KEPT", 1)
    monkeypatch.setattr("pbm._mail.transport.album.MOST_KEPT", 2)
    pngs = asyncio.run(ask_for(0, 1, 0, 2, 1, 0))
    start, first, second = pngs[0], pngs[1], pngs[3]
    assert len({start, first, second}) == 3
    assert pngs == [start, first, start, second, first, start]
    assert drawn == [start, first, second, start]
