/** The failure of a request that the engine never answered. */
export class Offline extends Error {
  constructor() { super('mote is not connected'); }
}

const pingInterval = 1000; // milliseconds
/** An engine that leaves so many pings unanswered is stalled. */
const stalledPings = 4;

/** Speaks the session's protocol over any transport. */
export class Engine {
  /** The latest greeting, with the file as it is now. @type {Hello | null} */ hello = null;
  online = false;
  #serial = 0;
  #missedPings = 0;
  #events = new EventTarget();
  /** @type {Map<number, {resolve(reply: Reply): void, reject(error: Error): void}>} */
  #waiting = new Map();

  /** @param {Transport} transport */
  constructor(transport) {
    this.transport = transport;
    transport.start({
      message: message => this.#receive(message),
      lost: (reason, died) => this.#lose(reason, died),
      progress: part => this.#emit('progress', { body: part }),
    });
    setInterval(() => this.#ping(), pingInterval);
  }

  /**
   * Listens for hello, frame, disk, stopped, refused, recording, or the answer to a request that was only told.
   * The engine's own events are progress; lost, whose body says whether the session died; and stalled, whose body is true or false.
   * @param {string} type
   * @param {(reply: Reply) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.#events.addEventListener(type, event => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** Resolves once the engine has greeted the page for the first time. @returns {Promise<Hello>} */
  greeted() {
    return new Promise(resolve => this.hello ? resolve(this.hello) : this.on('hello', reply => resolve(reply.body)));
  }

  /** @param {string} type @param {object} [fields] */
  tell(type, fields) { return this.online && this.transport.send(JSON.stringify({ type, ...fields })); }

  /** @param {string} type @param {object} [fields] @returns {Promise<Reply>} */
  ask(type, fields) {
    const serial = ++this.#serial;
    return new Promise((resolve, reject) => {
      if (this.tell(type, { ...fields, serial })) this.#waiting.set(serial, { resolve, reject });
      else reject(new Offline());
    });
  }

  get stalled() { return this.#missedPings > stalledPings; }

  /** Abandons whatever the engine is doing. */
  interrupt() {
    this.transport.restart();
    this.#lose('You stopped it.', true);
  }

  #ping() {
    if (!this.online) return;
    this.#missedPings++;
    if (this.#missedPings === stalledPings + 1) this.#emit('stalled', { body: true });
    if (this.#missedPings > 1) return;
    const settle = () => {
      if (this.stalled) this.#emit('stalled', { body: false });
      this.#missedPings = 0;
    };
    this.ask('ping').then(settle, settle);
  }

  /** @param {ArrayBuffer} message */
  #receive(message) {
    const length = new DataView(message).getUint32(0, true);
    /** @type {Reply} */
    const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, length)));
    reply.bytes = new Uint8Array(message, 4 + length);
    if (reply.type === 'hello') {
      this.hello = reply.body;
      this.online = true;
    }
    if (this.hello && reply.body?.file) this.hello.file = reply.body.file; // A disk event has it, and so does the answer to a save.
    const waiter = this.#waiting.get(reply.serial ?? 0);
    this.#waiting.delete(reply.serial ?? 0);
    if (!waiter) this.#emit(reply.type, reply);
    else if (reply.error) waiter.reject(new Error(reply.error));
    else waiter.resolve(reply);
  }

  /** @param {string} reason @param {boolean} died */
  #lose(reason, died) {
    this.online = false;
    for (const waiter of this.#waiting.values()) waiter.reject(new Offline());
    this.#waiting.clear();
    this.#emit('lost', { error: reason, body: died });
  }

  /** @param {string} type @param {Partial<Reply>} detail */
  #emit(type, detail) { this.#events.dispatchEvent(new CustomEvent(type, { detail })); }
}
