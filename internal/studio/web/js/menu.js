import { h } from './dom.js';
import { iconButton } from './icons.js';

/** @typedef {{id: string, label: string, detail?: string, disabled?: boolean, current?: boolean, run(): unknown}} Item */

const margin = 8; // pixels
const mostInOneColumn = 12;

/**
 * Opens a menu at a button. Nothing happens until an item is clicked, or chosen with Enter.
 * @param {Element} anchor @param {string} label @param {Item[]} items
 */
export function openMenu(anchor, label, items) {
  const buttons = items.map(item => h('button', {
    role: 'menuitem', 'data-item': item.id, title: item.detail, disabled: item.disabled, 'aria-current': item.current && 'true',
    onclick() {
      menu.hidePopover();
      item.run();
    },
  }, h('span', {}, item.label), item.detail && h('small', {}, item.detail)));
  const menu = h('div', {
    class: items.length > mostInOneColumn ? 'menu long' : 'menu', role: 'menu', popover: true, 'aria-label': label,
    ontoggle: event => { if (event.newState === 'closed') menu.remove(); },
    onkeydown: event => moveFocus(event, buttons.filter(button => !button.disabled)),
  }, buttons);
  document.body.append(menu);
  menu.showPopover();
  place(menu, anchor.getBoundingClientRect());
  buttons.find(button => !button.disabled)?.focus({ preventScroll: true });
}

/** Puts a menu on the side of its button that has more room. On a phone, the style sheet overrules this. @param {HTMLElement} menu @param {DOMRect} anchor */
function place(menu, anchor) {
  const below = innerHeight - anchor.bottom - 2 * margin, above = anchor.top - 2 * margin;
  const opensDown = below >= Math.min(menu.offsetHeight, above);
  menu.style.setProperty('--room', `${opensDown ? below : above}px`);
  menu.style.setProperty('--top', `${opensDown ? anchor.bottom + 4 : anchor.top - 4 - menu.offsetHeight}px`);
  menu.style.setProperty('--left', `${Math.max(Math.min(anchor.left, innerWidth - menu.offsetWidth - margin), margin)}px`);
}

/** The arrows move through the items, and a letter goes to the next that starts with it. @param {KeyboardEvent} event @param {HTMLButtonElement[]} buttons */
function moveFocus(event, buttons) {
  const at = buttons.findIndex(button => button === document.activeElement);
  const following = [...buttons.slice(at + 1), ...buttons.slice(0, at + 1)];
  /** @type {Record<string, HTMLButtonElement | undefined>} */
  const byKey = { ArrowDown: following[0], ArrowUp: buttons.at(at - 1), Home: buttons[0], End: buttons.at(-1) };
  const byLetter = /^\w$/.test(event.key) ? following.find(button => button.textContent.toLowerCase().startsWith(event.key.toLowerCase())) : undefined;
  const next = byKey[event.key] ?? byLetter;
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/**
 * Opens a dialog, which goes when it is closed or the reader goes elsewhere.
 * @param {string} title @param {...import('./dom.js').Child} content
 */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h('dialog', {
    'aria-label': title,
    onpointerdown: event => { if (event.target === dialog) close(); },
    onclose() {
      removeEventListener('hashchange', close);
      dialog.remove();
    },
  }, h('header', {}, h('h2', {}, title), iconButton('close', 'Close', close)), h('div', { class: 'content', tabindex: -1, autofocus: true }, ...content));
  addEventListener('hashchange', close);
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
  return dialog;
}
