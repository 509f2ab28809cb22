// Finding and moving the parts of a scene that stand somewhere: colliders, bodies, joints, emitters, forces and zones.
// Each is dragged by where it starts.

import { add, clamp, distance, dot, isNumeral, scale, sub, written } from '../numbers.js';

/** @typedef {import('./camera.js').Camera} Camera */
/** A part, and the points of it that a drag would move. @typedef {{part: Part, points: Point[]}} Grip */

const withEnds = ['segment', 'polyline', 'polygon', 'capsule', 'cylinder', 'cone'];

/** @param {Point[]} points */
export const middle = points => scale(points.reduce((sum, p) => add(sum, p.at), [0, 0, 0]), 1 / points.length);

/** Whether a part is dragged by a marker, since it has no outline in the picture. @param {Part} part @param {Camera} camera */
export const isMarked = (part, camera) => camera.distance > 0 || part.list !== 'colliders' || ['plane', 'grid'].includes(part.shape);

/** @param {Part} part */
export const shapePoints = part => part.points.filter(p => p.path.includes(part.shape));

/** The points that can be dragged by themselves. @param {Part} part */
export const endsOf = part => withEnds.includes(part.shape) && part.points.length <= 64 ? shapePoints(part) : [];

/** Where a part's marker stands. @param {Part} part */
export function anchorOf(part) {
  const own = part.points.filter(p => !p.path.includes(part.shape) && !p.path.includes('motion'));
  return middle([own, shapePoints(part), part.points].find(points => points.length > 0) ?? []);
}

/** A part's outline in pixels, in two dimensions. @param {Part} part @param {Camera} camera @returns {Vec[]} */
export function outlineOf(part, camera) {
  let points = shapePoints(part).map(p => p.at);
  if (camera.distance > 0 || points.length === 0 || part.shape === 'shapes') return [];
  if (part.shape === 'circle') {
    const [center] = points;
    points = Array.from({ length: 65 }, (_, i) => add(center, [Math.cos(i * Math.PI / 32), Math.sin(i * Math.PI / 32), 0], part.radius));
  } else if (part.shape === 'capsule') {
    const ends = points, [x, y] = sub(ends[0], ends[1]), heading = Math.atan2(y, x);
    points = ends.flatMap((end, k) => Array.from({ length: 33 }, (_, i) => {
      const angle = heading + (k - 0.5 + i / 32) * Math.PI;
      return add(end, [Math.cos(angle), Math.sin(angle), 0], part.radius);
    }));
    points.push(points[0]);
  } else if (part.shape === 'box') {
    const center = middle(shapePoints(part)), [x, y] = sub(points[1], center), angle = part.rotate * Math.PI / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    points = [[x, y], [-x, y], [-x, -y], [x, -y], [x, y]].map(([u, v]) => add(center, [u * cos - v * sin, u * sin + v * cos, 0]));
  } else if (part.shape === 'polygon') {
    points.push(points[0]);
  }
  return points.map(p => camera.project(p).slice(0, 2));
}

/**
 * What a drag from a pixel would move.
 * @param {Part[]} parts @param {Vec} pixel @param {Camera} camera @param {number} reach in pixels
 * @param {boolean} unmoved bodies are still where they start @returns {Grip | null}
 */
export function gripAt(parts, pixel, camera, reach, unmoved) {
  /** @param {Vec} point */
  const gapTo = point => { const seen = camera.project(point); return seen[2] > 0 ? distance(pixel, seen) : Infinity; };
  let best = null, least = reach;
  for (const part of parts) {
    const gaps = [isMarked(part, camera) ? gapTo(anchorOf(part)) - reach / 2 : Infinity];
    const solid = !part.hollow && ['circle', 'capsule', 'box', 'polygon'].includes(part.shape);
    if (part.list === 'colliders' || part.list === 'bodies' && unmoved) gaps.push(gapToOutline(pixel, outlineOf(part, camera), solid, reach));
    const end = endsOf(part).find(p => gapTo(p.at) < Math.min(reach * 0.75, gaps[0] + reach / 2)), gap = end ? -1 : Math.min(...gaps);
    if (gap <= least) [best, least] = [{ part, points: end ? part.points.filter(p => distance(p.at, end.at) === 0) : part.points }, gap];
  }
  return best;
}

/** @param {Vec} pixel @param {Vec[]} outline @param {boolean} solid @param {number} reach */
function gapToOutline(pixel, outline, solid, reach) {
  let least = Infinity, inside = false;
  for (let i = 1; i < outline.length; i++) {
    const from = outline[i - 1], along = sub(outline[i], from), offset = sub(pixel, from);
    least = Math.min(least, distance(offset, scale(along, clamp(dot(offset, along) / (dot(along, along) || 1), 0, 1))));
    if (offset[1] < 0 !== offset[1] < along[1] && offset[0] < along[0] * offset[1] / along[1]) inside = !inside;
  }
  return solid && inside ? Math.min(least, reach * 0.9) : least;
}

/**
 * Returns a function that gives the edits which move a grip from where it is now.
 * @param {Grip} grip @param {import('../document/document.js').SceneDocument} scene @param {number} dimensions
 * @returns {(shift: Vec, grain: number) => Edit[]}
 */
export function mover({ part, points }, scene, dimensions) {
  const entry = [part.list, String(part.index)];
  const before = part.points.map(point => ({ ...point, moves: points.includes(point), text: scene.valueAt([...entry, ...point.path]) }));
  return (shift, grain) => {
    /** @type {Map<string, Edit>} */ const edits = new Map();
    for (const { path, at, moves, text } of before) {
      const inList = isNumeral(path.at(-1)); // a polyline is rewritten whole
      if (!inList && (!moves || text === undefined && path.includes('motion'))) continue;
      const value = at.slice(0, dimensions).map((now, axis) =>
        shifted(Array.isArray(text) ? String(text[axis]) : String(now), moves ? Number(written(shift[axis], grain)) : 0));
      const target = [...entry, ...inList ? path.slice(0, -1) : path], key = target.join('.');
      if (!inList) edits.set(key, { path: target, value });
      else if (edits.has(key)) /** @type {Value[]} */ (edits.get(key)?.value).push(value);
      else edits.set(key, { path: target, value: [value] });
    }
    return [...edits.values()];
  };
}

/** Adds to a number. Arithmetic keeps its vars, and gains a term. @param {string} text @param {number} shift */
function shifted(text, shift) {
  if (shift === 0) return text;
  /** @param {number} a */
  const plus = a => Number(written(a + shift, 1e-9 * Math.max(Math.abs(a), Math.abs(shift))));
  if (isNumeral(text)) return String(plus(Number(text)));
  const [, stem, sign, term] = text.match(/^(.*[\w)]) ([+-]) ([\d.]+)$/) ?? ['', text, '+', '0'], sum = plus(Number(sign + term));
  return sum === 0 ? stem : `${stem} ${sum < 0 ? '-' : '+'} ${Math.abs(sum)}`;
}
