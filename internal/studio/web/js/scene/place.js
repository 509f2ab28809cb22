import { fragmentOf } from '../document/sources.js';
import { readWorld, writeWorld } from '../document/storage.js';
import { tabMemory } from '../memory.js';

/**
 * @typedef {object} Parts
 * @property {import('../document/document.js').SceneDocument} scene
 * @property {import('./stage.js').Stage} stage
 * @property {import('./playback.js').Playback} playback
 * @property {import('./charts.js').Charts} charts
 * @property {import('./panel.js').Panel} panel
 */

/** A paused world is kept once it has been left alone for so many milliseconds. */
const quiet = 100;

/** Where the reader is in a scene: the camera, the speed, the panels, and if it is paused, the world. It lasts through a reload, and a visit elsewhere. */
export class Place {
  /** The end of a link is a checksum, which tells it from others. */
  #route = location.hash.slice(-60);
  #timer = 0;
  /** The step of the world that was last shown. */
  #steps = 0;
  /** Tells whether the paused world is still the one that was kept. */
  #kept = '';

  /** @param {Parts} parts @param {AbortSignal} signal */
  constructor(parts, signal) {
    this.parts = parts;
    const { scene, stage, playback, charts, panel } = parts, place = tabMemory.get(this.#key);
    if (place) {
      this.#steps = place.steps;
      playback.restore(place.playback);
      if (place.camera) stage.camera.restore(place.camera);
      charts.element.hidden = !place.charts;
      panel.element.hidden = !place.panel;
      panel.reveal(place.tab);
    }
    scene.engine.on('frame', ({ body }) => this.#see(body), signal);
    playback.onPause = () => stage.picture && this.#see(stage.picture.frame);
    addEventListener('pagehide', () => this.#remember(), { signal });
    signal.addEventListener('abort', () => {
      clearTimeout(this.#timer);
      this.#remember();
    });
  }

  get #key() {
    const { scene } = this.parts;
    return `place ${scene.file || (fragmentOf(scene) ?? this.#route)}`;
  }

  /** The paused world to go on from, if it has been kept. */
  async world() {
    const { scene, playback } = this.parts, kept = playback.playing ? undefined : await readWorld(this.#key);
    return kept?.text === scene.text && kept.steps === this.#steps ? kept.world : undefined;
  }

  #remember() {
    const { stage, playback, charts, panel } = this.parts;
    tabMemory.set(this.#key, {
      steps: this.#steps, playback: playback.settings, camera: stage.camera.moved ? stage.camera.framing() : null,
      charts: !charts.element.hidden, panel: !panel.element.hidden, tab: panel.element.dataset.tab,
    });
  }

  /** @param {Frame} frame */
  #see({ run, steps, particles }) {
    const { scene, playback } = this.parts;
    this.#steps = steps;
    if (playback.playing) return;
    const moment = JSON.stringify([run, steps, particles, scene.history.past.length, scene.keeper.revision]);
    if (moment === this.#kept) return;
    this.#kept = moment;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#keepWorld().catch(() => {}), quiet); // Without it, a reload only starts the scene again.
  }

  async #keepWorld() {
    const { scene } = this.parts;
    await scene.settled();
    const { text } = scene, { body } = await scene.engine.ask('checkpoint');
    if (body.world) await writeWorld(this.#key, { text, steps: body.steps, world: body.world });
  }
}
