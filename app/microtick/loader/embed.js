// The script that another page includes, published as microtick.js. A browser may keep it for long,
// so all that changes from build to build is in a file that is checked on each visit.

import { unlessStalled } from "./downloads/stall.js";
import names from "./files.json";
import { ofAnEmbed } from "./page/indicators.js";

const site = new URL(".", import.meta.url);
const script = [...document.scripts].find(({ src }) => src === import.meta.url);

/** @param {string} state */
const mark = (state) => script?.setAttribute("data-state", state);

/** @type {import("./page/indicators.js").Indicators} */
let indicators = {};

/** @returns {Promise<Config>} */
async function readConfig() {
  const address = new URL(names.folder + names.embedConfig, site);
  const response = await fetch(address, { cache: "no-cache" }).catch((error) => {
    const hint = site.origin === location.origin ? "" : " The whole folder needs CORS headers.";
    throw new Error(`${address} could not be loaded: ${error.message}.${hint}`);
  });
  if (!response.ok)
    throw new Error(`${address} is missing: the server answered ${response.status}.`);
  return response.json().catch(() => {
    throw new Error(`${address} is damaged, or the server sent a page in its place.`);
  });
}

async function start() {
  mark("loading");
  // An async script may run before the elements that the app needs are there.
  if (document.readyState === "loading")
    await new Promise((parsed) =>
      document.addEventListener("readystatechange", parsed, { once: true }),
    );
  indicators = ofAnEmbed(script);
  const config = await unlessStalled(names.embedConfig, readConfig());
  const { href } = new URL(config.files[names.embedBoot].path, site);
  const boot = await unlessStalled(names.embedBoot, import(href));
  await boot.start(config, site, script, indicators);
  mark("ready");
}

start().catch((error) => {
  mark("failed");
  console.error(error);
  if (indicators.status) indicators.status.textContent = error.message;
});
