/** What one undo brings back: a text, or the world before the stroke of a brush with that number. @typedef {string | number} Step */

const mostSteps = 200;
/** How many characters of the past, and of the future, a draft holds. */
const keptCharacters = 1_000_000;

/** What can be undone and redone, in order. */
export class History {
  /** Changes in a row of one group are undone together. @type {unknown} */ group = null;

  /** @param {Step[]} past @param {Step[]} future */
  constructor(past, future) {
    this.past = past;
    this.future = future;
  }

  /** Notes what a change leaves behind. @param {Step} step @param {unknown} group */
  record(step, group) {
    if (group === null || group !== this.group) this.past = [...this.past.slice(1 - mostSteps), step];
    this.future = [];
    this.group = group;
  }

  /**
   * Moves one step, and returns what is to be brought back.
   * @param {'past' | 'future'} way @param {string} text the present one
   */
  travel(way, text) {
    const step = this[way].pop();
    if (step !== undefined) this[way === 'past' ? 'future' : 'past'].push(typeof step === 'string' ? text : step);
    this.group = null;
    return step;
  }

  /** Drops the strokes, whose world is gone. @param {(stroke: number) => boolean} [isGone] */
  forgetStrokes(isGone = () => true) {
    /** @param {Step} step */
    const stays = step => typeof step === 'string' || !isGone(step);
    this.past = this.past.filter(stays);
    this.future = this.future.filter(stays);
  }

  /** The nearest texts, for a draft. */
  texts() { return { past: nearestTexts(this.past), future: nearestTexts(this.future) }; }
}

/** @param {Step[]} steps */
function nearestTexts(steps) {
  const texts = steps.filter(step => typeof step === 'string');
  let characters = 0;
  const tooFar = texts.findLastIndex(text => (characters += text.length) > keptCharacters);
  return texts.slice(tooFar + 1);
}
