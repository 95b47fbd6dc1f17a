"""Many small cases in one test, as a test and its club take longer to set up than a case to run."""

from contextlib import contextmanager, nullcontext
from functools import wraps
from inspect import signature

from tests.support.letters import taken_back


def for_each(names, cases):
    """As `parametrize`, but the cases share their fixtures, and the first failure ends the test.

    Each finds `club` as the fixtures left it. That takes a transaction, which shuts out `mod`.
    """
    names, cases = [names] if isinstance(names, str) else names, list(cases)
    assert cases

    def decorate(test):
        @wraps(test)
        def run_each(**fixtures):
            for case in cases:
                values = dict(zip(names, case if len(names) > 1 else [case], strict=True))
                try:
                    with _put_back(fixtures["club"]) if "club" in fixtures else nullcontext():
                        test(**fixtures, **values)
                except BaseException as error:
                    error.add_note(f"in the case {values!r:.500}")
                    raise

        others = [each for each in signature(test).parameters.values() if each.name not in names]
        run_each.__signature__ = signature(test).replace(parameters=others)
        return run_each

    return decorate


@contextmanager
def _put_back(club):
    home = club.home
    before = club.now, [*club.everything], home.settings, home.dice.getstate()
    with taken_back(club):
        yield
    club.now, club.everything[:], home.settings, dice = before
    home.dice.setstate(dice)
    home.positions.clear()
