// In WebKit, a worker from a data: URL and its page cannot read each other's Blobs. So each Blob of a
// message travels as its bytes, and is made again. _serialization.py puts them in one flat array.

/** @type {(blob: any, bytes: ArrayBuffer) => object} */
const described = ({ name, type, lastModified }, bytes) => ({
  microtickBlob: { bytes, name, type, lastModified },
});

/** In place, since an event's data cannot be replaced. @param {unknown} message */
export function rebuildBlobs(message) {
  if (!Array.isArray(message)) return;
  for (const [index, each] of message.entries()) {
    if (!each?.microtickBlob) continue;
    const { bytes, name, ...options } = each.microtickBlob;
    message[index] =
      name === undefined ? new Blob([bytes], options) : new File([bytes], name, options);
  }
}

/** In the worker. @param {unknown} message */
export function withBytes(message) {
  if (!Array.isArray(message)) return message;
  const reader = new /** @type {any} */ (globalThis).FileReaderSync();
  return message.map((each) =>
    each instanceof Blob ? described(each, reader.readAsArrayBuffer(each)) : each,
  );
}

/** On the page: from now on, the worker's messages are copied so, in their order. @param {Worker} worker */
export function copyBlobs(worker) {
  const post = worker.postMessage.bind(worker);
  /** A file that has gone is sent as it is, so that reading it fails where it would have. @param {unknown} each */
  const read = (each) =>
    each instanceof Blob
      ? each.arrayBuffer().then(
          (bytes) => described(each, bytes),
          () => each,
        )
      : each;
  let sent = Promise.resolve();
  worker.postMessage = ({ call, argument }) => {
    const reading = Array.isArray(argument) ? Promise.all(argument.map(read)) : argument;
    sent = sent.then(async () => post({ call, argument: await reading, copiesBlobs: true }));
  };
  worker.addEventListener("message", ({ data }) => rebuildBlobs(data));
}
