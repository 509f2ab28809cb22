import { fill, h, palette, segments } from '../dom.js';
import { add, brief, clamp, distance, dot, length, scale, sub } from '../numbers.js';
import { Drawing } from './drawing.js';
import { computer, controls, formula, p, slider, table, tryThis } from './kit.js';

/** @typedef {{position: Vec, velocity: Vec, radius: number, mass: number}} Ball */
/** @typedef {{velocities: Vec[], momentum: Vec, energy: number}} State */
/** @typedef {{time: number, centers: Vec[], normal: Vec, before: State, after: State}} Impact */
/** @typedef {{touching: boolean, frames: Vec[][] | null, step: number, impact: Impact | null}} Encounter */

const names = ['Blue', 'Green'], colors = [palette.sky, palette.mint];
/** The seconds of travel that an arrow shows. */
const arrowTime = 0.7;

/** @type {import('./kit.js').Lesson} */
export const balls = {
  name: 'balls', title: 'Two balls', summary: 'Telling that they touch, then making them bounce.',
  build(engine, signal) {
    const setup = {
      bounce: false, restitution: 1,
      /** @type {Ball[]} */
      balls: [{ position: [3, 5.6], velocity: [4, 0], radius: 1.1, mass: 1 }, { position: [12, 4.4], velocity: [-2.5, 0], radius: 1.1, mass: 1 }],
    };
    const starts = setup.balls.map(ball => ball.position);
    /** @type {Encounter | null} */ let encounter = null;
    /** When the replay began, if one is running. */ let began = 0;
    const drawing = new Drawing('Two balls', [0, 0], [16, 10], signal), results = h('div', { class: 'results tall', role: 'status' });
    const compute = computer(engine, 'balls', signal, () => setup, (/** @type {Encounter} */ next) => {
      encounter = next;
      fill(results, summary(setup.balls, next));
      drawing.draw();
    });
    drawing.paint = () => {
      if (!encounter) return;
      const frame = began ? encounter.frames?.[Math.floor((performance.now() - began) / 1000 / encounter.step)] : undefined;
      paint(drawing, setup.balls, encounter, frame);
      if (frame && !signal.aborted) requestAnimationFrame(() => drawing.draw());
      else began = 0;
      grips.forEach((grip, i) => { grip.style.width = grip.style.height = `${2 * setup.balls[i].radius * drawing.scale}px`; });
    };
    const grips = setup.balls.map((ball, i) => drawing.handle(`${names[i]} ball`, () => ball.position, point => { ball.position = point; compute(); }));
    grips.forEach(grip => grip.classList.add('unseen', 'wide'));
    setup.balls.forEach((ball, i) => drawing.handle(`${names[i]} velocity`, () => setup.bounce ? add(ball.position, ball.velocity, arrowTime) : null,
      point => { ball.velocity = scale(sub(point, ball.position), 1 / arrowTime); compute(); }));

    const replay = () => { if (!began) requestAnimationFrame(() => drawing.draw()); began = performance.now(); };
    const bouncing = h('div', { class: 'contents', hidden: true },
      h('button', { class: 'primary', onclick: replay }, 'Play'),
      slider('Green’s mass', [0.1, 0.2, 0.5, 1, 2, 5, 10], 1, mass => {
        Object.assign(setup.balls[1], { mass, radius: clamp(1.1 * mass ** 0.2, 0.7, 1.8) });
        compute();
      }, mass => `${mass} ×`),
      slider('Restitution', Array.from({ length: 11 }, (_, i) => i / 10), 1, value => { setup.restitution = value; compute(); }));
    return {
      text: [
        p('Two balls *overlap* when their centres are closer than their radii added together. That is enough to change their colour.'),
        p('To bounce them, split each velocity in two: a *normal* part, along the line between the centres, and a *tangent* part across it. Smooth balls can only push along that line, so the tangent parts never change.'),
        p('The normal parts trade an *impulse*, j. It depends on the masses, the closing speed u, and the *restitution* e: 1 is perfectly springy, and 0 is putty.'),
        formula('j = (1 + e) u / (1/m₁ + 1/m₂)'),
        p('Each ball’s velocity changes by j over its own mass, so momentum is always kept. Energy is kept only when e is 1.'),
        tryThis('Drag one ball onto the other. Then switch to Bounce, and drag the arrows’ tips. With equal masses, the normal parts simply swap.'),
      ],
      figure: [
        controls(segments('Show', [['overlap', 'Overlap'], ['bounce', 'Bounce']], mode => {
          bouncing.hidden = !(setup.bounce = mode === 'bounce');
          if (setup.bounce && encounter?.touching) setup.balls.forEach((ball, i) => { ball.position = starts[i]; });
          compute();
        }), bouncing),
        drawing.element, results,
      ],
    };
  },
};

/** @param {Drawing} d @param {Ball[]} balls @param {Encounter} encounter @param {Vec[]} [playing] the centres in a replay */
function paint(d, balls, { touching, frames, impact }, playing) {
  balls.forEach((ball, i) => {
    const color = touching ? palette.rose : colors[i];
    if (frames) d.line(frames.map(frame => frame[i]), { color: `${color}50`, width: 1.5, dash: [2, 6] });
    d.disc(playing?.[i] ?? ball.position, ball.radius * d.scale, { fill: `${color}${frames && !playing ? '50' : 'a0'}`, color });
    if (frames && !playing) d.arrow(ball.position, add(ball.position, ball.velocity, arrowTime), { color, width: 2.5 });
  });
  if (!frames) {
    d.line(balls.map(ball => ball.position), { color: palette.text, width: 1.5, dash: [3, 5] });
    for (const ball of balls) d.disc(ball.position, 3, { fill: palette.text });
  }
  if (!impact || playing) return;
  const { centers, normal, before, after } = impact;
  d.line([add(centers[0], normal, -4), add(centers[1], normal, 4)], { color: '#4a5a7d', width: 1, dash: [3, 5] });
  centers.forEach((center, i) => {
    d.disc(center, balls[i].radius * d.scale, { color: colors[i], width: 1.5, dash: [5, 5] });
    for (const state of [before, after]) {
      const velocity = scale(state.velocities[i], arrowTime), along = scale(normal, dot(velocity, normal)), fade = state === before ? '70' : '';
      const dash = state === before ? [3, 5] : [];
      d.arrow(center, add(center, along), { color: palette.amber + fade, dash });
      d.arrow(center, add(center, sub(velocity, along)), { color: palette.violet + fade, dash });
      if (state === after) d.arrow(center, add(center, velocity), { color: colors[i], width: 2.5 });
    }
  });
}

/** @param {Ball[]} balls @param {Encounter} encounter */
function summary(balls, { touching, frames, impact }) {
  const gap = distance(balls[0].position, balls[1].position), reach = balls[0].radius + balls[1].radius;
  /** @param {string} text */
  const say = text => [h('p', { class: 'caption result' }, text)];
  if (!frames) return say(`Their centres are ${gap.toFixed(2)} apart, and their radii add up to ${reach.toFixed(2)}: ${touching ? 'they overlap' : 'they are clear'}.`);
  if (!impact) return say(gap < reach ? 'They overlap already. Drag them apart.' : 'They miss. Aim an arrow at the other ball.');
  const { normal } = impact, tangent = [-normal[1], normal[0]];
  /** @param {number} value */
  const fixed = value => (Math.abs(value) < 0.005 ? 0 : value).toFixed(2);
  /** @param {string} name @param {State} state */
  const row = (name, state) => [name, ...[normal, tangent].flatMap(axis => state.velocities.map(v => fixed(dot(v, axis)))), fixed(length(state.momentum)), brief(state.energy)];
  return [
    table([['', 'Blue normal', 'Green normal', 'Blue tangent', 'Green tangent', 'Momentum', 'Energy'], row('Before', impact.before), row('After', impact.after)]),
    h('p', { class: 'caption legend' }, h('i', { class: 'amber' }, 'normal part'), h('i', { class: 'violet' }, 'tangent part'), 'Dashed arrows are before the impact, and solid ones after.'),
  ];
}
