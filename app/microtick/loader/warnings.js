// Starts the warnings for beginners' mistakes, which are in microtick.devtools.

// Events that have no handler property on an element.
const MORE_EVENTS = `focusin focusout compositionstart compositionupdate compositionend touchstart
  touchmove touchend touchcancel`;

/**
 * @param {{pyimport: (name: string) => any}} pyodide
 * @param {(message: string) => void} show
 */
export function startWarnings(pyodide, show) {
  const events = new Set(MORE_EVENTS.split(/\s+/));
  for (const { prototype } of [HTMLVideoElement, SVGAnimationElement]) {
    for (const name in prototype) if (name.startsWith("on")) events.add(name.slice(2));
  }
  pyodide.pyimport("microtick.devtools").start(show, [...events].join(" "));
}
