// Shows markup that has scripts. They run in a frame, so that all they start ends with the view.
export default function () {
  const HEAD = `<!doctype html><meta charset="utf-8"><body>`;

  /** @type {(frame: HTMLIFrameElement, markup: string, say: (why: string) => void) => void} */
  function write(frame, markup, say) {
    const inside = /** @type {Window & typeof globalThis} */ (frame.contentWindow);
    const page = inside.document;
    page.open();
    inside.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
      if (effectiveDirective.startsWith("script"))
        say("the page's Content-Security-Policy blocks them");
    });
    /** @param {any} event */
    function onError({ target, message }) {
      if (message) say(`one of them failed: ${message}`);
      else if (target.localName === "script") say(`${target.src} could not be loaded`);
    }
    inside.addEventListener("error", onError, true);
    page.write(HEAD);
    const { font, color, colorScheme } = getComputedStyle(frame);
    Object.assign(page.documentElement.style, { font, color, colorScheme });
    Object.assign(page.body.style, { margin: 0, display: "flow-root" });
    const fit = () => frame.style.setProperty("height", `${page.body.offsetHeight}px`);
    if (inside.ResizeObserver)
      new inside.ResizeObserver(() => requestAnimationFrame(fit)).observe(page.body);
    page.write(markup);
    page.close();
  }

  return {
    /** @type {(holder: HTMLElement, markup: string) => void} */
    show(holder, markup) {
      const problem = Object.assign(document.createElement("p"), { role: "alert" });
      /** The first problem is the cause of the others. @param {string} why */
      function say(why) {
        problem.textContent ||= `This output needs its scripts, and ${why}.`;
        holder.prepend(problem);
      }
      const frame = Object.assign(document.createElement("iframe"), { title: "Output" });
      frame.style.cssText = "display: block; width: 100%; height: 0; border: 0";
      // A frame is blank at first, and again after each move in the DOM.
      const written = new WeakSet();
      frame.onload = () => {
        const page = frame.contentDocument;
        if (page?.URL !== "about:blank" || written.has(page)) return;
        written.add(page);
        write(frame, markup, say);
      };
      holder.append(frame);
    },
  };
}
