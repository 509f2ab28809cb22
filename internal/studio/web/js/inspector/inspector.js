import { childOf } from '../document/document.js';
import { fill, h } from '../dom.js';
import { Changes } from './changes.js';
import { addButton, addMenu, focusedField, hexOf, spoken, textControl } from './controls.js';
import { hasMisfits } from './dimensions.js';
import { Rows } from './rows.js';
import { materialKinds, Samples } from './samples.js';
import { describeForm, isCompound, isMapping, otherShapes, Vocabulary } from './schema.js';

/** @typedef {import('./schema.js').Form} Form */
/** @typedef {import('./rows.js').Slot} Slot */

const entriesAtOnce = 40, mostKeys = 100;
/** The order in which a scene is built. Keys that are not named come after these. */
const sectionOrder = ['vars', 'materials', 'emitters', 'particles', 'colliders', 'bodies', 'joints', 'forces', 'zones', 'bounds', 'view'];
/** The keys that stand at the top. The other single values go under "world". */
const pinnedKeys = ['title', 'gravity'];
/** @type {Record<string, string | undefined>} */
const addLabels = {
  emitters: 'Add an emitter', particles: 'Add particles', colliders: 'Add a collider', forces: 'Add a force', zones: 'Add a zone', bodies: 'Add a body',
  joints: 'Add a joint', pins: 'Add a pin', shapes: 'Add a shape',
  color: 'Add a colour', one_of: 'Add a colour', background: 'Add a colour',
};

/** The keys that only some kinds of material can use. @type {Record<string, string[] | undefined>} */
const kindsWithKey = {
  viscosity: ['liquid'], surface_tension: ['liquid'], flock: ['boid'], sensor: ['ball'], rolling_friction: ['ball'], hit_color: ['ball'], pass_through: ['ball', 'liquid'],
};

/** Controls for every key of a scene, made from its schema. */
export class Inspector {
  element = h('div', { class: 'inspector' });
  /** The groups that were opened or closed by hand. @type {Map<string, boolean>} */ #opened = new Map();
  /** @type {Map<string, number>} */ #listed = new Map();
  /** A control is pressed, or its colour picker is open, and so it must not be replaced. */ #held = false;
  #outdated = false;
  /** The key of what is being added, to be shown once it is there. */ #awaited = '';

  /** @param {import('../document/document.js').SceneDocument} scene @param {import('../scene/camera.js').Camera} camera @param {AbortSignal} signal */
  constructor(scene, camera, signal) {
    this.scene = scene;
    this.words = new Vocabulary(scene.catalog.schema);
    this.changes = new Changes(scene, this.words, new Samples(this.words, camera));
    this.rows = new Rows(this.changes);
    this.changes.onAdd = path => this.#await(path);

    const release = () => setTimeout(() => {
      this.#held = false;
      if (this.#outdated) this.update();
    });
    /** @param {Event} event */
    const isPicker = ({ target }) => target instanceof HTMLInputElement && target.type === 'color';
    this.element.addEventListener('pointerdown', event => { this.#held = !(event.target instanceof HTMLSelectElement); });
    this.element.addEventListener('input', event => { this.#held ||= isPicker(event); });
    for (const type of ['change', 'focusout']) this.element.addEventListener(type, event => isPicker(event) && release());
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, release, { signal });
  }

  /** Shows the entry at a path. @param {Path} path */
  open(path) {
    this.#await(path);
    this.update();
  }

  /** A button that mends the scene's vectors, if they are of the other number of dimensions. */
  mendButton() {
    const values = this.scene.outcome?.values, { dimensions } = this.words;
    return isMapping(values) && hasMisfits(this.words, values)
      && h('button', { class: 'mend', 'data-action': 'mend', onclick: () => this.changes.setDimensions(dimensions) }, `Make every vector and shape ${dimensions}D`);
  }

  update() {
    const values = this.scene.outcome?.values;
    this.#outdated = this.#held;
    if (!isMapping(values)) {
      fill(this.element, h('p', { class: 'empty' }, 'The settings come back when the YAML can be read.'));
      return;
    }
    this.words.dimensions = values.dimensions === '3' ? 3 : 2;
    this.words.materials = Object.keys(values.materials ?? {});
    if (this.#held) return;
    const restoreFocus = this.#saveFocus();
    fill(this.element, this.#sections(values));
    restoreFocus();
    const added = this.#awaited && this.element.querySelector(`[data-path="${CSS.escape(this.#awaited)}"]`);
    if (!added) return;
    this.#awaited = '';
    added.scrollIntoView({ block: 'nearest' });
    added.classList.add('fresh');
  }

  /** @param {Path} path */
  #await(path) {
    path.forEach((key, i) => {
      const holder = path.slice(0, i).join('.');
      this.#opened.set(path.slice(0, i + 1).join('.'), true);
      if (Number(key) >= (this.#listed.get(holder) ?? entriesAtOnce)) this.#listed.set(holder, Number(key) + 1);
    });
    this.#awaited = path.join('.');
  }

  /** Returns a function that gives the focus, and any typing, to the control that takes the place of the focused one. */
  #saveFocus() {
    const key = this.element.contains(document.activeElement) && document.activeElement?.getAttribute('data-key'), field = focusedField();
    const typed = field && { text: field.value, edited: field.value !== field.defaultValue, from: field.selectionStart, to: field.selectionEnd };
    if (field) field.defaultValue = field.value; // Its removal must set nothing.
    return () => {
      if (key) /** @type {HTMLElement | null} */ (this.element.querySelector(`[data-key="${CSS.escape(key)}"]`))?.focus({ preventScroll: true });
      const again = focusedField();
      if (!typed || !again) return;
      if (typed.edited) again.value = typed.text;
      const allWasSelected = typed.from === 0 && typed.to === typed.text.length;
      again.setSelectionRange(typed.from, allWasSelected ? again.value.length : typed.to);
    };
  }

  /** A section for each list or mapping, and one for the single values. @param {Mapping} values */
  #sections(values) {
    const slots = Object.entries(this.words.root.properties ?? {}).map(([key, schema]) => ({ schema, path: [key], value: childOf(values, key), label: spoken(key) }));
    /** @param {Slot} slot */
    const isSingle = slot => !isCompound(this.words.forms(slot.schema)[0]);
    /** @param {Slot} slot */
    const rank = ({ path: [key], value }) => !sectionOrder.includes(key) || key === 'vars' && value === undefined ? sectionOrder.length : sectionOrder.indexOf(key);
    const singles = slots.filter(slot => isSingle(slot) && slot.path[0] !== 'version');
    const world = () => singles.filter(slot => !pinnedKeys.includes(slot.path[0])).map(slot => this.#slot({ ...slot, fixed: slot.path[0] === 'dimensions' }));
    return [
      h('div', { class: 'pinned' }, singles.filter(slot => pinnedKeys.includes(slot.path[0])).map(slot => this.#slot({ ...slot, fixed: true }))),
      ...slots.filter(slot => !isSingle(slot)).sort((a, b) => rank(a) - rank(b)).map(slot => this.#slot(slot)),
      this.#group({ schema: {}, path: [':world'], value: undefined, label: 'world' }, null, world),
    ];
  }

  /** @param {Slot} slot @returns {HTMLElement} */
  #slot(slot) {
    const key = slot.path.join('.'), form = this.words.formOf(this.words.forms(slot.schema), slot.value);
    const ends = form.schema.properties?.min, isRow = !isCompound(form) || ends && this.words.forms(ends)[0].kind === 'number';
    const faults = (this.scene.outcome?.faults ?? []).filter(fault => fault.key === key || isRow && fault.key.startsWith(`${key}.`))
      .map(fault => h('p', { class: 'fault' }, fault.problem));
    const element = isRow ? this.rows.row(slot, form, faults) : this.#group(slot, form, () => [...faults, ...this.#children(slot, form)]);
    element.dataset.path = key;
    return element;
  }

  /** @param {Slot} slot @param {Form | null} form @param {() => HTMLElement[]} content made only while it is open */
  #group(slot, form, content) {
    const { schema, path, value, label } = slot, key = path.join('.');
    const wrong = this.scene.outcome?.faults.some(fault => `${fault.key}.`.startsWith(`${key}.`));
    const open = this.#opened.get(key) ?? (wrong || this.#opensByDefault(slot));
    const summary = h('summary', { 'data-key': `${key}:group`, title: schema.description },
      h('span', { class: 'name' }, label), form && this.rows.formChooser(slot, form), gist(value, path), this.rows.remover(slot));
    const body = h('div', {}, open && content());
    const group = h('details', { open, class: wrong && 'wrong' }, summary, body);
    group.addEventListener('toggle', () => {
      if (!group.isConnected) return;
      if (group.open !== open || this.#opened.has(key)) this.#opened.set(key, group.open);
      if (group.open && !body.hasChildNodes()) fill(body, content());
    });
    return group;
  }

  /** @param {Slot} slot */
  #opensByDefault({ path, value }) {
    const [section, entry] = path;
    if (path.length === 1) return ['materials', 'emitters'].includes(section) || ['vars', 'particles'].includes(section) && value !== undefined;
    if (path.length > 2) return !Array.isArray(childOf(value, 'one_of') ?? value);
    return ['materials', 'emitters', 'particles'].includes(section) && Object.keys(this.scene.valueAt([section]) ?? {})[0] === entry;
  }

  /** @param {Slot} slot @param {Form} form @returns {HTMLElement[]} */
  #children(slot, form) {
    const { path, value } = slot, keys = value && typeof value === 'object' ? Object.keys(value) : [], key = path.join('.');
    const mixed = form.schema.properties?.one_of;
    if (mixed) { // Its one key needs no group of its own.
      return this.#children({ ...slot, schema: mixed, path: [...path, 'one_of'], value: childOf(value, 'one_of') }, this.words.forms(mixed)[0]);
    }
    if (form.kind === 'record') return this.#fields(slot, form.schema, keys.slice(0, mostKeys));
    const item = /** @type {Schema} */ (form.schema.items ?? form.schema.additionalProperties), shown = this.#listed.get(key) ?? entriesAtOnce;
    const isRamp = form.kind === 'list' && ['curve', 'gradient'].includes(describeForm(form, this.words.forms(slot.schema), slot.schema).name);
    const schema = isRamp ? { description: slot.schema.description, ...item } : item;
    const rows = keys.slice(0, shown).map((name, i) => {
      const label = form.kind === 'map' ? name : isRamp ? `at ${Math.round(100 * i / Math.max(keys.length - 1, 1))}%` : String(i + 1);
      return this.#slot({ schema, path: [...path, name], value: childOf(value, name), label });
    });
    const showMore = () => {
      this.#listed.set(key, 4 * shown);
      this.update();
    };
    if (keys.length > shown) rows.push(h('button', { class: 'add', onclick: showMore }, `Show more of ${keys.length}`));
    return [...rows, form.kind === 'map' ? this.#namedAdder(path, item, keys) : this.#entryAdder(path, item)];
  }

  /** @param {Slot} slot @param {Schema} record @param {string[]} keys those that it has */
  #fields({ path, value }, record, keys) {
    const properties = record.properties ?? {}, needed = [...record.required ?? [], ...this.words.choices(record).flat()];
    const rows = keys.map(key => this.#slot({
      schema: Object.hasOwn(properties, key) ? properties[key] : { type: 'string' }, path: [...path, key], value: childOf(value, key), label: spoken(key), fixed: needed.includes(key),
    }));
    const isMaterial = path.length === 2 && path[0] === 'materials', kind = String(childOf(value, 'kind') ?? 'ball');
    if (isMaterial) rows.unshift(this.rows.nameRow(path[1]));
    /** @param {string} key */
    const isOffered = key => !keys.includes(key) && suits(path, key) && (!isMaterial || (kindsWithKey[key]?.includes(kind) ?? true));
    const items = this.words.keys(record).filter(isOffered).sort().map(key => ({
      id: key, label: spoken(key), detail: firstSentence(properties[key].description), run: () => this.changes.addSetting(path, record, key),
    }));
    return items.length > 0 ? [...rows, addMenu(path.join('.'), 'Add a setting', items)] : rows;
  }

  /** @param {Path} path @param {Schema} item @param {string[]} taken */
  #namedAdder(path, item, taken) {
    const key = path.join('.');
    if (key === 'materials') {
      return addMenu(key, 'Add a material', Object.entries(materialKinds).map(([id, { label, detail }]) => ({ id, label, detail, run: () => this.changes.addMaterial(id) })));
    }
    /** @param {Value} name */
    const set = name => {
      if (typeof name === 'string' && !taken.includes(name)) this.rows.set([...path, name], this.changes.samples.of(item, [...path, name]));
    };
    return h('div', { class: 'add' }, textControl({ key: `${key}:add`, label: 'Name of a new entry', set }, '', '+ Type a name to add one'));
  }

  /** @param {Path} path @param {Schema} item */
  #entryAdder(path, item) {
    const [form] = this.words.forms(item), [choice] = form.kind === 'record' ? this.words.choices(form.schema) : [];
    const key = path.join('.'), label = addLabels[path.at(-1) ?? ''] ?? 'Add one';
    if (!choice) return addButton(key, label, () => this.changes.addEntry(path, item));
    const options = this.words.keys(form.schema).filter(name => choice.includes(name) && suits(path, name) && !(name === 'segment' && this.words.dimensions === 3));
    return addMenu(key, label, options.map(name => ({
      id: name, label: spoken(name), detail: firstSentence(form.schema.properties?.[name].description),
      run: () => key === 'joints' ? this.changes.addJoint(name) : this.changes.addEntry(path, item, name),
    })));
  }
}

/** Whether a key makes sense under a path. @param {Path} path @param {string} key */
const suits = (path, key) => path[0] !== 'bodies' || !otherShapes.includes(key) && key !== 'hollow';

/** @param {string | undefined} text */
const firstSentence = text => text?.replace(/(\.) [A-Z].*/s, '$1');

/** A little of what a closed group holds. @param {Value | undefined} value @param {Path} path */
function gist(value, path) {
  const key = path.at(-1) ?? '';
  const colors = childOf(value, 'one_of') ?? value;
  if (Array.isArray(colors) && ['color', 'background'].includes(key)) return colorStrip(colors.slice(0, entriesAtOnce), colors !== value);
  let text = '';
  if (Array.isArray(value) && value.every(each => typeof each === 'string')) text = value.slice(0, entriesAtOnce).join(', ');
  else if (Array.isArray(value) || isMapping(value) && path.join() === 'materials') text = String(Object.keys(value).length);
  else if (isMapping(value) && /^\d+$/.test(key)) text = [value.name, value.material, spoken(Object.keys(value)[0] ?? '')].find(each => typeof each === 'string') ?? '';
  return h('small', {}, text);
}

/** @param {Value[]} colors @param {boolean} separate they do not blend */
function colorStrip(colors, separate) {
  const strip = h('span', { class: 'color-strip' });
  const stops = colors.map((color, i) => {
    const { hex, opacity } = hexOf(String(color));
    return separate ? `${hex}${opacity} ${100 * i / colors.length}% ${100 * (i + 1) / colors.length}%` : hex + opacity;
  });
  strip.style.background = `linear-gradient(to right, ${stops.length > 1 ? stops : [stops, stops]})`;
  return strip;
}
