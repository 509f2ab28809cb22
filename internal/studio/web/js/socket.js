const firstRetry = 250, longestRetry = 2000; // milliseconds

/**
 * Reaches an engine in the process that served the page.
 * @implements {Transport}
 */
export class SocketTransport {
  /** @type {WebSocket | null} */ #socket = null;
  #delay = firstRetry;

  /** @type {Transport['start']} */
  start(onMessage, onLost) {
    const url = new URL('session', location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    const socket = this.#socket = new WebSocket(url);
    socket.binaryType = 'arraybuffer';
    socket.onmessage = event => {
      this.#delay = firstRetry;
      onMessage(event.data);
    };
    socket.onclose = event => {
      onLost(event.reason);
      setTimeout(() => this.start(onMessage, onLost), this.#delay);
      this.#delay = Math.min(2 * this.#delay, longestRetry);
    };
  }

  /** @param {string} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(message);
    return true;
  }

  /** @param {string} scene */
  pictureURL(scene) { return `pictures/${encodeURIComponent(scene)}.png`; }
}
