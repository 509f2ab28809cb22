// Restating a scene in 2D or in 3D.

import { isMapping, otherDimensions, singular } from './schema.js';

/** @typedef {import('./schema.js').Vocabulary} Vocabulary */

/** The shapes that stand in for others, in each number of dimensions. @type {Record<number, Record<string, string | undefined>>} */
const counterparts = { 2: { sphere: 'circle', cylinder: 'segment', cone: 'segment' }, 3: { circle: 'sphere', segment: 'cylinder' } };
/** These keys are settings, which can go alone. Any other without a meaning takes its whole entry along. */
const settings = ['yaw', 'pitch', 'orbit', 'fov', 'axis', 'lift', 'flare'];

/** Whether some vector has the wrong length for the scene. @param {Vocabulary} words @param {Mapping} values */
export function hasMisfits(words, values) {
  let found = false;
  words.transform(words.root, values, [], (value, form) => {
    found ||= form.kind === 'vector' && Array.isArray(value) && value.length === 5 - words.dimensions;
    return value;
  });
  return found;
}

/**
 * Returns the edits that restate a scene, and the names of the entries that have no counterpart and are removed.
 * @param {Vocabulary} words @param {Mapping} values @param {number} dimensions @param {import('./samples.js').Samples} samples
 */
export function restate(words, values, dimensions, samples) {
  /** @type {Map<string, Path>} */
  const lost = new Map();
  const restated = /** @type {Mapping} */ (words.transform(words.root, values, [], (value, form, path) => {
    if (form.axial) return restateTurn(value, dimensions);
    if (form.kind === 'vector' && Array.isArray(value)) return dimensions === 2 ? value.slice(0, 2) : [value[0], value[1], value[2] ?? depthAt(path, samples)];
    if (path.at(-1) === 'edge' && Array.isArray(value)) return dimensions === 2 ? value.slice(0, 2) : [value[0], value[1], value[2] ?? 'wall'];
    if (form.kind !== 'record' || !isMapping(value)) return value;
    return Object.fromEntries(Object.entries(value).flatMap(([key, inner]) => {
      // A segment is sound in 3D as a place to be born, and a force's orbit in 2D.
      const misfits = key === 'segment' ? dimensions === 3 && path[0] === 'colliders' : otherDimensions[key] === dimensions && (key !== 'orbit' || path[0] === 'view');
      const counterpart = counterparts[dimensions][key];
      if (!misfits) return [[key, inner]];
      if (counterpart && isMapping(inner)) return [[counterpart, reshape(inner, counterpart, samples)]];
      if (!settings.includes(key)) lost.set(path.slice(0, 2).join('.'), path.slice(0, 2));
      return [];
    }));
  }));
  const removed = [...lost.values()].reverse();
  for (const [list, index] of removed) {
    const entries = /** @type {Value[]} */ (restated[list]);
    entries.splice(Number(index), 1);
    if (entries.length === 0) delete restated[list];
  }
  /** @type {Edit[]} */
  const edits = [...removed.map(path => ({ path, value: null })), { path: [], value: { ...restated, dimensions: String(dimensions) } }];
  return { edits, removed: [...lost.values()].map(([list, index]) => `${singular(list)} ${Number(index) + 1}`) };
}

/** @param {Value} value @param {number} dimensions @returns {Value} */
function restateTurn(value, dimensions) {
  if (dimensions === 2) return Array.isArray(value) ? value[2] ?? '0' : value;
  return Array.isArray(value) ? value : ['0', '0', value];
}

/** The z that a vector gains. Boxes get some depth, and what is born in one gets less, so that it fits. @param {Path} path @param {import('./samples.js').Samples} samples */
function depthAt(path, samples) {
  const [holder, key] = path.slice(-2);
  if (!['bounds', 'box'].includes(holder)) return '0';
  const half = ['particles', 'emitters'].includes(path[0]) ? 0.25 : 1;
  return samples.length(key === 'min' ? -half : half);
}

/** @param {Mapping} shape @param {string} kind @param {import('./samples.js').Samples} samples @returns {Mapping} */
function reshape(shape, kind, samples) {
  if (kind === 'segment') return { from: shape.from, to: shape.to };
  return kind === 'cylinder' ? { ...shape, radius: samples.length(0.05) } : shape;
}
