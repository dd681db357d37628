// The app's js_modules, which must still load long after a new release has replaced their files.
import { newestConfig } from "./new-release.js";
import { unlessStalled } from "./stall.js";

/**
 * The browser keeps a preloaded module for the life of the page, and does not run it.
 * @type {(config: Config, site: URL) => void}
 */
export function preloadModules({ modules = {}, files }, site) {
  for (const file of Object.values(modules)) {
    const link = document.createElement("link");
    link.onload = link.onerror = () => link.remove();
    const href = new URL(files[file].path, site).href;
    document.head.append(Object.assign(link, { rel: "modulepreload", fetchPriority: "low", href }));
  }
}

/**
 * If the file was gone before the page had preloaded it, the newest release's takes its place.
 * @type {(name: string, config: Config, files: Files, site?: URL) => Promise<object>}
 */
export async function importModule(name, config, files, site) {
  const url = await files.url(config.modules?.[name] ?? name);
  return unlessStalled(name, import(url)).catch(async (error) => {
    if (!site || !(error instanceof TypeError)) throw error;
    /** @type {Partial<Config>} */
    const newest = JSON.parse((await newestConfig().catch(() => {})) ?? "{}");
    const path = newest.files?.[newest.modules?.[name] ?? ""]?.path;
    if (!path || url.endsWith(path))
      throw new Error(`${name} could not be loaded: ${error.message}`);
    return unlessStalled(name, import(new URL(path, site).href));
  });
}
