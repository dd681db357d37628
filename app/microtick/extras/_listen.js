// The JavaScript side of listen.py.
export default function () {
  return {
    /**
     * Returns a function that removes the listener and frees `handler`.
     * @type {(target: any, type: string, handler: any, wantsEvent: boolean, capture: boolean, passive?: boolean) => () => void}
     */
    listen(target, type, handler, wantsEvent, capture, passive) {
      const named = typeof target === "string" && (target === "window" ? globalThis : document);
      const listening = new AbortController();
      const options = { capture, passive, signal: listening.signal };
      const listener = (/** @type {Event} */ event) => (wantsEvent ? handler(event) : handler());
      for (const each of Array.isArray(target) ? target : [named || target]) {
        EventTarget.prototype.addEventListener.call(each, type, listener, options);
      }
      return () => {
        listening.abort();
        queueMicrotask(() => handler.destroy()); // it may be the caller
      };
    },
  };
}
