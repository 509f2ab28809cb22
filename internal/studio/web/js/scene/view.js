import { chooseFiles, importFiles } from '../document/import.js';
import { h, isPhone } from '../dom.js';
import { icon, iconButton } from '../icons.js';
import { commitTyping } from '../inspector/controls.js';
import { openMenu } from '../menu.js';
import { banner, complain, sentence } from '../notices.js';
import { offerStarters } from '../starters.js';
import { Charts } from './charts.js';
import { offerDownloads } from './downloads.js';
import { connectInput } from './input.js';
import { drawOverlay } from './overlay.js';
import { Panel } from './panel.js';
import { Place } from './place.js';
import { Playback } from './playback.js';
import { Saving } from './saving.js';
import { share } from './share.js';
import { listen } from './shortcuts.js';
import { Stage } from './stage.js';
import { keepThumbnail } from './thumbnail.js';
import { Readout, Toolbar } from './toolbar.js';
import { toolList, Tools } from './tools.js';

/** @typedef {import('../document/document.js').SceneDocument} SceneDocument */

const numbered = toolList.filter(tool => !tool.key), lettered = toolList.filter(tool => tool.key);

/** @param {Studio} studio @param {SceneDocument} scene @param {AbortSignal} signal @returns {View} */
export function sceneView(studio, scene, signal) {
  scene.outcome = null;
  return new SceneView(studio, scene, signal);
}

/** Puts the parts of the scene's page together. @implements {View} */
class SceneView {
  #guide = h('p', { class: 'guide' });

  /** @param {Studio} studio @param {SceneDocument} scene @param {AbortSignal} signal */
  constructor(studio, scene, signal) {
    this.studio = studio;
    this.scene = scene;
    this.stage = new Stage(scene.engine, signal);
    this.tools = new Tools(this.stage, scene);
    this.toolbar = new Toolbar(this.tools);
    this.playback = new Playback(this.stage, signal);
    this.readout = new Readout(() => scene.engine.tell('follow'));
    this.charts = new Charts(signal);
    this.panel = new Panel(scene, this.stage.camera, signal);
    this.saving = new Saving(scene, this.stage, signal);
    this.undo = iconButton('undo', 'Undo', () => this.#travel('undo'), 'Ctrl+Z');
    this.redo = iconButton('redo', 'Redo', () => this.#travel('redo'), 'Ctrl+Shift+Z');
    this.chartsToggle = iconButton('charts', 'Charts', () => this.#toggle(this.charts.element), 'C');
    this.panelToggle = iconButton('panel', 'Settings', () => this.#toggle(this.panel.element), 'E');
    this.panelTab = h('button', { 'data-action': 'settings', onclick: () => this.#toggle(this.panel.element) }, icon('sliders'), h('span', {}, 'Edit'));
    this.toolbar.element.append(this.panelTab);
    this.showKeys = listen(this.#shortcuts(), signal);
    this.bar = this.#bar();
    const picture = h('div', { class: 'picture-area' }, this.stage.element, this.#guide, this.readout.element);
    this.main = h('div', { class: 'scene' }, this.toolbar.element, picture, this.playback.element, this.toolbar.hint, this.charts.element, this.panel.element);
    // A phone starts with only the picture, unless there is nothing to see until something is added.
    this.charts.element.hidden = isPhone() || scene.origin.startsWith('new/');
    this.panel.element.hidden = isPhone() && !scene.origin.startsWith('new/blank');
    this.place = new Place(this, signal);
    this.#connect(signal);
  }

  get title() { return this.saving.title; }

  #bar() {
    const download = h('button', {
      class: 'labelled', 'data-action': 'download', 'aria-label': 'Download', 'aria-haspopup': 'menu',
      onclick: event => offerDownloads(event.currentTarget, this.scene, this.stage),
    }, icon('download'), h('span', {}, 'Download'));
    const shareButton = h('button', { class: 'labelled', 'data-action': 'share', 'aria-label': 'Share', onclick: () => share(this.scene) }, icon('share'), h('span', {}, 'Share'));
    const more = iconButton('more', 'More', () => openMenu(more, 'More', this.#moreItems()));
    return [
      h('a', { class: 'crumb', href: '#/' }, 'Scenes'), this.saving.heading,
      this.undo, this.redo, this.chartsToggle, this.panelToggle, more, download, shareButton, this.saving.button,
    ];
  }

  /** @returns {import('../menu.js').Item[]} */
  #moreItems() {
    const { studio, scene } = this;
    const phoneOnly = [
      { id: 'redo', label: 'Redo', disabled: this.redo.disabled, run: () => this.#travel('redo') },
      { id: 'charts', label: this.charts.element.hidden ? 'Show the charts' : 'Hide the charts', run: () => this.#toggle(this.charts.element) },
    ];
    return [
      ...isPhone() ? phoneOnly : [],
      { id: 'new', label: 'New scene…', detail: 'Blank, or from a starter.', run: () => offerStarters(studio.catalog) },
      { id: 'open', label: 'Open a file…', detail: 'A scene, effect, level, mesh or texture.', run: async () => importFiles(studio, await chooseFiles(true), scene) },
      { id: 'hash', label: 'Step and hash…', detail: 'Run to a step, and compare with mote run.', disabled: !this.stage.running, run: () => this.playback.showHash() },
      ...isPhone() ? [] : [{ id: 'keys', label: 'Keys', run: this.showKeys }],
    ];
  }

  /** @param {AbortSignal} signal */
  #connect(signal) {
    const { scene, stage, tools, playback } = this, { engine } = scene;
    connectInput(stage, tools);
    stage.onDraw = () => drawOverlay(stage, tools);
    let run = 0;
    stage.onFrame = frame => {
      if (run !== 0 && frame.run !== run) scene.history.forgetStrokes();
      run = frame.run;
      playback.show(frame);
      this.charts.show(frame);
      this.readout.show(frame.followed, stage.running?.dimensions ?? 2);
      this.#updateControls();
    };
    this.panel.onClose = () => this.#toggle(this.panel.element);
    tools.onBrush = () => playback.toggle(true);
    tools.onPick = part => {
      this.panel.reveal('inspector');
      this.panel.inspector.open([part.list, String(part.index)]);
    };
    const open = async () => {
      const world = await this.place.world();
      if (signal.aborted) return;
      engine.tell('play', { speed: 0 }); // The world waits until the first frame can be seen.
      await scene.open(world);
      if (signal.aborted) return;
      run = 0;
      playback.sync();
      stage.begin();
    };
    keepThumbnail(scene, stage, signal);
    scene.addEventListener('change', () => this.#update(), { signal });
    engine.on('hello', open, signal);
    engine.on('refused', ({ error }) => scene.halt(`This link’s scene was stopped, since ${error}`), signal);
    engine.on('lost', ({ error, body: died }) => {
      if (died) scene.halt(`This scene is not running. ${error}`);
      this.#update();
    }, signal);
    signal.addEventListener('abort', () => {
      commitTyping();
      scene.close();
      banner('halted');
      if (engine.stalled) engine.interrupt();
      else engine.tell('close');
    });
    if (engine.online) open().catch(complain);
    this.#update();
  }

  #update() {
    const { scene, stage } = this, running = scene.outcome?.running ?? null;
    if (running !== stage.running) {
      const resumed = !stage.running;
      stage.running = running;
      if (resumed) stage.begin();
      stage.redraw();
    }
    const runAgain = () => {
      scene.halted = '';
      scene.guarded = false;
      scene.open().then(() => this.playback.sync());
    };
    banner('halted', scene.halted ? `${sentence(scene.halted)} You can still edit it.` : undefined, h('button', { 'data-action': 'run', onclick: runAgain }, 'Run it anyway'));
    for (const part of [this.toolbar, this.panel, this.saving]) part.update();
    this.#updateControls();
  }

  #updateControls() {
    const { scene, stage } = this;
    this.undo.disabled = scene.history.past.length === 0;
    this.redo.disabled = scene.history.future.length === 0;
    this.chartsToggle.setAttribute('aria-pressed', String(!this.charts.element.hidden));
    for (const button of [this.panelToggle, this.panelTab]) {
      button.setAttribute('aria-pressed', String(!this.panel.element.hidden));
      button.classList.toggle('alarmed', Boolean(scene.outcome?.faults.length));
    }
    this.playback.element.inert = !stage.running || !scene.engine.online;
    const advice = firstAdvice(scene, stage.picture?.frame.particles ?? 0);
    if (this.#guide.textContent !== advice) this.#guide.textContent = advice;
  }

  /** @param {HTMLElement} element */
  #toggle(element) {
    element.hidden = !element.hidden;
    this.#updateControls();
  }

  /** @param {'undo' | 'redo'} way */
  #travel(way) {
    commitTyping();
    this.tools.cancel();
    this.scene[way]();
  }

  /** @returns {import('./shortcuts.js').Shortcut[]} */
  #shortcuts() {
    const { scene, stage, playback } = this;
    /** @param {string} key */
    const zoom = key => {
      stage.camera.zoom(key === '-' ? 0.8 : 1.25);
      stage.redraw();
    };
    const letGo = () => {
      this.toolbar.choose(0);
      if (stage.running) scene.engine.tell('follow');
    };
    return [
      { keys: [' '], shown: 'Space', does: 'Play or pause', run: () => playback.toggle() },
      { keys: ['.'], shown: '.', does: 'One step', run: () => playback.step() },
      { keys: [','], shown: ',', does: 'Back a moment', run: () => playback.back() },
      { keys: ['r'], shown: 'R', does: 'Start again', run: () => playback.reset() },
      { keys: ['[', ']'], shown: '[ ]', does: 'Slower, faster', run: key => playback.shiftSpeed(key === '[' ? -1 : 1) },
      {
        keys: numbered.map((_, i) => String(i + 1)), shown: `1–${numbered.length}`, does: numbered.map(tool => tool.label).join(', '),
        run: key => this.toolbar.choose(Number(key) - 1),
      },
      {
        keys: lettered.map(tool => String(tool.key)), shown: lettered.map(tool => tool.key?.toUpperCase()).join(' '), does: lettered.map(tool => tool.label).join(', '),
        run: key => this.toolbar.choose(toolList.findIndex(tool => tool.key === key)),
      },
      { keys: [], shown: 'Arrows', does: 'Move the pointer, while the scene has the focus' },
      { keys: [], shown: 'Enter', does: 'Press the pointer, and again to let go' },
      { keys: [], shown: 'Shift Arrows', does: 'Pan, or in 3D, orbit' },
      { keys: ['+', '=', '-'], shown: '+ −', does: 'Zoom', run: zoom },
      { keys: ['f'], shown: 'F', does: 'Fit the scene to the window', run: () => playback.fit() },
      { keys: ['escape'], shown: 'Esc', does: 'Drop the tool, and stop following', run: letGo },
      { keys: ['c'], shown: 'C', does: 'Show or hide the charts', run: () => this.#toggle(this.charts.element) },
      { keys: ['e'], shown: 'E', does: 'Show or hide the settings', run: () => this.#toggle(this.panel.element) },
      { keys: ['ctrl+z'], shown: 'Ctrl Z', does: 'Undo', run: () => this.#travel('undo') },
      { keys: ['ctrl+shift+z', 'ctrl+y'], shown: 'Ctrl Shift Z', does: 'Redo', run: () => this.#travel('redo') },
      { keys: ['ctrl+s'], shown: 'Ctrl S', does: 'Save the file, or else download the scene', run: () => this.saving.save() },
      { keys: ['?'], shown: '?', does: 'This list', run: () => this.showKeys() },
    ];
  }
}

/** What to do next with a scene that shows nothing. @param {SceneDocument} scene @param {number} particles */
function firstAdvice(scene, particles) {
  const { outcome } = scene;
  /** @param {string} key */
  const has = key => Object.keys(scene.valueAt([key]) ?? {}).length > 0;
  if (!outcome?.running) return outcome?.faults.length ? 'The scene starts once its errors are corrected.' : '';
  if (!outcome.values || particles > 0 || has('emitters') || has('particles') || has('bodies')) return '';
  return has('materials') ? 'Now add an emitter, or use Spray.' : 'Start by adding a material: what the particles are made of.';
}
