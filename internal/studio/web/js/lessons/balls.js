import { fill, h, palette, segments } from '../dom.js';
import { add, clamp, distance, dot, scale, sub } from '../numbers.js';
import { Drawing } from './drawing.js';
import { computer, controls, fixed, formula, given, p, pair, slider, table, tenths, tryThis, unbroken } from './kit.js';

/** @typedef {{position: Vec, velocity: Vec, radius: number, mass: number}} Ball */
/** @typedef {{velocities: Vec[], momentum: Vec, energy: number}} State */
/** @typedef {{time: number, centers: Vec[], normal: Vec, closing: number, impulse: number, before: State, after: State}} Impact */
/** @typedef {{overlap: number, impact: Impact | null}} Encounter */

const names = ['Blue', 'Green'], colors = [palette.sky, palette.mint];
const size = [16, 10];
/** The seconds of travel that an arrow shows. */
const arrowTime = 0.5;
/** A replay reaches the impact within so many seconds, and goes on for as long after it. */
const longestLead = 2.5;

/** @type {import('./kit.js').Lesson} */
export const balls = {
  name: 'balls', title: 'Two balls', summary: 'Telling that they touch, then making them bounce.',
  build(engine, signal) {
    const setup = {
      restitution: 1,
      /** @type {Ball[]} */
      balls: [{ position: [3, 5.6], velocity: [4, 0], radius: 1, mass: 1 }, { position: [12, 4.4], velocity: [-2.5, 0], radius: 1, mass: 1 }],
    };
    const starts = setup.balls.map(ball => ball.position);
    let bounce = false, asked = structuredClone(setup);
    /** @type {Encounter | null} */ let encounter = null;
    /** When the replay began, if one is running. */ let began = 0;
    const drawing = new Drawing('Two balls', [0, 0], size, signal), statement = given(), results = h('div', { class: 'results tall', role: 'status' });
    drawing.ruled = true;
    const compute = computer(engine, 'balls', signal, () => asked = structuredClone(setup), (/** @type {Encounter} */ next) => {
      const shown = asked.balls;
      encounter = next;
      fill(statement, shown.map((ball, i) => h('span', {}, describe(ball, names[i], bounce))));
      fill(results, bounce ? bounceSummary(next) : overlapSummary(shown, next));
      drawing.paint = () => {
        const playing = began ? replayed(shown, next, (performance.now() - began) / 1000) : undefined;
        paint(drawing, shown, next, bounce, playing);
        if (playing && !signal.aborted) requestAnimationFrame(() => drawing.draw());
        else began = 0;
        grips.forEach((grip, i) => { grip.style.width = grip.style.height = `${2 * shown[i].radius * drawing.scale}px`; });
      };
      drawing.draw();
    });
    /** Keeps each arrow's tip in the picture. */
    const update = () => {
      for (const ball of setup.balls) {
        ball.position = tenths(ball.position);
        ball.velocity = tenths(ball.velocity.map((v, axis) => clamp(v, -ball.position[axis] / arrowTime, (size[axis] - ball.position[axis]) / arrowTime)));
      }
      compute();
    };
    const grips = setup.balls.map((ball, i) => drawing.handle(`${names[i]} ball`, () => ball.position, point => {
      ball.position = point;
      update();
    }));
    grips.forEach(grip => grip.classList.add('unseen', 'wide'));
    setup.balls.forEach((ball, i) => drawing.handle(`${names[i]} velocity`, () => bounce ? add(ball.position, ball.velocity, arrowTime) : null, point => {
      ball.velocity = scale(sub(point, ball.position), 1 / arrowTime);
      update();
    }));

    const replay = () => {
      if (!began) requestAnimationFrame(() => drawing.draw());
      began = performance.now();
    };
    const bouncing = h('div', { class: 'contents', hidden: true },
      h('button', { class: 'primary', onclick: replay }, 'Play'),
      slider('Green’s mass', [0.1, 0.2, 0.5, 1, 2, 5, 10], 1, mass => {
        Object.assign(setup.balls[1], { mass, radius: tenths([mass ** 0.2])[0] });
        update();
      }, mass => `${mass} kg`),
      slider('Restitution', Array.from({ length: 11 }, (_, i) => i / 10), 1, value => {
        setup.restitution = value;
        update();
      }, value => `e = ${value}`));
    return {
      text: [
        p('Two balls *overlap* when their centres are closer than their radii added together. That is enough to change their colour.'),
        p('To bounce them, split each velocity in two: a *normal* part, along the line n from Blue’s centre to Green’s, and a *tangent* part across it. Smooth balls can only push along that line, so the tangent parts never change.'),
        p('The normal parts trade an *impulse*, j. It depends on the masses, on the closing speed u, which is Blue’s normal part less Green’s, and on the *restitution* e: 1 is perfectly springy, and 0 is putty.'),
        formula('j = (1 + e) u / (1/m₁ + 1/m₂)'),
        p('Blue’s normal part falls by j/m₁, and Green’s rises by j/m₂, so *momentum*, the sum of m v, is always kept. *Energy*, the sum of ½ m v², is kept only when e is 1.'),
        tryThis('Drag one ball onto the other. Then switch to Bounce, and drag the arrows’ tips. With equal masses and e = 1, the normal parts simply swap.'),
      ],
      figure: [
        controls(segments('Show', [['overlap', 'Overlap'], ['bounce', 'Bounce']], mode => {
          bounce = mode === 'bounce';
          bouncing.hidden = !bounce;
          if (bounce && encounter && encounter.overlap > 0) setup.balls.forEach((ball, i) => { ball.position = starts[i]; });
          update();
        }), bouncing),
        drawing.element, statement, results,
      ],
    };
  },
};

/** @param {Ball} ball @param {string} name @param {boolean} moving */
function describe({ position, velocity, radius, mass }, name, moving) {
  const place = `${name} is at ${pair(position, 1)} m, with radius ${fixed(radius, 1)} m`;
  return moving ? `${place}, mass ${mass} kg and velocity ${pair(velocity, 1)} m/s.` : `${place}.`;
}

/** The centres some seconds into a replay, or undefined once it is over. A far impact is played faster. @param {Ball[]} balls @param {Encounter} encounter @param {number} seconds */
function replayed(balls, { impact, overlap }, seconds) {
  const pace = Math.max((impact?.time ?? 0) / longestLead, 1), time = pace * seconds;
  if (overlap > 0 || time > (impact?.time ?? 0) + pace * longestLead) return undefined;
  return balls.map((ball, i) => impact && time > impact.time
    ? add(impact.centers[i], impact.after.velocities[i], time - impact.time) : add(ball.position, ball.velocity, time));
}

/** @param {Vec} point */
const isInSight = point => point.every((value, axis) => value >= 0 && value <= size[axis]);

/** @param {Drawing} d @param {Ball[]} balls @param {Encounter} encounter @param {boolean} bounce @param {Vec[]} [playing] the centres in a replay */
function paint(d, balls, { overlap, impact }, bounce, playing) {
  const forEver = 1000; // seconds
  balls.forEach(({ position, velocity, radius }, i) => {
    const color = overlap > 0 ? palette.rose : colors[i];
    const course = impact ? [impact.centers[i], add(impact.centers[i], impact.after.velocities[i], forEver)] : [add(position, velocity, forEver)];
    if (bounce && overlap <= 0) d.line([position, ...course], { color: `${color}50`, width: 1.5, dash: [2, 6] });
    d.disc(playing?.[i] ?? position, radius * d.scale, { fill: `${color}${bounce && !playing ? '50' : 'a0'}`, color });
    if (bounce && !playing) d.arrow(position, add(position, velocity, arrowTime), { color, width: 2.5 });
  });
  if (!bounce) {
    d.line(balls.map(ball => ball.position), { color: palette.text, width: 1.5, dash: [3, 5] });
    for (const ball of balls) d.disc(ball.position, 3, { fill: palette.text });
  } else if (impact && !playing && impact.centers.every(isInSight)) {
    paintImpact(d, balls, impact);
  }
}

/** @param {Drawing} d @param {Ball[]} balls @param {Impact} impact */
function paintImpact(d, balls, { centers, normal, before, after }) {
  const arrows = centers.flatMap((center, i) => [before, after].flatMap(state => {
    const velocity = state.velocities[i], along = scale(normal, dot(velocity, normal));
    const fade = state === before ? '70' : '', dash = state === before ? [3, 5] : [];
    return [
      { center, way: along, pen: { color: palette.amber + fade, dash } },
      { center, way: sub(velocity, along), pen: { color: palette.violet + fade, dash } },
      ...state === after ? [{ center, way: velocity, pen: { color: colors[i], width: 2.5 } }] : [],
    ];
  }));
  // They all shrink alike, until every tip is in the picture.
  const seconds = Math.min(arrowTime, ...arrows.flatMap(({ center, way }) =>
    way.map((speed, axis) => speed === 0 ? Infinity : ((speed > 0 ? size[axis] : 0) - center[axis]) / speed)));
  d.line([add(centers[0], normal, -4), add(centers[1], normal, 4)], { color: '#4a5a7d', width: 1, dash: [3, 5] });
  centers.forEach((center, i) => d.disc(center, balls[i].radius * d.scale, { color: colors[i], width: 1.5, dash: [5, 5] }));
  for (const { center, way, pen } of arrows) d.arrow(center, add(center, way, seconds), pen);
}

/** @param {string} text */
const say = text => h('p', { class: 'caption result' }, unbroken(text));

/** @param {Ball[]} balls @param {Encounter} encounter */
function overlapSummary([a, b], { overlap }) {
  const [across, down] = sub(b.position, a.position).map(value => fixed(Math.abs(value), 1));
  const verdict = overlap > 0 ? 'they overlap' : overlap < 0 ? 'they are clear' : 'they just touch';
  return say(`Their centres are √(${across}² + ${down}²) = ${fixed(distance(a.position, b.position), 3)} m apart, and their radii add up to ${fixed(a.radius + b.radius, 1)} m: ${verdict}.`);
}

/** @param {Encounter} encounter */
function bounceSummary({ overlap, impact }) {
  if (overlap > 0) return say('They overlap already. Drag them apart.');
  if (!impact) return say('They miss. Aim an arrow at the other ball.');
  const { time, centers, normal, closing, impulse } = impact, tangent = [-normal[1], normal[0]];
  /** @param {string} name @param {State} state */
  const row = (name, state) => [
    name, ...[normal, tangent].flatMap(axis => state.velocities.map(v => fixed(dot(v, axis), 2))), pair(state.momentum, 2), fixed(state.energy, 3),
  ];
  return [
    say(`They hit after ${fixed(time, 3)} s${centers.every(isInSight) ? '' : ', outside the picture'}, with n = ${pair(normal, 3)}. So u = ${fixed(closing, 3)} m/s, and j = ${fixed(impulse, 3)} kg m/s.`),
    table([['', 'Blue normal', 'Green normal', 'Blue tangent', 'Green tangent', 'Momentum (kg m/s)', 'Energy (J)'], row('Before', impact.before), row('After', impact.after)]),
    h('p', { class: 'caption legend' }, h('i', { class: 'amber' }, 'normal part'), h('i', { class: 'violet' }, 'tangent part, a quarter turn anticlockwise from n'),
      'Dashed arrows are before the impact, and solid ones after.'),
  ];
}
