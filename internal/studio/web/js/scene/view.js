import { h } from '../dom.js';
import { iconButton } from '../icons.js';
import { complain } from '../notices.js';
import { Charts } from './charts.js';
import { SceneDocument } from './document.js';
import { Files } from './files.js';
import { connectInput } from './input.js';
import { drawOverlay } from './overlay.js';
import { Panel } from './panel.js';
import { Playback } from './playback.js';
import { listen } from './shortcuts.js';
import { Stage } from './stage.js';
import { Readout, Toolbar } from './toolbar.js';
import { toolList, Tools } from './tools.js';

/** Every scene that this tab has opened, so that coming back keeps its history. @type {Map<string, SceneDocument>} */
const documents = new Map();

/**
 * @param {import('../engine.js').Engine} engine @param {Hello} hello
 * @param {string} name of a built-in scene, or empty for the file
 * @param {AbortSignal} signal
 * @returns {View}
 */
export function sceneView(engine, hello, name, signal) {
  const key = name ? `scene/${name}` : `file/${hello.file}`, scene = documents.get(key) ?? new SceneDocument(engine, name, key);
  documents.set(key, scene);
  scene.outcome = null;
  return new SceneView(scene, hello, signal);
}

/** Puts the parts of the scene's page together. @implements {View} */
class SceneView {
  #heading = h('h1');

  /** @param {SceneDocument} scene @param {Hello} hello @param {AbortSignal} signal */
  constructor(scene, hello, signal) {
    this.scene = scene;
    this.title = hello.scenes.find(card => card.name === scene.name)?.title ?? hello.file;
    this.stage = new Stage(scene.engine, signal);
    this.tools = new Tools(this.stage, scene);
    this.toolbar = new Toolbar(this.tools);
    this.playback = new Playback(this.stage, signal);
    this.readout = new Readout(() => scene.engine.tell('follow'));
    this.charts = new Charts(signal);
    this.panel = new Panel(scene, hello.schema, this.stage.camera, signal);
    this.files = new Files(scene, this.stage, scene.name ? `${scene.name}.yaml` : hello.file, signal);
    this.undo = iconButton('undo', 'Undo', () => scene.undo(), 'Ctrl+Z');
    this.redo = iconButton('redo', 'Redo', () => scene.redo(), 'Ctrl+Shift+Z');
    this.chartsToggle = toggle('charts', 'Charts', 'C', this.charts.element);
    this.panelToggle = toggle('panel', 'Settings', 'E', this.panel.element);
    this.help = listen(this.#shortcuts(), signal);
    this.bar = [
      h('a', { class: 'crumb', href: '#/' }, 'Scenes'), this.#heading, h('span', { class: 'spacer' }),
      this.undo, this.redo, this.chartsToggle, this.panelToggle, iconButton('help', 'Keys', () => this.help.showModal(), '?'),
      this.files.saveButton, this.files.menuButton, this.files.menu,
    ];
    const view = h('div', { class: 'view' }, this.toolbar.element, this.stage.element, this.readout.element,
      h('div', { class: 'footer' }, this.playback.element, this.toolbar.hint));
    this.main = h('div', { class: 'scene' }, view, this.charts.element, this.panel.element, this.help);
    this.#connect(signal);
  }

  /** @param {AbortSignal} signal */
  #connect(signal) {
    const { scene, stage, tools, playback } = this;
    connectInput(stage, tools);
    stage.onDraw = () => drawOverlay(stage, tools);
    stage.onFrame = frame => {
      playback.show(frame);
      this.charts.show(frame);
      this.readout.show(frame.followed, stage.running?.dimensions ?? 2);
    };
    tools.onBrush = () => playback.toggle(true);
    tools.onPick = part => {
      this.panel.reveal('inspector');
      this.panel.inspector.open([part.list, String(part.index)]);
    };
    const open = () => scene.open().then(() => {
      if (signal.aborted) return;
      playback.sync();
      stage.begin();
    }, complain);
    scene.addEventListener('change', () => this.#update(), { signal });
    scene.engine.on('hello', open, signal);
    signal.addEventListener('abort', () => {
      scene.close();
      scene.engine.tell('close');
    });
    scene.engine.tell('play', { speed: 0 }); // until the first frame can be seen
    open();
    this.#update();
  }

  #update() {
    const { scene, stage } = this, running = scene.outcome?.running ?? null;
    if (running !== stage.running) {
      stage.running = running;
      stage.redraw();
    }
    this.#heading.textContent = scene.name ? running?.title || this.title : this.title;
    [this.undo.disabled, this.redo.disabled] = [scene.past.length === 0, scene.future.length === 0];
    this.panelToggle.classList.toggle('alarmed', Boolean(scene.outcome?.faults.length));
    for (const part of [this.toolbar, this.panel, this.files]) part.update();
  }

  /** @returns {import('./shortcuts.js').Shortcut[]} */
  #shortcuts() {
    const { scene, stage, playback } = this;
    return [
      { keys: [' '], shown: 'Space', does: 'Play or pause', run: () => playback.toggle() },
      { keys: ['.'], shown: '.', does: 'One step', run: () => playback.step() },
      { keys: [','], shown: ',', does: 'Back a moment', run: () => playback.back() },
      { keys: ['r'], shown: 'R', does: 'Start again', run: () => playback.reset() },
      { keys: ['[', ']'], shown: '[ ]', does: 'Slower, faster', run: key => playback.shiftSpeed(key === '[' ? -1 : 1) },
      {
        keys: toolList.map((_, i) => String(i + 1)), shown: `1–${toolList.length}`, does: toolList.map(tool => tool.label).join(', '),
        run: key => this.toolbar.choose(Number(key) - 1),
      },
      { keys: [], shown: 'Arrows', does: 'Move the pointer, while the scene has the focus' },
      { keys: [], shown: 'Enter', does: 'Press the pointer, and again to let go' },
      { keys: [], shown: 'Shift Arrows', does: 'Pan, or in 3D, orbit' },
      { keys: ['+', '=', '-'], shown: '+ −', does: 'Zoom', run: key => { stage.camera.zoom(key === '-' ? 0.8 : 1.25); stage.redraw(); } },
      { keys: ['f'], shown: 'F', does: 'Fit the scene to the window', run: () => playback.fit() },
      { keys: ['escape'], shown: 'Esc', does: 'Drop the tool, and stop following', run: () => { this.toolbar.choose(0); if (stage.running) scene.engine.tell('follow'); } },
      { keys: ['c'], shown: 'C', does: 'Show or hide the charts', run: () => this.chartsToggle.click() },
      { keys: ['e'], shown: 'E', does: 'Show or hide the settings', run: () => this.panelToggle.click() },
      { keys: ['ctrl+z'], shown: 'Ctrl Z', does: 'Undo', run: () => scene.undo() },
      { keys: ['ctrl+shift+z', 'ctrl+y'], shown: 'Ctrl Shift Z', does: 'Redo', run: () => scene.redo() },
      { keys: ['ctrl+s'], shown: 'Ctrl S', does: 'Save the file, or download a built-in scene', run: () => this.files.save() },
      { keys: ['?'], shown: '?', does: 'This list', run: () => this.help.showModal() },
    ];
  }
}

/** A button that shows and hides an element. @param {import('../icons.js').Icon} name @param {string} label @param {string} key @param {HTMLElement} element */
function toggle(name, label, key, element) {
  const button = iconButton(name, label, () => {
    element.hidden = !element.hidden;
    button.setAttribute('aria-pressed', String(!element.hidden));
  }, key);
  button.setAttribute('aria-pressed', 'true');
  return button;
}
