import { fill, h } from '../dom.js';
import { icon, iconButton } from '../icons.js';
import { complain } from '../notices.js';
import { showHash } from './hash.js';

const speeds = [0.05, 0.1, 0.25, 0.5, 1, 2];

/** Play, pause, step, reset, slow motion and the timeline. */
export class Playback {
  playing = true;
  /** Called when the scene is paused. */ onPause = () => {};
  #toggle = iconButton('pause', 'Pause', () => this.toggle(), 'Space');
  #speed = h('select', { 'aria-label': 'Speed', title: 'Speed ([ and ])', onchange: () => this.sync() },
    speeds.map(speed => h('option', { value: speed, selected: speed === 1 }, `${speed}×`)));
  #clock = h('button', { class: 'clock quiet', 'aria-label': 'The time. Shows the step and the hash.', onclick: () => this.showHash() });
  #timeline = h('input', { type: 'range', class: 'timeline', max: 0, 'aria-label': 'Timeline', title: 'Go back in time (,)', oninput: () => this.#seek() });
  /** Seeks that the engine has yet to answer. Until it has, frames must not pull the slider back. */
  #seeking = 0;
  #held = false;

  /** @param {import('./stage.js').Stage} stage @param {AbortSignal} signal */
  constructor(stage, signal) {
    this.stage = stage;
    this.engine = stage.engine;
    this.element = h('div', { class: 'playback', role: 'toolbar', 'aria-label': 'Playback' },
      iconButton('reset', 'Start again', () => this.reset(), 'R'), this.#toggle, iconButton('step', 'One step', () => this.step(), '.'),
      this.#timeline, this.#clock, this.#speed, iconButton('fit', 'Fit the scene to the window', () => this.fit(), 'F'));
    this.#toggle.classList.add('primary');
    this.#timeline.addEventListener('pointerdown', () => { this.#held = true; this.toggle(false); });
    for (const end of ['pointerup', 'pointercancel']) addEventListener(end, () => { this.#held = false; }, { signal });
    document.addEventListener('visibilitychange', () => this.sync(), { signal });
    this.engine.on('stopped', ({ error }) => { this.toggle(false); complain(error); }, signal);
  }

  get settings() { return { playing: this.playing, speed: this.#speed.value }; }

  /** @param {Playback['settings']} settings */
  restore({ playing, speed }) {
    this.playing = playing;
    this.#speed.value = speed;
    this.#showToggle();
  }

  showHash() {
    this.toggle(false);
    showHash(this.engine, this.stage.running?.steps ?? 0);
  }

  /** Tells the engine. A hidden tab's world rests. */
  sync() {
    this.#showToggle();
    this.engine.tell('play', { speed: this.playing && !document.hidden ? Number(this.#speed.value) : 0 });
  }

  #showToggle() {
    const label = this.playing ? 'Pause' : 'Play';
    fill(this.#toggle, icon(this.playing ? 'pause' : 'play')).setAttribute('aria-label', label);
    this.#toggle.title = `${label} (Space)`;
  }

  toggle(playing = !this.playing) {
    this.playing = playing;
    this.sync();
    if (!playing) this.onPause();
  }

  step() {
    this.toggle(false);
    this.engine.tell('step');
  }

  back() {
    this.#timeline.stepDown();
    this.#seek();
  }

  #seek() {
    if (this.playing) this.toggle(false);
    this.#seeking++;
    this.engine.ask('seek', { moment: this.#timeline.valueAsNumber }).catch(complain).finally(() => this.#seeking--);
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
  show({ time, steps, timeline }) {
    this.#timeline.max = String(timeline.last);
    this.#timeline.disabled = timeline.last === 0;
    this.#timeline.setAttribute('aria-valuetext', `${time.toFixed(2)} seconds`);
    if (!this.#seeking && !this.#held) this.#timeline.valueAsNumber = timeline.now;
    this.#timeline.style.setProperty('--filled', `${100 * this.#timeline.valueAsNumber / (timeline.last || 1)}%`);
    this.#clock.textContent = `${time.toFixed(2)} s`;
    this.#clock.title = `Step ${steps}`;
  }
}
