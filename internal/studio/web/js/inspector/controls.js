// The controls for single values. Each is given its text, and a function that sets it.

import { h } from '../dom.js';
import { isNumeral, written } from '../numbers.js';

/** Changes that share a group are undone together. @typedef {(value: Value, group?: unknown) => void} Setter */
/** @typedef {{key: string, label: string, set: Setter}} Field */

/** @param {Field} field */
const named = field => ({ 'data-key': field.key, 'aria-label': field.label });

/** @param {Field} field @param {string | undefined} text @param {string} [placeholder] */
export function textControl(field, text, placeholder) {
  const input = h('input', {
    ...named(field), type: 'text', value: text ?? '', placeholder, spellcheck: 'false', autocomplete: 'off',
    onchange: () => {
      if (input.value === input.defaultValue) return;
      input.defaultValue = input.value;
      field.set(input.value.trim() || null);
    },
  });
  return input;
}

/** Takes arithmetic too. The up and down keys nudge a plain number. @param {Field} field @param {string | undefined} text @param {string} [placeholder] */
export function numberControl(field, text, placeholder, whole = false) {
  const input = textControl(field, text, placeholder);
  input.classList.add('numeric');
  input.addEventListener('keydown', event => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key], now = input.value || placeholder || '0';
    if (!way || !isNumeral(now)) return;
    event.preventDefault();
    field.set(input.value = input.defaultValue = nudged(now, way * (event.shiftKey ? 10 : 1), whole), field.key);
  });
  return input;
}

/** Moves a number by notches of its second digit. @param {string} text @param {number} notches @param {boolean} whole */
function nudged(text, notches, whole) {
  const value = Number(text), notch = Math.max(value ? 10 ** (Math.floor(Math.log10(Math.abs(value))) - 1) : 0.1, whole ? 1 : 0);
  return written(value + notches * notch, notch * 1.001);
}

/** Makes a drag along a label nudge its number. @param {HTMLElement} label @param {HTMLInputElement} input @param {Setter} set */
export function scrub(label, input, set, whole = false) {
  const start = input.value || input.placeholder;
  if (!isNumeral(start)) return;
  label.classList.add('scrub');
  label.addEventListener('pointerdown', press => {
    label.setPointerCapture(press.pointerId);
    label.onpointermove = event => {
      const notches = Math.trunc((event.clientX - press.clientX) / 5), text = nudged(start, notches, whole);
      if (text !== input.value && (notches || input.value)) set(input.value = input.defaultValue = text, press);
    };
    label.onlostpointercapture = () => { label.onpointermove = null; };
  });
}

/** A slider from 0 to 1 that works a number's field. @param {Field} field @param {HTMLInputElement} input */
export function fractionSlider(field, input) {
  const slider = h('input', {
    'data-key': `${field.key}:slider`, 'aria-label': field.label, type: 'range', min: 0, max: 1, step: 0.01, value: input.value || input.placeholder,
    oninput() { field.set(input.value = input.defaultValue = slider.value, field.key); },
  });
  return slider;
}

/** @param {Field} field @param {Value[]} values @param {number} dimensions */
export function vectorControl(field, values, dimensions) {
  const texts = Array.from({ length: Math.max(values.length, dimensions) }, (_, axis) => typeof values[axis] === 'string' ? values[axis] : undefined);
  return texts.map((text, axis) => numberControl({
    key: `${field.key}.${axis}`, label: `${field.label} ${'xyz'[axis] ?? axis}`,
    set(value, group) {
      texts[axis] = String(value ?? 0);
      field.set(texts.map(each => each ?? '0'), group);
    },
  }, text, '0'));
}

const swatchContext = /** @type {CanvasRenderingContext2D} */ (h('canvas').getContext('2d'));

/** @param {Field} field @param {string | undefined} text */
export function colorControl(field, text) {
  swatchContext.fillStyle = '#000';
  swatchContext.fillStyle = text ?? ''; // reads back as hex, or as rgba() if it is translucent
  const css = String(swatchContext.fillStyle);
  const hex = css.startsWith('#') ? css : `#${(css.match(/\d+/g) ?? []).slice(0, 3).map(n => Number(n).toString(16).padStart(2, '0')).join('')}`;
  const picker = h('input', {
    'data-key': `${field.key}:picker`, 'aria-label': field.label, type: 'color', value: hex.length === 7 ? hex : '#000000',
    onchange() { field.set(picker.value); },
  });
  return [picker, textControl(field, text)];
}

/** @param {Field} field @param {string | undefined} text @param {string[]} options @param {string[]} [descriptions] */
export function choiceControl(field, text, options, descriptions) {
  const all = text === undefined || options.includes(text) ? options : [...options, text];
  const select = h('select', { ...named(field), onchange() { field.set(select.value); } },
    all.map((option, i) => h('option', { value: option, selected: option === text, title: descriptions?.[i] }, option)));
  return select;
}

/** @param {Field} field @param {string | undefined} text */
export function switchControl(field, text) {
  const box = h('input', { ...named(field), type: 'checkbox', checked: /^(true|yes|on)$/i.test(text ?? ''), onchange() { field.set(String(box.checked)); } });
  return box;
}

/** A menu that acts on what is picked. @param {string} key @param {string} prompt @param {[string, string?][]} options @param {(option: string) => void} act */
export function adder(key, prompt, options, act) {
  const select = h('select', { class: 'add', 'data-key': `${key}:add`, 'aria-label': prompt, onchange() { act(select.value); } },
    h('option', { value: '', hidden: true }, `+ ${prompt}`), options.map(([option, title]) => h('option', { value: option, title }, spoken(option))));
  return select;
}

/** @param {string} key */
export const spoken = key => key.replaceAll('_', ' ');
