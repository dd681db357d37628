// The page's side of microtick.devtools: the warnings for beginners' mistakes, and the profiler's track.
import names from "../files.json";

/** @typedef {{pyimport: (name: string) => any}} Python */

// Events that have no handler property on an element.
const MORE_EVENTS = `focusin focusout compositionstart compositionupdate compositionend touchstart
  touchmove touchend touchcancel`;
const MOST_ENTRIES = 1000; // the browser keeps each for ever, and a profile needs none kept

/** Only `microtick serve` has it. @returns {Promise<typeof import("../../serve/page/serve.js")>} */
export const serveScript = () => import(`/${names.folder}${names.serve}`);

/** @type {(pyodide: Python, show: (message: string) => void) => void} */
export function startWarnings(pyodide, show) {
  const events = new Set(MORE_EVENTS.split(/\s+/));
  for (const { prototype } of [HTMLVideoElement, SVGAnimationElement]) {
    for (const name in prototype) if (name.startsWith("on")) events.add(name.slice(2));
  }
  pyodide.pyimport("microtick.devtools").start(show, [...events].join(" "));
}

/** @param {Python} pyodide */
export function startTrack(pyodide) {
  /** @type {string[]} */
  const kept = [];

  /** @type {(ms: number, agoMs: number, causesAsJson: string) => void} */
  function add(ms, agoMs, causesAsJson) {
    /** @type {{write: string, woke: string[]}[]} */
    const causes = JSON.parse(causesAsJson);
    const name = causes.length ? `flush: ${causes[0].write}` : "flush";
    const properties = causes.map(({ write, woke }) => [write, `woke ${woke.join("; ")}`]);
    const devtools = { dataType: "track-entry", track: "microtick", color: "primary", properties };
    if (kept.length === MOST_ENTRIES) {
      for (const old of new Set(kept.splice(0))) performance.clearMeasures(old);
    }
    kept.push(name);
    performance.measure(name, {
      end: performance.now() - agoMs,
      duration: ms,
      detail: { devtools },
    });
  }
  pyodide.pyimport("microtick.devtools").start_track(add);
}
