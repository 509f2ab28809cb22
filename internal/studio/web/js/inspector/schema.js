// What the inspector needs to know of a scene's JSON Schema.

/** @typedef {'number' | 'text' | 'boolean' | 'enum' | 'color' | 'vector' | 'material' | 'list' | 'map' | 'record'} Kind */
/** One way of writing a value. An axial one is a turn: one number in 2D, and three in 3D. @typedef {{kind: Kind, schema: Schema, axial?: boolean}} Form */

/** @type {Record<string, Kind | undefined>} */
const namedKinds = { Color: 'color', Vec: 'vector', MaterialName: 'material' };
/** The number of dimensions in which a key has no meaning. @type {Record<string, number | undefined>} */
export const otherDimensions = { polyline: 3, polygon: 3, circle: 3, grid: 3, follow: 3, sphere: 2, cylinder: 2, cone: 2, mesh: 2, axis: 2, lift: 2, flare: 2, yaw: 2, pitch: 2, orbit: 2, fov: 2 };

/** The shapes that a body can have, and those that it cannot. The schema lists both. */
const bodyShapes = ['box', 'circle', 'sphere', 'capsule', 'polygon'];
export const otherShapes = ['segment', 'polyline', 'cylinder', 'cone', 'plane', 'grid', 'mesh'];

/** What one entry of a scene's list is called. @param {string} list */
export const singular = list => list === 'bodies' ? 'body' : list.replace(/s$/, '');

export class Vocabulary {
  dimensions = 2;
  /** @type {string[]} */ materials = [];

  /** @param {Schema} root */
  constructor(root) { this.root = root; }

  /** @param {Schema} schema @returns {Form[]} */
  forms(schema) {
    const name = schema.$ref?.split('/').at(-1) ?? '', target = this.root.$defs?.[name] ?? schema, named = namedKinds[name];
    if (named) return [{ kind: named, schema: target }];
    if (name === 'AxialVec') return [{ kind: this.dimensions === 2 ? 'number' : 'vector', schema: {}, axial: true }];
    if (target.anyOf) return target.anyOf.flatMap(each => this.forms(each));
    const [type] = [target.type].flat();
    /** @type {Kind} */
    const kind = target.enum ? 'enum' : target.properties ? 'record' : type === 'object' ? 'map' : type === 'array' ? 'list'
      : type === 'boolean' ? 'boolean' : type === 'string' ? 'text' : 'number';
    return [{ kind, schema: target }];
  }

  /** The form that a value is written in. @param {Form[]} forms @param {Value | undefined} value */
  formOf(forms, value) {
    return forms.find(({ kind, schema }) => {
      if (Array.isArray(value)) return kind === 'list' || kind === 'vector' && typeof value[0] !== 'object';
      if (value && typeof value === 'object') return kind === 'map' || kind === 'record' && Object.keys(value).slice(0, 1).every(key => schema.properties?.[key]);
      return !['list', 'vector', 'map', 'record'].includes(kind);
    }) ?? forms[0];
  }

  /** The keys that a record can have in this scene. @param {Schema} record */
  keys(record) {
    // A force's orbit, unlike the view's, is sound only with a list of spark materials, so it is left to the text.
    const offered = (/** @type {string} */ key) => key !== 'orbit' || 'fov' in (record.properties ?? {});
    return Object.keys(record.properties ?? {}).filter(key => otherDimensions[key] !== this.dimensions && offered(key));
  }

  /** The sets of keys of which a record has exactly one. @param {Schema} record */
  choices(record) {
    if (record === this.root.$defs?.Body) return [[...bodyShapes, 'shapes']];
    return (record.allOf ?? []).map(group => (group.oneOf ?? []).flatMap(one => one.required ?? []));
  }

  /** The keys that cannot stand beside one. @param {Schema} record @param {string} key */
  rivals(record, key) {
    /** @param {string} of */
    const excluded = of => (record.dependentSchemas?.[of]?.not?.anyOf ?? []).flatMap(one => one.required ?? []);
    const choice = this.choices(record).find(keys => keys.includes(key)) ?? [];
    return Object.keys(record.properties ?? {}).filter(other =>
      other !== key && (choice.includes(other) || excluded(key).includes(other) || excluded(other).includes(key)));
  }

  /**
   * Returns a copy of a value in which every value, the innermost first, has been passed through a function.
   * @param {Schema} schema @param {Value} value @param {Path} path @param {(value: Value, form: Form, path: Path) => Value} change @returns {Value}
   */
  transform(schema, value, path, change) {
    const forms = this.forms(schema), isTurn = forms[0].axial && (typeof value === 'string' || Array.isArray(value));
    const form = isTurn ? forms[0] : this.formOf(forms, value), { items, properties, additionalProperties } = form.schema;
    if (!isCompound(form) || !value || typeof value !== 'object') return change(value, form, path);
    const entries = Object.entries(value).map(([key, inner]) => {
      const known = properties ? Object.hasOwn(properties, key) && properties[key] : items ?? additionalProperties;
      return /** @type {const} */ ([key, typeof known === 'object' ? this.transform(known, inner, [...path, key], change) : inner]);
    });
    return change(Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries), form, path);
  }
}

/** @param {Form} form */
export const isCompound = form => ['list', 'map', 'record'].includes(form.kind);

/** @param {Value | undefined} value @returns {value is Mapping} */
export const isMapping = value => Boolean(value) && typeof value === 'object' && !Array.isArray(value);

/** @param {Form} form */
export const formKind = ({ kind, schema }) => kind === 'list' ? 'list' : schema.properties?.min ? 'range' : schema.properties?.one_of ? 'one of' : 'single';

/** What a form of some key is called, and what it means. @param {Form} form @param {Form[]} forms all of the key's @param {Schema} key */
export function describeForm(form, forms, key) {
  const isColor = forms[0].kind === 'color', isCurve = /curve over life/.test(key.description ?? '');
  switch (formKind(form)) {
    case 'range': return { name: 'range', detail: 'Each particle draws its own, between two ends.' };
    case 'one of': return { name: 'mixed', detail: 'Each particle takes one of several colours.' };
    case 'list':
      if (isColor) return { name: 'gradient', detail: 'Several colours that blend into each other.' };
      return isCurve ? { name: 'curve', detail: 'It changes from birth to death.' } : { name: 'list', detail: 'Several values.' };
    default: return isColor ? { name: 'solid', detail: 'One colour.' } : { name: 'single', detail: 'One value.' };
  }
}

/** Writes a value in another form. @param {Value} value @param {string} from @param {string} to @param {number} least entries in a list @returns {Value} */
export function rewritten(value, from, to, least) {
  const keptWhole = from === 'single' || from === 'range' && to === 'list';
  const inner = keptWhole ? [value] : Object.values(value ?? {}), all = from === 'one of' ? inner.flat() : inner, [first = null] = all;
  const filled = all.length < least ? Array.from({ length: least }, () => first) : all;
  if (to === 'list') return filled;
  if (to === 'one of') return { one_of: filled };
  if (isMapping(first) && first.min !== undefined) return to === 'range' ? first : first.min;
  return to === 'range' ? { min: first, max: all.at(-1) ?? null } : first;
}
