import pytest

from tests.support.year import OUTAGES, SILENT, Year


@pytest.mark.slow
def test_a_year_of_outages_is_fair_to_everyone(tmp_path):
    year = Year(tmp_path, seed=2).run()
    assert year.broken_claims() == {}
    assert set(year.happened) == {*OUTAGES, "restart", "jump"}
    assert len(year.turns) > 500 and set(year.forfeits.values()) == set(SILENT)
