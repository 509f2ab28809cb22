import { fill, h } from '../dom.js';
import { icon, iconButton } from '../icons.js';
import { childOf } from '../scene/document.js';
import { adder, choiceControl, colorControl, fractionSlider, numberControl, scrub, spoken, switchControl, textControl, vectorControl } from './controls.js';
import { formName, rewritten, Vocabulary } from './schema.js';

/** @typedef {import('./schema.js').Form} Form */
/** A value's place. @typedef {{schema: Schema, path: Path, value: Value | undefined, label: string, fixed?: boolean}} Slot */

const entriesAtOnce = 40;

/** Controls for every key of a scene, made from its schema. */
export class Inspector {
  element = h('div', { class: 'inspector' });
  /** The groups that were opened or closed by hand. @type {Map<string, boolean>} */ #opened = new Map();
  /** @type {Map<string, number>} */ #listed = new Map();
  #pressed = false;
  #outdated = false;

  /** @param {import('../scene/document.js').SceneDocument} scene @param {Schema} schema @param {import('../scene/camera.js').Camera} camera @param {AbortSignal} signal */
  constructor(scene, schema, camera, signal) {
    this.scene = scene;
    this.words = new Vocabulary(schema, camera);
    // A control must not be replaced while it is pressed.
    this.element.addEventListener('pointerdown', event => { this.#pressed = !(event.target instanceof HTMLSelectElement); });
    for (const type of ['pointerup', 'pointercancel']) {
      addEventListener(type, () => setTimeout(() => {
        this.#pressed = false;
        if (this.#outdated) this.update();
      }), { signal });
    }
  }

  /** Shows the entry at a path. @param {Path} path */
  open(path) {
    this.#opened.set(path[0], true).set(path.join('.'), true);
    this.#listed.set(path[0], Math.max(Number(path[1]) + 1, entriesAtOnce));
    this.update();
    this.#find(`${path.join('.')}:group`)?.scrollIntoView({ block: 'center' });
  }

  update() {
    if ((this.#outdated = this.#pressed)) return;
    const values = this.scene.outcome?.values, active = document.activeElement;
    if (!values || typeof values !== 'object' || Array.isArray(values)) {
      fill(this.element, h('p', { class: 'empty' }, 'The settings come back when the YAML can be read.'));
      return;
    }
    this.words.dimensions = values.dimensions === '3' ? 3 : 2;
    this.words.materials = Object.keys(values.materials ?? {});
    const typing = active instanceof HTMLInputElement && active.type === 'text' ? { text: active.value, edited: active.value !== active.defaultValue, from: active.selectionStart, to: active.selectionEnd } : null;
    const focused = this.element.contains(active) && active?.getAttribute('data-key');
    if (typing && active instanceof HTMLInputElement && focused) active.defaultValue = active.value; // so that removing it sets nothing
    fill(this.element, this.#sections(values));
    const again = focused ? this.#find(focused) : null;
    again?.focus({ preventScroll: true });
    if (typing && again instanceof HTMLInputElement) {
      if (typing.edited) again.value = typing.text;
      again.setSelectionRange(typing.from, typing.to);
    }
  }

  /** @param {string} key @returns {HTMLElement | null} */
  #find(key) { return this.element.querySelector(`[data-key="${CSS.escape(key)}"]`); }

  /** A section for each list or mapping, and one for the single values. @param {Mapping} values */
  #sections(values) {
    const slots = Object.entries(this.words.root.properties ?? {}).map(([key, schema]) => ({ schema, path: [key], value: childOf(values, key), label: spoken(key) }));
    /** @param {Slot} slot */
    const isSingle = slot => !isCompound(this.words.forms(slot.schema)[0]);
    /** @param {Slot} slot */
    const rank = slot => slot.value === undefined ? 2 : Number(this.words.forms(slot.schema)[0].kind === 'record');
    const sections = slots.filter(slot => !isSingle(slot)).sort((a, b) => rank(a) - rank(b));
    const singles = slots.filter(slot => isSingle(slot) && slot.label !== 'version'), [gravity] = singles.filter(slot => slot.label === 'gravity');
    return [
      h('div', { class: 'pinned' }, gravity && this.#slot({ ...gravity, fixed: true })),
      ...sections.map(slot => this.#slot(slot)),
      this.#group({ schema: {}, path: [':world'], value: undefined, label: 'world' }, [], () => singles.filter(slot => slot !== gravity).map(slot => this.#slot(slot))),
    ];
  }

  /** @param {Slot} slot @returns {HTMLElement} */
  #slot(slot) {
    const { schema, path, value } = slot, key = path.join('.'), forms = this.words.forms(schema), form = forms[this.words.formOf(forms, value)];
    const extras = [
      forms.length > 1 && this.#formChooser(slot, forms, form),
      value !== undefined && !slot.fixed && iconButton('close', `Remove ${slot.label}`, event => { event.preventDefault(); this.#set(path, null); }),
    ].filter(extra => extra !== false);
    const ends = form.schema.properties?.min, isRow = !isCompound(form) || ends && this.words.forms(ends)[0].kind === 'number';
    const faults = (this.scene.outcome?.faults ?? []).filter(fault => fault.key === key || isRow && fault.key.startsWith(`${key}.`));
    const notes = faults.map(fault => h('p', { class: 'fault' }, fault.problem));
    if (!isRow) return this.#group(slot, extras, () => [...notes, ...this.#children(slot, form)]);
    const label = h('span', { class: 'label', title: schema.description }, slot.label);
    return h('div', { class: faults.length ? 'row wrong' : 'row' }, label, h('span', { class: 'controls' }, this.#controls(slot, form, label)),
      h('span', { class: 'extras' }, extras), schema.description && h('p', { class: 'doc' }, schema.description), notes);
  }

  /** @param {Slot} slot @param {HTMLElement[]} extras @param {() => HTMLElement[]} content made only while it is open */
  #group({ schema, path, value, label }, extras, content) {
    const key = path.join('.'), wrong = this.scene.outcome?.faults.some(fault => `${fault.key}.`.startsWith(`${key}.`));
    const byDefault = value !== undefined && (path.length > 2 && !Array.isArray(value) || ['materials', 'vars', 'emitters', 'particles'].includes(path[0]) && this.#isFirst(path));
    const open = this.#opened.get(key) ?? (wrong || byDefault);
    const summary = h('summary', { 'data-key': `${key}:group`, title: schema.description },
      h('span', { class: 'name' }, label), h('small', {}, gist(value, path)), h('span', { class: 'extras' }, extras));
    const body = h('div', {}, open && content());
    const group = h('details', { open, class: wrong && 'wrong' }, summary, body);
    group.addEventListener('toggle', () => {
      if (group.open !== open || this.#opened.has(key)) this.#opened.set(key, group.open);
      if (group.open && !body.hasChildNodes()) fill(body, content());
    });
    return group;
  }

  /** @param {Path} path */
  #isFirst(path) { return path.length === 1 || Object.keys(this.scene.valueAt(path.slice(0, 1)) ?? {})[0] === path[1]; }

  /** @param {Slot} slot @param {Form} form @param {HTMLElement} label */
  #controls({ schema, path, value, label: name }, form, label) {
    /** @type {import('./controls.js').Field} */
    const field = { key: path.join('.'), label: name, set: (next, group) => this.#set(path, next, group) };
    const text = typeof value === 'string' ? value : undefined, fallback = schema.default === undefined ? undefined : String(schema.default);
    switch (form.kind) {
      case 'vector': return vectorControl(field, Array.isArray(value) ? value : [], this.words.dimensions);
      case 'color': return colorControl(field, text);
      case 'boolean': return [switchControl(field, text ?? fallback)];
      case 'enum': return [choiceControl(field, text ?? fallback, form.schema.enum ?? [], form.schema.enumDescriptions)];
      case 'material': return [choiceControl(field, text, this.words.materials)];
      case 'text': return [textControl(field, text, fallback)];
      case 'record': return ['min', 'max'].flatMap(end => [end === 'max' && 'to', numberControl(
        { key: `${field.key}.${end}`, label: `${name} ${end}`, set: (next, group) => this.#set([...path, end], next, group) }, String(childOf(value, end) ?? ''))]);
    }
    const whole = form.schema.type?.[0] === 'integer', input = numberControl(field, text, fallback, whole);
    scrub(label, input, field.set, whole);
    return /from 0 to 1\b/.test(schema.description ?? '') ? [fractionSlider(field, input), input] : [input];
  }

  /** @param {Slot} slot @param {Form} form @returns {HTMLElement[]} */
  #children(slot, { kind, schema }) {
    const { path, value } = slot, keys = value && typeof value === 'object' ? Object.keys(value) : [], key = path.join('.');
    if (kind === 'record') return this.#fields(slot, schema, keys);
    const item = /** @type {Schema} */ (schema.items ?? schema.additionalProperties), shown = this.#listed.get(key) ?? entriesAtOnce;
    const rows = keys.slice(0, shown).map(name =>
      this.#slot({ schema: item, path: [...path, name], value: childOf(value, name), label: kind === 'map' ? name : String(Number(name) + 1) }));
    if (keys.length > shown) {
      rows.push(h('button', { class: 'add', onclick: () => { this.#listed.set(key, 4 * shown); this.update(); } }, `Show more of ${keys.length}`));
    }
    return [...rows, this.#entryAdder(path, item, kind === 'map' ? keys : keys.length)];
  }

  /** @param {Slot} slot @param {Schema} record @param {string[]} keys those that it has */
  #fields({ path, value }, record, keys) {
    const properties = record.properties ?? {}, needed = [...record.required ?? [], ...this.words.choices(record).flat()];
    const rows = keys.map(key => this.#slot({
      schema: Object.hasOwn(properties, key) ? properties[key] : { type: 'string' }, path: [...path, key], value: childOf(value, key), label: spoken(key), fixed: needed.includes(key),
    }));
    const absent = this.words.keys(record).filter(key => !keys.includes(key));
    /** @param {string} key */
    const addField = key => {
      const added = this.words.sample(properties[key], [...path, key]);
      const rivals = this.words.rivals(record, key).filter(rival => keys.includes(rival)).map(rival => ({ path: [...path, rival], value: null }));
      if (keys.length > 0) this.scene.edit([{ path: [...path, key], value: added }, ...rivals]);
      else this.#set(path, { ...this.words.sampleRecord(record, path, key), [key]: added });
    };
    return absent.length ? [...rows, adder(path.join('.'), 'Add a setting', absent.map(key => [key, properties[key].description]), addField)] : rows;
  }

  /** @param {Path} path @param {Schema} item @param {string[] | number} taken a map's names, or a list's length */
  #entryAdder(path, item, taken) {
    const [form] = this.words.forms(item), [choice] = form.kind === 'record' ? this.words.choices(form.schema) : [], key = path.join('.');
    /** @param {string} name @param {string} [chosen] */
    const addEntry = (name, chosen) => {
      this.#opened.set(`${key}.${name}`, true);
      this.#set([...path, name], chosen ? this.words.sampleRecord(form.schema, [...path, name], chosen) : this.words.sample(item, [...path, name]));
    };
    if (Array.isArray(taken)) {
      const field = { key: `${key}:add`, label: 'Name of a new entry', set: (/** @type {Value} */ name) => { if (name && !taken.includes(String(name))) addEntry(String(name)); } };
      return h('div', { class: 'add' }, textControl(field, '', '+ Type a name to add one'));
    }
    if (!choice) return h('button', { class: 'add', 'data-key': `${key}:add`, onclick: () => addEntry(String(taken)) }, icon('plus'), 'Add one');
    const options = this.words.keys(form.schema).filter(name => choice.includes(name) && !(name === 'segment' && this.words.dimensions === 3));
    return adder(key, 'Add one', options.map(name => [name, form.schema.properties?.[name].description]), name => addEntry(String(taken), name));
  }

  /** Switches between one value, a range and a list. @param {Slot} slot @param {Form[]} forms @param {Form} current */
  #formChooser({ schema, path, value, label }, forms, current) {
    const convert = () => {
      const form = forms[select.selectedIndex];
      this.#set(path, value ? rewritten(value, formName(current), formName(form)) : this.words.sample(schema, path, form));
    };
    const select = h('select', { class: 'form', 'data-key': `${path.join('.')}:form`, 'aria-label': `Form of ${label}`, title: forms.map(formName).join(', or '), onchange: convert },
      forms.map(form => h('option', { selected: form === current }, formName(form))));
    return select;
  }

  /** @param {Path} path @param {Value} value @param {unknown} [group] */
  #set(path, value, group) { this.scene.edit([{ path, value }], group); }
}

/** @param {Form} form */
const isCompound = form => ['list', 'map', 'record'].includes(form.kind);

/** A word or two on what a closed group holds. @param {Value | undefined} value @param {Path} path */
function gist(value, path) {
  if (!value || typeof value !== 'object') return '';
  if (Array.isArray(value) && value.every(each => typeof each === 'string')) return value.join(', ');
  if (Array.isArray(value) || path[0] === 'materials' && path.length === 1) return String(Object.keys(value).length);
  if (!/^\d+$/.test(path.at(-1) ?? '')) return '';
  return [value.name, value.material, spoken(Object.keys(value)[0] ?? '')].find(text => typeof text === 'string') ?? '';
}
