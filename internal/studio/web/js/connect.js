import { byID, h } from './dom.js';
import { Engine } from './engine.js';
import { banner, complain } from './notices.js';
import { SocketTransport } from './transport/socket.js';
import { WorkerTransport } from './transport/worker.js';

/**
 * Fetches the catalog and starts the engine, wherever that runs. It does not wait for the engine, and from then on tells the reader how it is.
 * @returns {Promise<Studio>}
 */
export async function connect() {
  const response = await fetch('catalog.json');
  if (!response.ok) throw new Error(`catalog.json: status ${response.status}`);
  /** @type {Catalog} */
  const catalog = await response.json();
  const engine = new Engine(catalog.engine ? new WorkerTransport(catalog.engine) : new SocketTransport());
  const loading = byID('loading');
  loading.hidden = !catalog.engine;
  loading.textContent = 'Loading the engine…';
  engine.on('progress', ({ body }) => { loading.textContent = `Loading the engine… ${Math.floor(100 * body)}%`; });
  engine.on('hello', () => {
    loading.hidden = true;
    banner('lost');
  });
  engine.on('lost', ({ error, body: died }) => {
    if (!died) banner('lost', error || lostAdvice(engine.hello));
  });
  engine.on('stalled', ({ body: stalled }) => banner('stalled', stalled ? 'The engine has been busy with one thing for several seconds.' : undefined,
    h('button', { 'data-action': 'interrupt', onclick: () => engine.interrupt() }, 'Stop it')));
  engine.on('answer', ({ error }) => error && complain(error));
  return { engine, catalog };
}

/** @param {Hello | null} hello */
function lostAdvice(hello) {
  const file = hello?.file ? ` ${shellWord(hello.file.path)}` : '';
  return 'The connection to mote is lost. Until it is back, only the YAML can be edited, and nothing can be saved. '
    + `If you stopped mote, run: mote studio${file} --addr ${location.host}`;
}

/** Quotes a path so that a shell takes it as one. @param {string} path */
function shellWord(path) {
  const word = path.replace(/^-/, './-');
  return /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll('\'', '\'\\\'\'')}'`;
}
