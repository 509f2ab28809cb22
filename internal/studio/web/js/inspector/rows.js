// The inspector's rows: a label, and the controls for one value.

import { childOf } from '../document/document.js';
import { attachChosen } from '../document/import.js';
import { h } from '../dom.js';
import { iconButton } from '../icons.js';
import { openMenu } from '../menu.js';
import { erased } from '../scene/sketch.js';
import { choiceControl, colorControl, fractionSlider, numberControl, paragraphControl, scrub, switchControl, textControl, vectorControl } from './controls.js';
import { describeForm, formKind, rewritten } from './schema.js';

/** @typedef {import('./schema.js').Form} Form */
/** A value's place. One that is fixed cannot be removed. @typedef {{schema: Schema, path: Path, value: Value | undefined, label: string, fixed?: boolean}} Slot */

/** A scene may have so many materials that their menus would stall the page. The YAML can name the rest. */
const mostChoices = 300;

export class Rows {
  /** @param {import('./changes.js').Changes} changes */
  constructor(changes) {
    this.changes = changes;
    this.scene = changes.scene;
    this.words = changes.words;
  }

  /** @param {Path} path @param {Value} value @param {unknown} [group] */
  set(path, value, group) { this.scene.edit([{ path, value }], group); }

  /** @param {Slot} slot @param {Form} form @param {HTMLElement[]} faults */
  row(slot, form, faults) {
    const { description } = slot.schema, label = h('span', { class: 'label', title: description }, slot.label);
    const controls = this.#controls(slot, form, label), wide = controls[0] instanceof HTMLTextAreaElement;
    return h('div', { class: ['row', faults.length > 0 && 'wrong', wide && 'wide'].filter(Boolean).join(' ') },
      h('span', { class: 'naming' }, label, this.formChooser(slot, form)), h('span', { class: 'controls' }, controls), this.remover(slot),
      description && h('p', { class: 'doc' }, description), faults);
  }

  /** The row that renames a material. @param {string} name */
  nameRow(name) {
    /** @param {Value} value */
    const set = value => { if (typeof value === 'string' && value !== name) this.changes.renameMaterial(name, value); };
    return h('div', { class: 'row' }, h('span', { class: 'label' }, 'name'),
      h('span', { class: 'controls' }, textControl({ key: `materials.${name}:name`, label: 'name', set }, name)));
  }

  /** @param {Slot} slot */
  remover({ path, value, label, fixed }) {
    if (value === undefined || fixed) return false;
    const button = iconButton('close', `Remove ${label}`, event => {
      event.preventDefault();
      if (event.detail >= 2) return; // The second click of a pair would remove the next entry.
      if (path.length === 2 && path[0] === 'bodies') this.scene.edit(() => erased(this.scene, 'bodies', Number(path[1])));
      else this.set(path, null);
    });
    button.classList.add('remove');
    button.dataset.key = `${path.join('.')}:remove`;
    return button;
  }

  /** Switches between one value, a range and a list. @param {Slot} slot @param {Form} current */
  formChooser({ schema, path, value, label }, current) {
    const forms = this.words.forms(schema);
    if (forms.length < 2) return false;
    const items = forms.map(form => {
      const { name, detail } = describeForm(form, forms, schema);
      const convert = () => value ? rewritten(value, formKind(current), formKind(form), name === 'list' ? 1 : 2) : this.changes.samples.of(schema, path, form);
      const run = () => {
        if (form === current || formKind(form) === formKind(current)) return;
        this.changes.onAdd(path);
        this.set(path, convert());
      };
      return { id: name, label: name, detail, current: formKind(form) === formKind(current), run };
    });
    const { name } = describeForm(current, forms, schema);
    return h('button', {
      class: 'form', 'data-key': `${path.join('.')}:form`, 'aria-haspopup': 'menu', 'aria-label': `${label} is ${name}; change its form`,
      title: items.map(item => item.label).join(', or '),
      onclick(event) {
        event.preventDefault();
        openMenu(event.currentTarget, `The form of ${label}`, items);
      },
    }, name);
  }

  /** @param {Slot} slot @param {Form} form @param {HTMLElement} label @returns {import('../dom.js').Child[]} */
  #controls({ schema, path, value, label: name }, form, label) {
    const key = path.join('.'), text = typeof value === 'string' ? value : undefined;
    /** @type {import('./controls.js').Field} */
    const field = { key, label: name, set: (next, group) => this.set(path, next, group) };
    const fallback = schema.default === undefined ? undefined : String(schema.default);
    if (/^bodies\.\d+\.name$/.test(key) && text) field.set = next => typeof next === 'string' ? this.changes.renameBody(path, next) : this.set(path, next);
    if (key === 'dimensions') return [choiceControl({ ...field, set: next => this.changes.setDimensions(Number(next)) }, text ?? fallback, ['2', '3'])];
    switch (form.kind) {
      case 'vector': return vectorControl(field, Array.isArray(value) ? value : [], this.words.dimensions);
      case 'color': return colorControl(field, text);
      case 'boolean': return [switchControl(field, text ?? fallback)];
      case 'enum': return [choiceControl(field, text ?? fallback, form.schema.enum ?? [], form.schema.enumDescriptions)];
      case 'material': return [choiceControl(field, text, this.words.materials.slice(0, mostChoices))];
      case 'text': return this.#textControls(field, path, text, fallback);
      case 'record': return ['min', 'max'].flatMap(end => [end === 'max' && 'to', numberControl(
        { key: `${key}.${end}`, label: `${name} ${end}`, set: (next, group) => this.set([...path, end], next, group) }, String(childOf(value, end) ?? ''))]);
    }
    const whole = form.schema.type?.[0] === 'integer', input = numberControl(field, text, fallback, whole);
    scrub(label, input, field.set, whole);
    return /from 0 to 1\b/.test(schema.description ?? '') ? [fractionSlider(field, input), input] : [input];
  }

  /** @param {import('./controls.js').Field} field @param {Path} path @param {string | undefined} text @param {string | undefined} fallback */
  #textControls(field, path, text, fallback) {
    if (field.key === 'description' || text?.trimEnd().includes('\n')) return [paragraphControl(field, text)];
    const choose = async () => {
      const name = await attachChosen(this.scene);
      if (name) field.set(name);
    };
    const namesFile = ['file', 'texture'].includes(path.at(-1) ?? '');
    return [textControl(field, text?.trimEnd(), fallback), namesFile && iconButton('open', 'Choose a file', choose)];
  }
}
