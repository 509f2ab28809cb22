import { fill, h, onResize } from '../dom.js';

const lineHeight = 20; // as in panel.css
const longestColored = 2000;
const tokens = /(?<comment>(?:^|\s)#.*)|(?<key>[\w<."-]+(?=:(?:\s|$)))|(?<string>"(?:[^"\\]|\\.)*"|'[^']*')|(?<number>(?<![\w.])-?\d[\d.]*(?:e[+-]?\d+)?)/g;

/** The scene's text: a plain text area, over a coloured copy of the lines that are in sight. */
export class Editor {
  #lines = h('div', { class: 'lines', 'aria-hidden': 'true' });
  /** @type {HTMLTextAreaElement} */
  #area = h('textarea', {
    'aria-label': 'The scene as YAML', spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off', autocorrect: 'off', wrap: 'off',
    oninput: event => { this.scene.type(event.target.value); }, onscroll: () => this.#paint(), onkeydown: event => this.#indent(event),
  });
  element = h('div', { class: 'editor' }, this.#lines, this.#area);

  /** @param {import('../document/document.js').SceneDocument} scene @param {AbortSignal} signal */
  constructor(scene, signal) {
    this.scene = scene;
    onResize(this.element, () => this.#paint(), signal);
  }

  update() {
    const area = this.#area, before = area.value, { text } = this.scene;
    if (before !== text) {
      let same = 0;
      while (same < text.length && text[same] === before[same]) same++;
      const { scrollTop, scrollLeft } = area;
      area.value = text;
      area.setSelectionRange(same, same);
      area.scrollTo(scrollLeft, scrollTop);
    }
    area.setAttribute('aria-invalid', String(Boolean(this.scene.outcome?.faults.length)));
    this.#paint();
  }

  /** Puts the caret at a place that counts from 1. @param {number} line @param {number} column */
  goTo(line, column) {
    const area = this.#area, at = area.value.split('\n', Math.max(line - 1, 0)).reduce((sum, text) => sum + text.length + 1, Math.max(column - 1, 0));
    area.focus();
    area.setSelectionRange(at, at);
    area.scrollTop = line * lineHeight - area.clientHeight / 2;
  }

  /** A new line keeps the indentation. Tab is left to move the focus. @param {KeyboardEvent} event */
  #indent(event) {
    if (event.key !== 'Enter' || event.isComposing) return;
    const area = this.#area, line = area.value.slice(0, area.selectionStart).split('\n').at(-1) ?? '';
    const indent = line.length - line.trimStart().length + (line.trimEnd().endsWith(':') ? 2 : 0);
    event.preventDefault();
    // Unlike setting the value, this keeps the caret in sight.
    document.execCommand('insertText', false, `\n${' '.repeat(indent)}`);
  }

  #paint() {
    const { scrollTop, scrollLeft, clientHeight, value } = this.#area, first = Math.max(Math.floor(scrollTop / lineHeight) - 1, 0);
    const faults = new Set(this.scene.outcome?.faults.map(fault => fault.line));
    const rows = value.split('\n', first + Math.ceil(clientHeight / lineHeight) + 2).slice(first).map((text, i) => {
      const code = h('code', {}, colored(text));
      code.style.translate = `${-scrollLeft}px`;
      return h('div', { class: faults.has(first + i + 1) && 'wrong', 'data-line': first + i + 1 }, code);
    });
    fill(this.#lines, rows).style.translate = `0 ${first * lineHeight - scrollTop}px`;
  }
}

/** @param {string} line */
function colored(line) {
  const pieces = [];
  let at = 0;
  for (const match of line.slice(0, longestColored).matchAll(tokens)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0];
    pieces.push(line.slice(at, match.index), h('span', { class: kind }, match[0]));
    at = match.index + match[0].length;
  }
  return [...pieces, line.slice(at)];
}
