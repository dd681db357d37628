// The JavaScript side of stored(). Where storage is blocked, even reading `localStorage` throws.
export default function () {
  return {
    /** @type {(key: string) => string | undefined} */
    read: (key) => localStorage.getItem(key) ?? undefined,
    /** @type {(key: string, text: string) => void} */
    write: (key, text) => localStorage.setItem(key, text),

    /** @type {(key: string, changed: () => void) => void} */
    watch(key, changed) {
      addEventListener("storage", (event) => {
        if (event.key === key || event.key === null) changed();
      });
      // A page that is restored from the back/forward cache has missed the events meanwhile.
      addEventListener("pageshow", ({ persisted }) => persisted && changed());
    },
  };
}
