// A copy of the started interpreter's memory. All use of Pyodide's private options for it is here,
// and tests/loader/test_snapshot.py fails when the pin moves.

export const TRIED_WITH = "314.0.8";
// A heap that has grown past its first size cannot be restored.
const FIRST_HEAP_BYTES = 30 * 2 ** 20;
const PAGE = 2 ** 16;

// Files are not in a snapshot, and sys.path gets its "" at each start. `uuid` and `secrets` keep no
// state, and the clocks are the browser's.
export const AFTER_RESTORE = `import random, sys; random.seed(); del sys.path[0]`;

/**
 * What a snapshot depends on. The C library reads the time zone and the language only once.
 * @type {(paths: string[], config: Config) => string}
 */
export function keyOf(paths, config) {
  const zones = [0, 6].map((month) => new Date(new Date().getFullYear(), month).toString());
  return `snapshot?${encodeURIComponent([...paths, ...config.preload, ...zones, navigator.language].join())}`;
}

/**
 * Only the pages that are in use, which are half of them, then their numbers and the whole length.
 * @param {any} pyodide
 * @returns {Uint8Array<ArrayBuffer> | undefined}
 */
export function take(pyodide) {
  if (pyodide.version !== TRIED_WITH || pyodide._module.HEAP8.length > FIRST_HEAP_BYTES) return;
  // Given at the start, this option would put the `js` module behind a proxy for good.
  const { config } = pyodide._api;
  config._makeSnapshot = true;
  try {
    const whole = pyodide.makeMemorySnapshot();
    const words = new Int32Array(whole.buffer);
    const used = [];
    for (let at = 0; at < words.length; at++) {
      if (!words[at]) continue;
      used.push(Math.floor((4 * at) / PAGE));
      at |= PAGE / 4 - 1;
    }
    const packed = new Uint8Array(used.length * (PAGE + 4) + 4);
    used.forEach((page, index) => {
      packed.set(whole.subarray(page * PAGE, (page + 1) * PAGE), index * PAGE);
    });
    new Uint32Array(packed.buffer, used.length * PAGE).set([...used, whole.length]);
    return packed;
  } catch (error) {
    console.warn("microtick could not save a snapshot, so the next start is no faster.", error);
  } finally {
    config._makeSnapshot = false;
  }
}

/** Pyodide's options for a start from `packed`. @param {Uint8Array} packed */
export function restoring(packed) {
  const count = (packed.length - 4) / (PAGE + 4);
  const numbers = new Uint32Array(packed.buffer, count * PAGE);
  const whole = new Uint8Array(Math.min(numbers[count], (numbers[count - 1] + 1) * PAGE));
  numbers.subarray(0, count).forEach((page, index) => {
    const length = Math.min(PAGE, whole.length - page * PAGE);
    whole.set(packed.subarray(index * PAGE, index * PAGE + length), page * PAGE);
  });
  return { _loadSnapshot: whole };
}
