// @ts-nocheck
// The loader of every page that microtick builds: starts Python, then runs the app's main.py.
import { onCrash, runMain, startFrom, startFromServer } from "./app.js";
import { reloadIfStale } from "./downloads/assets.js";
import { embeddedFiles, isEmbedded, serveAssets } from "./downloads/embedded.js";
import { reloadForNewRelease } from "./downloads/new-release.js";
import { isTooOld, TOO_OLD } from "./page/browsers.js";
import { showProgress, showReady } from "./page/indicators.js";
import { parsed } from "./page/parsed.js";
import { showFailure, showOverPage, tidy } from "./page/status.js";
import { serveScript, startTrack, startWarnings } from "./python/devtools.js";

const config = JSON.parse(document.getElementById("microtick-config")?.textContent ?? "null");
const root = document.documentElement;
const site = isEmbedded ? null : new URL("../..", import.meta.url);
const host = {};
globalThis.microtickHost = host;

async function start() {
  if (!config) {
    throw new Error(
      "This loader runs only in the page that it was built with. For a script tag in another " +
        "page, use `microtick build --embed`.",
    );
  }
  root.dataset.state = "loading";
  const serve = config.version && (await serveScript());
  serve?.startPage(config, host);
  if (config.problem) throw new Error(config.problem);
  let fetchTheRest;
  if (isEmbedded) {
    if (isTooOld) throw new Error(TOO_OLD);
    serveAssets();
    showProgress(1);
    await startFrom(config, host, embeddedFiles);
  } else {
    const onProgress = (fraction) => root.dataset.state === "loading" && showProgress(fraction);
    try {
      fetchTheRest = await startFromServer(config, host, site, onProgress, reloadIfStale);
      if (globalThis.microtickMissing) throw new Error(globalThis.microtickMissing);
    } catch (error) {
      await parsed;
      await reloadForNewRelease();
      throw error;
    }
  }
  await parsed;
  const { pyodide } = host;
  onCrash(pyodide, (message) => {
    host.failure = message;
    root.dataset.state = "failed";
    showOverPage(message);
  });
  // count_work counts the app as it is published.
  const isCounted = Symbol.for("microtick.counting") in globalThis;
  if (serve && !isCounted) startTrack(pyodide);
  if (config.warnings && !isCounted) {
    startWarnings(pyodide, (message) => {
      console.warn(message);
      serve?.warn(message);
    });
  }
  if (config.main !== false) await runMain(pyodide);
  showReady();
  root.dataset.state = "ready";
  fetchTheRest?.();
}

start().catch(async (error) => {
  await parsed;
  console.error(error);
  if (host.failure) return;
  host.failure = tidy(error.message ?? String(error));
  showFailure(host.failure);
});
