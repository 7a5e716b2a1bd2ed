// Keeps Pyodide from crashing an iPhone or iPad.
//
// Since iOS 18.3, WebKit can crash on WebAssembly that uses garbage collection (WebKit bug 293113). Pyodide
// tries two tiny modules of that kind, and uses plain JavaScript for each that does not compile.

/** A name that each of those modules exports. */
const EXPORTS = ["trampoline_call", "JsvError_Check"];
const LARGEST_BYTES = 1000;

/** An iPad calls itself a Mac, and a worker cannot see its touch screen, so this takes in every WebKit. */
const isWebKit = () =>
  navigator.userAgent.includes("AppleWebKit/") && !navigator.userAgent.includes("Chrome/");

/** @param {AllowSharedBufferSource} bytes */
function refuseIfUnsafe(bytes) {
  if (bytes.byteLength > LARGEST_BYTES) return;
  const text = new TextDecoder().decode(bytes);
  if (EXPORTS.some((name) => text.includes(name))) throw new WebAssembly.CompileError("unsafe in WebKit");
}

/** Must be called before Pyodide is imported. */
export function avoidWebKitCrash() {
  if (!isWebKit()) return;
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes, ...rest) => {
    refuseIfUnsafe(bytes);
    return compile(bytes, ...rest);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes, ...rest]) {
      refuseIfUnsafe(bytes);
      return new Module(bytes, ...rest);
    },
  });
}
