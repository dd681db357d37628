// Runs before the page's own scripts. Two visits get different random numbers and clocks, so that
// a function which depends on either shows that it varies. Each run of a test gets the same two.

/** @param {{seed: number, clockSpeed: number}} conditions */
export default function ({ seed, clockSpeed }) {
  const { random } = Math;
  let isOver = false;

  /** @type {(holder: any, name: string, apply: (call: Function, self: any, args: any[]) => unknown) => void} */
  function wrap(holder, name, apply) {
    holder[name] = new Proxy(holder[name], { apply });
  }

  /** xorshift32 */
  function nextBits() {
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    return seed >>> 0;
  }
  wrap(Math, "random", () =>
    isOver ? random() : (nextBits() + (nextBits() >>> 11) / 2 ** 21) / 2 ** 32,
  );

  // With a fast clock, the page makes the choices that it would make on a slow machine.
  const now = Performance.prototype.now.bind(performance);
  let fastUntil = Infinity;
  /** @param {number} time */
  const lead = (time) => (clockSpeed - 1) * Math.min(time, fastUntil);
  if (clockSpeed !== 1) {
    wrap(performance, "now", () => now() + lead(now()));
    wrap(Date, "now", (call) => call() + Math.round(lead(now())));
    wrap(globalThis, "requestAnimationFrame", (call, self, [callback]) =>
      call.call(self, (/** @type {number} */ time) => callback(time + lead(time))),
    );
  }

  /** @returns {Storage[]} none in a document without an origin */
  function storages() {
    try {
      return [localStorage, sessionStorage];
    } catch {
      return [];
    }
  }

  return {
    stored: storages().map((storage) => Object.entries(storage)),

    /** Puts back what was stored when the visit began. @param {[string, string][][]} stored */
    end(stored) {
      isOver = true;
      fastUntil = now();
      for (const [index, storage] of storages().entries()) {
        storage.clear();
        for (const [key, value] of stored[index] ?? []) storage.setItem(key, value);
      }
    },
  };
}
