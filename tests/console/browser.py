"""Chromium, and a visitor whose page must log no errors."""

import os
import re
import shutil

from tests.support.optional import lacking

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]
PATIENCE_MS = 40_000


def find_chromium():
    named = os.environ.get("CAIPAN_CHROMIUM")
    found = next(filter(None, map(shutil.which, [named] if named else PROGRAMS)), None)
    return found or lacking("Chromium is not on PATH, and CAIPAN_CHROMIUM does not name it")


class Visitor:
    """One person's browser, with storage of its own."""

    def __init__(self, browser, url, key=None, width=1280, locale="en-GB"):
        stored = {"caipan.pace": "instant", **({"caipan.key": key} if key else {})}
        items = [{"name": name, "value": value} for name, value in stored.items()]
        self.url = url
        self.context = browser.new_context(
            viewport={"width": width, "height": 800},
            locale=locale,
            reduced_motion="reduce",
            storage_state={"origins": [{"origin": url, "localStorage": items}]},
            permissions=["clipboard-read", "clipboard-write"],
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.errors, self.requested = [], []
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.on("request", lambda request: self.requested.append(request.url))

    def open(self, fragment):
        self.page.goto(f"{self.url}/#{fragment}")
        return self.page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def was_refused(self, cause):
        """Chromium logs every failed request as an error. This one was meant to fail."""
        expected = [each for each in self.errors if re.match(f"Failed to load.*{cause}", each)]
        assert expected, self.errors
        self.errors[:] = [each for each in self.errors if each not in expected]

    def leave(self):
        self.context.close()
        assert self.errors == []
        assert [url for url in self.requested if not url.startswith((self.url, "blob:"))] == []
        assert [url for url in self.requested if re.search(r"cp[ktic]_|server-key", url)] == []
