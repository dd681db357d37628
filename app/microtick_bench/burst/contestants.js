// @ts-nocheck
// The headline's two contestants in plain JavaScript.

class Blocking {
  writes = 0;
  constructor(element, prop) {
    this.element = element;
    this.prop = prop;
  }
  render() {
    this.element[this.prop] = this.current;
    this.writes++;
  }
  set value(value) {
    this.current = value;
    this.render();
  }
}

class Batched extends Blocking {
  queued = false;
  set value(value) {
    this.current = value;
    if (this.queued) return;
    this.queued = true;
    queueMicrotask(() => {
      this.queued = false;
      this.render();
    });
  }
}

export async function burst(mode, elements, prop, updates) {
  const Signal = mode === "batched" ? Batched : Blocking;
  const signals = elements.map((element) => new Signal(element, prop));
  const start = performance.now();
  for (let i = 1; i <= updates; i++) for (let s = 0; s < signals.length; s++) signals[s].value = i;
  await null; // the renders were queued first, so they are inside the time
  const ms = performance.now() - start;
  return { ms, writes: signals.reduce((sum, signal) => sum + signal.writes, 0) };
}

// Counts the writes to a property of some elements, at the cost of one JavaScript call each.
// A MutationObserver would keep a record of each, and three million take gigabytes.
export function countWrites(elements, prop) {
  const owner = prop === "innerHTML" ? Element.prototype : Node.prototype;
  const { get, set } = Object.getOwnPropertyDescriptor(owner, prop);
  let writes = 0;
  let awaited, arrived;
  function counting(value) {
    writes++;
    set.call(this, value);
    if (arrived && +value === awaited) arrived();
  }
  for (const element of elements) {
    Object.defineProperty(element, prop, { get, set: counting, configurable: true });
  }
  return {
    whenWritten: (number) =>
      new Promise((resolve) => {
        [awaited, arrived] = [number, resolve];
      }),
    take() {
      const taken = writes;
      writes = 0;
      return taken;
    },
    stop() {
      for (const element of elements) delete element[prop];
    },
  };
}
