import { fill, h, palette, segments } from '../dom.js';
import { add, counted, distance, sub } from '../numbers.js';
import { Drawing } from './drawing.js';
import { computer, controls, fixed, formula, given, p, pair, tenths, tryThis, unbroken } from './kit.js';

/** @typedef {{from: Vec, to: Vec, wall: Vec[], center: Vec, radius: number}} Layout */
/** @typedef {{hit: {point: Vec, normal: Vec, fraction: number} | null, path: Vec[]}} Meeting */

/** @type {import('./kit.js').Lesson} */
export const wall = {
  name: 'wall', title: 'Hitting a wall', summary: 'Where a path meets a line or a circle, and what happens next.',
  build(engine, signal) {
    /** @type {Layout} */
    const layout = { from: [2.5, 7.5], to: [9.5, 0.8], wall: [[2, 2], [10, 3.4]], center: [12.5, 6.5], radius: 1.8 };
    let mode = 'meet', asked = layout;
    const drawing = new Drawing('One step of travel, a wall and a circle', [0, 0], [16, 10], signal), caption = h('p', { class: 'caption result', role: 'status' });
    const statement = given();
    drawing.ruled = true;
    const compute = computer(engine, 'wall', signal, () => asked = structuredClone(layout), (/** @type {Meeting} */ meeting) => {
      const shown = asked;
      fill(statement, describe(shown).map(line => h('span', {}, unbroken(line))));
      drawing.paint = () => { caption.textContent = paint(drawing, shown, meeting, mode); };
      drawing.draw();
    });
    /** @param {string} label @param {any} holder @param {string | number} key */
    const handle = (label, holder, key) => drawing.handle(label, () => holder[key], point => {
      holder[key] = tenths(point);
      compute();
    });
    handle('End of the step', layout, 'to');
    handle('Start of the step', layout, 'from');
    handle('One end of the wall', layout.wall, 0);
    handle('Other end of the wall', layout.wall, 1);
    handle('Circle', layout, 'center');
    drawing.onPress(point => {
      layout.to = tenths(point);
      compute();
    });
    return {
      text: [
        p('A fast particle can start a step on one side of a thin wall and end it on the other. Looking only at where it ends would miss the hit. So the engine tests the whole step, as a *segment*.'),
        formula('point = start + t × travel'),
        p('A wall from A to B has a *normal*, n: a direction of length 1, square to it. The step reaches the wall’s line at'),
        formula('t = (A − start) · n / (travel · n)'),
        p('For a circle, solve |point − centre| = radius, which is a quadratic in t. There is a hit if t lies between 0 and 1, and for a wall, if the point lies between A and B. The least t comes first.'),
        p('To bounce, reverse the part of the velocity along the normal, and keep the rest.'),
        formula('v′ = v − 2 (v · n) n'),
        p('It is tempting to *stop at the wall* until the next step, but that loses distance at every bounce. mote *carries the remaining distance* along the new direction, through as many bounces as it takes.'),
        tryThis('Click or tap to aim the step. Drag the rings to move things, and find a step that bounces twice.'),
      ],
      figure: [
        controls(segments('Show', [['meet', 'Meet'], ['stop', 'Stop there'], ['carry', 'Carry on']], chosen => {
          mode = chosen;
          drawing.draw();
        })),
        drawing.element, statement, caption,
      ],
    };
  },
};

/** @param {Layout} layout */
const describe = ({ from, to, wall, center, radius }) => [
  `The step starts at ${pair(from, 1)}, and its travel is ${pair(sub(to, from), 1)}.`,
  `The wall runs from A = ${pair(wall[0], 1)} to B = ${pair(wall[1], 1)}. The circle has centre ${pair(center, 1)} and radius ${radius}.`,
];

/** @param {Drawing} d @param {Layout} layout @param {Meeting} meeting @param {string} mode @returns {string} what it shows, in words */
function paint(d, { from, to, wall, center, radius }, { hit, path }, mode) {
  d.disc(center, radius * d.scale, { color: palette.wall, fill: `${palette.rule}80`, width: 2.5 });
  d.line(wall, { color: palette.wall, width: 3 });
  d.text('start', from, { shift: [0, -22] });
  wall.forEach((end, i) => d.text('AB'[i], end, { shift: [0, -22] }));
  const travel = distance(from, to), pen = { color: palette.sky, width: 2.5 };
  if (!hit) {
    d.arrow(from, to, pen);
    return 'This step meets nothing.';
  }
  d.arrow(hit.point, to, { color: `${palette.sky}70`, dash: [4, 7] });
  d.line([from, hit.point], pen);
  const left = travel * (1 - hit.fraction), end = path[path.length - 1], bounces = path.length - 2;
  if (mode === 'meet') {
    d.disc(hit.point, 7, { fill: palette.amber });
    return `They meet at t = ${fixed(hit.fraction, 3)}, at ${pair(hit.point, 2)}, where n = ${pair(hit.normal, 3)}.`;
  }
  d.arrow(hit.point, add(hit.point, hit.normal, 1.4), { color: palette.text, width: 1.5 });
  d.text('n', add(hit.point, hit.normal, 1.7), { color: palette.text });
  if (mode === 'stop') {
    d.line(path.slice(1), { color: palette.rose, dash: [4, 7] });
    d.disc(end, 7, { color: palette.rose });
    d.text('where it should be', end, { color: palette.rose, shift: [0, -20] });
    d.disc(hit.point, 8, { fill: palette.sky });
    return `It stops at the wall, and loses (1 − t) × ${fixed(travel, 2)} = ${fixed(left, 2)} of its travel.`;
  }
  d.line(path.slice(1), { color: palette.mint, width: 2.5 });
  for (const point of path.slice(1, -1)) d.disc(point, 4, { fill: palette.amber });
  d.disc(end, 8, { fill: palette.mint });
  return `It carries the remaining ${fixed(left, 2)} of its ${fixed(travel, 2)} through ${counted(bounces, 'bounce')}, and ends at ${pair(end, 2)}.`;
}
