import { byID, fill, h } from './dom.js';
import { Engine } from './engine.js';
import { galleryView } from './gallery.js';
import { lessonView } from './lessons/lessons.js';
import { banner, complain } from './notices.js';
import { sceneView } from './scene/view.js';
import { SocketTransport } from './socket.js';

const engine = new Engine(new SocketTransport());

/** Ends the view that is shown. @type {AbortController | null} */
let shown = null;

/** @param {Hello} hello @param {AbortSignal} signal @returns {View} */
function route(hello, signal) {
  const [, kind, name] = location.hash.split('/');
  if (kind === 'file' && hello.file) return sceneView(engine, hello, '', signal);
  if (kind === 'scene' && hello.scenes.some(card => card.name === name)) return sceneView(engine, hello, name, signal);
  return kind === 'lesson' && lessonView(engine, name, signal) || galleryView(engine, hello);
}

function show() {
  if (!engine.hello) return;
  shown?.abort();
  shown = new AbortController();
  const view = route(engine.hello, shown.signal);
  document.title = view.title ? `${view.title} · mote` : 'mote studio';
  fill(byID('bar'), view.bar);
  fill(byID('main'), view.main);
}

engine.on('hello', ({ body }) => {
  banner('lost');
  if (shown) return;
  if (!location.hash && (body.file || body.start)) history.replaceState(null, '', body.file ? '#/file' : `#/scene/${body.start}`);
  show();
});

engine.on('lost', ({ error }) => {
  banner('lost', error || `The connection to mote is lost. Your edits are kept here, and the page reconnects when it is back. If you stopped it, run: mote studio --addr ${location.host}`);
  if (!shown) fill(byID('main'), h('p', { class: 'empty' }, 'Waiting for mote…'));
});

engine.on('answer', ({ error }) => error && complain(error));
addEventListener('hashchange', show);
