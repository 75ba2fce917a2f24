/** What browsers and Node do differently: counting cores, reading a wasm file, and workers. */

const node = (globalThis as { process?: NodeJS.Process }).process?.getBuiltinModule;

export const inNode = node !== undefined;

export function coreCount(): number {
  return node ? node("node:os").availableParallelism() : navigator.hardwareConcurrency;
}

export async function compileWasm(url: string): Promise<WebAssembly.Module> {
  if (node) return WebAssembly.compile(await node("node:fs/promises").readFile(new URL(url)));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Coroscope could not load ${url}: HTTP ${response.status}`);
  // Streaming insists on the right content type, which not every static host sends. But a browser keeps the code that it
  // has optimised for the next visit only if it gets the very response.
  const headers = { "Content-Type": "application/wasm" };
  const isLabelled = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(isLabelled ? response : new Response(response.body, { headers }));
}

export interface Port {
  /** The buffers are moved, not copied. */
  post(message: unknown, moved?: ArrayBuffer[]): void;
  on(listener: (message: unknown) => void): void;
}

export interface Child extends Port {
  /** Whether Node should stay alive for it. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

export function startWorker(url: string, onError: (error: Error) => void): Child {
  if (node) {
    const worker = new (node("node:worker_threads").Worker)(new URL(url), { execArgv: [] }).on("error", onError);
    return {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.on("message", listener),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  // A saved file's script is a blob, which Chromium will not start as a module from file://.
  const worker = url.startsWith("blob:") ? new Worker(url) : new Worker(sameOriginScript(url), { type: "module" });
  worker.onerror = (event) => onError(new Error(event.message || `Coroscope could not start the worker ${url}`));
  return { ...webPort(worker), setBusy: () => {}, terminate: () => worker.terminate() };
}

/** Within a worker, the way to whoever started it. */
export function parentPort(): Port {
  const parent = node?.("node:worker_threads").parentPort;
  if (!parent) return webPort(self as unknown as Worker);
  return {
    post: (message, moved) => parent.postMessage(message, moved),
    on: (listener) => parent.on("message", listener),
  };
}

function webPort(target: Worker): Port {
  return {
    post: (message, moved = []) => target.postMessage(message, moved),
    on: (listener) => target.addEventListener("message", (event) => listener(event.data)),
  };
}

/** A worker's script must share the page's origin. Only one that does not gets a blob, which a strict CSP forbids. */
function sameOriginScript(url: string): string {
  const absolute = new URL(url, location.href);
  if (absolute.origin === location.origin) return url;
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(absolute.href)};`], { type: "text/javascript" }));
}
