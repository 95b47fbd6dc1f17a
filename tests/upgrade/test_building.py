"""An upgrade from the same clone that an earlier version was installed from."""

from configparser import ConfigParser

from tests.support.paths import ROOT


def test_each_version_is_built_in_a_folder_of_its_own():
    """Or the files that it has dropped are installed too, and an old script hides the new one."""
    (setup := ConfigParser()).read(ROOT / "setup.cfg")
    assert setup["build"]["build_base"] == f"build/{setup['metadata']['version']}"
