// Ends the wait for a download that has stopped. A script that is imported shows no progress, and
// shares the line with the other files. So a download has stalled once nothing at all arrives.

export const STALLED_SECONDS = 45;

let chunks = 0;

/** Passes a response's body on, and notes that it is arriving. @param {(bytes: number) => void} [onChunk] */
export const watchChunks = (onChunk) =>
  new TransformStream({
    transform(chunk, next) {
      chunks++;
      onChunk?.(chunk.length);
      next.enqueue(chunk);
    },
  });

/** @type {<T>(name: string, loading: Promise<T>) => Promise<T>} */
export const unlessStalled = (name, loading) =>
  new Promise((resolve, reject) => {
    let seen = chunks;
    let quiet = 0; // in ticks, since a clock would also count the time that a laptop has slept
    const watchdog = setInterval(() => {
      quiet = seen === chunks ? quiet + 1 : 0;
      seen = chunks;
      if (quiet < STALLED_SECONDS) return;
      clearInterval(watchdog);
      reject(new Error(`Loading ${name} has stalled. Reload the page.`));
    }, 1000);
    loading.then(resolve, reject).finally(() => clearInterval(watchdog));
  });
