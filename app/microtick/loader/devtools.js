// The page's side of microtick.devtools: the warnings for beginners' mistakes, and the profiler's track.

/** @typedef {{pyimport: (name: string) => any}} Python */

// Events that have no handler property on an element.
const MORE_EVENTS = `focusin focusout compositionstart compositionupdate compositionend touchstart
  touchmove touchend touchcancel`;
const MOST_ENTRIES = 1000; // the browser keeps each for ever, and a profile needs none kept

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
  const names = [];

  /** @type {(ms: number, agoMs: number, causesAsJson: string) => void} */
  function add(ms, agoMs, causesAsJson) {
    /** @type {{write: string, woke: string[]}[]} */
    const causes = JSON.parse(causesAsJson);
    const name = causes.length ? `flush: ${causes[0].write}` : "flush";
    const properties = causes.map(({ write, woke }) => [write, `woke ${woke.join("; ")}`]);
    const devtools = { dataType: "track-entry", track: "microtick", color: "primary", properties };
    if (names.length === MOST_ENTRIES) {
      for (const old of new Set(names.splice(0))) performance.clearMeasures(old);
    }
    names.push(name);
    performance.measure(name, {
      end: performance.now() - agoMs,
      duration: ms,
      detail: { devtools },
    });
  }
  pyodide.pyimport("microtick.devtools").start_track(add);
}
