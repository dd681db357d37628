// A copy of the started interpreter's memory. All use of Pyodide's private options for it is here and
// in shared-libraries.js, and tests/test_outside_interfaces.py fails when the pin moves.
//
// A snapshot holds the pages of the heap that are in use, then Pyodide's own header, then its
// `Contents` as JSON, then the length of that JSON. Its key names the loader that wrote it.
import { describeLinking, linkAgain } from "./shared-libraries.js";

const TRIED_WITH = "314.0.8";
const MOST_HEAP_BYTES = 256 * 2 ** 20;
const PAGE = 2 ** 16;

/**
 * @typedef {object} Contents
 * @property {number[]} pages the number of each page
 * @property {number} heapBytes
 * @property {import("./shared-libraries.js").Linking} linking
 * @property {Record<string, string>} env with the path on which a library finds those that it needs
 */

/**
 * What a snapshot depends on. The C library reads the time zone and the language only once.
 * @type {(paths: string[], config: Config) => string}
 */
export function keyOf(paths, { preload, imports = [], deferred = {} }) {
  const zones = [0, 6].map((month) => new Date(new Date().getFullYear(), month).toString());
  const parts = [
    ...paths,
    ...preload,
    ...imports,
    ...Object.keys(deferred),
    ...zones,
    navigator.language,
  ];
  return `snapshot?${encodeURIComponent(parts.join())}`;
}

/** Pyodide's list of the JavaScript objects that the heap refers to. @param {any} pyodide */
function headerOf(pyodide) {
  const { _api: api, _module: emscripten } = pyodide;
  const heap = emscripten.HEAP8;
  // Given at the start, this option would put the `js` module behind a proxy for good.
  api.config._makeSnapshot = true;
  emscripten.HEAP8 = new Int8Array(); // or Pyodide would copy all of it
  try {
    return /** @type {Uint8Array} */ (pyodide.makeMemorySnapshot());
  } finally {
    api.config._makeSnapshot = false;
    emscripten.HEAP8 = heap;
  }
}

/** The pages that are not all zeros, which are about half of them. @param {Int32Array} words */
function usedPages(words) {
  const pages = [];
  for (let at = 0; at < words.length; at++) {
    if (!words[at]) continue;
    pages.push(Math.floor((4 * at) / PAGE));
    at |= PAGE / 4 - 1;
  }
  return pages;
}

/** @type {(pyodide: any) => Uint8Array<ArrayBuffer>} */
export function take(pyodide) {
  if (pyodide.version !== TRIED_WITH) throw new Error(`This is not Pyodide ${TRIED_WITH}.`);
  const header = headerOf(pyodide);
  const { HEAPU8: heap, HEAP32: words } = pyodide._module;
  if (heap.length > MOST_HEAP_BYTES) throw new Error("The imports take more than 256 MB.");
  /** @type {Contents} */
  const contents = {
    pages: usedPages(words),
    heapBytes: heap.length,
    linking: describeLinking(pyodide._module),
    env: { LD_LIBRARY_PATH: pyodide._api.defaultLdLibraryPath.join(":") },
  };
  const json = new TextEncoder().encode(JSON.stringify(contents));
  const headerAt = contents.pages.length * PAGE;
  const bytes = new Uint8Array(headerAt + header.length + json.length + 4);
  for (const [index, page] of contents.pages.entries())
    bytes.set(heap.subarray(page * PAGE, (page + 1) * PAGE), index * PAGE);
  bytes.set(header, headerAt);
  bytes.set(json, headerAt + header.length);
  new DataView(bytes.buffer).setUint32(bytes.length - 4, json.length);
  return bytes;
}

/** @param {Uint8Array} bytes as `take` gave them */
export function open(bytes) {
  const jsonAt = bytes.length - 4 - new DataView(bytes.buffer).getUint32(bytes.length - 4);
  /** @type {Contents} */
  const { pages, heapBytes, linking, env } = JSON.parse(
    new TextDecoder().decode(bytes.subarray(jsonAt, -4)),
  );
  return {
    /** For `loadPyodide`. */
    options: { _loadSnapshot: bytes.slice(pages.length * PAGE, jsonAt), env },

    /** @type {(emscripten: any, writeLibraries: (paths: string[]) => Promise<void>) => Promise<void>} */
    async copyInto(emscripten, writeLibraries) {
      if (heapBytes > emscripten.HEAP8.length && !emscripten.growMemory(heapBytes))
        throw new Error("There is not enough memory.");
      if (linking.libraries.length) await writeLibraries(linking.libraries.map(([path]) => path));
      await linkAgain(emscripten, linking);
      const heap = emscripten.HEAPU8;
      let end = 0;
      for (const [index, page] of pages.entries()) {
        heap.fill(0, end, page * PAGE);
        heap.set(bytes.subarray(index * PAGE, (index + 1) * PAGE), page * PAGE);
        end = (page + 1) * PAGE;
      }
    },
  };
}

/** @typedef {ReturnType<typeof open>} Snapshot */
