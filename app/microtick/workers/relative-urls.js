// Lets a worker's fetch("data.json") find what the page's would.

/**
 * In the worker. With a `port`, the page is one file, and is asked for what lies beside it.
 * @type {(base: string, port?: MessagePort) => void}
 */
export function resolveAgainst(base, port) {
  const { fetch } = globalThis;
  /** @param {any} input */
  const resolved = (input) => (typeof input === "string" ? new URL(input, base).href : input);
  globalThis.Request = new Proxy(Request, {
    construct: (kind, [input, options], as) =>
      Reflect.construct(kind, [resolved(input), options], as),
  });
  globalThis.fetch = async (/** @type {any} */ input, options) => {
    const url = input.url ?? resolved(String(input));
    const method = options?.method ?? input.method ?? "GET";
    if (!port || method !== "GET" || !url.startsWith(new URL(".", base).href))
      return fetch(resolved(input), options);
    const { port1, port2 } = new MessageChannel();
    port.postMessage(url, [port2]);
    const { data } = await new Promise((answer) => {
      port1.onmessage = answer;
    });
    port1.close();
    if (data.error) throw new TypeError(data.error);
    return new Response(data.body, data);
  };
}

/** On the page. Returns the port to send to the worker. */
export function answerFetches() {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = async ({ data: url, ports: [reply] }) => {
    try {
      const response = await fetch(url);
      const body = await response.arrayBuffer();
      reply.postMessage({ body, status: response.status, headers: [...response.headers] }, [body]);
    } catch (error) {
      reply.postMessage({ error: `${url} could not be fetched: ${error}` });
    }
  };
  return port2;
}
