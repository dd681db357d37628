// Compiled packages in a snapshot. The heap holds their data, and indexes into the table of functions,
// but not their code. So a restore links each library again, in the first order, at its first address
// and its first place in the table. build/runtime/pyodide.py adds the two hooks to Pyodide's script.

/**
 * @typedef {{length: number, free: number[]}} Table its length, and the slots that were given back
 * @typedef {{address: number, before: Table, end: number}} Place a library's slots end at `end`
 * @typedef {object} Linking
 * @property {[name: string, isGlobal: boolean, place: Place][]} libraries in the order of opening
 * @property {[handle: string, library: string][]} handles what `dlopen` has returned
 * @property {[slot: number, library: string, symbol: string][]} symbols the slots that `dlsym` added
 * @property {Table} table
 */

/** @type {(emscripten: any) => Table} */
const tableOf = ({ wasmTable, freeTableIndexes }) => ({
  length: wasmTable.length,
  free: [...freeTableIndexes],
});

/** @type {(emscripten: any, table: Table) => void} */
function growTo({ wasmTable, freeTableIndexes }, { length, free }) {
  wasmTable.grow(length - wasmTable.length); // throws if it is longer already
  freeTableIndexes.splice(0, Infinity, ...free);
}

/** The hooks that note where each library goes. @param {any} emscripten a new module */
export const linkingHooks = (emscripten) => ({
  ownSlots: emscripten.wasmTable.length,
  /** @type {Record<string, Place>} */
  libraryPlaces: {},

  /** @type {(name: string, allocate: () => number) => number} */
  placeLibrary(name, allocate) {
    const address = allocate();
    emscripten.libraryPlaces[name] = { address, before: tableOf(emscripten) };
    return address;
  },

  /** Says whether to initialise its data. @param {string} name */
  libraryLinked(name) {
    emscripten.libraryPlaces[name].end = emscripten.wasmTable.length;
    return true;
  },
});

/** @type {(emscripten: any) => Linking} */
export function describeLinking(emscripten) {
  const { LDSO, libraryPlaces, wasmTable, ownSlots } = emscripten;
  const loaded = Object.values(LDSO.loadedLibsByName).filter(({ name }) => name in libraryPlaces);
  const table = tableOf(emscripten);

  /** @type {(slot: number) => Linking["symbols"][0]} */
  function symbolIn(slot) {
    for (const { name, exports } of loaded) {
      const symbol = Object.keys(exports).find((key) => exports[key] === wasmTable.get(slot));
      if (symbol) return [slot, name, symbol];
    }
    throw new Error("A package has made a C function from Python, as ctypes does for a callback.");
  }

  const symbols = [];
  let slot = ownSlots;
  for (const { before, end } of [...Object.values(libraryPlaces), { before: table }]) {
    for (; slot < before.length; slot++)
      if (!table.free.includes(slot)) symbols.push(symbolIn(slot));
    slot = end;
  }
  return {
    libraries: loaded.map(({ name, global }) => [name, global, libraryPlaces[name]]),
    handles: Object.entries(LDSO.loadedLibsByHandle).map(([handle, { name }]) => [handle, name]),
    symbols,
    table,
  };
}

/**
 * Call it before the heap is copied in, since linking writes a library's first data.
 * @type {(emscripten: any, linking: Linking) => Promise<void>}
 */
export async function linkAgain(emscripten, { libraries, handles, symbols, table }) {
  const { LDSO, wasmTable } = emscripten;
  const places = Object.fromEntries(libraries.map(([name, , place]) => [name, place]));
  Object.assign(emscripten, {
    /** @param {string} name */
    placeLibrary(name) {
      growTo(emscripten, places[name].before);
      return places[name].address;
    },
    /** @param {string} name */
    libraryLinked(name) {
      if (wasmTable.length !== places[name].end) throw new Error(`${name} was linked differently.`);
      return false;
    },
  });
  for (const [name, global] of libraries) {
    if (name in LDSO.loadedLibsByName) continue; // an earlier one needs it
    const flags = { global, nodelete: true, loadAsync: true };
    await emscripten.loadDynamicLibrary(name, flags, global ? null : {});
  }
  Object.assign(emscripten, linkingHooks(emscripten));

  growTo(emscripten, table);
  for (const [slot, name, symbol] of symbols) {
    emscripten.setWasmTableEntry(slot, LDSO.loadedLibsByName[name].exports[symbol]);
    emscripten.updateTableMap(slot, 1);
  }
  for (const [handle, name] of handles)
    LDSO.loadedLibsByHandle[handle] = LDSO.loadedLibsByName[name];
}
