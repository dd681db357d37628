// Records what a page does, from the call until `stop`. All times are performance.now()'s.

/**
 * @param {typeof import("./intercept.js").default} intercept
 * @param {string} name under which it marks the trace
 * @param {number} HEARTBEAT_MS how exactly blocks are timed by the wall clock
 */
export default function (intercept, name, HEARTBEAT_MS) {
  const QUIET_MS = 50;
  const TIMER_WAIT_MS = 1000; // how long after the last activity a timer is still waited for
  const IDLE_REST_MS = 4;
  const LONGEST_ANIMATION_MS = 5000;
  const ACTIONS =
    "pointermove pointerdown pointerup click keydown keyup wheel beforeinput input change focusin";
  // These carry the time at which the browser received them. `input` and `click` do not.
  const HAS_INPUT_TIME = /^(pointer|key)(down|up)$|^wheel$/;

  const { setTimeout, requestAnimationFrame, scheduler } = /** @type {any} */ (globalThis);
  const now = Performance.prototype.now.bind(performance); // count_work changes the page's own
  const postTask = scheduler?.postTask.bind(scheduler);
  const { timeStamp } = console;
  /** @param {string} what */
  const mark = (what) => timeStamp(`${name} ${what}`);
  // Chromium holds timers back after input until the next frame, which would look like a block.
  /** @type {(fn: (value?: unknown) => void, delay: number) => void} */
  const after = postTask
    ? (fn, delay) => postTask(fn, { priority: "user-blocking", delay })
    : (fn, delay) => setTimeout(fn, delay);

  const record = {
    began: now(),
    left: 0,
    url: location.href,
    isLoad: false,
    hidden: document.hidden,
    writes: 0,
    renders: 0,
    /** From, to, and how much of that was this probe's. @type {number[][]} */
    blocks: [],
    /** @type {number[]} */
    changes: [],
    /** @type {number[]} */
    renderTimes: [],
    /** @type {number[]} */
    actions: [],
    /** @type {number[]} */
    delays: [],
    /** From, to, and the wait since it was asked for. @type {number[][]} */
    frames: [],
  };
  /** @type {Map<Node, number>} */
  const written = new Map();
  /** @type {Map<unknown, number>} */
  const due = new Map();
  /** @type {Set<unknown>} */
  const running = new Set();
  /** @type {Set<Document | ShadowRoot>} */
  const roots = new Set();
  const listening = new AbortController();
  let lastHeartbeat = now();
  let ownMs = 0;
  let active = 0;
  let lastScheduled = 0;
  let frameBegan = 0;
  let frameWait = 0;
  let frameWanted = false;
  let snapshotBegan = 0;
  let notCounting = false;

  function heartbeat() {
    endSnapshot();
    const time = now();
    if (time - lastHeartbeat > 2 * HEARTBEAT_MS) record.blocks.push([lastHeartbeat, time, ownMs]);
    if (notCounting && time - lastHeartbeat > 4 * HEARTBEAT_MS) changed();
    [lastHeartbeat, ownMs] = [time, 0];
    record.hidden ||= document.hidden;
    // The browser calls no idle callback while a task is about to be due.
    const rest = [...due.keys()].some((work) => /^idle/.test(`${work}`)) ? IDLE_REST_MS : 0;
    lastHeartbeat += rest;
    if (!listening.signal.aborted) after(heartbeat, HEARTBEAT_MS + rest);
  }

  function inSnapshot() {
    timeStamp("microtick.snapshot");
    snapshotBegan ||= now();
  }

  /** Sending a snapshot takes longer than making it, so it lasts until the next thing happens. */
  function endSnapshot() {
    if (snapshotBegan) ownMs += now() - snapshotBegan;
    snapshotBegan = 0;
  }

  /** @param {number} asked */
  function inFrame(asked) {
    endSnapshot();
    if (frameBegan) return;
    frameBegan = now();
    frameWait = frameBegan - asked;
    after(endFrame, 0);
  }

  function endFrame() {
    if (frameBegan) record.frames.push([frameBegan, now(), frameWait]);
    frameBegan = 0;
  }

  function changed() {
    if (!record.changes.length) mark("acted");
    active = now();
    if (active - (record.changes.at(-1) ?? 0) > 1) record.changes.push(active);
    if (frameBegan || frameWanted) return;
    frameWanted = true;
    const asked = active;
    requestAnimationFrame(() => {
      frameWanted = false;
      inFrame(asked);
    });
  }

  /** @param {MutationRecord[]} records */
  function count(records) {
    const began = now();
    changed();
    record.renders++;
    if (began - (record.renderTimes.at(-1) ?? 0) > 1) record.renderTimes.push(began);
    record.writes += records.length;
    for (const { target } of records) written.set(target, (written.get(target) ?? 0) + 1);
    ownMs += now() - began;
  }
  const observer = new MutationObserver(count);

  /** @param {Event} event */
  function handleEvent(event) {
    if (!record.actions.length) mark("acted");
    endSnapshot();
    endFrame();
    active = now();
    if (event.type !== "scroll") record.actions.push(active);
    if (event.isTrusted && HAS_INPUT_TIME.test(event.type)) {
      const origin = /** @type {Window} */ (event.currentTarget).performance.timeOrigin;
      record.delays.push(active - (origin - performance.timeOrigin + event.timeStamp));
    }
    if (event.type === "input" || event.type === "scroll") changed();
  }

  /** @param {any} root a document or a shadow root, with all that can be reached inside it */
  function watch(root) {
    roots.add(root);
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    if (!notCounting) observer.observe(root, everything);
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const type of `${ACTIONS} scroll`.split(" ")) {
      root.defaultView?.addEventListener(type, handleEvent, options);
    }
    const elements = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (elements.nextNode()) {
      const { shadowRoot, contentDocument } = /** @type {any} */ (elements.currentNode);
      if (shadowRoot ?? contentDocument) watch(shadowRoot ?? contentDocument);
    }
  }

  /** @param {Node} node */
  function nameOf(node) {
    const { host, parentElement, parentNode } = /** @type {any} */ (node);
    const element = node.nodeType === 1 ? node : (host ?? parentElement ?? parentNode?.host);
    if (!element) return node.nodeType === 3 ? "text that has left the page" : "the document";
    /** @type {(name: string) => string} */
    const read = (name) => Element.prototype.getAttribute.call(element, name)?.trim() ?? "";
    const tag = Reflect.get(Element.prototype, "localName", element);
    if (read("id")) return `${tag}#${read("id")}`;
    const within = Element.prototype.closest.call(element, "[id]")?.getAttribute("id");
    return `${within ? `#${within} ` : ""}${[tag, ...(read("class").match(/\S+/g) ?? [])].join(".")}`;
  }

  function mostWritten() {
    /** @type {Map<string, number>} */
    const totals = new Map();
    for (const [node, writes] of written) {
      const name = nameOf(node);
      totals.set(name, (totals.get(name) ?? 0) + writes);
    }
    return [...totals].sort((a, b) => b[1] - a[1]).slice(0, 5);
  }

  /** @param {number} time */
  function isBusy(time) {
    let blocked = 0;
    for (const [from, to] of record.blocks.slice(-QUIET_MS)) {
      blocked += Math.max(0, to - Math.max(from, time - QUIET_MS));
    }
    return blocked > QUIET_MS / 2;
  }

  /** Whether a transition or an animation is under way that will end. */
  function isAnimating() {
    return [...roots]
      .flatMap((root) => root.getAnimations())
      .some(({ playState, timeline, effect }) => {
        const end = effect?.getComputedTiming().endTime;
        const endsSoon = typeof end === "number" && end <= LONGEST_ANIMATION_MS;
        return playState === "running" && timeline instanceof DocumentTimeline && endsSoon;
      });
  }

  /** @param {number} time */
  function isAtRest(time) {
    if (isBusy(time)) active = Math.max(active, record.blocks.at(-1)?.[1] ?? 0);
    const isLoading =
      record.isLoad &&
      (document.readyState !== "complete" ||
        ("microtickHost" in globalThis && document.documentElement.dataset.state === "loading"));
    if (running.size || isLoading) active = time;
    const timerDeadline = active + TIMER_WAIT_MS;
    const expecting =
      time < lastScheduled + QUIET_MS || [...due.values()].some((at) => at < timerDeadline);
    if ((frameWanted && !record.hidden) || time <= (expecting ? timerDeadline : active + QUIET_MS))
      return false;
    // Asked last and seldom, since it makes the browser compute styles.
    if (isAnimating()) active = time + QUIET_MS;
    return active < time;
  }

  function noteActivity(posted = false) {
    const time = now();
    if (posted && time - lastScheduled < QUIET_MS / 5) active = time; // work in slices too short to block
    lastScheduled = time;
  }

  // searches.js sends these around each write of Playwright's.
  const { signal } = listening;
  function countPending() {
    const records = observer.takeRecords();
    if (records.length) count(records);
  }
  document.addEventListener("microtick:writing", countPending, { signal });
  document.addEventListener("microtick:written", () => observer.takeRecords(), { signal });

  watch(document);
  const restore = intercept(due, running, noteActivity, inFrame, watch, inSnapshot);

  return {
    watch,

    /** @param {boolean} countWrites if not, each block of the actions is taken for a change */
    start(countWrites) {
      notCounting = !countWrites;
      if (notCounting) observer.disconnect();
      record.began = lastHeartbeat = now();
      mark(`start ${record.began}`);
      after(heartbeat, HEARTBEAT_MS);
    },

    /** In a new document. What the parser adds is no write of the page's. */
    startLoad() {
      this.start(false);
      Object.assign(record, { began: 0, isLoad: true });
      const parsed = () => {
        notCounting = false;
        changed();
        watch(document);
      };
      document.addEventListener("readystatechange", parsed, { once: true, signal });
    },

    /** Whether the page came to rest in time. @param {number} timeoutMs */
    async settle(timeoutMs) {
      active = now();
      if (!record.left) mark("left");
      record.left ||= active;
      if (notCounting && !record.isLoad) {
        await new Promise((resume) => after(resume, 2 * HEARTBEAT_MS));
        notCounting = false;
        watch(document);
      }
      return new Promise((resolve) => {
        (function poll() {
          const time = now();
          if (time >= record.left + timeoutMs) resolve(false);
          else if (isAtRest(time)) resolve(true);
          else after(poll, 5);
        })();
      });
    },

    /** @param {number} run its number in the trace */
    stop(run) {
      mark(`stop ${run}`);
      endFrame();
      observer.disconnect();
      listening.abort();
      restore();
      return { ...record, ended: now(), unfinished: running.size, elements: mostWritten() };
    },
  };
}
