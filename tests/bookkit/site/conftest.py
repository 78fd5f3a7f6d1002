"""A book that uses every construct, and a browser to read it with."""

import contextlib
import functools
import http.server
import threading
from pathlib import Path

import pytest

DESKTOP = {"width": 1280, "height": 900}


@pytest.fixture(scope="session")
def sampler(tiny_book):
    text = Path(__file__).with_name("sampler.md").read_text("utf-8")
    book = tiny_book({"sampler": text})
    book.write("code/lines/slope.py", "def line(x, w):\n    return w * x\n")
    return book.build()


@pytest.fixture
def tab(browser):
    """``tab(**options)`` has an empty cache; any error in it fails the test."""
    errors = []

    def note(message):
        if message.type == "error":
            errors.append(f"{message.text} {message.location['url']}")

    with contextlib.ExitStack() as stack:

        def open_tab(**options):
            context = browser.new_context(**{"viewport": DESKTOP} | options)
            page = stack.enter_context(context).new_page()
            page.on("console", note)
            page.on("pageerror", errors.append)
            return page

        yield open_tab
    assert errors == []


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="package")
def serve():
    """``serve(folder)`` gives an address at which it is under a sub-path."""
    with contextlib.ExitStack() as stack:

        @functools.cache
        def address(folder):
            handler = functools.partial(QuietHandler, directory=folder.parent)
            server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
            stack.enter_context(server)
            threading.Thread(target=server.serve_forever).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/{folder.name}/"

        yield address
