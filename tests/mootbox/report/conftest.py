import shutil

import pytest

from mootbox._report import write_report


@pytest.fixture(scope="module")
def tab():
    """Playwright keeps an event loop running, so it must stop before other modules' tests."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        pytest.skip("there is no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        page = browser.new_context().new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        yield page


@pytest.fixture
def problems(tab):
    """Errors, breaches of the policy and requests. Any that is left fails the test."""
    found = []

    def refuse(route):
        found.append(route.request.url)
        route.abort()

    listeners = {
        "pageerror": lambda error: found.append(str(error)),
        "console": lambda message: message.type == "error" and found.append(message.text),
    }
    tab.route("http*://**", refuse)
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield found
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.unroute_all()
    assert not found


@pytest.fixture
def open_report(tab, problems):
    def open_(folder, place=""):
        tab.goto(f"{write_report(folder).as_uri()}#{place}")
        tab.wait_for_selector("main > :is(.overview, .session)")
        return tab

    tab.set_viewport_size({"width": 1280, "height": 800})
    tab.emulate_media(color_scheme="light")
    yield open_
    tab.evaluate("location.protocol === 'file:' && localStorage.clear()")
