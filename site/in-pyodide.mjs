// Runs one part of bundle.py on Pyodide, with the project, the fetched parts and an output folder in reach.
import { pathToFileURL } from "node:url";

const [project, parts, output, part] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(`${parts}/node_modules/pyodide/pyodide.mjs`).href);
// Bytecode that knows its lines but not its columns is smaller.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
for (const [name, folder] of Object.entries({ project, parts, output }))
  python.mountNodeFS(`/${name}`, folder);
try {
  python.runPython(`import runpy; runpy.run_path("/project/site/bundle.py")["${part}"]()`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
