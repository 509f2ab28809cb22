import { h } from '../dom.js';
import { iconButton } from '../icons.js';

/**
 * Keys are as KeyboardEvent.key has them, in lower case, after "ctrl+" and "shift+".
 * @typedef {{keys: string[], shown: string, does: string, run?(key: string): unknown}} Shortcut
 */

/**
 * Listens for shortcuts, and returns the dialog that lists them.
 * @param {Shortcut[]} shortcuts @param {AbortSignal} signal
 */
export function listen(shortcuts, signal) {
  const dialog = h('dialog', { 'aria-label': 'Keys', onclick(event) { if (event.target === dialog) dialog.close(); } },
    h('header', {}, h('h2', {}, 'Keys'), iconButton('close', 'Close', () => { dialog.close(); })),
    h('dl', {}, shortcuts.flatMap(({ shown, does }) => [h('dt', {}, shown.split(' ').map(key => h('kbd', {}, key))), h('dd', {}, does)])));

  addEventListener('keydown', event => {
    const control = event.ctrlKey || event.metaKey, target = /** @type {Element} */ (event.target);
    const key = (control ? `ctrl+${event.shiftKey ? 'shift+' : ''}` : '') + event.key?.toLowerCase();
    const shortcut = shortcuts.find(s => s.keys.includes(key));
    // Fields keep their own keys, and a button that was reached by keyboard keeps Space.
    const taken = control ? key !== 'ctrl+s' && target instanceof HTMLInputElement && target.type === 'text' && target.value !== target.defaultValue
      : target.matches('input, textarea, select') || key === ' ' && byKeyboard && target.matches('button, summary');
    if (event.key === 'Tab') byKeyboard = true;
    if (!shortcut?.run || taken || event.altKey || dialog.open || document.querySelector(':popover-open')) return;
    event.preventDefault();
    if (key === ' ' && target instanceof HTMLButtonElement) target.blur(); // or Firefox would click it too
    shortcut.run(key);
  }, { signal });

  let byKeyboard = false;
  addEventListener('pointerdown', () => { byKeyboard = false; }, { signal });
  return dialog;
}
