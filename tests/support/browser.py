import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

#: The first has no windows to draw, and so is a third quicker.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
NO_OTHER_HOST = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
#: Each window would load two pages for its address bar, which takes a third of a short test's time.
#: This list replaces Playwright's own, so the last three repeat what these tests need of that.
FEATURES_OFF = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades,OptimizationHints"


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        flags = [*QUIET, *NO_OTHER_HOST, "--disable-quic", f"--disable-features={FEATURES_OFF}"]
        yield playwright.chromium.launch(executable_path=program, args=flags)
