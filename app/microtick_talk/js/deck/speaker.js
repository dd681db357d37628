// The speaker's window. It has a script of its own and talks to the page only by messages, so it
// works from file:// too, and finds the page again after a reload.

const PAGE = `<!doctype html><html lang="en"><title>microtick: speaker</title><style>
  :root { color-scheme: dark; font: clamp(16px, 2.6vw, 28px)/1.4 system-ui, sans-serif }
  body { display: grid; grid-template-rows: auto auto 1fr auto; gap: .8rem; box-sizing: border-box;
    min-height: 100vh; margin: 0; padding: 1rem 1.4rem; background: #111318; color: #eceef3 }
  header, footer { display: flex; flex-wrap: wrap; gap: .3rem 1rem; align-items: baseline }
  h1, p { margin: 0 } h1 { font-size: 1.3rem; line-height: 1.2 }
  #clock { font-size: 1.8rem; font-weight: 700; font-variant-numeric: tabular-nums }
  #place { margin-left: auto } #place, #pace, small { color: #a5abba } #pace.late { color: #ff8c98 }
  #notes { font-size: 1.1rem } #next { flex: 1; color: #3fd6bd; font-weight: 600 }
  footer { padding-top: .6rem; border-top: 1px solid #363c4b } button { padding: .2rem .7rem; font: inherit; font-size: .8rem }
  dialog { width: 100%; max-width: none; height: 100%; max-height: none; margin: 0; box-sizing: border-box;
    border: 0; background: #111318; color: inherit; font-size: .8rem }
  dialog h2 { margin: .6rem 0 .1rem; color: #3fd6bd; font-size: inherit }
  dialog button { display: block; width: 100%; border: 0; background: none; text-align: left }
  dialog button:is(:hover, :focus) { background: #363c4b } dialog [aria-current] { font-weight: 700 }
</style><header><span id="clock"></span><span id="pace"></span><button id="restart">Restart clock</button>
<span id="place"></span></header><h1 id="title"></h1><p id="notes"></p>
<footer><small>Next press</small><span id="next" role="status"></span>
<button id="open-overview">Overview (O)</button><button id="back">Back</button>
<button id="forward">Next</button></footer><dialog id="overview" aria-label="Overview"></dialog>`;

/** Runs in the speaker's window, from its source: it may use nothing of this module's. */
function inWindow() {
  /** @type {Record<string, any>} */
  let state = {};
  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const overview = /** @type {HTMLDialogElement} */ (element("overview"));
  /** @type {(key: string, event?: Event, slide?: number) => void} */
  const send = (key, event, slide) => {
    const time = performance.timeOrigin + (event?.timeStamp ?? 0);
    const repeat = event instanceof KeyboardEvent && event.repeat;
    const microtickSpeaker = JSON.stringify({ key, time, repeat, slide });
    window.opener?.postMessage({ microtickSpeaker }, "*");
  };
  /** @param {number} seconds */
  const format = (seconds) =>
    `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

  function tick() {
    const elapsed = state.began ? Math.max(0, (Date.now() - state.began) / 1000) : 0;
    const [late, early] = [elapsed - state.until, state.from - elapsed];
    const pace =
      late > 0 ? `${format(late)} behind` : early > 0 ? `${format(early)} ahead` : "on time";
    element("clock").textContent = format(elapsed);
    element("pace").textContent = state.total ? `of ${format(state.total)}, ${pace}` : "";
    element("pace").className = late > 0 ? "late" : "";
  }

  /** The running order, in this window only, so that the audience sees just the jump. */
  function openOverview() {
    overview.replaceChildren();
    /** @type {[chapter: string, title: string][]} */
    const slides = state.slides ?? [];
    slides.forEach(([chapter, title], slide) => {
      if (chapter !== slides[slide - 1]?.[0])
        overview.appendChild(document.createElement("h2")).textContent = chapter;
      const button = overview.appendChild(document.createElement("button"));
      button.textContent = `${slide + 1}. ${title}`;
      if (slide === state.index) Object.assign(button, { autofocus: true, ariaCurrent: "step" });
      button.onclick = (event) => {
        overview.close();
        send("jump", event, slide);
      };
    });
    overview.showModal();
  }

  /** @param {KeyboardEvent} event */
  function onOverviewKey({ key }) {
    const buttons = [...overview.querySelectorAll("button")];
    const at = buttons.findIndex((button) => button.matches(":focus"));
    const to = {
      ArrowDown: at + 1,
      ArrowRight: at + 1,
      ArrowUp: at - 1,
      ArrowLeft: at - 1,
      Home: 0,
      End: -1,
    }[key];
    if (to !== undefined) buttons.at(to % buttons.length)?.focus();
    else if (key === " ") buttons[at]?.click();
    else if (/^(o|O|Escape|PageDown|PageUp)$/.test(key)) overview.close();
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== window.opener) return;
    state = JSON.parse(data);
    for (const id of ["place", "title", "notes", "next"]) {
      if (element(id).textContent !== state[id]) element(id).textContent = state[id];
    }
    tick();
  });
  addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || key === "Tab" || key === "Enter") return;
    if (key !== "F11") event.preventDefault(); // a clicker's F5 is for the deck
    if (overview.open) onOverviewKey(event);
    else if (key.toLowerCase() === "o") openOverview();
    else send(key, event);
  });
  element("open-overview").onclick = openOverview;
  for (const [id, key] of [
    ["back", "PageUp"],
    ["forward", "PageDown"],
    ["restart", "restart"],
  ]) {
    element(id).onclick = (event) => send(key, event);
  }
  setInterval(() => {
    send("hello");
    tick();
  }, 500);
  send("hello");
}

/**
 * `onMessage` gets each message of the speaker's window, as JSON.
 * @param {(message: string) => void} onMessage
 */
export function connect(onMessage) {
  /** @type {Window | null} */
  let speaker = null;
  // From a blob, so that the window survives a reload of its own.
  const source = `${PAGE}<script>(${inWindow})()</${"script"}>`;
  const newUrl = () => URL.createObjectURL(new Blob([source], { type: "text/html;charset=utf-8" }));
  addEventListener("message", ({ source, data }) => {
    const from = /** @type {Window | null} */ (source);
    if (typeof data?.microtickSpeaker !== "string" || from?.opener !== window) return;
    // The window has outlived a reload of this page, and its blob has not.
    if (from !== speaker) from.location.replace(newUrl());
    speaker = from;
    onMessage(data.microtickSpeaker);
  });
  return {
    /** Whether the browser allowed it. */
    open() {
      speaker = window.open(newUrl(), "microtick-speaker", "popup,width=820,height=560");
      speaker?.focus();
      return speaker !== null;
    },
    show: (/** @type {string} */ state) => speaker?.postMessage(state, "*"),
  };
}
