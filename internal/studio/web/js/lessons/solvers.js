import { fill, h, palette, segments } from '../dom.js';
import { Drawing } from './drawing.js';
import { computer, controls, fixed, given, p, pair, slider, tryThis, unbroken } from './kit.js';

/** @typedef {{integrator: string, path: Vec[], energy: number[], error: number, halfError: number}} Run */
/** @typedef {{seconds: number, exact: Vec[], exactFirst: Vec, runs: Run[]}} Solutions */

/** Each with its colour, and its step in the order that it is worked. */
const methods = [
  ['Euler', palette.rose, 'x′ = x + h v', 'v′ = v + h a(x)'],
  ['Semi-implicit Euler', palette.amber, 'v′ = v + h a(x)', 'x′ = x + h v′'],
  ['Midpoint', palette.lemon, 'x′ = x + h v + ½h² a(x)', 'v′ = v + h a(x + ½h v)'],
  ['Verlet', palette.mint, 'x′ = x + h v + ½h² a(x)', 'v′ = v + ½h (a(x) + a(x′))'],
  ['Leapfrog', palette.sky, 'v′ = v + h a(x + ½h v)', 'x′ = x + ½h (v + v′)'],
  ['Runge–Kutta 4', palette.violet, 'a₁ = a(x)', 'a₂ = a(x + ½h v)', 'a₃ = a(x + ½h v + ¼h² a₁)', 'a₄ = a(x + h v + ½h² a₂)',
    'x′ = x + h v + h² (a₁ + a₂ + a₃) / 6', 'v′ = v + h (a₁ + 2a₂ + 2a₃ + a₄) / 6'],
];

/** These state the problems of internal/studio/lesson/solvers.go. @type {Record<string, {min: Vec, max: Vec, statement: string}>} */
const problems = {
  orbit: {
    min: [-1.4, -1.05], max: [1.6, 1.2],
    statement: 'A planet of 1 kg starts at x = (1, 0) m with v = (0, 0.9) m/s. Its sun, at (0, 0), gives it a(x) = −x / |x|³. Its energy is ½v² − 1 / |x| = −0.595 J. It runs for 14.4 s, about three turns.',
  },
  spring: {
    min: [-0.2, -2], max: [9.8, 2],
    statement: 'A weight of 1 kg on a spring of 4 N/m starts at rest at x = 1 m, so a(x) = −4x, and exactly, x = cos 2t. Its energy is ½v² + 2x² = 2 J. The plots show x against time, for 9.6 s.',
  },
  ball: {
    min: [-1, -7.5], max: [20, 17.5],
    statement: 'A ball of 1 kg leaves (0, 0) with v = (6, 16) m/s, under a = (0, −10) m/s², so exactly, x = (6t, 16t − 5t²). Its energy is ½v² + 10 × height = 146 J. It flies for 3.2 s.',
  },
};

const steps = [0.00625, 0.0125, 0.025, 0.05, 0.1, 0.2, 0.4];

/** @type {import('./kit.js').Lesson} */
export const solvers = {
  name: 'solvers', title: 'Solvers', summary: 'Six ways to take a step, and what each gets wrong.',
  build(engine, signal) {
    const choice = { problem: 'orbit', step: 0.1 }, statement = given(), caption = h('p', { class: 'caption' });
    const panels = methods.map(([name, color]) => new Panel(name, color, signal));
    let asked = { ...choice };
    const compute = computer(engine, 'solvers', signal, () => asked = { ...choice }, (/** @type {Solutions} */ solutions) => {
      const { problem, step } = asked;
      statement.textContent = unbroken(problems[problem].statement);
      caption.textContent = `x′ is the position after the first step; the exact answer, in dashes, is then at ${place(solutions.exactFirst, problem)}. `
        + 'The error is the distance from it at the same instant, at its worst. The strip is the energy over time, and its figure the worst change from the start.';
      panels.forEach((panel, i) => panel.show(solutions, solutions.runs[i], problem, step));
    });
    /** @param {Partial<typeof choice>} change */
    const choose = change => {
      Object.assign(choice, change);
      compute();
    };
    return {
      text: [
        p('Forces change smoothly, but a computer moves in steps. A *solver*, or integrator, takes a position x, a velocity v and the acceleration a(x), and guesses x′ and v′ one step of h seconds later.'),
        p('*Euler* follows the present velocity in a straight line. It swings wide on every curve, and so gains energy. *Semi-implicit Euler* changes the velocity first and then moves. That is the same work, but on an orbit or a spring its energy only wobbles.'),
        p('Halving the step cuts the error. As the step gets short, the ratio settles at *2* for both Eulers, at *4* for midpoint, Verlet and leapfrog, and at *16* for Runge–Kutta 4. While a solver is far off, its ratio can be anything, and on the orbit, Euler is far off at every step here.'),
        p('mote uses *Verlet* unless a scene says otherwise: it is exact under plain gravity, and with a step that suits the motion, its energy does not drift.'),
        tryThis('Work out the first step by hand, and check it. Lengthen the step until the orbits break. Then throw the ball: which solvers get it right at any step?'),
        h('dl', { class: 'recipes' }, methods.flatMap(([name, , ...lines]) => [h('dt', {}, name), h('dd', {}, lines.map(line => h('span', {}, line)))])),
      ],
      figure: [
        controls(segments('Problem', [['orbit', 'Orbit'], ['spring', 'Spring'], ['ball', 'Thrown ball']], problem => choose({ problem })),
          slider('Step', steps, choice.step, step => choose({ step }), step => `h = ${step} s`)),
        statement, h('div', { class: 'six' }, panels.map(panel => panel.element)), caption,
      ],
    };
  },
};

/** @param {Vec} point @param {string} problem */
const place = (point, problem) => problem === 'spring' ? fixed(point[0], 6) : pair(point, 5);

/** Three digits, which is enough to divide one by another. @param {number} value */
const threeDigits = value => Math.abs(value) < 1e-3 ? value.toExponential(2) : Math.abs(value) >= 1e3 ? Number(value.toPrecision(3)).toLocaleString('en') : value.toPrecision(3);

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
      const oneTurn = Math.ceil(exact.length / 2.95);
      if (problem === 'orbit') path.disc([0, 0], 4, { fill: '#fff3c4' });
      path.line(points, { color, width: 1.5 });
      if (points.length < 70) for (const point of points) path.disc(point, 2.5, { fill: color });
      path.line(placed(exact, seconds / (exact.length - 1)).slice(0, problem === 'orbit' ? oneTurn : undefined), { color: '#ffffffb0', width: 1, dash: [3, 5] });
    };
    energy.paint = () => {
      const range = Math.max(Math.abs(drift), 0.05);
      energy.line([[0, 0], [1, 0]], { color: '#4a5a7d', width: 1 });
      energy.line(run.energy.map((change, i) => [i * step / seconds, change / range]), { color, width: 1.5 });
    };
    path.draw();
    energy.draw();
    const rounding = 1e-13;
    fill(this.numbers, Object.entries({
      'x′': place(run.path[1], problem),
      Error: run.error === 0 ? 'none' : `${threeDigits(run.error)} m`,
      'At h/2': run.error === 0 ? 'none' : `${threeDigits(run.halfError)} m`,
      Ratio: run.error === 0 ? '–' : threeDigits(run.error / run.halfError),
      Energy: Math.abs(drift) < rounding ? 'kept' : `${drift > 0 ? '+' : ''}${threeDigits(100 * drift)}%`.replace(/^-/, '−'),
    }).map(([name, value]) => h('div', { 'data-number': name }, h('dt', {}, name), h('dd', {}, value))));
  }
}
