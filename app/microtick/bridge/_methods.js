// The methods of the objects that _objects.py converts.

/** @param {(target: unknown, name: string, ...args: unknown[]) => unknown} call */
export default function (call) {
  return {
    /**
     * Whether a method comes from the target's class, and so will stay a function.
     * @type {(target: object, name: string) => boolean}
     */
    isInherited(target, name) {
      for (let holder = target; holder; holder = Object.getPrototypeOf(holder)) {
        const found = Object.getOwnPropertyDescriptor(holder, name);
        if (found) return holder !== target && typeof found.value === "function";
      }
      return false;
    },

    /**
     * A method that is implemented in Python, and can still be passed to JavaScript.
     * @type {(target: unknown, name: string) => Function}
     */
    of: (target, name) =>
      /** @this {unknown} @param {unknown[]} args */
      function (...args) {
        return call(this ?? target, name, ...args);
      },
  };
}
