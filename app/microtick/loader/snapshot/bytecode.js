// Stores the byte code that startup/bytecode.py collects, for the next visit.

const FILE = "/lib/bytecode";

/**
 * @param {import("../downloads/store.js").Store} store
 * @param {string} key
 * @returns {(pyodide: any) => Promise<void>} to call once Python has started
 */
export function keepBytecode(store, key) {
  const kept = store.get(key);
  return async (pyodide) => {
    pyodide.FS.writeFile(FILE, (await kept) ?? new Uint8Array(), { canOwn: true });
    let timer = 0;
    pyodide.pyimport("microtick.startup.bytecode").keep_in(FILE, () => {
      clearTimeout(timer); // one import compiles many modules
      timer = setTimeout(() => store.put(key, pyodide.FS.readFile(FILE)));
    });
  };
}
