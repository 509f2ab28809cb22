import { complain } from '../notices.js';

const typingPause = 250, burstPause = 1000; // milliseconds
const undoDepth = 200;

/** @typedef {{group: unknown, run(): Promise<void>}} Job */

/**
 * A scene's text and its history. The page holds them, so they outlive a lost connection,
 * and the tab's storage holds unsaved text, so it outlives a reload.
 */
export class SceneDocument extends EventTarget {
  text = '';
  /** What the engine last made of the text. @type {Outcome | null} */ outcome = null;
  /** The built-in scene or the file, as the text last agreed with it. @type {Content | null} */ base = null;
  /** A newer file on disk, while the page has changes of its own. @type {Content | null} */ conflict = null;
  /** @type {string[]} */ past = [];
  /** @type {string[]} */ future = [];

  /** @type {Job[]} */ #jobs = [];
  #busy = false;
  /** Changes in a row of one group are undone together. @type {unknown} */ #group = null;
  #typedAt = 0;
  #typing = 0;

  /** @param {import('../engine.js').Engine} engine @param {string} name empty for the file @param {string} key in storage */
  constructor(engine, name, key) {
    super();
    this.engine = engine;
    this.name = name;
    this.key = key;
    try {
      const kept = JSON.parse(sessionStorage.getItem(key) ?? 'null');
      if (kept) ({ text: this.text, base: this.base } = kept);
    } catch { /* storage may be switched off */ }
  }

  get dirty() { return this.base !== null && this.text !== this.base.text; }

  /** Opens it in the engine's session. */
  async open() {
    this.#jobs = [];
    const { body } = await this.engine.ask('open', { name: this.name, text: this.dirty ? this.text : undefined });
    if (!this.dirty) [this.text, this.base] = [body.text, body.source];
    this.outcome = body;
    if (body.source) this.sourceChanged(body.source);
    this.#announce();
  }

  /** Leaves undone what the engine has not heard of, since it is about to open another scene. */
  close() {
    clearTimeout(this.#typing);
    this.#typing = 0;
    this.#jobs = [];
  }

  /** @param {string} text */
  type(text) {
    if (performance.now() - this.#typedAt > burstPause) this.#group = null;
    this.#typedAt = performance.now();
    this.#change(text, 'typing');
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#sendText(), typingPause);
  }

  /** @param {string} text */
  replace(text) {
    this.#change(text, null);
    this.#sendText();
  }

  /** Changes values in place. Of a group's edits, only the latest need be made. @param {Edit[]} edits @param {unknown} [group] */
  edit(edits, group = null, drag = false) {
    if (this.#typing) this.#sendText();
    this.#enqueue(group, async () => {
      const before = this.text, { body } = await this.engine.ask('edit', { edits, drag });
      this.outcome = body;
      if (this.text === before) this.#change(body.text, group);
    });
  }

  undo() { this.#travel(this.past, this.future); }

  redo() { this.#travel(this.future, this.past); }

  /** @returns {Promise<boolean>} false if the file on disk is newer */
  async save() {
    const { body } = await this.engine.ask('save', { text: this.text, version: this.base?.version });
    if (body.conflict) this.conflict = body;
    else [this.base, this.conflict] = [body, null];
    this.#announce();
    return !body.conflict;
  }

  /** Takes up a change on disk, unless that would lose changes made here. @param {Content} content */
  sourceChanged(content) {
    if (content.version === this.base?.version) this.conflict = null;
    else if (this.dirty && content.text !== this.text) this.conflict = content;
    else this.settle(content, true);
    this.#announce();
  }

  /** Accepts what is on disk as the version to build on, and if asked, loads it. @param {Content} content @param {boolean} load */
  settle(content, load) {
    [this.base, this.conflict] = [content, null];
    if (load && content.text !== this.text) this.replace(content.text);
    this.#announce();
  }

  /** @param {string[]} from @param {string[]} to */
  #travel(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    [this.text, this.#group] = [text, null];
    this.#sendText();
    this.#announce();
  }

  /** @param {string} text @param {unknown} group */
  #change(text, group) {
    if (text === this.text) return;
    if (group === null || group !== this.#group) this.past = [...this.past.slice(1 - undoDepth), this.text];
    [this.text, this.future, this.#group] = [text, [], group];
    this.#announce();
  }

  #sendText() {
    clearTimeout(this.#typing);
    this.#typing = 0;
    this.#enqueue('text', async () => {
      const limit = this.engine.hello?.limit ?? Infinity;
      if (new Blob([this.text]).size > limit) throw new Error(`The text is past the studio’s limit of ${limit >> 20} MiB.`);
      this.outcome = (await this.engine.ask('text', { text: this.text })).body;
    });
  }

  /** @param {unknown} group @param {Job['run']} run */
  async #enqueue(group, run) {
    if (group !== null && this.#jobs.at(-1)?.group === group) this.#jobs.pop();
    this.#jobs.push({ group, run });
    if (this.#busy) return;
    this.#busy = true;
    for (let job; (job = this.#jobs.shift());) {
      await job.run().catch(complain);
      this.#announce();
    }
    this.#busy = false;
  }

  #announce() {
    try {
      if (this.dirty) sessionStorage.setItem(this.key, JSON.stringify({ text: this.text, base: this.base }));
      else sessionStorage.removeItem(this.key);
    } catch { /* it may be full */ }
    this.dispatchEvent(new Event('change'));
  }

  /** The value at a path, as the engine last read it. @param {Path} path @returns {Value | undefined} */
  valueAt(path) { return path.reduce(childOf, /** @type {Value | undefined} */ (this.outcome?.values)); }
}

/** @param {Value | undefined} value @param {string} key @returns {Value | undefined} */
export function childOf(value, key) {
  return value && typeof value === 'object' && Object.hasOwn(value, key) ? /** @type {Mapping} */ (value)[key] : undefined;
}
