// What a site keeps between visits, in Cache Storage. Where that is missing, blocked, full or
// damaged, it is simply empty.

const TIMEOUT_MS = 3000;

/** Fletcher's, over 32-bit words: a tenth of SHA-256's time. @param {Uint8Array} bytes */
function checksum({ buffer, byteOffset, length }) {
  const words = new Int32Array(buffer, byteOffset, length >> 2);
  let sum = 0;
  let sumOfSums = 0;
  for (let at = 0; at < words.length; at++) {
    sum = (sum + words[at]) | 0;
    sumOfSums = (sumOfSums + sum) | 0;
  }
  return [
    length,
    sum,
    sumOfSums,
    ...new Uint8Array(buffer, byteOffset + (length & ~3), length & 3),
  ].join();
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
const entryOf = (bytes) => new Response(bytes, { headers: { checksum: checksum(bytes) } });

/** @param {URL} site its folder. Each site of an origin has a store of its own. */
export function openStore(site) {
  /** @type {Promise<Cache | undefined>} */
  const opened = Promise.race([
    (async () => caches.open(`microtick ${site.href}`))(),
    new Promise((giveUp) => setTimeout(giveUp, TIMEOUT_MS)),
  ]).catch(() => undefined);
  /** @type {Set<string>} */
  const used = new Set();

  /** @param {string} key */
  function addressOf(key) {
    const { href } = new URL(key, site);
    used.add(href);
    return href;
  }

  return {
    isOpen: async () => Boolean(await opened),

    /** @param {string} key */
    async get(key) {
      try {
        const found = await (await opened)?.match(addressOf(key));
        const bytes = found && new Uint8Array(await found.arrayBuffer());
        if (bytes && checksum(bytes) === found.headers.get("checksum")) return bytes;
      } catch {}
    },

    /** @type {(key: string, bytes: Uint8Array<ArrayBuffer>) => void} */
    put(key, bytes) {
      const [address, entry] = [addressOf(key), entryOf(bytes)];
      opened.then((cache) => cache?.put(address, entry)).catch(() => {});
    },

    /**
     * A short text that is needed for a correct start. Plain http: has no Cache Storage, so there
     * it is in localStorage.
     * @type {(key: string) => Promise<string | undefined>}
     */
    async recall(key) {
      try {
        if (!(await opened)) return localStorage.getItem(addressOf(key)) ?? undefined;
        const kept = await this.get(key);
        return kept && new TextDecoder().decode(kept);
      } catch {}
    },

    /** Says whether it is kept. @type {(key: string, text: string) => Promise<boolean>} */
    async note(key, text) {
      try {
        const cache = await opened;
        const bytes = new TextEncoder().encode(text);
        if (cache) await cache.put(addressOf(key), entryOf(bytes));
        else localStorage.setItem(addressOf(key), text);
        return true;
      } catch {
        return false;
      }
    },

    /** Remove what earlier builds have left, but for the keys `wanted`. @param {string[]} wanted */
    async removeOthers(wanted) {
      wanted.forEach(addressOf);
      try {
        const cache = await opened;
        const old = (await cache?.keys())?.filter(({ url }) => !used.has(url)) ?? [];
        await Promise.all(old.map((request) => cache?.delete(request)));
      } catch {}
    },
  };
}

/** @typedef {ReturnType<typeof openStore>} Store */
