// The loader in a page that microtick did not build. It sets no global, and nothing on <html>.
import { runMain, startFromServer } from "./app.js";
import { relink } from "./assets.js";
import { showProgress, tidy } from "./status.js";

/** @type {(config: Config, site: URL, script?: HTMLScriptElement) => Promise<void>} */
export async function start(config, site, script) {
  /** @type {import("./app.js").Host} */
  const host = {};
  if (script) Object.assign(script, { microtickHost: host });
  let loading = true;
  try {
    await startFromServer(
      config,
      host,
      site,
      (fraction) => loading && showProgress(fraction),
      relink,
    );
    await runMain(host.pyodide);
  } catch (/** @type {any} */ error) {
    throw new Error(tidy(error.message ?? String(error)));
  } finally {
    loading = false;
  }
}
