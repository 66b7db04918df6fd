from contextlib import contextmanager


@contextmanager
def opened(browser, path, query="", **options):
    """A page on a phone, which may make no request but for itself, and report no error."""
    phone = {"width": 360, "height": 640}
    with browser.new_context(viewport=phone, offline=True, **options) as context:
        page, trouble = context.new_page(), []
        page.on("request", lambda sent: sent.is_navigation_request() or trouble.append(sent.url))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: trouble.append(dialog.message) or dialog.dismiss())
        page.goto(path.as_uri() + query)
        yield page
    assert trouble == []
