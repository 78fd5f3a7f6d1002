import shutil

import pytest
from playwright.sync_api import sync_playwright

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]


@pytest.fixture(scope="session")
def browser():
    """Shared by all tests, since Playwright cannot be started twice at once."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, f"These tests need one of {BROWSERS} on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
