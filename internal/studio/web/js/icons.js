import { h } from './dom.js';

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const paths = {
  play: 'M8 5l11 7-11 7z',
  pause: 'M8 5v14M16 5v14',
  step: 'M6 6l9 6-9 6zM19 6v12',
  reset: 'M4.5 13a7.6 7.6 0 1 0 2-6L4 9.5M4 4.5v5h5',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  move: 'M6 3.5l13 8-5.8 1.7L10.5 19z',
  push: `${ring(12, 12, 1.5)}M12 7.5V3M10 5l2-2 2 2M12 16.5V21M10 19l2 2 2-2M7.5 12H3M5 10l-2 2 2 2M16.5 12H21M19 10l2 2-2 2`,
  pull: `${ring(12, 12, 1)}M12 2.5V8M10 6l2 2 2-2M12 21.5V16M10 18l2-2 2 2M2.5 12H8M6 10l2 2-2 2M21.5 12H16M18 10l-2 2 2 2`,
  spray: [[6, 17, 2], [13, 12, 1.3], [8, 8, 1], [18, 17, 1], [19, 9, 0.7], [14, 5, 0.7]].map(([x, y, r]) => ring(x, y, r)).join(''),
  wall: `${ring(5, 19, 1.8)}${ring(19, 5, 1.8)}M6.5 17.5l11-11`,
  circle: ring(12, 12, 8),
  erase: 'M9 19l-5-5L14 4l7 7-8 8zM8.5 9.5l7 7M9 19h11',
  body: 'M8.5 3.5l12 5-5 12-12-5zM8.5 3.5l7 17',
  rope: `${ring(4, 6, 1.8)}${ring(20, 6, 1.8)}M4.4 8C6 22 18 22 19.6 8`,
  grab: 'M8 13V6.5a1.5 1.5 0 0 1 3 0V11V5a1.5 1.5 0 0 1 3 0v6V6.5a1.5 1.5 0 0 1 3 0V12V9.5a1.5 1.5 0 0 1 3 0V15a6 6 0 0 1-6 6h-1c-4 0-5.5-3-8.5-7.5a1.5 1.5 0 0 1 2.3-1.8z',
  knife: 'M3 21l7-7M8.5 12.5L18 3c3.5 4 0 10-5.5 13.5z',
  undo: 'M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  redo: 'M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  charts: 'M4 4v16h16M8 15l4-5 3 3 5-7',
  panel: 'M4 5h16v14H4zM14.5 5v14',
  help: `${ring(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 3.8 2.2c-.9.5-1.3 1-1.3 1.8M12 16.8v.2`,
  close: 'M7 7l10 10M17 7L7 17',
  plus: 'M12 6v12M6 12h12',
  share: 'M10 14a4 4 0 0 0 5.7 0l3.3-3.3A4 4 0 0 0 13.3 5l-1 1M14 10a4 4 0 0 0-5.7 0L5 13.3a4 4 0 0 0 5.7 5.7l1-1',
  more: [5, 12, 19].map(x => ring(x, 12, 0.8)).join(''),
  open: 'M3.5 18.5v-13h6l2 2.5h9v10.5z',
  trash: 'M5 7h14M9.5 7V4.5h5V7M7 7l1 13h8l1-13',
  sliders: `M4 7h9M17 7h3M4 17h3M11 17h9${ring(15, 7, 2)}${ring(9, 17, 2)}`,
};

/** @typedef {keyof typeof paths} Icon */

/** @param {Icon} name */
export function icon(name) {
  const space = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(space, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(space, 'path')).setAttribute('d', paths[name]);
  return svg;
}

/** @param {Icon} name @param {string} label @param {(event: MouseEvent) => unknown} onclick @param {string} [key] its shortcut */
export function iconButton(name, label, onclick, key) {
  return h('button', { class: 'icon', 'data-action': name, 'aria-label': label, title: key ? `${label} (${key})` : label, onclick }, icon(name));
}
