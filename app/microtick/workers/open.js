// Starts workers. From file://, a module worker starts only from a data: URL, and cannot read the
// page's blob URLs, so it is sent the blobs themselves.

/**
 * @param {(name: string) => Promise<Blob | string>} find a file of the runtime, or else its URL
 * @param {string} name the worker's script
 */
export async function openWorker(find, name) {
  const found = await find(name);
  const url =
    found instanceof Blob
      ? `data:text/javascript,${encodeURIComponent(await found.text())}`
      : found;
  return new Worker(url, { type: "module" });
}

/**
 * A worker with a Python of its own. Its first message brings the runtime's files.
 * @param {(name: string) => Promise<Blob | string>} find
 * @param {string} script
 * @param {string[]} names the files that Python needs
 * @param {object} config the loader's
 */
export async function openPythonWorker(find, script, names, config) {
  const files = Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await find(name)])),
  );
  const worker = await openWorker(find, script);
  worker.postMessage({ config, files });
  return worker;
}
