import { toast } from '../notices.js';
import { writeDraft } from './storage.js';

const randomID = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), part => part.toString(36)).join('');

/** Keeps one document in the browser as a draft, and knows whether that has worked. It never writes over what it has not seen. */
export class Keeper {
  /** Empty until the document is first kept. */ id = '';
  revision = '';
  writing = false;
  /** The last write failed, so the browser does not have the latest text. */ failed = false;
  #outdated = false;
  /** @type {Files | null} */ #writtenFiles = null;

  /**
   * @param {() => {draft: Omit<Draft, 'id' | 'revision' | 'updated'>, files: Files}} content
   * @param {() => void} onChange called when a write has ended
   */
  constructor(content, onChange) {
    this.content = content;
    this.onChange = onChange;
  }

  /** Takes over a draft that was read. @param {Draft} draft @param {Files} files */
  adopt(draft, files) {
    this.id = draft.id;
    this.revision = draft.revision;
    this.#writtenFiles = files;
  }

  /** Writes the document now. While one write is on its way, any number of calls lead to one more. */
  async keep() {
    this.id ||= randomID();
    this.#outdated = true;
    if (this.writing) return;
    this.writing = true;
    while (this.#outdated) {
      this.#outdated = false;
      this.failed = await this.#write().then(() => false, () => true);
    }
    this.writing = false;
    this.onChange();
  }

  async #write() {
    const { draft, files } = this.content(), revision = randomID();
    const whole = { ...draft, id: this.id, revision, updated: Date.now() };
    if (await writeDraft(whole, this.revision, () => files, files !== this.#writtenFiles)) {
      this.revision = revision;
      this.#writtenFiles = files;
      return;
    }
    this.id = randomID();
    this.#outdated = true;
    if (draft.listed) toast('Another tab has changed this draft, so this tab goes on with a copy. The gallery has both.');
  }
}
