/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} [attributes] functions listen: onclick
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? '' : String(value));
  }
  return fill(element, ...children);
}

/** @template {Element} E @param {E} element @param {...(Child | Child[])} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(child => typeof child === 'string' || child instanceof Node));
  return element;
}

/** @param {string} id */
export const byID = id => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Buttons of which one is pressed.
 * @template {string} T
 * @param {string} label
 * @param {[T, string][]} choices each value with its name
 * @param {(value: T) => void} onChoose
 */
export function segments(label, choices, onChoose) {
  /** @param {T} chosen */
  const show = chosen => buttons.forEach((b, i) => b.setAttribute('aria-pressed', String(choices[i][0] === chosen)));
  const buttons = choices.map(([value, name]) => h('button', { 'data-choice': value, onclick() { show(value); onChoose(value); } }, name));
  show(choices[0][0]);
  return Object.assign(h('div', { class: 'segments', role: 'group', 'aria-label': label }, buttons), { show });
}

/**
 * Sizes a canvas to its box and clears it. The context it returns draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const ratio = pixelRatio(), across = Math.round(width * ratio), down = Math.round(height * ratio);
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.lineCap = context.lineJoin = 'round';
  return context;
}

/** More than two device pixels to one cost much, and show little. */
export const pixelRatio = () => Math.min(devicePixelRatio, 2);

/** @param {Element} element @param {() => void} listener @param {AbortSignal} signal */
export function onResize(element, listener, signal) {
  const observer = new ResizeObserver(listener);
  observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect());
}

/** @param {MouseEvent} event @param {Element} element @returns {Vec} */
export function pixelOf(event, element) {
  const box = element.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

/** The way that each arrow key points on the screen. @type {Record<string, Vec | undefined>} */
export const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Whether the page is laid out for a phone, upright or sideways. phone.css has the same query. */
export const isPhone = () => matchMedia('(max-width: 600px), (max-height: 500px)').matches;

export const palette = {
  sky: '#4cc2ff', amber: '#ffb447', rose: '#ff5f8f', mint: '#4fe3ae', violet: '#a78bfa', lemon: '#f7e86b',
  text: '#e4ecf7', dim: '#93a1bd', wall: '#8da2cc', rule: '#252f48', panel: '#101523',
};
