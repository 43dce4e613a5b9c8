"""The page in real Chromium."""

from collections.abc import Iterator
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, Page, expect, sync_playwright

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 780}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=20_000)


@contextmanager
def chromium(path: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def tab(browser: Browser, url: str, **options: object) -> Iterator[Page]:
    """It fails if the page logs an error, or asks anything of another site.

    Chromium logs each refusal by the server, so a test adds those it means to `page.refusals`.
    """
    with browser.new_context(**{"viewport": DESKTOP, "locale": "en-GB"} | options) as context:
        page, errors, asked = context.new_page(), [], []
        page.refusals = []
        page.on(
            "console",
            lambda message: errors.append(message.text) if message.type == "error" else None,
        )
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("request", lambda request: asked.append(request.url))
        page.goto(url)
        yield page
        site = "/".join(url.split("/")[:3])
        assert [
            each for each in errors if not any(f"status of {n}" in each for n in page.refusals)
        ] == []
        assert [each for each in asked if not each.removeprefix("blob:").startswith(site)] == []


def accessible(page: Page) -> None:
    page.evaluate("document.getAnimations().forEach(each => each.cancel())")
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert not serious, [(each["id"], each["nodes"][0]["html"]) for each in serious]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()


def submit(page: Page, name: str) -> None:
    page.get_by_role("dialog").get_by_role("button", name=name).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
