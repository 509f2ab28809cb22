// What the inspector needs to know of a scene's JSON Schema.

import { add, written } from '../numbers.js';

/** @typedef {'number' | 'text' | 'boolean' | 'enum' | 'color' | 'vector' | 'material' | 'list' | 'map' | 'record'} Kind */
/** One way of writing a value. @typedef {{kind: Kind, schema: Schema}} Form */

/** @type {Record<string, Kind | undefined>} */
const namedKinds = { Color: 'color', Vec: 'vector', MaterialName: 'material' };
/** @type {Record<string, number | undefined>} */
const otherDimensions = { polyline: 3, polygon: 3, circle: 3, grid: 3, follow: 3, sphere: 2, cylinder: 2, cone: 2, yaw: 2, pitch: 2, orbit: 2, fov: 2 };

export class Vocabulary {
  dimensions = 2;
  /** @type {string[]} */ materials = [];

  /** @param {Schema} root @param {import('../scene/camera.js').Camera} camera new things appear in its sight */
  constructor(root, camera) {
    this.root = root;
    this.camera = camera;
  }

  /** @param {Schema} schema @returns {Form[]} */
  forms(schema) {
    const name = schema.$ref?.split('/').at(-1) ?? '', target = this.root.$defs?.[name] ?? schema, named = namedKinds[name];
    if (named) return [{ kind: named, schema: target }];
    if (name === 'AxialVec') return [{ kind: this.dimensions === 2 ? 'number' : 'vector', schema: {} }];
    if (target.anyOf) return target.anyOf.flatMap(each => this.forms(each));
    const [type] = [target.type].flat();
    /** @type {Kind} */
    const kind = target.enum ? 'enum' : target.properties ? 'record' : type === 'object' ? 'map' : type === 'array' ? 'list'
      : type === 'boolean' ? 'boolean' : type === 'string' ? 'text' : 'number';
    return [{ kind, schema: target }];
  }

  /** The index of the form that a value is written in. @param {Form[]} forms @param {Value | undefined} value */
  formOf(forms, value) {
    return Math.max(forms.findIndex(({ kind, schema }) => {
      if (Array.isArray(value)) return kind === 'list' || kind === 'vector' && typeof value[0] !== 'object';
      if (value && typeof value === 'object') return kind === 'map' || kind === 'record' && Object.keys(value).slice(0, 1).every(key => schema.properties?.[key]);
      return !['list', 'vector', 'map', 'record'].includes(kind);
    }), 0);
  }

  /** The keys that a record can have in this scene. @param {Schema} record */
  keys(record) {
    // A force's orbit, unlike the view's, is sound only with a list of spark materials, so it is left to the text.
    const offered = (/** @type {string} */ key) => key !== 'orbit' || 'fov' in (record.properties ?? {});
    return Object.keys(record.properties ?? {}).filter(key => otherDimensions[key] !== this.dimensions && offered(key));
  }

  /** The sets of keys of which a record has exactly one. @param {Schema} record */
  choices(record) { return (record.allOf ?? []).map(group => (group.oneOf ?? []).flatMap(one => one.required ?? [])); }

  /** The keys that cannot stand beside one. @param {Schema} record @param {string} key */
  rivals(record, key) {
    /** @param {string} of */
    const excluded = of => (record.dependentSchemas?.[of]?.not?.anyOf ?? []).flatMap(one => one.required ?? []);
    const choice = this.choices(record).find(keys => keys.includes(key)) ?? [];
    return Object.keys(record.properties ?? {}).filter(other =>
      other !== key && (choice.includes(other) || excluded(key).includes(other) || excluded(other).includes(key)));
  }

  /** A value to start from, which shows at once in the picture where it can. @param {Schema} schema @param {Path} path @returns {Value} */
  sample(schema, path, form = this.forms(schema)[0]) {
    const key = path.at(-1) ?? '', inner = form.schema;
    switch (form.kind) {
      case 'vector': return this.#sampleVector(path);
      case 'color': return Number(key) % 2 ? '#ff5f8f' : '#4cc2ff';
      case 'material': return this.materials[0] ?? 'ball';
      case 'boolean': return 'true';
      case 'enum': return String(schema.default ?? inner.enum?.[0]);
      case 'text': return key;
      case 'map': return {};
      case 'list': return Array.from({ length: { polyline: 3, polygon: 3 }[key] ?? inner.minItems ?? 1 }, (_, i) => this.sample(inner.items ?? {}, [...path, String(i)]));
      case 'record': return this.sampleRecord(inner, path);
      default: return this.#sampleNumber(schema, path);
    }
  }

  /** @param {Schema} record @param {Path} path @param {string} [chosen] one of its choices @returns {Mapping} */
  sampleRecord(record, path, chosen) {
    const keys = this.keys(record), isEntry = path.length === 2, preferred = ['box', 'circle', 'sphere', 'in', 'attractor'];
    const wanted = new Set([
      ...record.required ?? [], 'center', 'point', 'material',
      ...this.choices(record).map(group => group.find(key => key === chosen) ?? preferred.find(key => group.includes(key)) ?? group[0]),
      ...isEntry && { materials: ['radius', 'restitution'], emitters: ['at', 'rate', 'speed'], particles: chosen === 'at' ? [] : ['count'] }[path[0]] || [],
      ...path.includes('attractor') ? ['softening'] : [],
    ]);
    const given = keys.filter(key => wanted.has(key) || keys.length === 1);
    return Object.fromEntries(given.map(key => [key, this.sample(record.properties?.[key] ?? {}, [...path, key])]));
  }

  /** A tenth of the picture's height, in the world. */
  get #unit() { return this.camera.scale > 0 ? this.camera.height / this.camera.scale / 10 : 1; }

  /** @param {Schema} schema @param {Path} path */
  #sampleNumber(schema, path) {
    const unit = this.#unit, key = path.at(-1) ?? '';
    /** @type {Record<string, number | undefined>} */
    const showy = {
      radius: path[0] === 'materials' ? unit / 12 : unit, size: path[0] === 'materials' ? unit / 6 : unit, softening: unit / 2, spacing: unit / 4,
      strength: path.includes('attractor') ? 10 * unit ** 3 : 5 * unit, speed: 3 * unit, width: 16 * unit, height: 10 * unit, cell: unit,
      count: 50, restitution: 0.8, stop: 5, lifetime: 2, rate: path[0] === 'emitters' ? 50 : 1,
    };
    const value = showy[key];
    return value ? written(value, value / 2) : String(schema.default ?? 1);
  }

  /** @param {Path} path */
  #sampleVector(path) {
    const [key, holder] = [path.at(-1) ?? '', path.at(-2) ?? ''], { up, center } = this.camera, unit = this.#unit;
    const reach = holder === 'bounds' ? 5 : 1.5;
    /** @type {Record<string, Vec | undefined>} */
    const places = {
      at: [0, 0, 0], center: [0, 0, 0], pivot: [0, 0, 0], origin: [0, 0, 0], point: [0, -4 * up, 0], from: [-2, -1, 0], to: [2, 1, 0],
      ...['box', 'bounds'].includes(holder) && { min: [-reach, -reach, -reach], max: [reach, reach, reach] },
      ...holder.startsWith('poly') && { [key]: [2 * Number(key) - 2, Number(key) % 2 * 2 - 1, 0] },
    };
    /** @type {Record<string, Vec | undefined>} */
    const ways = { gravity: [0, -9.81 * up, 0], normal: [0, up, 0], direction: [0, up, 0], axis: [0, 1, 0], min: [-1, -1, -1], max: [1, 1, 1] };
    const place = places[key], vector = place ? add(center, place, unit).map(value => written(value, unit / 5)) : (ways[key] ?? [1, 0, 0]).map(String);
    return vector.slice(0, this.dimensions);
  }
}

/** @param {Form} form */
export const formName = ({ kind, schema }) => kind === 'list' ? 'list' : schema.properties?.min ? 'range' : schema.properties?.one_of ? 'one of' : 'single';

/** Writes a value in another form. @param {Value} value @param {string} from @param {string} to @returns {Value} */
export function rewritten(value, from, to) {
  const inner = from === 'single' ? [value] : Object.values(value ?? {}), all = from === 'one of' ? inner.flat() : inner, [first = null] = all;
  return to === 'list' ? all : to === 'range' ? { min: first, max: all.at(-1) ?? null } : to === 'one of' ? { one_of: all } : first;
}
