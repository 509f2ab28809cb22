// The edits that the drawing tools make, and that erasing makes.

import { childOf } from '../document/document.js';
import { appended } from '../document/import.js';
import { distance, written } from '../numbers.js';

/** @typedef {import('../document/document.js').SceneDocument} SceneDocument */

/** One drag of a drawing tool, from a pixel to another. */
export class Sketch {
  /** @param {SceneDocument} scene @param {import('./camera.js').Camera} camera @param {Vec} start @param {Vec} end */
  constructor(scene, camera, start, end) {
    this.scene = scene;
    this.deep = camera.distance > 0;
    this.grain = 1 / camera.scale;
    this.pixels = distance(start, end);
    this.from = camera.unproject(start).slice(0, this.deep ? 3 : 2);
    this.to = camera.unproject(end).slice(0, this.deep ? 3 : 2);
  }

  /** @param {Vec} point */
  #place(point) { return point.map(value => written(value, this.grain)); }

  /** @param {number} pixels */
  #length(pixels) { return written(pixels * this.grain, this.grain); }

  get #ends() { return { from: this.#place(this.from), to: this.#place(this.to) }; }

  /** @returns {Edit[]} */
  wall() { return [appended(this.scene, 'colliders', this.deep ? { cylinder: { ...this.#ends, radius: this.#length(8) } } : { segment: this.#ends })]; }

  /** @param {boolean} clicked @returns {Edit[]} */
  circle(clicked) {
    const round = { center: this.#place(this.from), radius: this.#length(clicked ? 30 : this.pixels) };
    return [appended(this.scene, 'colliders', this.deep ? { sphere: round } : { circle: round })];
  }

  /** A box from corner to corner, or a square for a click. In 3D it is about as deep as it is wide. @param {boolean} clicked @returns {Edit[]} */
  body(clicked) {
    const { from, to } = this, sides = from.map((value, axis) => Math.abs(to[axis] - value));
    if (this.deep) sides[0] = sides[2] = Math.hypot(sides[0], sides[2]);
    /** @param {number} way */
    const corner = way => this.#place(sides.map((side, axis) => (from[axis] + to[axis] + way * Math.max(side, (clicked ? 40 : 6) * this.grain)) / 2));
    // It is as dense as wood, so it floats.
    return [appended(this.scene, 'bodies', { box: { min: corner(-1), max: corner(1) }, density: '500', friction: '0.5' })];
  }

  /** A rope that hangs from its start. @param {boolean} tied its end is held too @returns {Edit[]} */
  rope(tied) {
    const { scene } = this, ends = this.#ends;
    /** @param {string} name */
    const suits = name => (childOf(scene.valueAt(['materials', name]), 'kind') ?? 'ball') === 'ball';
    let material = 'rope';
    for (let n = 2; !suits(material); n++) material = `rope${n}`;
    const known = scene.valueAt(['materials', material]) !== undefined;
    const pins = [{ at: ends.from }, ...tied ? [{ at: ends.to }] : []];
    return [
      ...known ? [] : [{ path: ['materials', material], value: { radius: this.#length(4), friction: '0.5', color: '#e6c891' } }],
      appended(scene, 'particles', { material, in: { segment: ends }, bond: { pins } }),
    ];
  }
}

/** Removes an entry. A body takes its joints and pins along. @param {SceneDocument} scene @param {string} list @param {number} index @returns {Edit[]} */
export function erased(scene, list, index) {
  const entry = [list, String(index)], name = list === 'bodies' && scene.valueAt([...entry, 'name']);
  /** @param {Path} path of a list @param {string} key @returns {Path[]} those of its entries that name the body under the key, the last first */
  const naming = (path, key) => Object.entries(scene.valueAt(path) ?? {})
    .filter(([, value]) => [childOf(value, key)].flat().some(each => each === name)).map(([at]) => [...path, at]).reverse();
  const pins = Object.keys(scene.valueAt(['particles']) ?? {}).flatMap(at => naming(['particles', at, 'bond', 'pins'], 'body'));
  return [...name ? [...naming(['joints'], 'bodies'), ...pins] : [], entry].map(path => ({ path, value: null }));
}
