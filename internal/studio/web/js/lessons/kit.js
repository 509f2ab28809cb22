// What the lessons' pages are made of.

import { h } from '../dom.js';
import { complain } from '../notices.js';

/** @typedef {import('../engine.js').Engine} Engine */
/** @typedef {import('../dom.js').Child} Child */
/** @typedef {{text: Child[], figure: Child[]}} Page */
/** @typedef {{name: string, title: string, summary: string, build(engine: Engine, signal: AbortSignal): Page}} Lesson */

/**
 * Returns a function that has the engine compute a figure again. While one is being
 * computed, any number of calls lead to one more.
 * @template Output
 * @param {Engine} engine @param {string} name @param {AbortSignal} signal
 * @param {() => object} input @param {(output: Output) => void} show
 */
export function computer(engine, name, signal, input, show) {
  let busy = false, wanted = false;
  const compute = async () => {
    wanted = true;
    if (busy) return;
    for (busy = true; wanted && !signal.aborted;) {
      wanted = false;
      await engine.ask('lesson', { name, input: input() }).then(reply => signal.aborted || show(reply.body), complain);
    }
    busy = false;
  };
  engine.on('hello', compute, signal);
  queueMicrotask(compute);
  return compute;
}

/**
 * A slider through some values.
 * @param {string} label @param {number[]} values @param {number} first @param {(value: number) => void} onSlide @param {(value: number) => string} [format]
 */
export function slider(label, values, first, onSlide, format = String) {
  const output = h('output', {}, format(first));
  const input = h('input', {
    type: 'range', name: label, min: 0, max: values.length - 1, value: values.indexOf(first), 'aria-valuetext': format(first),
    oninput() {
      input.setAttribute('aria-valuetext', output.textContent = format(values[input.valueAsNumber]));
      onSlide(values[input.valueAsNumber]);
    },
  });
  return h('label', { class: 'slider' }, h('span', {}, label), input, output);
}

/** A paragraph, in which *stars* mark a term. @param {string} text */
export const p = text => h('p', {}, text.split('*').map((piece, i) => i % 2 ? h('strong', {}, piece) : piece));

/** @param {string} text */
export const formula = text => h('p', { class: 'formula' }, text);

/** The box that states a problem's numbers. */
export const given = () => h('p', { class: 'given' });

/**
 * A number to so many places, with a true minus and never a minus zero. Noise in the last
 * bits is removed first, so that two equal numbers cannot round apart.
 * @param {number} value @param {number} places
 */
export function fixed(value, places) {
  const whole = Math.round(Number((Math.abs(value) * 10 ** places).toPrecision(10)));
  return (value < 0 && whole > 0 ? '−' : '') + (whole / 10 ** places).toFixed(places);
}

/** @param {Vec} point @param {number} places */
export const pair = (point, places) => `(${point.map(value => fixed(value, places)).join(',\u00a0')})`;

/** Keeps each equation in a text on one line. @param {string} text */
export const unbroken = text => text.replace(/ ([=/−+×]) /g, '\u00a0$1\u00a0').replace(/(\d), (?=[−\d])/g, '$1,\u00a0');

/** Rounds what is dragged, so that the numbers shown are the very ones used. @param {Vec} point */
export const tenths = point => point.map(value => Math.round(10 * value) / 10);

/** @param {string} text */
export const tryThis = text => h('p', { class: 'try' }, h('b', {}, 'Try this. '), text);

/** @param {...(Child | Child[])} children */
export const controls = (...children) => h('div', { class: 'lesson-controls' }, ...children);

/** The first row and the first column are headings. @param {string[][]} rows */
export const table = ([head, ...rows]) => h('table', {},
  h('tr', {}, head.map(cell => h('th', { scope: 'col' }, cell))),
  rows.map(([name, ...cells]) => h('tr', {}, h('th', { scope: 'row' }, name), cells.map(cell => h('td', {}, cell)))));
