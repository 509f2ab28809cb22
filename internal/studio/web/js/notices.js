import { byID, h } from './dom.js';
import { Offline } from './engine.js';

/** @type {Map<string, HTMLElement>} */
const banners = new Map();

/**
 * Shows a lasting notice in place of the last of that name. Without a text, it only removes that one.
 * @param {string} name @param {string} [text] @param {...HTMLElement} buttons
 */
export function banner(name, text, ...buttons) {
  const shown = banners.get(name);
  if (shown?.firstChild?.textContent === text) return;
  shown?.remove();
  banners.delete(name);
  if (text) banners.set(name, byID('banners').appendChild(h('div', { class: 'banner', 'data-banner': name }, h('span', {}, text), buttons)));
}

/** A button that removes a banner. @param {string} name */
export const dismisser = name => h('button', { 'data-action': 'dismiss', onclick: () => banner(name) }, 'Dismiss');

/** Shows a passing notice. @param {string} text @param {{bad?: boolean, undo?(): unknown}} [options] */
export function toast(text, { bad = false, undo } = {}) {
  const element = h('div', { class: bad ? 'toast bad' : 'toast' }, h('span', {}, text), undo && h('button', {
    onclick() {
      element.remove();
      undo();
    },
  }, 'Undo'));
  byID('toasts').replaceChildren(element);
  setTimeout(() => element.remove(), (undo ? 6000 : 2500) + 40 * text.length);
}

/** An error as a sentence. @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  const startsWithName = /^(mote\b|\S*[.:]\S)/.test(text);
  return (startsWithName ? text : text.charAt(0).toUpperCase() + text.slice(1)) + (/[.?!]$/.test(text) ? '' : '.');
}

/** Reports an error. A banner tells of a lost engine already. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Offline)) toast(sentence(error), { bad: true });
}

/** Returns a function that reports why something did not happen. @param {string} what such as "Not saved" */
export const failure = what => (/** @type {unknown} */ error) => toast(`${what}. ${sentence(error)}`, { bad: true });
