import { connect } from './connect.js';
import { acceptDrops, importFiles } from './document/import.js';
import { documentAt, documents } from './document/sources.js';
import { pruneDrafts } from './document/storage.js';
import { byID, fill, h } from './dom.js';
import { galleryView } from './gallery.js';
import { lessonView } from './lessons/lessons.js';
import { banner, sentence } from './notices.js';
import { sceneView } from './scene/view.js';
import { trusted } from './transport/worker.js';

/** Ends the view that is shown. */
let showing = new AbortController();
/** @type {View | null} */
let view = null;

/** @param {Studio} studio @param {AbortSignal} signal @returns {Promise<View | undefined>} undefined if the reader has gone on */
async function route(studio, signal) {
  const fragment = location.hash, [, kind, name] = fragment.split('/', 3);
  const lesson = kind === 'lesson' && lessonView(studio.engine, name, signal);
  if (lesson) return lesson;
  const scene = await documentAt(studio, fragment);
  if (signal.aborted || location.hash !== fragment) return undefined;
  return scene ? sceneView(studio, scene, signal) : galleryView(studio, signal);
}

/** @param {unknown} error @returns {View} */
const problemView = error => ({
  title: '', bar: [],
  main: h('div', { class: 'problem' }, h('h1', {}, 'That cannot be opened'), h('p', {}, sentence(error)), h('a', { class: 'button primary', href: '#/' }, 'See the gallery')),
});

/** @param {View} next */
function display(next) {
  view = next;
  document.title = view.title ? `${view.title} · mote` : 'mote studio';
  fill(byID('bar'), view.bar);
  fill(byID('main'), view.main).scrollTop = 0;
  view.shown?.();
}

/** @param {Studio} studio */
async function show(studio) {
  showing.abort();
  showing = new AbortController();
  view = null;
  banner('import');
  const { signal } = showing, next = await route(studio, signal).catch(problemView);
  if (next && !signal.aborted) display(next);
}

/** Closing the tab would lose a change that the browser has not kept, and would leave a file without the changes made to it. @param {BeforeUnloadEvent} event */
function warnOfLoss(event) {
  const atRisk = [...documents].some(scene => scene.keeper.writing || scene.unique && (scene.keeper.failed || scene.disk?.writable));
  if (atRisk) event.preventDefault();
}

async function start() {
  const studio = await connect(), { engine, catalog } = studio;
  if (catalog.engine) {
    // The engine is in the browser's cache by then. Only a secure page has service workers, and the site works without one.
    engine.greeted().then(() => navigator.serviceWorker?.register(trusted('offline.js'))).catch(() => {});
  } else if (!location.hash) {
    const { file, start: scene } = await engine.greeted();
    if (!location.hash && (file || scene)) history.replaceState(null, '', file ? '#/file' : `#/scene/${scene}`);
  }
  addEventListener('hashchange', () => show(studio));
  addEventListener('beforeunload', warnOfLoss);
  acceptDrops(files => importFiles(studio, files, view?.scene));
  await show(studio);
  await pruneDrafts();
}

start().catch(error => display(problemView(error)));
