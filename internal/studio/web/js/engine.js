/** The failure of a request that the engine never answered. A banner says so already. */
export class Offline extends Error {}

/** Speaks the session's protocol over any transport. */
export class Engine {
  /** @type {Hello | null} */ hello = null;
  online = false;
  #serial = 0;
  #events = new EventTarget();
  /** @type {Map<number, {resolve(reply: Reply): void, reject(error: Error): void}>} */
  #waiting = new Map();

  /** @param {Transport} transport */
  constructor(transport) {
    this.transport = transport;
    transport.start(message => this.#receive(message), reason => this.#lose(reason));
  }

  /**
   * Listens for hello, frame, disk, stopped, lost, or the answer to a request that was only told.
   * @param {string} type
   * @param {(reply: Reply) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.#events.addEventListener(type, event => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** @param {string} type @param {object} [fields] */
  tell(type, fields) { return this.transport.send(JSON.stringify({ type, ...fields })); }

  /** @param {string} type @param {object} [fields] @returns {Promise<Reply>} */
  ask(type, fields) {
    const serial = ++this.#serial;
    return new Promise((resolve, reject) => {
      if (this.tell(type, { ...fields, serial })) this.#waiting.set(serial, { resolve, reject });
      else reject(new Offline());
    });
  }

  /** @param {ArrayBuffer} message */
  #receive(message) {
    const length = new DataView(message).getUint32(0, true);
    /** @type {Reply} */
    const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, length)));
    reply.bytes = new Uint8Array(message, 4 + length);
    if (reply.type === 'hello') [this.hello, this.online] = [reply.body, true];
    const waiter = this.#waiting.get(reply.serial ?? 0);
    this.#waiting.delete(reply.serial ?? 0);
    if (!waiter) this.#events.dispatchEvent(new CustomEvent(reply.type, { detail: reply }));
    else if (reply.error) waiter.reject(new Error(reply.error));
    else waiter.resolve(reply);
  }

  /** @param {string} reason */
  #lose(reason) {
    this.online = false;
    for (const waiter of this.#waiting.values()) waiter.reject(new Offline());
    this.#waiting.clear();
    this.#events.dispatchEvent(new CustomEvent('lost', { detail: { error: reason } }));
  }
}
