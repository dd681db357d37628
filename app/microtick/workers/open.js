// Starts workers. From file://, a module worker starts only from a data: URL, and cannot read the
// page's blob URLs, so it is sent the blobs themselves. Nor does one start from another origin.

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
 * @param {object} settings the loader's
 */
export async function openPythonWorker(find, script, names, settings) {
  const files = Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await find(name)])),
  );
  const worker = await openWorker(find, script);
  worker.postMessage({ ...settings, files });
  return worker;
}
