from contextlib import ExitStack

import pytest
from browsing import chromium, tab
from serving import TOKEN, need


# Playwright holds the thread's event loop while it is open, and other modules need that.
@pytest.fixture(scope="module")
def browser():
    with chromium(need("chromium")) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Open a server's page, by default as its owner."""
    with ExitStack() as tabs:

        def visit(server, link=f"token={TOKEN}", **options):
            return tabs.enter_context(tab(browser, f"{server.url}/#{link}", **options))

        yield visit
