// The JavaScript side of _listeners.py.
export default function () {
  /** @type {WeakMap<object, number>} */
  const numbers = new WeakMap();
  let count = 0;
  return {
    /** Stands for a target without keeping it alive. @param {object} target */
    numberOf(target) {
      if (!numbers.has(target)) numbers.set(target, ++count);
      return numbers.get(target);
    },

    /** @param {((event: Event) => void) | undefined} handle */
    listenerFor: (handle) => ({
      handleEvent: (/** @type {Event} */ event) => handle?.(event),
      stop() {
        handle = undefined;
      },
    }),
  };
}
