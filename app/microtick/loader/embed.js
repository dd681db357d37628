// The script that another page includes, published as microtick.js. A browser may keep it for long,
// so all that changes from build to build is in a file that is checked on each visit.
import names from "./files.json";

const site = new URL(".", import.meta.url);
const script = [...document.scripts].find(({ src }) => src === import.meta.url);

/** @param {string} state */
const mark = (state) => script?.setAttribute("data-state", state);

async function start() {
  mark("loading");
  const address = new URL(names.folder + names.embedConfig, site);
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok)
    throw new Error(`${address} is missing: the server answered ${response.status}.`);
  /** @type {Config} */
  const config = await response.json();
  const boot = await import(new URL(config.files[names.embedBoot].path, site).href);
  await boot.start(config, site, script);
  mark("ready");
}

start().catch((error) => {
  mark("failed");
  console.error(error);
  const status = document.querySelector("[data-microtick-status]");
  if (status) status.textContent = error.message;
});
