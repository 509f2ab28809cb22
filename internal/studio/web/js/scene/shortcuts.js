import { h } from '../dom.js';
import { isTyping } from '../inspector/controls.js';
import { openDialog } from '../menu.js';

/**
 * Keys are as KeyboardEvent.key has them, in lower case, after "ctrl+" and "shift+".
 * @typedef {{keys: string[], shown: string, does: string, run?(key: string): unknown}} Shortcut
 */

/**
 * Listens for shortcuts, and returns a function that lists them.
 * @param {Shortcut[]} shortcuts @param {AbortSignal} signal
 */
export function listen(shortcuts, signal) {
  let byKeyboard = false;

  /** Whether a control needs a key for itself. Text fields take letters; sliders and menus do not. @param {Element} target @param {string} key */
  const isTaken = (target, key) => {
    if (key.startsWith('ctrl+')) return key !== 'ctrl+s' && isTyping();
    if (target.matches('input[type=text], textarea')) return true;
    return key === ' ' && byKeyboard && target.matches('button, summary, input[type=checkbox], input[type=color]');
  };

  addEventListener('keydown', event => {
    const control = event.ctrlKey || event.metaKey, target = /** @type {Element} */ (event.target);
    const key = (control ? `ctrl+${event.shiftKey ? 'shift+' : ''}` : '') + event.key?.toLowerCase();
    const shortcut = shortcuts.find(s => s.keys.includes(key));
    if (event.key === 'Tab') byKeyboard = true;
    if (!shortcut?.run || event.altKey || isTaken(target, key) || document.querySelector('dialog[open], :popover-open')) return;
    event.preventDefault();
    if (key === ' ' && target instanceof HTMLElement && target.matches('button, select, input[type=checkbox]')) target.blur(); // Firefox would work it too.
    shortcut.run(key);
  }, { signal });
  addEventListener('pointerdown', () => { byKeyboard = false; }, { signal });

  return () => openDialog('Keys', h('dl', {}, shortcuts.flatMap(({ shown, does }) =>
    [h('dt', {}, shown.split(' ').map(key => h('kbd', {}, key))), h('dd', {}, does)])));
}
