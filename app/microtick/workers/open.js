// Starts workers. From file://, a module worker starts only from a data: URL, and cannot read the
// page's blob URLs, nor in WebKit its blobs. So it is sent bytes. Nor does one start from another origin.
import { answerFetches } from "./relative-urls.js";

/**
 * @param {(name: string) => Promise<Blob | string>} find a file of the runtime, or else its URL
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
 * @param {(name: string) => Promise<Blob | string>} find
 * @param {string} script
 * @param {string[]} names the files that Python needs
 * @param {Config} config
 * @param {Blob} [saved] a snapshot to start from
 */
export async function openPythonWorker(find, script, names, config, saved) {
  /** @param {Blob | string} [file] */
  const read = (file) => (file instanceof Blob ? file.arrayBuffer() : file);
  const [snapshot, ...contents] = await Promise.all([
    saved?.arrayBuffer().catch(() => undefined), // if it was evicted, Python starts afresh
    ...names.map(async (name) => read(await find(name))),
  ]);
  const files = Object.fromEntries(names.map((name, at) => [name, contents[at]]));
  const buffers = [snapshot, ...contents].filter((file) => file instanceof ArrayBuffer);
  const worker = await openWorker(find, script);
  const ports = config.files ? [] : [answerFetches()];
  const first = { config, snapshot, files, base: document.baseURI, port: ports[0] };
  worker.postMessage(first, [...buffers, ...ports]);
  return worker;
}

const REACHED_WITHIN_MS = 2000;

/**
 * Copies what a worker needs into memory, since the browser may evict its caches and the server
 * may go away. A script is still taken from its URL while that answers, as a page's policy may demand.
 * @param {(name: string) => Promise<Blob | string>} find
 * @param {string[]} names
 * @returns {(name: string) => Promise<Blob | string>}
 */
export function keepInMemory(find, names) {
  /** @param {string} name */
  async function copy(name) {
    const found = await find(name);
    const source = found instanceof Blob ? found : await fetch(found);
    if (source instanceof Blob || source.ok) return new Blob([await source.arrayBuffer()]);
  }
  const copies = new Map(names.map((name) => [name, copy(name).catch(() => {})]));

  /** @param {string} url */
  const answers = (url) =>
    fetch(url, { method: "HEAD", signal: AbortSignal.timeout(REACHED_WITHIN_MS) }).then(
      ({ ok }) => ok,
      () => false,
    );
  return async (name) => {
    const found = await find(name);
    if (typeof found === "string" && (await answers(found))) return found;
    return (await copies.get(name)) ?? found;
  };
}
