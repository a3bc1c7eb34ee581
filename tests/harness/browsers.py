"""The system's browsers: Chromium, driven by Playwright, and Firefox, driven over WebDriver BiDi."""

import json
import os
import time
from contextlib import contextmanager
from itertools import count

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from . import programs
from .process import PATIENCE, Process, free_port

# With no names to look up and no proxy, Firefox reaches only the addresses that a test gives it.
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "fission.autostart": False}
FLAGS = ("--disable-gpu", "--disable-quic")
# With no memory for tiles, Chromium lays out and animates as ever but fills in no pixels, which saves much
# of its time during a game. A screenshot would be blank.
UNPAINTED = (*FLAGS, "--force-gpu-mem-available-mb=0", "--disable-audio-output")


@contextmanager
def chromium(find=programs.chromium, flags=FLAGS):
    program = find()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        try:
            yield browser
        finally:
            browser.close()


class FirefoxTab:
    """Playwright drives only its own build of Firefox. `faults` has the errors that pages logged or threw."""

    def __init__(self, socket):
        self.faults = []
        self._socket = socket
        self._ids = count()
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if answer["params"]["level"] == "error":
                self.faults.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def _act(self, kind, *actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._ask("input.performActions", context=self._context, actions=[source])

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self._ask("browsingContext.setViewport", context=self._context, viewport=viewport)

    def evaluate(self, expression):
        """The expression's value, which JSON must be able to carry."""
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": self._context}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, selector):
        """The first element that matches, once it is visible."""
        locator = {"type": "css", "value": selector}
        visible = f"document.querySelector({json.dumps(selector)})?.checkVisibility()"
        deadline, failure = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            try:
                if self.evaluate(visible):
                    found = self._ask("browsingContext.locateNodes", context=self._context, locator=locator)
                    return found["nodes"][0]
            except AssertionError as error:  # A page that is being left cannot answer.
                failure = error
            time.sleep(0.05)
        raise AssertionError(f"{selector} never showed. The page's errors: {self.faults}") from failure

    def click(self, selector):
        origin = {"type": "element", "element": {"sharedId": self.wait_for(selector)["sharedId"]}}
        self.evaluate(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'center'}})")
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        self._act("pointer", move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0})

    def press(self, keys):
        self._act("key", *({"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")))


@contextmanager
def firefox(folder):
    program, port, profile = programs.firefox(), free_port(), folder / "profile"
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(to)});" for name, to in FIREFOX_PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    with Process(command, folder / "firefox.log", env=os.environ | {"HOME": str(folder)}) as process:
        process.wait_for("WebDriver BiDi listening")
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
            yield FirefoxTab(socket)
