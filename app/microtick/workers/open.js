// Starts workers. From file://, a module worker starts only from a data: URL, and cannot read the
// page's blob URLs, nor in WebKit its blobs. So it is sent bytes. Nor does one start from another origin.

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
    read(saved),
    ...names.map(async (name) => read(await find(name))),
  ]);
  const files = Object.fromEntries(names.map((name, at) => [name, contents[at]]));
  const buffers = [snapshot, ...contents].filter((file) => file instanceof ArrayBuffer);
  const worker = await openWorker(find, script);
  worker.postMessage({ config, snapshot, files }, buffers);
  return worker;
}
