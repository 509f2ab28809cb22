// The controls for single values. Each is given its text, and a function that sets it.

import { h } from '../dom.js';
import { icon } from '../icons.js';
import { openMenu } from '../menu.js';
import { isNumeral, written } from '../numbers.js';

/** Changes that share a group are undone together. @typedef {(value: Value, group?: unknown) => void} Setter */
/** @typedef {{key: string, label: string, set: Setter}} Field */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextField */

/** @param {Field} field */
const named = field => ({ 'data-key': field.key, 'aria-label': field.label });

/** The text field of the inspector that has the focus, if one does. Its defaultValue is what the document has been given. */
export function focusedField() {
  const active = document.activeElement;
  return active?.matches('.inspector :is(input[type=text], textarea)') ? /** @type {TextField} */ (active) : null;
}

/** Whether a field holds typing that the document has not been given yet. */
export function isTyping() {
  const field = focusedField();
  return field !== null && field.value !== field.defaultValue;
}

/** Gives the document that typing. */
export function commitTyping() { focusedField()?.dispatchEvent(new Event('change')); }

/** @param {TextField} input @param {string} text */
function setText(input, text) {
  input.defaultValue = text;
  input.value = text;
}

/** @template {TextField} T @param {T} input @param {Field} field */
function committing(input, field) {
  const commit = () => {
    if (input.value === input.defaultValue) return;
    input.defaultValue = input.value;
    field.set(input.value.trim() || null);
  };
  // A field that was made anew in the midst of typing sends no change by itself.
  for (const type of ['change', 'blur']) input.addEventListener(type, commit);
  input.addEventListener('keydown', event => {
    const { key } = /** @type {KeyboardEvent} */ (event);
    if (key === 'Enter' && input instanceof HTMLInputElement) commit();
    if (key !== 'Escape') return;
    input.value = input.defaultValue;
    input.blur();
  });
  return input;
}

/** @param {Field} field @param {string | undefined} text @param {string} [placeholder] */
export const textControl = (field, text, placeholder) => committing(h('input', {
  ...named(field), type: 'text', value: text ?? '', placeholder, spellcheck: 'false', autocomplete: 'off', autocapitalize: 'off', enterkeyhint: 'done',
}), field);

/** For text that may have several lines. @param {Field} field @param {string | undefined} text */
export const paragraphControl = (field, text) => committing(h('textarea', { ...named(field), rows: 3 }, text?.trimEnd()), field);

/** Takes arithmetic too. The up and down keys nudge a plain number. @param {Field} field @param {string | undefined} text @param {string} [placeholder] */
export function numberControl(field, text, placeholder, whole = false) {
  const input = textControl(field, text, placeholder);
  input.classList.add('numeric');
  input.addEventListener('keydown', event => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key], now = input.value || placeholder || '0';
    if (!way || !isNumeral(now)) return;
    event.preventDefault();
    setText(input, nudged(now, way * (event.shiftKey ? 10 : 1), whole));
    field.set(input.value, field.key);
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
    if (press.pointerType === 'touch') return; // A finger there is scrolling.
    label.setPointerCapture(press.pointerId);
    label.onpointermove = event => {
      const notches = Math.trunc((event.clientX - press.clientX) / 5), text = nudged(start, notches, whole);
      if (text === input.value || !notches && !input.value) return;
      setText(input, text);
      set(text, press);
    };
    label.onlostpointercapture = () => { label.onpointermove = null; };
  });
}

/** A slider from 0 to 1 that works a number's field. @param {Field} field @param {HTMLInputElement} input */
export function fractionSlider(field, input) {
  const slider = h('input', {
    'data-key': `${field.key}:slider`, 'aria-label': field.label, type: 'range', min: 0, max: 1, step: 0.01, value: input.value || input.placeholder || 0,
    oninput() {
      setText(input, slider.value);
      field.set(slider.value, field.key);
    },
  });
  return slider;
}

/** A change also gives the vector as many numbers as the scene has dimensions. @param {Field} field @param {Value[]} values @param {number} dimensions */
export function vectorControl(field, values, dimensions) {
  const texts = Array.from({ length: dimensions }, (_, axis) => typeof values[axis] === 'string' ? values[axis] : undefined);
  return texts.map((text, axis) => numberControl({
    key: `${field.key}.${axis}`, label: `${field.label} ${'xyz'[axis]}`,
    set(value, group) {
      texts[axis] = String(value ?? 0);
      field.set(texts.map(each => each ?? '0'), group);
    },
  }, text, '0'));
}

const swatchContext = /** @type {CanvasRenderingContext2D} */ (h('canvas').getContext('2d'));

/** A CSS colour as #rrggbb, and its opacity as two more digits, or none if it is opaque. @param {string | undefined} text */
export function hexOf(text) {
  swatchContext.fillStyle = '#000';
  swatchContext.fillStyle = text ?? ''; // It reads back as hex, or as rgba() if it is translucent.
  const css = String(swatchContext.fillStyle);
  if (css.startsWith('#')) return { hex: css, opacity: '' };
  const [red = 0, green = 0, blue = 0, opacity = 1] = (css.match(/[\d.]+/g) ?? []).map(Number);
  /** @param {number} value */
  const digits = value => Math.min(Math.round(value), 255).toString(16).padStart(2, '0');
  return { hex: `#${digits(red)}${digits(green)}${digits(blue)}`, opacity: digits(255 * opacity) };
}

/** The picker keeps the colour's opacity, which it cannot show. @param {Field} field @param {string | undefined} text */
export function colorControl(field, text) {
  const { hex, opacity } = hexOf(text), input = textControl(field, text), group = {};
  const pick = () => {
    if (input.value === picker.value + opacity) return;
    setText(input, picker.value + opacity);
    field.set(input.value, group);
  };
  const picker = h('input', { 'data-key': `${field.key}:picker`, 'aria-label': field.label, type: 'color', value: hex, oninput: pick, onchange: pick });
  return [picker, input];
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

/** A button that adds something. @param {string} key @param {string} label @param {(button: HTMLElement) => unknown} add */
export const addButton = (key, label, add) => h('button', { class: 'add', 'data-key': `${key}:add`, onclick: event => add(event.currentTarget) }, icon('plus'), label);

/** A button that offers things to add. @param {string} key @param {string} label @param {import('../menu.js').Item[]} items */
export function addMenu(key, label, items) {
  const button = addButton(key, label, () => openMenu(button, label, items));
  button.setAttribute('aria-haspopup', 'menu');
  return button;
}

/** @param {string} key */
export const spoken = key => key.replaceAll('_', ' ');
