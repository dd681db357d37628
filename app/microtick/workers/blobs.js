// In WebKit, no worker of a page from file:// can read a Blob. So the page sends each Blob's bytes
// with it, and the worker's ways of reading use those.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** In the same order on both sides. @type {(value: any, seen?: Set<unknown>) => Blob[]} */
function blobsIn(value, seen = new Set()) {
  if (Object(value) !== value || ArrayBuffer.isView(value) || seen.has(value)) return [];
  if (value instanceof Blob) return [value];
  seen.add(value);
  const parts = Symbol.iterator in value ? [...value] : Object.values(value);
  return parts.flatMap((part) => blobsIn(part, seen));
}

/** On the page: from now on, each message to the worker has its Blobs' bytes. @param {Worker} worker */
export function sendBytesOfBlobs(worker) {
  const post = worker.postMessage.bind(worker);
  /** A file that has gone fails when the worker reads it. @param {Blob} blob */
  const read = (blob) => blob.arrayBuffer().catch(() => null);
  let sent = Promise.resolve();
  worker.postMessage = (message) => {
    const reading = Promise.all(blobsIn(message.argument).map(read));
    sent = sent.then(async () => post({ ...message, bytesOfBlobs: await reading }));
  };
}

/** @type {WeakMap<Blob, Bytes> | undefined} */
let known;

/** In the worker. @type {(argument: unknown, buffers: (ArrayBuffer | null)[]) => void} */
export function keepBytesOfBlobs(argument, buffers) {
  known ??= readFrom(new WeakMap());
  for (const [index, blob] of blobsIn(argument).entries())
    if (buffers[index]) known.set(blob, new Uint8Array(buffers[index]));
}

/** As in `readAsText`, a byte-order mark overrules the encoding. @type {(bytes: Bytes, encoding?: string) => string} */
function decode(bytes, encoding) {
  const marked = { 65534: "utf-16le", 65279: "utf-16be", 61371: "utf-8" }[
    bytes[0] * 256 + bytes[1]
  ];
  return new TextDecoder(marked ?? encoding).decode(bytes);
}

/** @param {WeakMap<Blob, Bytes>} contents */
function readFrom(contents) {
  /** `instead` answers for a known Blob, which is the first argument or else `this`.
   * @type {(kind: any, name: string, instead: (bytes: Bytes, self: any, args: any[], call: Function) => unknown) => void} */
  function replace({ prototype }, name, instead) {
    const call = prototype[name];
    prototype[name] = function (/** @type {any[]} */ ...args) {
      const bytes = contents.get(this instanceof Blob ? this : args[0]);
      return bytes ? instead(bytes, this, args, call) : call.apply(this, args);
    };
  }

  replace(Blob, "arrayBuffer", async (bytes) => bytes.slice().buffer);
  replace(Blob, "bytes", async (bytes) => bytes.slice());
  replace(Blob, "text", async (bytes) => new TextDecoder().decode(bytes));
  replace(Blob, "stream", (bytes) => new Response(bytes).body);
  replace(Blob, "slice", (bytes, blob, args, call) => {
    const part = call.apply(blob, args);
    contents.set(part, bytes.subarray(args[0], args[1]));
    return part;
  });
  /** @type {Record<string, (bytes: Bytes, args: any[]) => unknown>} */
  const readers = {
    readAsArrayBuffer: (bytes) => bytes.slice().buffer,
    readAsText: (bytes, [, encoding]) => decode(bytes, encoding),
    readAsDataURL: (bytes, [{ type }]) =>
      `data:${type || "application/octet-stream"};base64,${/** @type {any} */ (bytes).toBase64()}`,
  };
  for (const [name, read] of Object.entries(readers)) {
    replace(Reflect.get(globalThis, "FileReaderSync"), name, (bytes, _, args) => read(bytes, args));
    replace(FileReader, name, (bytes, reader, args) => {
      setTimeout(() => {
        Object.defineProperty(reader, "result", { value: read(bytes, args), configurable: true });
        for (const type of ["load", "loadend"]) reader.dispatchEvent(new ProgressEvent(type));
      });
    });
  }
  return contents;
}
