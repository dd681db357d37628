// Starts workers. From file://, a module worker starts only from a data: URL, and cannot read the
// page's blob URLs, nor in WebKit its blobs. So it is sent bytes. Nor does one start from another origin.
import { sendBytesOfBlobs } from "./blobs.js";
import { answerFetches } from "./relative-urls.js";

/**
 * @param {Files["find"]} find a file of the runtime, or else its URL
 * @param {string} name the worker's script
 */
async function openWorker(find, name) {
  const found = await find(name);
  if (typeof found === "string" && new URL(found).origin === location.origin) {
    return new Worker(found, { type: "module" });
  }
  const source = found instanceof Blob ? await found.text() : `import ${JSON.stringify(found)}`;
  return new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
}

/**
 * A worker with a Python of its own. Its first message brings the runtime's files.
 * @param {Files["find"]} find
 * @param {string} script
 * @param {string[]} names the files that Python needs
 * @param {Config} config
 * @param {Uint8Array<ArrayBuffer>} [saved] a snapshot to start from
 */
export async function openPythonWorker(find, script, names, config, saved) {
  /** @param {string} name */
  async function read(name) {
    const file = await find(name);
    if (file instanceof Blob) return file.arrayBuffer();
    return typeof file === "string" ? file : file.slice().buffer;
  }
  const contents = await Promise.all(names.map(read));
  const snapshot = saved?.slice().buffer;
  const files = Object.fromEntries(names.map((name, at) => [name, contents[at]]));
  const buffers = [snapshot, ...contents].filter((file) => file instanceof ArrayBuffer);
  const worker = await openWorker(find, script);
  const ports = config.files ? [] : [answerFetches()];
  const first = { config, snapshot, files, base: document.baseURI, port: ports[0] };
  worker.postMessage(first, [...buffers, ...ports]);
  if (location.protocol === "file:" && navigator.vendor.startsWith("Apple"))
    sendBytesOfBlobs(worker);
  return worker;
}

const REACHED_WITHIN_MS = 2000;

/**
 * Copies a worker's scripts into memory, since the browser may evict its caches and the server may
 * go away. Each is still taken from its URL while that answers, as a page's policy may demand.
 * @param {Files["find"]} find
 * @param {string[]} names
 * @returns {Files["find"]}
 */
export function keepScripts(find, names) {
  /** @param {string} name */
  async function copy(name) {
    const response = await fetch(String(await find(name)), { priority: "low" });
    if (response.ok) return new Blob([await response.arrayBuffer()]);
  }
  const copies = new Map(names.map((name) => [name, copy(name).catch(() => {})]));

  /** @param {string} url */
  const answers = (url) =>
    fetch(url, { method: "HEAD", signal: AbortSignal.timeout(REACHED_WITHIN_MS) }).then(
      ({ ok, headers }) => ok && !headers.get("content-type")?.includes("html"), // some hosts never say 404
      () => false,
    );
  return async (name) => {
    const found = await find(name);
    if (typeof found === "string" && (await answers(found))) return found;
    return (await copies.get(name)) ?? found;
  };
}
