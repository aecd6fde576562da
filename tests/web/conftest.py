import shutil
import threading
from contextlib import ExitStack

import httpx
import pytest

from gistkey.web import server
from gistkey.web.app import create_app


@pytest.fixture(scope="session")
def serve():
    """Start a real server on a free loopback port, and return a client of it."""
    with ExitStack() as stack:

        def start(*settings, **options):
            listener = stack.enter_context(server.listen("127.0.0.1", 0))
            running = server.create_server(create_app(*settings, **options))
            thread = threading.Thread(target=running.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, running, "should_exit", True)
            client = httpx.Client(base_url=server.address(listener), timeout=180, trust_env=False)
            return stack.enter_context(client)

        yield start


@pytest.fixture(scope="session")
def client(serve):
    return serve()


@pytest.fixture(scope="session")
def examples(pytestconfig):
    return pytestconfig.rootpath / "examples"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("The browser tests need chromium on the PATH.")
    expect.set_options(timeout=15_000)  # A first request may compile.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Open an address. Any console error, dialog or request elsewhere fails the test."""
    faults, contexts = [], []

    def open_page(address, width=1280, refusals=False, **options):
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        contexts.append(context)

        def refuse(route):
            faults.append(route.request.url)
            route.abort()

        def note(message):
            expected = refusals and "status of 4" in message.text
            if message.type == "error" and not expected:
                faults.append(message.text)

        context.route(lambda url: not url.startswith((address, "blob:", "data:")), refuse)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
