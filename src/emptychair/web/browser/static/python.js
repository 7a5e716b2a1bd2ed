// Starts Python in a worker, with the libraries and Empty Chair in its memory.
import { RUNTIME } from "./runtime.js";
import { avoidWebKitCrash } from "./webkit.js";

const PACKAGES = "/lib/python3.14/site-packages";

/** Pyodide fetches these itself, and may wait for ever for one that does not come. */
const FETCHED_BY_PYODIDE = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];

/** @param {string | URL} url */
async function fetched(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error("one of its files is missing");
  return response;
}

/** @param {string | URL} url */
const bytesAt = async (url) => new Uint8Array(await (await fetched(url)).arrayBuffer());

/** @param {string} url */
const checkPresent = async (url) => void (await fetched(url)).body?.cancel();

/**
 * A bundle is one line of JSON that gives each file's size, and then the files.
 * @param {import("pyodide").PyodideAPI["FS"]} fs
 * @param {Uint8Array} bundle
 */
function unpack(fs, bundle) {
  let start = bundle.indexOf(10) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)))) {
    const path = `${PACKAGES}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    fs.writeFile(path, bundle.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/**
 * Rejects if the browser cannot compile Python. Pyodide would only log that, and wait for ever.
 * @returns {Promise<never>}
 */
const failureToCompile = () =>
  new Promise((_, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiateStreaming(...given);
      instance.catch((error) =>
        reject(new Error(`this browser is too old or short of memory (${error.name})`)),
      );
      return instance;
    };
  });

/** @param {string} indexURL */
async function load(indexURL) {
  avoidWebKitCrash();
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  return Promise.race([
    failureToCompile(),
    loadPyodide({ indexURL, env: { PYDANTIC_DISABLE_PLUGINS: "1" } }),
  ]);
}

export async function startPython() {
  const indexURL = new URL(`../${RUNTIME}/`, import.meta.url).href;
  const fetching = Promise.all(
    [`${indexURL}libraries.bin`, new URL("emptychair.bin", import.meta.url)].map(bytesAt),
  );
  const present = Promise.all(FETCHED_BY_PYODIDE.map((name) => checkPresent(indexURL + name)));
  const [python, bundles] = await Promise.all([present.then(() => load(indexURL)), fetching]);
  for (const bundle of bundles) unpack(python.FS, bundle);
  // Otherwise the start, and a tap now and then, would wait for a search for garbage.
  python.runPython("import gc, importlib; gc.set_threshold(50_000); importlib.invalidate_caches()");
  python.pyimport("emptychair.web.browser.precompiled").use();
  return python;
}
