const firstRetry = 250, longestRetry = 2000; // milliseconds

/**
 * Reaches an engine in the process that served the page.
 * @implements {Transport}
 */
export class SocketTransport {
  /** @type {WebSocket | null} */ #socket = null;
  /** @type {TransportListener | null} */ #listener = null;
  #delay = firstRetry;
  #retry = 0;

  /** @param {TransportListener} listener */
  start(listener) {
    const url = new URL('session', location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#listener = listener;
    socket.binaryType = 'arraybuffer';
    socket.onmessage = event => {
      this.#delay = firstRetry;
      listener.message(event.data);
    };
    socket.onclose = event => {
      listener.lost(event.reason, false);
      this.#retry = setTimeout(() => this.start(listener), this.#delay);
      this.#delay = Math.min(2 * this.#delay, longestRetry);
    };
  }

  /** @param {string} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(message);
    return true;
  }

  restart() {
    if (!this.#socket || !this.#listener) return;
    clearTimeout(this.#retry);
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.start(this.#listener);
  }
}
