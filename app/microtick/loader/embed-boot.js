// The loader in a page that microtick did not build. It sets no global, and nothing on <html>.
import { onCrash, runMain, startFromServer } from "./app.js";
import { relink } from "./downloads/assets.js";
import names from "./files.json";
import { showProgress, showReady } from "./page/indicators.js";
import { showOverPage, tidy } from "./page/status.js";

/**
 * @param {Config} config
 * @param {URL} site
 * @param {HTMLScriptElement | undefined} script
 * @param {import("./page/indicators.js").Indicators} indicators
 */
export async function start(config, site, script, indicators) {
  /** @type {import("./app.js").Host} */
  const host = {};
  if (script) Object.assign(script, { microtickHost: host });
  for (const path of config.styles ?? []) {
    const href = new URL(config.files[path.slice(names.folder.length)].path, site).href;
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href }),
    );
  }
  let loading = true;
  try {
    const fetchTheRest = await startFromServer(
      config,
      host,
      site,
      (fraction) => loading && showProgress(fraction, indicators),
      relink,
    );
    onCrash(host.pyodide, (message) => {
      script?.setAttribute("data-state", "failed");
      if (indicators.status?.checkVisibility()) indicators.status.textContent = message;
      else showOverPage(message);
    });
    await runMain(host.pyodide);
    showReady(indicators);
    fetchTheRest();
  } catch (/** @type {any} */ error) {
    throw new Error(tidy(error.message ?? String(error)));
  } finally {
    loading = false;
  }
}
