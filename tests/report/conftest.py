import shutil

import pytest
from playwright.sync_api import sync_playwright

from spacy_verbpred.cli.annotating.pipeline import pipeline
from spacy_verbpred.cli.annotating.settings import Settings


@pytest.fixture
def nlp():
    return pipeline(Settings())


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens HTML in Chromium. The test fails if the page logs an error, opens a dialog or asks for anything."""
    page, faults = browser.new_page(offline=True), []
    for event in ("pageerror", "console", "dialog", "request"):
        page.on(event, lambda fault: faults.append(fault))

    def show(html):
        page.set_content(html)
        return page

    yield show
    page.close()
    assert faults == []
