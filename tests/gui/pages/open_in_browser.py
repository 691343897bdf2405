"""open_in_browser.py PAGE EXPRESSION [PICTURE]: opens a file in headless Chromium, in which no name resolves.

Prints, as JSON, the expression's value, what the page has asked for, and what the browser has complained of."""

from __future__ import annotations

import base64
import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path


class Browser:
    """Speaks the DevTools protocol over Chromium's descriptors 3 and 4."""

    def __init__(self, profile: str) -> None:
        self.link, theirs = socket.socketpair()
        self.link.settimeout(90)
        self.process = subprocess.Popen(
            [
                *("sh", "-c", 'exec "$@" 3<&0 4>&0 </dev/null', "sh", "chromium", "--headless"),
                *("--remote-debugging-pipe", "--disable-gpu", "--disable-dev-shm-usage", "--window-size=1280,900"),
                *("--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"),
                f"--user-data-dir={profile}",
                # It does not start as root with its sandbox, and so not in most containers.
                *(["--no-sandbox"] if os.geteuid() == 0 else []),
            ],
            stdin=theirs,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        theirs.close()
        self.unread = b""
        self.received: list[dict] = []
        self.session: dict[str, str] = {}
        self.calls = 0

    def wait_for(self, key: str, value: object) -> dict:
        while not (found := [one for one in self.received if one.get(key) == value]):
            piece = self.link.recv(1 << 20)
            if not piece:
                sys.exit("Chromium has ended.")
            *whole, self.unread = (self.unread + piece).split(b"\0")
            self.received += map(json.loads, whole)
        return found[0]

    def call(self, method: str, **params: object) -> dict:
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": params, **self.session}
        self.link.sendall(json.dumps(message).encode() + b"\0")
        return self.wait_for("id", self.calls)["result"]

    def events(self, *methods: str) -> list[dict]:
        return [one["params"] for one in self.received if one.get("method") in methods]


def look(browser: Browser, page: str, expression: str, picture: str = "") -> dict:
    target = browser.call("Target.createTarget", url="about:blank")
    browser.session = browser.call("Target.attachToTarget", flatten=True, **target)
    for domain in ("Network", "Log", "Runtime", "Page"):
        browser.call(f"{domain}.enable")
    browser.received.clear()
    browser.call("Page.navigate", url=Path(page).as_uri())
    browser.wait_for("method", "Page.loadEventFired")
    if picture:
        Path(picture).write_bytes(base64.b64decode(browser.call("Page.captureScreenshot")["data"]))
    result = browser.call("Runtime.evaluate", expression=expression, returnByValue=True)
    addresses = [one["request"]["url"] for one in browser.events("Network.requestWillBeSent")]
    return {
        "value": result["result"].get("value", result),
        "requests": [address for address in addresses if not address.startswith("data:")],
        "complaints": browser.events("Log.entryAdded", "Runtime.exceptionThrown"),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        chromium = Browser(folder)
        try:
            print(json.dumps(look(chromium, *sys.argv[1:])))
        finally:
            # It ends when its pipe closes.
            chromium.link.close()
            chromium.process.wait()
