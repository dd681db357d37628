/**
 * A worker that runs the bundled module at `url`. In the one-file export that is a blob: URL, and
 * from file:// a module worker starts only from a data: URL.
 * @param {string} url
 */
export async function startWorker(url) {
  if (!url.startsWith("blob:")) return new Worker(url, { type: "module" });
  const source = await (await fetch(url)).text();
  return new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
}

export const isWorker = "WorkerGlobalScope" in globalThis;
