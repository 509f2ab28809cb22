import { Offline } from '../engine.js';
import { complain, failure } from '../notices.js';
import { History } from './history.js';
import { Keeper } from './keeper.js';

const typingPause = 250, burstPause = 1000; // milliseconds

/** @typedef {{group: unknown, run(): Promise<unknown>}} Job */
/** @typedef {Partial<Draft> & {name: string, text: string, origin: string, files?: Files}} Source */

/**
 * A scene's text and files, with their history, and what they belong to. Every change goes through it, one at a time and in order.
 * It is the only one that knows whether they are saved or kept, and it says "change" whenever any of that may differ.
 */
export class SceneDocument extends EventTarget {
  /** What the engine last made of the text. @type {Outcome | null} */ outcome = null;
  /** The latest that is known of its file, while the studio is on that file. @type {FileState | null} */ disk = null;
  /** A stranger's scene is held to limits until its reader lifts them. */ guarded = false;
  /** Why the scene is not being run, if it was too much for the engine. The next change runs it again. */ halted = '';

  /** Whether it is the document that the engine runs. */ #open = false;
  /** @type {Job[]} */ #jobs = [];
  #working = false;
  #typedAt = 0;
  #typing = 0;
  #strokes = 0;

  /** @param {Studio} studio @param {Source} source */
  constructor(studio, source) {
    super();
    this.engine = studio.engine;
    this.catalog = studio.catalog;
    /** The name of its file, or of the one that it is downloaded as. */
    this.name = source.name;
    this.title = source.title ?? '';
    this.text = source.text;
    this.files = source.files ?? {};
    this.snapshot = source.snapshot ?? '';
    this.origin = source.origin;
    /** The id of the file that it belongs to, if any. It is saved to no other. */
    this.file = source.file ?? '';
    /** What the text was made from: the scene as it was opened, or the file as the two last agreed. */
    this.base = source.base ?? { text: source.text, version: '' };
    this.history = new History(source.past ?? [], source.future ?? []);
    this.keeper = new Keeper(() => this.#content(), () => this.#announce());
  }

  /** The text is what its file holds. */
  get saved() { return Boolean(this.disk?.version) && this.disk?.text === this.text; }

  /** Its file has been changed elsewhere, and so has the text here. */
  get conflicted() { return Boolean(this.disk?.version) && this.disk?.version !== this.base.version; }

  /** Its file was there, and can no longer be read. */
  get orphaned() { return this.disk?.version === '' && this.base.version !== ''; }

  /** It holds something that neither a file, a link nor a built-in scene does. */
  get unique() { return !this.saved && (this.text !== this.base.text || this.orphaned || this.origin === 'opened'); }

  /** Some change is still on its way to the text, or to the engine. */
  get changing() { return this.#working; }

  /** Some change is still on its way to the text, or to the browser's storage. */
  get busy() { return this.#working || this.keeper.writing; }

  /** What Revert goes back to. */
  get original() { return this.disk?.version ? this.disk.text : this.base.text; }

  /** The value at a path, as the engine last read it. @param {Path} path @returns {Value | undefined} */
  valueAt(path) { return path.reduce(childOf, /** @type {Value | undefined} */ (this.outcome?.values)); }

  /** Opens it in the engine's session. @param {string} [world] a checkpoint to go on from */
  open(world) {
    this.#open = true;
    return this.#enqueue(null, async () => {
      if (!this.#open) return;
      this.history.forgetStrokes();
      this.#seeDisk();
      const { text, files, snapshot, file, guarded } = this;
      this.outcome = (await this.engine.ask('open', { text, files, snapshot, file, guarded, world, idle: Boolean(this.halted) })).body;
    }, complain);
  }

  /** Lets the engine go on to another scene. Changes that are on their way are still made. */
  close() {
    clearTimeout(this.#typing);
    this.#open = false;
    this.#jobs = this.#jobs.filter(job => job.group !== 'run');
  }

  /** Takes the text as it has been typed. @param {string} text */
  type(text) {
    if (performance.now() - this.#typedAt > burstPause) this.history.group = null;
    this.#typedAt = performance.now();
    this.#change(text, 'typing');
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#run(), typingPause);
  }

  /**
   * Changes values in place. Of a group's edits, only the latest need be made.
   * @param {Edit[] | (() => Edit[])} edits a function is called when their turn comes, and so sees the values as they are then
   * @param {unknown} [group]
   * @returns {Promise<boolean>} whether they were made
   */
  edit(edits, group = null, drag = false) {
    return this.#enqueue(group, async () => {
      for (let text; text !== this.text;) { // Typing may overtake the edit, which is then made again.
        text = this.text;
        const request = { text, edits: typeof edits === 'function' ? edits() : edits, drag, idle: !this.#open };
        this.halted = '';
        const { body } = await this.engine.ask('edit', request);
        if (text !== this.text) continue;
        this.outcome = body;
        this.#change(body.text, group);
        return;
      }
    }, error => {
      this.outcome &&= { ...this.outcome }; // The controls then show the true values again.
      failure('That change was not made')(error);
    });
  }

  /** Notes a stroke of a brush, which changes the world and not the text, and returns its number. */
  beginStroke() {
    const stroke = ++this.#strokes;
    this.#enqueue(null, async () => this.history.record(stroke, null), complain);
    return stroke;
  }

  /** Adds files that the engine has attached, and runs the text with them. @param {Files} files */
  addFiles(files) {
    this.files = { ...this.files, ...files };
    this.keeper.keep();
    this.#run();
  }

  undo() { return this.#travel('past'); }

  redo() { return this.#travel('future'); }

  /** Goes back to the file as it is now, or to the scene as it was opened. This can be undone. */
  revert() {
    return this.#enqueue(null, async () => {
      this.#acceptDisk();
      this.#change(this.original, null);
      this.#run();
    }, complain);
  }

  /** Settles a conflict in favour of the text here, so that the next save replaces the file. */
  keepMine() {
    this.#acceptDisk();
    this.#announce();
  }

  /** Takes up the state of the studio's file, if that is this document's. */
  diskChanged() {
    return this.#enqueue(null, async () => {
      const before = this.text;
      this.#seeDisk();
      if (this.text !== before) this.#run();
    }, complain);
  }

  /** Writes the text to its file, once every change before has been made. @returns {Promise<boolean>} whether it was saved */
  save() {
    return this.#enqueue(null, async () => {
      if (!this.disk?.writable) throw new Error('the studio is not on this scene’s file; download it instead');
      if (this.saved && this.engine.online) return;
      const { text, files, file } = this;
      const { body } = await this.engine.ask('save', { file, text, files, version: this.base.version });
      if (!body.conflict) {
        this.base = { text, version: body.file.text === text ? body.file.version : 'outdated' };
        this.files = Object.fromEntries(Object.entries(this.files).filter(([name]) => !body.written?.includes(name)));
        this.keeper.keep();
      }
      this.#seeDisk();
      if (body.conflict) throw new Error('the file on disk is newer');
    }, failure('Not saved'));
  }

  /** Resolves once every change so far has been made. */
  settled() {
    if (this.#typing) this.#run();
    return this.#enqueue(null, async () => {}, complain);
  }

  /** Stops running the scene, and leaves it open for editing. @param {string} reason */
  halt(reason) {
    this.halted = reason;
    if (this.outcome) this.outcome = { ...this.outcome, running: null };
    this.#announce();
  }

  /** It takes the latest state, since one that waited in the queue could be from before a save. */
  #seeDisk() {
    const wasUnique = this.unique, state = this.engine.hello?.file;
    this.disk = state?.id === this.file ? state : null;
    if (this.disk && this.conflicted && [this.base.text, this.disk.text].includes(this.text)) {
      this.#acceptDisk();
      this.#change(this.disk.text, null);
    }
    if (this.unique !== wasUnique) this.keeper.keep();
  }

  #acceptDisk() {
    if (!this.disk?.version) return;
    this.base = { text: this.disk.text, version: this.disk.version };
    if (this.keeper.id) this.keeper.keep();
  }

  /** @param {'past' | 'future'} way */
  #travel(way) {
    return this.#enqueue(null, async () => {
      const step = this.history.travel(way, this.text);
      if (typeof step === 'string') {
        this.text = step;
        this.keeper.keep();
        this.#announce();
        await this.#send().catch(complain);
      } else if (step !== undefined) {
        await this.engine.ask('swap', { stroke: step }).catch(error => {
          this.history.forgetStrokes(stroke => stroke === step || error instanceof Offline);
          throw error;
        });
      }
    }, failure(way === 'past' ? 'Not undone' : 'Not redone'));
  }

  /** @param {string} text @param {unknown} group */
  #change(text, group) {
    if (text === this.text) return;
    this.history.record(this.text, group);
    this.text = text;
    this.keeper.keep();
    this.#announce();
  }

  /** Has the engine run the text as it will be by then. */
  #run() {
    clearTimeout(this.#typing);
    this.#typing = 0;
    this.#enqueue('run', () => this.#send(), complain);
  }

  async #send() {
    if (!this.#open) return;
    const { maxText } = this.catalog;
    if (new Blob([this.text]).size > maxText) throw new Error(`the text is past the studio’s limit of ${maxText >> 20} MiB`);
    this.halted = '';
    this.outcome = (await this.engine.ask('text', { text: this.text })).body;
  }

  /**
   * Runs a job after those before it. It takes the place of the last, if that is waiting and of the same group.
   * @param {unknown} group @param {Job['run']} run @param {(error: unknown) => void} report
   * @returns {Promise<boolean>} whether it succeeded; one whose place is taken never resolves
   */
  #enqueue(group, run, report) {
    return new Promise(resolve => {
      if (group !== null && this.#jobs.at(-1)?.group === group) this.#jobs.pop();
      this.#jobs.push({
        group,
        run: () => run().then(() => resolve(true), error => {
          report(error);
          resolve(false);
        }),
      });
      if (!this.#working) this.#work();
    });
  }

  async #work() {
    this.#working = true;
    while (this.#jobs.length > 0) {
      await this.#jobs.shift()?.run();
      this.#noteTitle();
      this.#announce();
    }
    this.#working = false;
    this.#announce();
  }

  #noteTitle() {
    const written = this.valueAt(['title']), title = typeof written === 'string' ? written.slice(0, 200) : '';
    if (!this.outcome?.values || title === this.title) return;
    this.title = title;
    if (this.keeper.id) this.keeper.keep();
  }

  #content() {
    const { name, title, text, snapshot, origin, file, base, files } = this;
    return { draft: { name, title, text, snapshot, origin, file, base, listed: this.unique, ...this.history.texts() }, files };
  }

  #announce() { this.dispatchEvent(new Event('change')); }
}

/** @param {Value | undefined} value @param {string} key @returns {Value | undefined} */
export function childOf(value, key) {
  return value && typeof value === 'object' && Object.hasOwn(value, key) ? /** @type {Mapping} */ (value)[key] : undefined;
}
