// Runs the engine of internal/studio/worker. The page sends its compiled module, and then requests as bytes.
// It gets replies as buffers, and if the engine ends, the reason as a string.

importScripts('wasm_exec.js');

const turns = new MessageChannel();
/** @type {(() => void)[]} */
const waiting = [];
turns.port1.onmessage = () => waiting.shift()?.();

/** What the Go side calls. It sets onRequest itself. */
const moteHost = {
  /** @type {(request: Uint8Array) => void} */
  onRequest: () => {},
  /** @param {Uint8Array<ArrayBuffer>} bytes */
  reply: bytes => postMessage(bytes.buffer, [bytes.buffer]),
  /** Calls back after the messages that are waiting. A timer would add 4 ms each time. @param {() => void} callback */
  soon(callback) {
    waiting.push(callback);
    turns.port2.postMessage(null);
  },
};
Object.assign(self, { moteHost });

self.onmessage = async ({ data: module }) => {
  self.onmessage = ({ data: request }) => moteHost.onRequest(request);
  const go = new Go();
  try {
    await go.run(await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (module), go.importObject));
    postMessage('it may have run out of memory');
  } catch (error) {
    postMessage(String(error));
  }
};
