import { h, pixelRatio } from '../dom.js';
import { icon } from '../icons.js';
import { banner, complain, toast } from '../notices.js';

/** Saving the scene to its file, and taking things home. */
export class Files {
  /** @param {import('./document.js').SceneDocument} scene @param {import('./stage.js').Stage} stage @param {string} fileName @param {AbortSignal} signal */
  constructor(scene, stage, fileName, signal) {
    this.scene = scene;
    this.stage = stage;
    this.fileName = fileName;
    this.isFile = scene.name === '';
    this.saveButton = h('button', { class: 'primary', 'data-action': 'save', title: 'Save (Ctrl+S)', hidden: !this.isFile, onclick: () => this.save() }, 'Save');
    const choices = [
      ['yaml', 'Scene file', 'to keep, edit and run with mote'], ['png', 'Picture (PNG)', 'of what you see now'],
      ['gif', 'Animation (GIF)', 'of the scene’s first seconds'], ['csv', 'Table (CSV)', 'of every particle now'],
    ];
    this.menu = h('div', { class: 'menu', id: 'downloads', popover: true }, choices.map(([format, name, detail]) =>
      h('button', { 'data-format': format, onclick: () => { this.menu.hidePopover(); this.download(format).catch(complain); } }, name, h('small', {}, detail))));
    this.menuButton = h('button', { 'data-action': 'download', popovertarget: 'downloads' }, icon('download'), 'Download');

    stage.engine.on('disk', ({ body, error }) => error ? complain(error) : scene.sourceChanged(body), signal);
    addEventListener('beforeunload', event => { if (this.isFile && scene.dirty) event.preventDefault(); }, { signal });
    signal.addEventListener('abort', () => banner('conflict'));
  }

  update() {
    const { scene } = this;
    this.saveButton.disabled = !scene.dirty;
    this.saveButton.textContent = scene.dirty ? 'Save' : 'Saved';
    /** @param {boolean} load */
    const settle = load => () => scene.conflict && scene.settle(scene.conflict, load);
    banner('conflict', scene.conflict ? `${this.fileName} has changed on disk, and you have unsaved changes here.` : undefined,
      h('button', { 'data-action': 'load', onclick: settle(true) }, 'Load the file'),
      h('button', { 'data-action': 'keep', title: 'Your next save then replaces the file', onclick: settle(false) }, 'Keep mine'));
  }

  save() {
    if (!this.isFile) return this.download('yaml');
    return this.scene.save().then(saved => saved ? toast(`Saved ${this.fileName}`) : toast('Not saved: the file on disk is newer.', 'bad'), complain);
  }

  /** @param {string} format */
  async download(format) {
    const name = format === 'yaml' ? this.fileName : `${this.fileName.replace(/\.\w+$/, '')}.${format}`;
    if (format === 'gif') toast('Making the GIF. It downloads when it is ready.');
    const content = format === 'yaml' ? this.scene.text : (await this.stage.engine.ask('export', { name: format, camera: this.#sharpFraming() })).bytes;
    const url = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
    h('a', { href: url, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(url), 60_000);
    toast(format === 'yaml' ? `Downloaded. Open it again with: mote studio ${name}` : `Downloaded ${name}`);
  }

  #sharpFraming() {
    const framing = this.stage.camera.framing(), ratio = Math.min(pixelRatio(), 4096 / Math.max(framing.width, framing.height));
    return { ...framing, width: Math.floor(framing.width * ratio), height: Math.floor(framing.height * ratio), scale: framing.scale * ratio };
  }
}
