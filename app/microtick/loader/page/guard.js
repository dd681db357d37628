// Reports a script or a style sheet of the runtime that does not load, the loader above all. It is a
// classic script, since browsers run those from file:// and under a wrong MIME type.
import "./first-requests.js";
import { reloadForNewRelease } from "../downloads/new-release.js";
import { STALLED_SECONDS } from "../downloads/stall.js";
import names from "../files.json";
import { parsed } from "./parsed.js";
import { showFailure } from "./status.js";

const own = /** @type {HTMLScriptElement} */ (document.currentScript);
const folder = new URL(".", own.src).href;
const NEEDS_A_SERVER =
  "This folder needs a web server: run `python -m http.server` in it. " +
  "`microtick build --out app.html` makes one file that opens by double-click.";

// The inline script after this one is for a page without the guard. It is removed before it can run,
// since a Content-Security-Policy would report it.
Object.assign(globalThis, { microtickMissing: "" });
new MutationObserver((_, observer) => {
  own.nextElementSibling?.remove();
  observer.disconnect();
}).observe(/** @type {Node} */ (own.parentNode), { childList: true });

const stalled = setTimeout(() => {
  if (!("microtickHost" in globalThis))
    showFailure("Loading boot.js has stalled. Reload the page.");
}, 1000 * STALLED_SECONDS);

/** @param {Event} event */
async function onError({ target }) {
  const isSheet = target instanceof HTMLLinkElement && target.rel === "stylesheet";
  const address = isSheet ? target.href : target instanceof HTMLScriptElement ? target.src : "";
  if (!address.startsWith(folder)) return;
  const message = `${address} is missing, or has the wrong MIME type.`;
  Object.assign(globalThis, { microtickMissing: message }); // the loader stops at this
  if (!address.endsWith(names.boot)) return;
  clearTimeout(stalled);
  await parsed;
  if (location.protocol === "file:") return showFailure(NEEDS_A_SERVER);
  await reloadForNewRelease();
  showFailure(`${message} It must be text/javascript.`);
}
addEventListener("error", onError, true);
