// A host may keep only the files of the newest release, while a browser still has an older page.

const RELOADED = "microtick.reloaded-from";

/** @param {Document} page */
const configIn = (page) => page.getElementById("microtick-config")?.textContent;

/** The config that the server gives now, as text. It also replaces the browser's copy of the page. */
export async function newestConfig() {
  const response = await fetch(location.href, {
    cache: "reload",
    signal: AbortSignal.timeout(15_000),
  });
  return configIn(new DOMParser().parseFromString(await response.text(), "text/html"));
}

/** early-input/ keeps what the visitor has done over this reload. */
export async function reload() {
  dispatchEvent(new Event("microtick-reload"));
  location.reload();
  await new Promise((goOn) => setTimeout(goOn, 20_000)); // the page may refuse to be left
}

/** For a start that has failed. Call it once the page is parsed. */
export async function reloadForNewRelease() {
  const own = configIn(document);
  const newest = await newestConfig().catch(() => {});
  if (!own || !newest || newest === own) return;
  try {
    if (sessionStorage.getItem(RELOADED) === own) return; // a cache has given this page again
    sessionStorage.setItem(RELOADED, own);
  } catch {}
  await reload();
}
