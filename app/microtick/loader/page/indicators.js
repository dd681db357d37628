// The elements in which a page shows how a start is going.

/** @typedef {{status?: Element | null, progress?: Element | null}} Indicators */

/** @param {string} name */
const marked = (name) => [...document.querySelectorAll(`[data-microtick-${name}]`)];

/** @returns {Indicators} */
export const ofThePage = () => ({ status: marked("status")[0], progress: marked("progress")[0] });

/**
 * A page may hold several embeds. With one element for each, they are paired in order. Else an
 * embed takes the last one before its script.
 * @type {(script?: HTMLScriptElement) => Indicators}
 */
export function ofAnEmbed(script) {
  if (!script) return ofThePage();
  const embeds = [...document.scripts].filter(({ src }) => /\/microtick\.js($|[?#])/.test(src));
  const [status, progress] = ["status", "progress"].map(marked).map((found) => {
    if (found.length === embeds.length && embeds.includes(script))
      return found[embeds.indexOf(script)];
    const before = found.filter(
      (element) => script.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING,
    );
    return before.at(-1) ?? found[0];
  });
  return { status, progress };
}

const STARTING = "Starting Python";

/** @type {(fraction: number, where?: Indicators) => void} */
export function showProgress(fraction, { status, progress } = ofThePage()) {
  if (progress) Object.assign(progress, { value: 0.9 * fraction });
  if (status)
    status.textContent = fraction < 1 ? `Loading Python: ${Math.floor(fraction * 100)}%` : STARTING;
}

/** For those that the app has neither replaced nor written to. @param {Indicators} where */
export function showReady({ status, progress } = ofThePage()) {
  if (progress) Object.assign(progress, { value: 1 });
  if (status?.textContent === STARTING) status.textContent = "";
}
