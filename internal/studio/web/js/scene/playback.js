import { fill, h } from '../dom.js';
import { icon, iconButton } from '../icons.js';
import { complain } from '../notices.js';

const speeds = [0.05, 0.1, 0.25, 0.5, 1, 2];

/** Play, pause, step, reset and slow motion. */
export class Playback {
  playing = true;
  #toggle = iconButton('pause', 'Pause', () => this.toggle(), 'Space');
  #speed = h('select', { 'aria-label': 'Speed', title: 'Speed ([ and ])', onchange: () => this.sync() },
    speeds.map(speed => h('option', { value: speed, selected: speed === 1 }, `${speed}×`)));
  #clock = h('span', { class: 'clock' });

  /** @param {import('./stage.js').Stage} stage @param {AbortSignal} signal */
  constructor(stage, signal) {
    this.stage = stage;
    this.engine = stage.engine;
    this.element = h('div', { class: 'playback', role: 'toolbar', 'aria-label': 'Playback' },
      iconButton('reset', 'Start again', () => this.reset(), 'R'), this.#toggle, iconButton('step', 'One step', () => this.step(), '.'),
      this.#speed, this.#clock, iconButton('fit', 'Fit the scene to the window', () => this.fit(), 'F'));
    this.#toggle.classList.add('primary');
    document.addEventListener('visibilitychange', () => this.sync(), { signal });
    this.engine.on('stopped', ({ error }) => { this.toggle(false); complain(error); }, signal);
  }

  /** Tells the engine. A hidden tab's world rests. */
  sync() {
    const label = this.playing ? 'Pause' : 'Play';
    fill(this.#toggle, icon(this.playing ? 'pause' : 'play')).setAttribute('aria-label', label);
    this.#toggle.title = `${label} (Space)`;
    this.engine.tell('play', { speed: this.playing && !document.hidden ? Number(this.#speed.value) : 0 });
  }

  toggle(playing = !this.playing) {
    this.playing = playing;
    this.sync();
  }

  step() {
    this.toggle(false);
    this.engine.tell('step');
  }

  reset() { this.engine.tell('reset'); }

  /** @param {number} notches */
  shiftSpeed(notches) {
    this.#speed.selectedIndex = Math.min(Math.max(this.#speed.selectedIndex + notches, 0), speeds.length - 1);
    this.sync();
  }

  fit() {
    this.stage.camera.moved = false;
    this.stage.redraw();
  }

  /** @param {Frame} frame */
  show({ time, steps }) {
    this.#clock.textContent = `${time.toFixed(2)} s`;
    this.#clock.title = `Step ${steps}`;
  }
}
