import { fill, h, segments } from '../dom.js';
import { Inspector } from '../inspector/inspector.js';
import { Editor } from './editor.js';

/** The inspector and the text, with the scene's faults under them. */
export class Panel {
  #faults = h('div', { class: 'faults', role: 'status' });
  #about = h('p', { class: 'about' });
  /** @type {Outcome | null} */ #shown = null;

  /** @param {import('./document.js').SceneDocument} scene @param {Schema} schema @param {import('./camera.js').Camera} camera @param {AbortSignal} signal */
  constructor(scene, schema, camera, signal) {
    this.scene = scene;
    this.editor = new Editor(scene, signal);
    this.inspector = new Inspector(scene, schema, camera, signal);
    this.tabs = segments('Show', [['inspector', 'Inspector'], ['yaml', 'YAML'], ['both', 'Both']], tab => { this.element.dataset.tab = tab; });
    this.revert = h('button', { class: 'quiet', title: 'Discard your changes. You can undo this.', onclick: () => scene.replace(scene.base?.text ?? '') }, 'Revert');
    this.element = h('aside', { class: 'panel', 'data-tab': 'inspector', 'aria-label': 'The scene’s settings' },
      h('header', {}, this.tabs, this.revert),
      h('div', { class: 'panes' }, h('div', { class: 'settings' }, this.#about, this.inspector.element), this.editor.element), this.#faults);
  }

  /** @param {'inspector' | 'yaml'} tab */
  reveal(tab) {
    if (this.element.dataset.tab === 'both') return;
    this.element.dataset.tab = tab;
    this.tabs.show(tab);
  }

  update() {
    const { outcome } = this.scene;
    this.editor.update();
    this.revert.hidden = !this.scene.dirty;
    if (!outcome || outcome === this.#shown) return;
    if (!outcome.running && !this.#shown) this.reveal('yaml');
    this.#shown = outcome;
    this.#about.textContent = outcome.running?.description ?? '';
    this.inspector.update();
    const { faults, running } = outcome;
    fill(this.#faults, faults.length > 0 && [
      h('h2', {}, faults.length === 1 ? '1 error' : `${faults.length} errors`, h('small', {}, running ? 'the last good scene keeps running' : 'the scene starts once they are corrected')),
      ...faults.map(fault => h('button', { onclick: () => { this.reveal('yaml'); this.editor.goTo(fault.line, fault.column); } },
        fault.line > 0 && h('b', {}, `Line ${fault.line} `), fault.key && h('code', {}, `${fault.key}: `), fault.problem)),
    ]);
  }
}
