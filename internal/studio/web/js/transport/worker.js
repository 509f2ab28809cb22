import { joinOperands } from './filters.js';

const retryDelay = 3000; // milliseconds
const scripts = ['workers/engine.js', 'offline.js'];

/** The page's policy lets only a Trusted Type name a script, where the browser has those. */
const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy('mote', {
  createScriptURL: (/** @type {string} */ url) => scripts.includes(url) ? url : null,
});

/** @param {string} url one of the site's own scripts @returns {string} */
export const trusted = url => policy?.createScriptURL(url) ?? url;

/**
 * Runs the engine as WebAssembly in a worker, so that the page stays alive whatever a scene does.
 * @implements {Transport}
 */
export class WorkerTransport {
  /** @type {Worker | null} */ #worker = null;
  /** @type {TransportListener | null} */ #listener = null;
  /** @type {WebAssembly.Module | null} */ #module = null;
  #encoder = new TextEncoder();

  /** @param {EngineFile} file the engine, filtered and compressed with gzip */
  constructor(file) { this.file = file; }

  /** @param {TransportListener} listener */
  async start(listener) {
    this.#listener = listener;
    /** @param {string} reason */
    const retry = reason => {
      this.#stop();
      listener.lost(`The engine could not be loaded (${reason}). The page keeps trying.`, false);
      setTimeout(() => this.start(listener), retryDelay);
    };
    try {
      this.#module ??= await this.#compile(listener);
    } catch (error) {
      retry(error instanceof Error ? error.message : String(error));
      return;
    }
    const worker = new Worker(trusted('workers/engine.js'));
    let greeted = false;
    /** @param {string} reason */
    const fail = reason => {
      if (!greeted) return retry(reason);
      this.restart();
      listener.lost(`The engine stopped: ${reason}.`, true);
    };
    worker.onmessage = ({ data }) => {
      if (typeof data === 'string') return fail(data);
      greeted = true;
      listener.message(data);
    };
    worker.onerror = event => fail(event.message || 'its script is missing');
    worker.postMessage(this.#module);
    this.#worker = worker;
  }

  /** @param {TransportListener} listener */
  async #compile(listener) {
    const response = await fetch(this.file.url);
    if (!response.ok || !response.body) throw new Error(`${this.file.url}: status ${response.status}`);
    let received = 0;
    const counter = new TransformStream({
      transform: (chunk, controller) => {
        received += chunk.length;
        listener.progress(Math.min(received / this.file.bytes, 1));
        controller.enqueue(chunk);
      },
    });
    const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'));
    return WebAssembly.compile(joinOperands(new Uint8Array(await new Response(unpacked).arrayBuffer()), this.file.filters));
  }

  /** @param {string} message */
  send(message) {
    const bytes = this.#encoder.encode(message);
    this.#worker?.postMessage(bytes, [bytes.buffer]);
    return this.#worker !== null;
  }

  restart() {
    this.#stop();
    if (this.#listener) this.start(this.#listener);
  }

  #stop() {
    if (!this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
  }
}
