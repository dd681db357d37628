// The bundler gives this `fetch` to Pyodide's loader, and to nothing else. That loader asks for two
// files by URL, whatever its options say, and a page's policy may forbid blob: URLs.

export const RUNTIME_URL = "microtick:/";
/** @type {{stdlib?: Promise<Uint8Array>}} */
export const given = {};

/** The WebAssembly is never answered: start.js instantiates it. @param {URL} url */
export function fetch(url) {
  if (url.pathname.endsWith(".wasm")) return new Promise(() => {});
  const { stdlib } = given;
  given.stdlib = undefined;
  return stdlib?.then((bytes) => ({ ok: true, arrayBuffer: async () => bytes.buffer }));
}
