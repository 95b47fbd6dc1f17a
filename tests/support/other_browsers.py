"""WebKit and Firefox as Debian ships them, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette socket.
Their proxy for all but loopback is a port that we hold and never listen on.
"""

import http.client
import json
import os
import shutil
import signal
import socket
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.peers import Peer, free_port
from tests.support.waiting import eventually

SECONDS = 60
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_TAGS = {"button": "button, [role=button]", "link": "a[href]"}
_NAMED = """([tags, name]) => [...document.querySelectorAll(tags)].find((each) =>
    each.checkVisibility() && !each.matches(":disabled, [aria-disabled=true]") &&
    (each.getAttribute("aria-label") ?? each.innerText).trim() === name)"""
_CENTRE = """(element) => {
    const {left, top, width, height} = element.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
}"""
_FIREFOX_QUIET = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "services.settings.server": "data:,",
    # Each of these would start processes that a test has no use for.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


def _program(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not on PATH")
    return path


class Browser(Peer):
    """A subclass has `start`, and `send`, which takes a command's path and its Marionette name."""

    log_name = "browser.log"

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()

    def launch(self, *command, **more):
        """With a home of its own, so that it neither reads nor leaves anything elsewhere."""
        settings = {"HOME": self.folder, "TMPDIR": self.folder, "PATH": os.environ["PATH"], **more}
        logged = ("sh", "-c", 'exec "$@" >"$0" 2>&1', self.folder / self.log_name)
        return super().launch(
            *logged, "env", "-i", *(f"{k}={v}" for k, v in settings.items()), *command
        )

    def goto(self, url):
        self.send("url", "Navigate", url=url)

    def evaluate(self, function, value=None):
        script = f"return ({function})(arguments[0])"
        return self.send("execute/sync", "ExecuteScript", script=script, args=[value])

    def text(self):
        return self.evaluate("() => document.body?.innerText ?? ''")

    def wait_for(self, function, value=None):
        try:
            return eventually(lambda: self.evaluate(function, value))
        except AssertionError:
            raise AssertionError(f"{function} never held for {value}: {self.text()}") from None

    def find(self, role, name):
        """Waits until a control of that name is shown and can be used."""
        return self.wait_for(_NAMED, [_TAGS[role], name])

    def tap(self, role, name):
        self.tap_at(*self.evaluate(_CENTRE, self.find(role, name)))

    def tap_at(self, x, y):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        pointer = {"type": "pointer", "id": "finger", "parameters": {"pointerType": self.pointer}}
        self.send("actions", "PerformActions", actions=[pointer | {"actions": steps}])

    def type(self, element, text):
        key = element[_ELEMENT]
        self.send(f"element/{key}/value", "ElementSendKeys", id=key, text=text)


class WebKit(Browser):
    #: Its driver for GTK has no touch.
    pointer = "mouse"

    def start(self, no_proxy):
        driver, xvfb = _program("WebKitWebDriver"), _program("xvfb-run")
        (program,) = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
        self.launch(
            *(xvfb, "--auto-servernum", driver, "--host=127.0.0.1", f"--port={self.port}"),
            NO_AT_BRIDGE=1,
            WEBKIT_DISABLE_COMPOSITING_MODE=1,
        )
        nowhere = f"127.0.0.1:{no_proxy}"
        proxy = {"httpProxy": nowhere, "sslProxy": nowhere, "noProxy": ["127.0.0.1"]}
        wanted = {
            "webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]},
            "proxy": {"proxyType": "manual", **proxy},
        }
        answer = self._post("/session", {"capabilities": {"alwaysMatch": wanted}})
        self._session = answer["sessionId"]

    def stop(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGTERM)
            time.sleep(0.2)  # for Xvfb to remove its lock
        super().stop()

    def send(self, path, _name, **fields):
        return self._post(f"/session/{self._session}/{path}", fields)

    def _post(self, path, fields):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=SECONDS)) as wire:
            wire.request("POST", path, json.dumps(fields), {"Content-Type": "application/json"})
            answer = wire.getresponse()
            value = json.load(answer)["value"]
        if answer.status != 200:
            raise RuntimeError(value)
        return value


class Firefox(Browser):
    pointer = "touch"
    _wire = None

    def start(self, no_proxy):
        program = _program("firefox-esr")
        ports = {f"network.proxy.{kind}_port": no_proxy for kind in ("http", "ssl")}
        settings = _FIREFOX_QUIET | ports | {"marionette.port": self.port}
        lines = (f'user_pref("{key}", {json.dumps(value)});\n' for key, value in settings.items())
        (self.folder / "user.js").write_text("".join(lines))
        self.launch(
            *(program, "--headless", "--marionette", "--no-remote", "--profile", self.folder),
            MOZ_DISABLE_NONLOCAL_CONNECTIONS=1,
            MOZ_CRASHREPORTER_DISABLE=1,
        )
        with socket.create_connection(("127.0.0.1", self.port), SECONDS) as connection:
            self._wire = connection.makefile("rwb")  # which keeps it open
        self._read()  # its greeting
        self.send("", "NewSession")

    def stop(self):
        super().stop()
        if self._wire:
            self._wire.close()

    def send(self, _path, name, **fields):
        message = json.dumps([0, 1, f"WebDriver:{name}", fields]).encode()
        self._wire.write(b"%d:%b" % (len(message), message))
        self._wire.flush()
        _, _, error, result = self._read()
        if error:
            raise RuntimeError(error)
        return result.get("value", result)

    def _read(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (digit := self._wire.read(1)).isdigit():
            length += digit
        return json.loads(self._wire.read(int(length)))


@contextmanager
def running(kind, folder):
    folder.mkdir()
    browser = kind(folder)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        try:
            browser.start(deaf.getsockname()[1])
            browser.send("window/rect", "SetWindowRect", width=500, height=800)
            yield browser
        finally:
            browser.stop()
