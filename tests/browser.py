"""Real Chromium, as the `browser` and `page` fixtures."""

import os
import shutil

import pytest

# A browser trusts 127.0.0.1 with much that it denies to a box on the Wi-Fi.
_AS_ON_A_NETWORK = "--host-resolver-rules=MAP zonk.local 127.0.0.1"


@pytest.fixture(scope="module")
def browser():
    """One for each module: while Playwright runs, its thread can start no other event loop."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("there is no chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[_AS_ON_A_NETWORK])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A fresh tab. An uncaught error in its scripts fails the test."""
    errors = []
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors
