// The values that new settings start from. They show at once in the picture, where they can.

import { add, written } from '../numbers.js';

/** Stands for the name of a file that the reader is yet to choose. */
export const someFile = '\u0000file';

/** @type {Record<string, {label: string, detail: string, name: string}>} */
export const materialKinds = {
  spark: { label: 'Sparks', name: 'spark', detail: 'Fire, smoke, rain. They hit walls, and not each other.' },
  ball: { label: 'Balls', name: 'ball', detail: 'Gases and grains. They hit everything.' },
  liquid: { label: 'Liquid', name: 'water', detail: 'It flows, and keeps its volume.' },
  boid: { label: 'Boids', name: 'boid', detail: 'Birds and fish. They flock.' },
};

export class Samples {
  /** The material that a new emitter or placement is of. */
  material = '';

  /** @param {import('./schema.js').Vocabulary} words @param {import('../scene/camera.js').Camera} camera new things appear in its sight */
  constructor(words, camera) {
    this.words = words;
    this.camera = camera;
  }

  /** A tenth of the picture's height, or of its width if that is less, in the world. */
  get unit() { return this.camera.scale > 0 ? Math.min(this.camera.height, this.camera.width) / this.camera.scale / 10 : 1; }

  /** So many units, to two digits. @param {number} units */
  length(units) { return String(Number((units * this.unit).toPrecision(2))); }

  /** @param {Schema} schema @param {Path} path @returns {Value} */
  of(schema, path, form = this.words.forms(schema)[0]) {
    const key = path.at(-1) ?? '', inner = form.schema;
    switch (form.kind) {
      case 'vector': return this.#vector(path);
      case 'color': return key === 'background' ? '#10182c' : Number(key) % 2 ? '#ff5f8f' : '#ffb447';
      case 'material': return this.material;
      case 'boolean': return 'true';
      case 'enum': return String(inner.enum?.find(value => value !== schema.default && key !== 'kind') ?? schema.default);
      case 'text': return ['file', 'texture'].includes(key) ? someFile : key === 'with' ? 'bounds' : path.at(-2) === 'rows' ? '#.#' : key;
      case 'map': return {};
      case 'list': return Array.from({ length: { polyline: 3, polygon: 3 }[key] ?? inner.minItems ?? 1 }, (_, i) => this.of(inner.items ?? {}, [...path, String(i)]));
      case 'record': return this.record(inner, path);
      default: return this.#number(schema, path);
    }
  }

  /** @param {Schema} record @param {Path} path @param {string} [chosen] one of its choices @returns {Mapping} */
  record(record, path, chosen) {
    const keys = this.words.keys(record), isEntry = path.length === 2, preferred = ['box', 'circle', 'sphere', 'in', 'attractor'];
    /** @type {Record<string, string[] | undefined>} */
    const usual = { emitters: ['at', 'rate', 'speed'], particles: chosen === 'at' || chosen === 'file' ? [] : ['count'] };
    /** @type {Record<string, string[] | undefined>} */
    const telling = { attractor: ['softening'], drag: ['rate'], radial: ['outward'], vortex: ['radius'], turbulence: ['size'], motion: ['velocity'] };
    const wanted = new Set([
      ...record.required ?? [], 'center', 'point', 'material',
      ...this.words.choices(record).map(group => group.find(key => key === chosen) ?? preferred.find(key => group.includes(key)) ?? group[0]),
      ...isEntry && usual[path[0]] || [], ...telling[path.at(-1) ?? ''] ?? [],
    ]);
    const given = keys.filter(key => wanted.has(key) || keys.length === 1);
    return Object.fromEntries(given.map(key => [key, this.of(record.properties?.[key] ?? {}, [...path, key])]));
  }

  /** @param {string} kind @returns {Mapping} */
  materialOf(kind) {
    switch (kind) {
      case 'spark': return { kind, lifetime: '1.5', color: '#ffb447', size: this.length(0.25) };
      case 'liquid': return { kind, radius: this.length(0.06) };
      case 'boid': return { kind, size: this.length(0.3), sprite: 'dart', lifetime: '10' };
      default: return { radius: this.length(0.15), restitution: '0.6', friction: '0.2' };
    }
  }

  /** @param {string} kind @param {Vec} center that of its body @returns {Mapping} */
  jointOf(kind, center) {
    const { up } = this.camera, { dimensions } = this.words;
    /** @param {Vec} offset in units */
    const place = offset => add(center, offset, this.unit).slice(0, dimensions).map(value => written(value, this.unit / 20));
    switch (kind) {
      case 'hinge': return { at: place([0, 0, 0]) };
      case 'link': return { from: place([-1, 3 * up, 0]), to: place([0, 0, 0]) };
      default: return { direction: ['1', '0', '0'].slice(0, dimensions) };
    }
  }

  /** @param {Schema} schema @param {Path} path */
  #number(schema, path) {
    const { unit } = this, key = path.at(-1) ?? '', ofMaterial = path[0] === 'materials';
    /** @type {Record<string, number | undefined>} */
    const showy = {
      radius: ofMaterial ? unit / 12 : unit, size: ofMaterial ? unit / 6 : 2 * unit, softening: unit / 2, spacing: unit / 4, outward: 5 * unit,
      strength: path.includes('attractor') ? 10 * unit ** 3 : 8 * unit, speed: 3 * unit, width: 16 * unit, height: 10 * unit, cell: unit,
      count: 50, restitution: 0.8, friction: 0.5, stop: 5, lifetime: 2, rate: path[0] === 'emitters' ? 50 : 1, spread: 20, trail: 0.2, prewarm: 2, drag: 1,
      max_torque: 1e4 * unit ** (this.words.dimensions + 2), max_force: 1e4 * unit ** (this.words.dimensions + 1), stiffness: 1e5 * unit ** this.words.dimensions,
    };
    if (path.at(-2) === 'region' || path.at(-2) === 'frames') return String(schema.default ?? 1); // These count pixels and frames.
    if (path.at(-2) === 'limits') return `${key === '0' ? '-' : ''}${path.includes('hinge') ? 45 : this.length(2)}`;
    const value = showy[key];
    return value ? written(value, value / 5) : String(schema.default ?? 1);
  }

  /** @param {Path} path */
  #vector(path) {
    const key = path.at(-1) ?? '', holder = path.at(-2) ?? '', { up, center } = this.camera, { unit } = this;
    const reach = holder === 'bounds' ? 5 : path[0] === 'bodies' ? 0.75 : 1.5;
    /** @type {Record<string, Vec | undefined>} */
    const places = {
      at: [0, 0, 0], center: [0, 0, 0], pivot: [0, 0, 0], origin: [0, 0, 0], point: [0, -4 * up, 0], from: [-2, -1, 0], to: [2, 1, 0],
      ...['box', 'bounds'].includes(holder) && { min: [-reach, -reach, -reach], max: [reach, reach, reach] },
      ...holder.startsWith('poly') && { [key]: [2 * Number(key) - 2, Number(key) % 2 * 2 - 1, 0] },
    };
    /** @type {Record<string, Vec | undefined>} */
    const ways = { gravity: [0, -9.81 * up, 0], normal: [0, up, 0], direction: [0, up, 0], axis: [0, 1, 0], min: [-1, -1, -1], max: [1, 1, 1] };
    const place = places[key], vector = place ? add(center, place, unit).map(value => written(value, unit / 4)) : (ways[key] ?? [1, 0, 0]).map(String);
    return vector.slice(0, this.words.dimensions);
  }
}
