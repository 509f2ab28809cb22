import { byID, h } from './dom.js';
import { Offline } from './engine.js';

/** @type {Map<string, HTMLElement>} */
const banners = new Map();

/**
 * Shows a lasting notice in place of the last of that name. Without a text, it only removes that one.
 * @param {string} name @param {string} [text] @param {...HTMLElement} buttons
 */
export function banner(name, text, ...buttons) {
  if (banners.get(name)?.firstChild?.textContent === text) return;
  banners.get(name)?.remove();
  banners.delete(name);
  if (text) banners.set(name, byID('banners').appendChild(h('div', { class: 'banner', 'data-banner': name }, h('span', {}, text), buttons)));
}

/** Shows a passing notice. @param {string} text */
export function toast(text, kind = '') {
  const element = h('div', { class: `toast ${kind}` }, text);
  byID('toasts').replaceChildren(element);
  setTimeout(() => element.remove(), 2500 + 40 * text.length);
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Offline) return;
  const text = error instanceof Error ? error.message : String(error);
  toast(text.charAt(0).toUpperCase() + text.slice(1), 'bad');
}
