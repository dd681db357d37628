// The oldest browsers that microtick supports. They are the first with `Uint8Array.fromBase64`.

export const isTooOld = !("fromBase64" in Uint8Array);

export const TOO_OLD =
  "This browser is too old for this page. It needs Chrome or Edge 140, Firefox 133, Safari 18.2, or a newer one.";

/**
 * An older browser may still try, and many succeed. If it fails, its age is the likely cause.
 * @param {any} error
 */
export function blameTheBrowser(error) {
  throw isTooOld ? new Error(`${TOO_OLD}\n${error.message ?? error}`) : error;
}
