import { fill, h, segments } from '../dom.js';
import { iconButton } from '../icons.js';
import { Inspector } from '../inspector/inspector.js';
import { Editor } from './editor.js';

/** The inspector and the text, with the scene's warnings and faults under them. */
export class Panel {
  #faults = h('div', { class: 'faults', role: 'status' });
  #warnings = h('div', { class: 'warnings', role: 'status' });
  #about = h('p', { class: 'about' });
  /** @type {Outcome | null} */ #shown = null;
  /** Called when the reader closes it. */ onClose = () => {};

  /** @param {import('../document/document.js').SceneDocument} scene @param {import('./camera.js').Camera} camera @param {AbortSignal} signal */
  constructor(scene, camera, signal) {
    this.scene = scene;
    this.editor = new Editor(scene, signal);
    this.inspector = new Inspector(scene, camera, signal);
    this.tabs = segments('Show', [['inspector', 'Inspector'], ['yaml', 'YAML'], ['both', 'Both']], tab => { this.element.dataset.tab = tab; });
    this.revert = h('button', { class: 'quiet', title: 'Discard your changes. You can undo this.', 'data-action': 'revert', onclick: () => scene.revert() }, 'Revert');
    const close = iconButton('close', 'Close the settings', () => this.onClose());
    this.element = h('aside', { class: 'panel', 'data-tab': 'inspector', 'aria-label': 'The scene’s settings' },
      h('header', {}, this.tabs, h('span', { class: 'spacer' }), this.revert, close),
      h('div', { class: 'panes' }, h('div', { class: 'settings' }, this.#about, this.inspector.element), this.editor.element), this.#warnings, this.#faults);
  }

  /** @param {'inspector' | 'yaml' | 'both'} tab */
  reveal(tab) {
    if (this.element.dataset.tab === 'both') return;
    this.element.dataset.tab = tab;
    this.tabs.show(tab);
  }

  update() {
    const { outcome } = this.scene;
    this.editor.update();
    this.revert.hidden = this.scene.text === this.scene.original;
    // Only the engine can turn a setting into text, so without it the inspector takes no change that would be lost.
    this.inspector.element.inert = !this.scene.engine.online;
    this.inspector.element.ariaBusy = String(this.scene.changing);
    if (!outcome || outcome === this.#shown) return;
    if (!outcome.values && !this.#shown) this.reveal('yaml');
    this.#shown = outcome;
    this.#about.textContent = outcome.running?.description ?? '';
    this.inspector.update();
    const { faults, running } = outcome;
    fill(this.#warnings, (outcome.warnings ?? []).map(warning => h('p', {}, warning)));
    fill(this.#faults, faults.length > 0 && [
      h('h2', {}, faults.length === 1 ? '1 error' : `${faults.length} errors`, h('small', {}, running ? 'the last good scene keeps running' : 'the scene starts once they are corrected')),
      this.inspector.mendButton(),
      ...faults.map(fault => h('button', { onclick: () => { this.reveal('yaml'); this.editor.goTo(fault.line, fault.column); } },
        fault.line > 0 && h('b', {}, `Line ${fault.line} `), fault.key && h('code', {}, `${fault.key}: `), fault.problem)),
    ]);
  }
}
