import pytest

from tests.club import NO_CAPS, Club


@pytest.fixture
def make_club(tmp_path):
    clubs = []

    def make(settings=NO_CAPS, players=("alice", "bob", "carol"), **options):
        clubs.append(Club(tmp_path / f"club{len(clubs)}", settings, players, **options))
        return clubs[-1]

    yield make
    for club in clubs:
        club.db.close()


@pytest.fixture
def club(make_club):
    return make_club()
