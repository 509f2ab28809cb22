import { fileNameOf } from '../document/sources.js';
import { h, pixelRatio } from '../dom.js';
import { Offline } from '../engine.js';
import { commitTyping } from '../inspector/controls.js';
import { openMenu } from '../menu.js';
import { banner, failure, toast } from '../notices.js';

/** @typedef {import('../document/document.js').SceneDocument} SceneDocument */
/** @typedef {import('./stage.js').Stage} Stage */

const formats = [
  { id: 'scene', label: 'Scene file', detail: 'To keep, edit and run with mote. A zip, if it needs other files.' },
  { id: 'png', label: 'Picture (PNG)', detail: 'What you see now.' },
  { id: 'gif', label: 'Animation (GIF)', detail: 'The scene’s first seconds.' },
  { id: 'csv', label: 'Table (CSV)', detail: 'Every particle now.' },
  { id: 'mote', label: 'Snapshot', detail: 'This moment, for mote to go on from.' },
];

/** @param {Element} button @param {SceneDocument} scene @param {Stage} stage */
export function offerDownloads(button, scene, stage) {
  openMenu(button, 'Download', formats.map(format => ({ ...format, run: () => download(scene, stage, format.id) })));
}

/** @param {SceneDocument} scene @param {Stage} stage @param {string} format */
export async function download(scene, stage, format) {
  commitTyping();
  await scene.settled();
  const work = format === 'scene' ? downloadScene(scene) : downloadExport(scene, stage, format);
  await work.catch(failure('Not downloaded'));
}

/** @param {SceneDocument} scene */
async function downloadScene(scene) {
  const name = fileNameOf(scene);
  // The text is the reader's work, so it is given even if the engine cannot gather its files.
  if (!scene.engine.online || scene.engine.stalled || scene.halted) {
    hand(name, scene.text);
    const namesFiles = /\b(texture|file)"?\s*:/.test(scene.text);
    toast(namesFiles ? `Downloaded ${name}, without the files that it names. Those need the scene to be running.` : `Downloaded ${name}`, { bad: namesFiles });
    return;
  }
  const { body, bytes } = await scene.engine.ask('download', { name, text: scene.text });
  hand(body.name, bytes);
  if (scene.outcome?.faults.length) toast(`Downloaded ${body.name}. It has errors, so mote will not run it as it is.`, { bad: true });
  else toast(body.name === name ? `Downloaded ${name}` : `Downloaded ${body.name}, which holds ${name} and the files that it needs.`);
}

let recording = false;

/** @param {SceneDocument} scene @param {Stage} stage @param {string} format */
async function downloadExport(scene, stage, format) {
  const { engine } = scene, name = fileNameOf(scene).replace(/\w+$/, format), done = new AbortController();
  if (!engine.online) throw new Offline();
  if (format === 'gif') {
    if (recording) throw new Error('a GIF is being made already; wait for that one');
    recording = true;
    engine.on('recording', ({ body }) => banner('gif', `Making ${name}: ${Math.round(100 * body)}%. It downloads when it is ready.`), done.signal);
    banner('gif', `Making ${name}. It downloads when it is ready.`);
    done.signal.addEventListener('abort', () => {
      recording = false;
      banner('gif');
    });
  }
  const { bytes } = await engine.ask('export', { name: format, camera: sharpFraming(stage) }).finally(() => done.abort());
  hand(name, bytes);
  toast(`Downloaded ${name}`);
}

/** @param {string} name @param {BlobPart} content */
function hand(name, content) {
  const url = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  h('a', { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @param {Stage} stage */
function sharpFraming({ camera }) {
  const framing = camera.framing(), ratio = Math.min(pixelRatio(), 4096 / Math.max(framing.width, framing.height));
  return { ...framing, width: Math.floor(framing.width * ratio), height: Math.floor(framing.height * ratio), scale: framing.scale * ratio };
}
