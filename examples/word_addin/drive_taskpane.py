"""Use a task pane in Chromium as a person would, with Mootbox in Word's place.

mootbox run word-locked-control --agent "cmd:python examples/word_addin/drive_taskpane.py"
"""

import os
import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

# This stands for your add-in's development server.
files = partial(SimpleHTTPRequestHandler, directory=Path(__file__).parent)
site = ThreadingHTTPServer(("127.0.0.1", 0), files)
threading.Thread(target=site.serve_forever, daemon=True).start()

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    runtime = page.request.get(os.environ["MOOTBOX_OFFICE_JS"])
    page.route("**/office.js", lambda route: route.fulfill(response=runtime))
    page.goto(f"http://localhost:{site.server_port}/taskpane.html")
    page.get_by_label("Request").fill(sys.stdin.read())
    page.get_by_role("button", name="Draft").click()
    print(page.locator("[role=status]:not(:empty)").inner_text())
