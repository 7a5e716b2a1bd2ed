"""Pyodide is kept from the WebAssembly that crashes an iPhone or iPad. Chromium stands in for the device."""

import json
import shutil

import pytest
from web.static_site.harness import SITE

_WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_WEBKIT} Version/18.5 Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 10) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/133.0 Safari/537.36"

# Counts the small modules that reach the browser with `ref.test`, an instruction of garbage collection.
_PROBE = """let unsafe = 0;
const watch = (bytes) => {
    if (bytes.length < 10_000 && bytes.some((byte, at) => byte === 0xfb && bytes[at + 1] === 0x14)) unsafe++;
    return bytes;
};
const {compile, Module} = WebAssembly;
WebAssembly.compile = (bytes) => compile(watch(bytes));
WebAssembly.Module = new Proxy(Module, {construct: (_, [bytes]) => new Module(watch(bytes))});
const python = await (await import("./python.js")).startPython();
postMessage([unsafe, python.runPython("import pydantic_core; pydantic_core.from_json('42')")]);
"""
_RUN = """(url) => new Promise((resolve, reject) => Object.assign(new Worker(url, {type: "module"}), {
    onmessage: ({data}) => resolve(data),
    onerror: ({message}) => reject(Error(message)),
}))"""
# The site installs itself, but only the probe starts Python.
_HOLD_THE_ENGINE = """window.Worker = new Proxy(Worker, {construct: (Real, [url, options]) =>
    `${url}`.endsWith("/probe.js") ? new Real(url, options) : {postMessage: () => (window.isHeld = true)}})"""


@pytest.mark.parametrize(("user_agent", "unsafe"), [(IPAD, 0), (ANDROID, 2)], ids=["iPad", "Android"])
def test_webkit_is_given_no_garbage_collected_webassembly(new_phone, host, tmp_path, user_agent, unsafe):
    host.folder = shutil.copytree(SITE, tmp_path / "site")
    probe = json.loads((SITE / "release.json").read_bytes())["name"] + "/probe.js"
    (host.folder / probe).write_text(_PROBE, encoding="utf-8")
    phone = new_phone(_HOLD_THE_ENGINE, user_agent=user_agent).launch()
    phone.page.goto(phone.url)
    phone.page.wait_for_function("() => window.isHeld")
    assert phone.page.evaluate(_RUN, probe) == [unsafe, 42]
