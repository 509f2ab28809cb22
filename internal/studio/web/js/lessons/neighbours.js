import { fill, h, palette, segments } from '../dom.js';
import { add, brief, distance, duration, scale } from '../numbers.js';
import { Drawing } from './drawing.js';
import { computer, controls, fixed, formula, given, p, slider, table, tryThis } from './kit.js';

/** @typedef {{pairs: number, seconds: number}} Work */
/** @typedef {{x: number[], y: number[], touching: boolean[], radius: number, size: Vec, cell: number, brute: Work, hash: Work, same: boolean}} Gas */

/** @type {import('./kit.js').Lesson} */
export const neighbours = {
  name: 'neighbours', title: 'Finding neighbours', summary: 'Why testing every pair is too slow, and how cells fix it.',
  build(engine, signal) {
    let count = 200, method = 'hash', running = true, pointer = [8, 5];
    /** @type {Gas | null} */ let gas = null;
    /** The latest steps, whose times are averaged. @type {Gas[]} */ let recent = [];
    const drawing = new Drawing('A gas, with the balls that the one at the pointer must be tested against', [-0.1, -0.1], [16.1, 10.1], signal);
    const results = h('div', { class: 'results' }), caption = h('p', { class: 'caption' }), statement = given();

    const compute = computer(engine, 'neighbours', signal, () => ({ count }), (/** @type {Gas} */ next) => {
      recent = [...recent.filter(step => step.x.length === next.x.length).slice(-90), gas = next];
      drawing.draw();
      statement.textContent = `The box is ${next.size.join(' × ')} m, and holds n = ${brief(next.x.length)} balls of radius ${fixed(next.radius, 3)} m. A cell is ${fixed(next.cell, 3)} m wide.`;
      fill(results, summary(next, recent));
      if (running) requestAnimationFrame(() => running && compute());
    });
    drawing.paint = () => {
      if (gas) caption.textContent = `The ball nearest the pointer is tested against ${brief(paint(drawing, gas, pointer, method))} of the other ${brief(gas.x.length - 1)}.`;
    };
    /** @param {Vec} point */
    const aim = point => { pointer = point; drawing.draw(); };
    drawing.canvas.addEventListener('pointermove', event => aim(drawing.pointOf(event)));
    drawing.onPress(aim);
    drawing.handle('Pointer', () => pointer, aim).classList.add('unseen');
    const pause = h('button', {
      class: 'steady',
      onclick() {
        running = !running;
        pause.textContent = running ? 'Pause' : 'Play';
        compute();
      },
    }, 'Pause');

    return {
      text: [
        p('Before two balls can bounce, the engine has to notice that they meet. The plain way is *brute force*: test every ball against every other.'),
        formula('pairs = n (n − 1) / 2'),
        p('Ten times the balls is a hundred times the work, and nearly all of it is spent on pairs that are nowhere near each other.'),
        p('A *spatial hash* cuts space into cells, each wider than a ball and its travel in one step, and files every ball under its cell. A ball can then only meet those in its own cell and the eight round it. The work grows with the count, not with its square.'),
        p('The engine is running the same gas both ways, and timing each step.'),
        tryThis('Point at the gas, or tap it, to see the nine cells. Then slide the count up, and watch the two times part.'),
      ],
      figure: [
        controls(segments('Method', [['hash', 'Spatial hash'], ['brute', 'Brute force']], chosen => { method = chosen; drawing.draw(); }),
          slider('Balls', [50, 100, 200, 500, 1000, 2000, 5000, 10000], count, value => { count = value; compute(); }, brief), pause),
        drawing.element, statement, caption, results,
      ],
    };
  },
};

/** @param {Drawing} d @param {Gas} gas @param {Vec} pointer @param {string} method @returns {number} the balls tested */
function paint(d, gas, pointer, method) {
  const all = gas.x.map((x, i) => [x, gas.y[i]]), chosen = all.reduce((a, b) => distance(a, pointer) < distance(b, pointer) ? a : b);
  /** @param {Vec} point */
  const cellOf = point => point.map(value => Math.floor(value / gas.cell));
  const home = cellOf(chosen), tested = new Set(all.filter(ball => ball !== chosen && (method === 'brute' || distance(cellOf(ball), home) < 1.5)));
  d.c.save();
  d.box([0, 0], gas.size, { fill: palette.panel, color: '#4a5a7d' });
  d.c.clip();
  if (method === 'hash') {
    const rule = { color: gas.cell * d.scale > 12 ? palette.rule : '#182036', width: 1 };
    for (let x = 0; x < gas.size[0]; x += gas.cell) d.line([[x, 0], [x, gas.size[1]]], rule);
    for (let y = 0; y < gas.size[1]; y += gas.cell) d.line([[0, y], [gas.size[0], y]], rule);
    d.box(scale(add(home, [-1, -1]), gas.cell), scale(add(home, [2, 2]), gas.cell), { fill: `${palette.amber}1c`, color: palette.amber, width: 1.5 });
    d.box(scale(home, gas.cell), scale(add(home, [1, 1]), gas.cell), { fill: `${palette.amber}24` });
  }
  const faint = tested.size > 100, stride = Math.ceil(tested.size / 600);
  [...tested].forEach((ball, i) => i % stride || d.line([chosen, ball], { color: `${palette.amber}${faint ? '30' : 'b0'}`, width: 1 }));
  all.forEach((ball, i) => d.disc(ball, gas.radius * d.scale, {
    fill: ball === chosen ? '#fff' : tested.has(ball) ? palette.amber : gas.touching[i] ? '#7fd3ff' : '#2f7fb0',
  }));
  d.c.restore();
  return tested.size;
}

/** The mean of all but the slowest tenth. A browser's clock is coarser than one step, so a median would be 0. @param {number[]} times */
function typical(times) {
  const usual = times.sort((a, b) => a - b).slice(0, Math.ceil(0.9 * times.length));
  return usual.reduce((sum, time) => sum + time, 0) / usual.length;
}

/** @param {Gas} gas @param {Gas[]} recent */
function summary(gas, recent) {
  const [brute, hash] = /** @type {const} */ (['brute', 'hash']).map(way => typical(recent.map(step => step[way].seconds)));
  /** @param {number} seconds */
  const time = seconds => seconds > 0 ? duration(seconds) : 'too quick to time';
  return [
    table([
      ['', 'Pairs to test', 'Time for a step'],
      ['Brute force', brief(gas.brute.pairs), time(brute)],
      ['Spatial hash', brief(gas.hash.pairs), time(hash)],
      ['Ratio', `${brief(gas.brute.pairs / gas.hash.pairs)} ×`, hash > 0 && brute > 0 ? `${brief(brute / hash, 2)} ×` : '–'],
    ]),
    h('p', { class: 'caption' }, gas.same ? 'Both gases are the same, to the last bit.' : 'The two gases differ.'),
  ];
}
