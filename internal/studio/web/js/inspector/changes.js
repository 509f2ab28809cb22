import { childOf } from '../document/document.js';
import { appended, attachChosen } from '../document/import.js';
import { toast } from '../notices.js';
import { middle } from '../scene/parts.js';
import { spoken } from './controls.js';
import { restate } from './dimensions.js';
import { materialKinds, someFile } from './samples.js';
import { isMapping } from './schema.js';

/** The inspector's changes that are more than setting one value. Each is one step to undo, and tells of whatever else it had to change. */
export class Changes {
  /** Called with the path of something that has been added. @type {(path: Path) => void} */ onAdd = () => {};

  /** @param {import('../document/document.js').SceneDocument} scene @param {import('./schema.js').Vocabulary} words @param {import('./samples.js').Samples} samples */
  constructor(scene, words, samples) {
    this.scene = scene;
    this.words = words;
    this.samples = samples;
  }

  get #values() {
    const values = this.scene.outcome?.values;
    return isMapping(values) ? values : {};
  }

  /** Adds a key to a record, in place of those that it excludes. @param {Path} path @param {Schema} record @param {string} key */
  async addSetting(path, record, key) {
    await this.scene.settled();
    const { scene, samples } = this, present = Object.keys(scene.valueAt(path) ?? {}), first = this.#firstMaterial();
    const value = await this.#withFile(samples.of(record.properties?.[key] ?? {}, [...path, key]));
    if (value === undefined) return;
    const rivals = this.words.rivals(record, key).filter(rival => present.includes(rival));
    const edits = present.length > 0 ? [{ path: [...path, key], value }, ...rivals.map(rival => ({ path: [...path, rival], value: null }))]
      : [{ path, value: { ...samples.record(record, path, key), [key]: value } }];
    this.onAdd([...path, key]);
    if (await scene.edit([...key === 'material' || key === 'materials' ? first : [], ...edits]) && rivals.length > 0) {
      const names = new Intl.ListFormat('en-GB').format(rivals.map(spoken));
      toast(`This takes the place of ${names}, which cannot be given together with ${spoken(key)}.`, { undo: () => scene.undo() });
    }
  }

  /** Adds an entry at the end of a list. @param {Path} path @param {Schema} item @param {string} [chosen] one of the entry's choices */
  async addEntry(path, item, chosen) {
    await this.scene.settled();
    const { scene, samples } = this, entries = scene.valueAt(path), list = Array.isArray(entries) ? entries : [];
    const at = [...path, String(list.length)], [form] = this.words.forms(item), first = this.#firstMaterial();
    const repeats = list.length > 0 && ['number', 'color'].includes(form.kind);
    const value = await this.#withFile(repeats ? list[list.length - 1] : chosen ? samples.record(form.schema, at, chosen) : samples.of(item, at));
    if (value === undefined) return;
    this.onAdd(at);
    await scene.edit(() => [...childOf(value, 'material') ? first : [], path.length === 1 ? appended(scene, path[0], value) : { path: at, value }]);
  }

  /** @param {string} kind */
  addJoint(kind) { this.scene.edit(() => this.#jointEdits(kind)); }

  /** Ties the last body to the world. It is given a name if it has none, and added if there is none. @param {string} kind @returns {Edit[]} */
  #jointEdits(kind) {
    const { scene, samples } = this, bodies = Object.values(scene.valueAt(['bodies']) ?? {}), index = Math.max(bodies.length - 1, 0);
    const entry = ['bodies', String(index)], given = childOf(bodies[index], 'name');
    const name = typeof given === 'string' ? given : freeName('body', bodies.map(body => String(childOf(body, 'name'))));
    const points = scene.outcome?.running?.parts.find(part => part.list === 'bodies' && part.index === index)?.points;
    /** @type {Edit[]} */
    const named = bodies.length === 0 ? [{ path: entry, value: { name, box: samples.record(this.words.root.$defs?.Box ?? {}, [...entry, 'box']) } }]
      : given === undefined ? [{ path: [...entry, 'name'], value: name }] : [];
    const joint = appended(scene, 'joints', { [kind]: samples.jointOf(kind, points ? middle(points) : samples.camera.center), bodies: [name] });
    this.onAdd(joint.path);
    return [...named, joint];
  }

  /** Renames a body, wherever it is named. @param {Path} path of its name @param {string} to */
  renameBody(path, to) {
    const from = this.scene.valueAt(path);
    /** @param {Path} at */
    const namesBody = at => at.join() === path.join() || at[0] === 'joints' && at[2] === 'bodies' || ['body', 'with'].includes(at.at(-1) ?? '');
    this.scene.edit(() => [{ path: [], value: this.words.transform(this.words.root, this.#values, [], (value, _, at) => value === from && namesBody(at) ? to : value) }]);
  }

  /** @param {string} kind */
  addMaterial(kind) {
    this.scene.edit(() => {
      const path = ['materials', freeName(materialKinds[kind].name, Object.keys(this.#values.materials ?? {}))];
      this.onAdd(path);
      return [{ path, value: this.samples.materialOf(kind) }];
    });
  }

  /** Renames a material, wherever it is named. @param {string} from @param {string} to */
  renameMaterial(from, to) {
    if (this.words.materials.includes(to)) return toast(`There is a material named ${to} already.`, { bad: true });
    this.onAdd(['materials', to]);
    this.scene.edit(() => [{
      path: [],
      value: this.words.transform(this.words.root, this.#values, [], (value, form, path) => {
        if (value === from && (form.kind === 'material' || path.at(-1) === 'with')) return to;
        if (path.join() !== 'materials' || !isMapping(value)) return value;
        return Object.fromEntries(Object.entries(value).map(([name, material]) => [name === from ? to : name, material]));
      }),
    }]);
  }

  /** @param {number} dimensions */
  async setDimensions(dimensions) {
    /** @type {string[]} */
    let removed = [];
    const made = await this.scene.edit(() => {
      const restated = restate(this.words, this.#values, dimensions, this.samples);
      removed = restated.removed;
      return restated.edits;
    });
    const loss = removed.length > 0 ? ` Removed, since ${dimensions}D has no such shape: ${removed.slice(0, 8).join(', ')}${removed.length > 8 ? ' and more' : ''}.` : '';
    if (made) toast(`The scene’s vectors and shapes are now ${dimensions}D.${loss}`, { undo: () => this.scene.undo() });
  }

  /** Chooses the material of what is about to be added: the last that nothing uses yet. @returns {Edit[]} those that add one, if there is none */
  #firstMaterial() {
    const { materials } = this.words;
    const used = ['emitters', 'particles'].flatMap(list => Object.values(this.scene.valueAt([list]) ?? {})).map(entry => childOf(entry, 'material'));
    this.samples.material = materials.findLast(name => !used.includes(name)) ?? materials[0] ?? materialKinds.spark.name;
    return materials.length > 0 ? [] : [{ path: ['materials', this.samples.material], value: this.samples.materialOf('spark') }];
  }

  /** Asks for the file that a sample needs, if it needs one. @param {Value} sample @returns {Promise<Value | undefined>} */
  async #withFile(sample) {
    const json = JSON.stringify(sample), gap = JSON.stringify(someFile);
    if (!json.includes(gap)) return sample;
    const name = await attachChosen(this.scene);
    return name && JSON.parse(json.replaceAll(gap, () => JSON.stringify(name)));
  }
}

/** @param {string} name @param {string[]} taken */
function freeName(name, taken) {
  let free = name;
  for (let n = 2; taken.includes(free); n++) free = name + n;
  return free;
}
