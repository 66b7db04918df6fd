"""Names and the limit reach no web host, and a shared link names no folder on a disk."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from browsing import opened

pytestmark = pytest.mark.slow
HOST = "https://example.org/friday/"
PERSONAL = "name1=Newcomer&limit=4321"


@contextmanager
def hosted(browser, site):
    """A page whose requests are all answered from the site's folder, and a log of them."""
    log = []

    def answer(route):
        log.append(f"{route.request.url} {route.request.headers.get('referer', '')}")
        file = site / urlsplit(route.request.url).path.removeprefix("/friday/")
        route.fulfill(body=file.read_bytes() if file.is_file() else "", content_type="text/html")

    with browser.new_context() as context:
        context.route("**/*", answer)
        yield context.new_page(), log


@pytest.mark.parametrize(
    ("first", "second"),
    [("your-table.html", "at-the-table.html"), ("at-the-table.html", "your-table.html")],
)
def test_only_the_opening_of_an_old_link_carries_them(browser, site, first, second):
    with hosted(browser, site) as (page, log):
        page.goto(f"{HOST}{first}?calls=5&{PERSONAL}")
        page.click(f"nav a[href^='{second}']")
        page.wait_for_url(f"**/{second}*")
        assert all(part in urlsplit(page.url).fragment for part in PERSONAL.split("&"))
        page.go_back()
        page.reload()
    personal = [request for request in log if "Newcomer" in request or "4321" in request]
    assert len(log) >= 3
    assert personal == log[:1]


def test_a_page_on_disk_shares_the_studys_url_or_nothing(browser, site):
    with opened(browser, site / "your-table.html", f"?calls=5&{PERSONAL}") as page:
        page.evaluate("() => { links = []; navigator.share = async ({url}) => links.push(url); }")
        page.locator("[data-share]").first.click()
        assert page.evaluate("links") == []
        assert page.inner_text("#shared")

        page.evaluate("async url => (await import('#shared/data.js')).data.url = url", HOST)
        page.locator("[data-share]").first.click()
        (link,) = page.evaluate("links")
    assert link.startswith(f"{HOST}your-table.html#")
    assert "name1=Newcomer" in link
