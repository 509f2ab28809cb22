import { writePicture } from '../document/storage.js';
import { h } from '../dom.js';

const width = 480, height = 270;
const interval = 1500; // milliseconds
/** How many pictures are taken after a change, since it takes a moment to show. */
const takes = 2;

/**
 * Keeps a picture of a draft for the gallery.
 * @param {import('../document/document.js').SceneDocument} scene @param {import('./stage.js').Stage} stage @param {AbortSignal} signal
 */
export function keepThumbnail(scene, stage, signal) {
  let text = '', due = 0;
  const take = () => {
    if (scene.text !== text) due = takes;
    text = scene.text;
    if (due === 0 || !scene.unique || !scene.keeper.id || document.hidden || !stage.paint()) return;
    due--;
    const source = stage.canvas, canvas = h('canvas', { width, height }), context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const scale = Math.max(width / source.width, height / source.height);
    context.drawImage(source, (width - scale * source.width) / 2, (height - scale * source.height) / 2, scale * source.width, scale * source.height);
    writePicture(scene.keeper.id, canvas.toDataURL('image/jpeg', 0.85));
  };
  const timer = setInterval(take, interval);
  // The stage gives up its graphics context as the view ends, so this must come first.
  addEventListener('hashchange', take, { signal, capture: true });
  signal.addEventListener('abort', () => clearInterval(timer));
}
