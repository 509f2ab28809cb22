import { fill, h, palette, segments } from '../dom.js';
import { brief } from '../numbers.js';
import { Drawing } from './drawing.js';
import { computer, controls, p, slider, tryThis } from './kit.js';

/** @typedef {{integrator: string, path: Vec[], energy: number[], error: number}} Run */
/** @typedef {{seconds: number, exact: Vec[], runs: Run[]}} Solutions */

const methods = [
  ['Euler', palette.rose], ['Semi-implicit Euler', palette.amber], ['Midpoint', palette.lemon],
  ['Verlet', palette.mint], ['Leapfrog', palette.sky], ['Runge–Kutta 4', palette.violet],
];

/** @type {Record<string, {min: Vec, max: Vec, caption: string}>} */
const problems = {
  ball: { min: [-1, -3.5], max: [19, 15], caption: 'The path of a ball under gravity alone.' },
  spring: { min: [-0.2, -2], max: [9.6, 2], caption: 'How far a weight on a spring is stretched, against time.' },
  orbit: { min: [-1.7, -1.6], max: [2.2, 1.6], caption: 'Three turns of a planet round its sun.' },
};

/** @type {import('./kit.js').Lesson} */
export const solvers = {
  name: 'solvers', title: 'Solvers', summary: 'Six ways to take a step, and what each gets wrong.',
  build(engine, signal) {
    const choice = { problem: 'orbit', step: 0.1 }, caption = h('p', { class: 'caption' });
    const panels = methods.map(([name, color]) => new Panel(name, color, signal));
    let asked = { ...choice };
    const compute = computer(engine, 'solvers', signal, () => asked = { ...choice }, (/** @type {Solutions} */ solutions) => {
      caption.textContent = `${problems[asked.problem].caption} The dashes are the exact answer. Under each is its energy over time, which should stay level.`;
      panels.forEach((panel, i) => panel.show(solutions, solutions.runs[i], asked.problem, asked.step));
    });
    return {
      text: [
        p('Forces change smoothly, but a computer moves in steps. A *solver*, or integrator, guesses where a particle will be one step later.'),
        p('*Euler* follows the present velocity in a straight line. It swings wide on every curve, and so gains energy. *Semi-implicit Euler* changes the velocity first and then moves: the same work, but its energy only wobbles.'),
        p('*Midpoint*, *Verlet* and *leapfrog* take account of the middle of the step. Halve the step, and their error falls to a quarter. *Runge–Kutta 4* samples the force four times, and its error falls to a sixteenth.'),
        p('mote uses Verlet unless a scene says otherwise: it is exact under plain gravity, and its energy does not drift.'),
        tryThis('Lengthen the step until the orbits break. Then throw the ball: which solvers get it right at any step?'),
      ],
      figure: [
        controls(segments('Problem', [['orbit', 'Orbit'], ['spring', 'Spring'], ['ball', 'Thrown ball']], problem => { choice.problem = problem; compute(); }),
          slider('Step', [0.005, 0.0125, 0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5], choice.step, step => { choice.step = step; compute(); }, step => `${step} s`)),
        h('div', { class: 'six' }, panels.map(panel => panel.element)), caption,
      ],
    };
  },
};

/** One integrator's path, energy and error. */
class Panel {
  numbers = h('dl');

  /** @param {string} name @param {string} color @param {AbortSignal} signal */
  constructor(name, color, signal) {
    this.color = color;
    this.path = new Drawing(`The path by ${name}`, [0, 0], [1, 1], signal);
    this.energy = new Drawing(`The energy by ${name}`, [0, -1.1], [1, 1.1], signal, true);
    const title = h('h2', {}, name);
    title.style.color = color;
    this.energy.element.classList.add('strip');
    this.element = h('section', { 'data-solver': name }, title, this.path.element, this.energy.element, this.numbers);
  }

  /** @param {Solutions} solutions @param {Run} run @param {string} problem @param {number} step */
  show({ exact, seconds }, run, problem, step) {
    const { path, energy, color } = this, { min, max } = problems[problem], overTime = problem === 'spring';
    /** @param {Vec[]} points @param {number} interval */
    const placed = (points, interval) => overTime ? points.map(([x], i) => [i * interval, x]) : points;
    const points = placed(run.path, step), drift = run.energy.reduce((a, b) => Math.abs(a) > Math.abs(b) ? a : b);
    Object.assign(path, { min, max, stretch: overTime });
    path.paint = () => {
      if (problem === 'orbit') path.disc([0, 0], 4, { fill: '#fff3c4' });
      path.line(points, { color, width: 1.5 });
      if (points.length < 70) for (const point of points) path.disc(point, 2.5, { fill: color });
      path.line(placed(exact, seconds / (exact.length - 1)).slice(0, problem === 'orbit' ? exact.length / 3 + 1 : undefined), { color: '#ffffffb0', width: 1, dash: [3, 5] });
    };
    energy.paint = () => {
      const range = Math.max(Math.abs(drift), 0.05);
      energy.line([[0, 0], [1, 0]], { color: '#4a5a7d', width: 1 });
      energy.line(run.energy.map((change, i) => [i * step / seconds, change / range]), { color, width: 1.5 });
    };
    path.draw();
    energy.draw();
    fill(this.numbers, h('dt', {}, 'Worst error'), h('dd', {}, brief(run.error, 2)),
      h('dt', {}, 'Energy off by'), h('dd', {}, Math.abs(drift) < 1e-5 ? '< 0.001%' : `${drift > 0 ? '+' : ''}${brief(100 * drift, 2)}%`));
  }
}
