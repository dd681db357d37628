// Makes a worker's globals behave as a page's do. Python's worker evaluates this function's text, so
// it may use nothing outside itself.
export default function () {
  /** @type {any} */
  const worker = globalThis;
  worker.window = worker;
  delete worker.XMLHttpRequest; // no run would wait for its answer. hints.py says so

  // A worker runs the callbacks of a frame in one go, with no microtasks between them. But it does
  // run microtasks between the listeners of an event, so each callback listens for a message.
  const realFrame = worker.requestAnimationFrame?.bind(worker);
  if (!realFrame) return;
  const { port1, port2 } = new MessageChannel();
  const send = port2.postMessage.bind(port2);
  /** @type {Map<number, (event: MessageEvent) => void>} */
  const listeners = new Map();
  let lastId = 0;
  let isAskedFor = false;
  port1.onmessage = () => {
    isAskedFor = false;
  };
  worker.requestAnimationFrame = (/** @type {FrameRequestCallback} */ callback) => {
    const id = ++lastId;
    const listener = (/** @type {MessageEvent} */ { data: time }) => {
      worker.cancelAnimationFrame(id);
      callback(time);
    };
    listeners.set(id, listener);
    port1.addEventListener("message", listener);
    if (!isAskedFor) realFrame(send);
    isAskedFor = true;
    return id;
  };
  worker.cancelAnimationFrame = (/** @type {number} */ id) => {
    const listener = listeners.get(id);
    if (listener) port1.removeEventListener("message", listener);
    listeners.delete(id);
  };
}
