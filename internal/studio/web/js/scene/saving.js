import { showWarnings } from '../document/import.js';
import { fragmentOf } from '../document/sources.js';
import { listDrafts } from '../document/storage.js';
import { h } from '../dom.js';
import { commitTyping, isTyping } from '../inspector/controls.js';
import { tabMemory } from '../memory.js';
import { banner, dismisser, sentence, toast } from '../notices.js';
import { download } from './downloads.js';

/** Says truly where the document stands with its file and its draft, and saves it. */
export class Saving {
  #name = h('h1');
  #status = h('p', { class: 'status' });
  heading = h('div', { class: 'heading' }, this.#name, this.#status);
  button = h('button', { 'data-action': 'save', title: 'Save (Ctrl+S)', onclick: () => this.save() });
  #warned = '';
  /** The address that shows this document. If the page has another, the reader is on the way elsewhere. */
  #fragment = location.hash;

  /** @param {import('../document/document.js').SceneDocument} scene @param {import('./stage.js').Stage} stage @param {AbortSignal} signal */
  constructor(scene, stage, signal) {
    this.scene = scene;
    this.stage = stage;
    scene.engine.on('disk', () => scene.diskChanged(), signal);
    for (const type of ['input', 'focusout']) addEventListener(type, () => queueMicrotask(() => signal.aborted || this.update()), { signal });
    addEventListener('beforeunload', event => {
      if (isTyping() || scene.busy && scene.unique) event.preventDefault();
      commitTyping();
    }, { signal });
    signal.addEventListener('abort', () => ['file', 'storage', 'earlier'].forEach(name => banner(name)));
    if (scene.origin.startsWith('scene/') && !scene.keeper.id) this.#offerEarlierDraft(signal);
  }

  get title() {
    const { scene } = this;
    return scene.file ? scene.name : scene.title || scene.name || 'Untitled';
  }

  update() {
    const { scene, button } = this, saved = scene.saved && !isTyping();
    this.#name.textContent = this.title;
    document.title = `${this.title} · mote`;
    this.#status.textContent = this.#standing(saved);
    button.hidden = !scene.disk?.writable;
    button.className = saved ? 'quiet' : 'primary';
    button.textContent = saved ? 'Saved' : 'Save';
    this.#showFileBanner();
    banner('storage', scene.keeper.failed && scene.unique ? 'This browser cannot keep your changes: its storage is full, or switched off.' : undefined,
      h('button', { onclick: () => download(scene, this.stage, 'scene') }, 'Download the scene'));
    const warnings = scene.disk?.warnings ?? [];
    if (String(warnings) !== this.#warned) showWarnings(warnings);
    this.#warned = String(warnings);

    const fragment = fragmentOf(scene);
    if (fragment && fragment !== location.hash && location.hash === this.#fragment) history.replaceState(null, '', fragment);
    if (location.hash === fragment) this.#fragment = fragment;
    if (scene.keeper.id) banner('earlier');
    if (scene.file && scene.keeper.id) tabMemory.set(`draft of ${scene.file}`, scene.keeper.id);
  }

  /** Saves to the file, or downloads a scene that has none. */
  async save() {
    const { scene } = this;
    commitTyping();
    if (!scene.disk?.writable) return download(scene, this.stage, 'scene');
    if (await scene.save()) toast(`Saved ${scene.name}`);
  }

  /** @param {boolean} saved */
  #standing(saved) {
    const { scene } = this, { disk, keeper } = scene;
    if (disk?.writable && saved) return 'All changes saved';
    if (disk?.writable && !disk.version) return scene.orphaned ? 'Not on disk' : 'Not created yet';
    if (disk?.writable) return 'Unsaved changes';
    if (scene.unique) return keeper.failed ? 'Not kept' : 'Draft, kept in this browser';
    if (scene.file) return disk ? 'Read only; changes go in a draft' : 'No changes';
    return scene.origin === 'link' ? 'From a link' : scene.origin.startsWith('scene/') ? 'Built-in scene' : 'No changes yet';
  }

  #showFileBanner() {
    const { scene } = this, { disk, name } = scene, other = scene.engine.hello?.file;
    if (scene.conflicted) {
      banner('file', `${name} has changed on disk, and you have unsaved changes here.`,
        h('button', { 'data-action': 'load', title: 'You can undo this', onclick: () => scene.revert() }, 'Load the file'),
        h('button', { 'data-action': 'keep', title: 'Your next save then replaces the file', onclick: () => scene.keepMine() }, 'Keep mine'));
    } else if (disk?.problem) {
      banner('file', `${name} cannot be read. ${sentence(disk.problem)}`);
    } else if (scene.orphaned) {
      banner('file', `${name} has been deleted or moved. Save writes it again.`);
    } else if (scene.file && scene.outcome && other?.id !== scene.file) {
      const reason = other ? `mote is now on another file, ${other.path}` : 'mote was started without it';
      banner('file', `This cannot be saved to ${name}: ${reason}. Download it, or run mote studio on ${name} again.`,
        ...other ? [h('button', { 'data-action': 'other', onclick: () => this.#openOther() }, `Open ${other.name}`)] : []);
    } else {
      banner('file');
    }
  }

  #openOther() {
    if (location.hash === '#/file') dispatchEvent(new HashChangeEvent('hashchange'));
    else location.hash = '#/file';
  }

  /** @param {AbortSignal} signal */
  async #offerEarlierDraft(signal) {
    const draft = (await listDrafts()).find(each => each.listed && each.origin === this.scene.origin);
    if (!draft || signal.aborted || this.scene.keeper.id) return;
    banner('earlier', 'This is the scene as it comes. Your changes to it are kept in a draft.',
      h('a', { class: 'button', href: `#/draft/${draft.id}` }, 'Open the draft'), dismisser('earlier'));
  }
}
