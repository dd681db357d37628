// The JavaScript side of _interrupts.py.
export default function () {
  const EVERY_MS = 50;
  let due = 0;
  let polls = 0;
  return {
    canSuspend: "Suspending" in WebAssembly,

    /** @param {number} signal */
    bufferFor: (signal) => ({
      get 0() {
        if (++polls % 64 || performance.now() < due) return 0;
        due = performance.now() + EVERY_MS;
        return signal;
      },
      set 0(_) {},
    }),

    nextTask: () => new Promise((resume) => setTimeout(resume)),
  };
}
