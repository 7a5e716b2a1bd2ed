"""The built site on a plain file server, and a phone whose storage outlasts its browser."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urljoin

import psutil
from web.harness import PHONE, QUIET, UNUSED, Player, find_chromium

SITE = Path(__file__).parents[3] / "dist" / "site"
SUB_FOLDER = "/some/folder"
AUTOPLAY = "{" + Path(__file__).with_name("autoplay.js").read_text(encoding="utf-8") + "}; null"


class Host:
    """Serves `folder` under SUB_FOLDER, on the same port each time that it is started."""

    def __init__(self, folder=SITE):
        self.folder, self.port, self.sent, self._server = folder, 0, [], None
        self.start()
        self.url = f"http://127.0.0.1:{self.port}{SUB_FOLDER}/"

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Files, self))
        self._server.socket.listen(128)
        self.port = self._server.server_port
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class _Files(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self._host = host
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def translate_path(self, path):
        self.directory = str(self._host.folder)
        is_ours = path.startswith(f"{SUB_FOLDER}/")
        return super().translate_path(path.removeprefix(SUB_FOLDER) if is_ours else "/nowhere")

    def copyfile(self, source, target):
        self._host.sent.append((self.path.removeprefix(SUB_FOLDER), target.write(source.read())))

    def log_message(self, *_):
        pass


class Phone(Player):
    """A Chromium with a profile on disk. No script may fail, break the policy or ask another host."""

    def __init__(self, playwright, profile, url, script="", **device):
        super().__init__(None, url)
        self._playwright, self._profile, self._script = playwright, profile, script
        self._device = PHONE | device
        self.context, self.faults = None, []

    def launch(self):
        self.context = self._playwright.chromium.launch_persistent_context(
            self._profile,
            executable_path=find_chromium(),
            args=[*QUIET, f"--disable-features={UNUSED}"],
            **self._device,
        )
        self.context.set_default_timeout(30_000)
        self.context.add_init_script(self._script)
        self.context.on("weberror", lambda error: self.faults.append(error.error))
        self.context.on("console", self._read)
        self.context.on("request", self._watch)
        self.page = self.context.pages[0]
        return self

    def _watch(self, sent):
        """The browser asks by itself for an icon to go with a page of plain text."""
        if not sent.url.startswith(self.url) and sent.url != urljoin(self.url, "/favicon.ico"):
            self.faults.append(sent.url)

    def _read(self, line):
        if "Content Security Policy" in line.text or "Traceback" in line.text:
            self.faults.append(line.text)

    def open(self):
        """As from the home screen, which gives no address within the site."""
        self.launch().page.goto(self.url)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-engine=ready] #app:not(:has(#starting))", timeout=120_000)
        self.settle()
        return self

    def go_to(self, address):
        self.page.evaluate(_GO_TO, address)

    def another_tab(self):
        tab = Phone(self._playwright, self._profile, self.url)
        tab.page = self.context.new_page()
        return tab

    def download(self, selector):
        with self.page.expect_download() as coming:
            self.tap(selector)
        return coming.value.suggested_filename, coming.value.path().read_bytes()

    def export(self):
        self.tap("#tab-settings")
        self.tap("#saved-game summary")
        return self.download("#export")[1]

    def upload(self, name, content):
        self.go_to("/")
        self.page.set_input_files("#import", {"name": name, "mimeType": "text/plain", "buffer": content})
        self.settle()

    def processes(self):
        """This browser's own, the main one first."""
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                line = " ".join(child.cmdline())
                if f"--user-data-dir={self._profile}" in line and "--type=" not in line:
                    return [child, *child.children(recursive=True)]
        raise AssertionError("the browser is not running")

    def renderers(self):
        """The processes of its pages and their workers."""
        found = []
        for process in self.processes():
            with suppress(psutil.Error):
                if "--type=renderer" in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def close(self):
        if self.context:
            self.context.close()
        self.context = None


_GO_TO = """(address) => new Promise((resolve) => {
    document.addEventListener("shown", () => setTimeout(resolve), {once: true});
    history.pushState(null, "", `#${address}`);
    dispatchEvent(new PopStateEvent("popstate"));
})"""
