// Opening the reader's files. The engine reads them, with the same code as the command.

import { h } from '../dom.js';
import { openDialog } from '../menu.js';
import { banner, dismisser, failure, sentence, toast } from '../notices.js';
import { childOf } from './document.js';
import { openedDocument } from './sources.js';

/** @typedef {import('./document.js').SceneDocument} SceneDocument */

const mostWarnings = 5;

/** Asks the reader for files. @param {boolean} multiple @returns {Promise<File[]>} which never resolves if none is chosen */
export const chooseFiles = multiple => new Promise(resolve => {
  document.getElementById('chooser')?.remove();
  const input = h('input', { id: 'chooser', type: 'file', multiple, hidden: true, onchange: ({ target }) => target.files.length > 0 && resolve([...target.files]) });
  document.body.append(input);
  input.click();
});

/** @param {Catalog} catalog @param {File[]} chosen @returns {Promise<Files>} */
async function encode({ maxBytes }, chosen) {
  if (chosen.reduce((sum, file) => sum + file.size, 0) > maxBytes) {
    throw new Error(`the page takes at most ${maxBytes >> 20} MiB of files; use mote studio on the scene’s own file instead`);
  }
  return Object.fromEntries(await Promise.all(chosen.map(file => new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve([file.name, file.size > 0 ? String(reader.result).replace(/^.*,/, '') : '']);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read; if it is a folder, open the files in it, or a zip of it`));
    reader.readAsDataURL(file);
  }))));
}

/**
 * Opens files as a new draft. Those that a scene which is open can use go into that instead.
 * @param {Studio} studio @param {File[]} chosen @param {SceneDocument} [scene]
 */
export async function importFiles(studio, chosen, scene) {
  banner('import');
  try {
    const files = await encode(studio.catalog, chosen);
    await studio.engine.greeted();
    await scene?.settled();
    const { body } = await studio.engine.ask('import', { files, into: Boolean(scene), text: scene?.text });
    if (scene && body.assets) await useAssets(studio, scene, body.assets, files);
    else showOpened(studio, body.scene);
  } catch (error) {
    const advice = /no such file|does not have it/.test(String(error)) ? ' A page cannot look beside a file, so open it together with those that it names.' : '';
    banner('import', `Not opened. ${sentence(error)}${advice}`, dismisser('import'));
  }
}

/** @param {Studio} studio @param {Bundle} bundle */
function showOpened(studio, bundle) {
  location.hash = `#/draft/${openedDocument(studio, bundle).keeper.id}`;
  addEventListener('hashchange', () => showWarnings(bundle.warnings ?? []), { once: true });
}

/** Shows what could not be honoured of another tool's file. @param {string[]} warnings */
export function showWarnings(warnings) {
  const shown = warnings.slice(0, mostWarnings).map(sentence);
  if (warnings.length > mostWarnings) shown.push(`There are ${warnings.length - mostWarnings} more warnings.`);
  banner('import', shown.join(' ') || undefined, dismisser('import'));
}

/** Asks for one file, and gives it to a scene. @param {SceneDocument} scene @returns {Promise<string | undefined>} the name that the scene knows it by */
export async function attachChosen(scene) {
  try {
    const files = await encode(scene.catalog, await chooseFiles(false));
    /** @type {Asset[]} */
    const [asset] = (await scene.engine.ask('attach', { files })).body.assets;
    scene.addFiles({ [asset.name]: files[asset.given] });
    return asset.name;
  } catch (error) {
    failure('Not added')(error);
    return undefined;
  }
}

/** @param {Studio} studio @param {SceneDocument} scene @param {Asset[]} assets @param {Files} files */
async function useAssets(studio, scene, assets, files) {
  scene.addFiles(Object.fromEntries(assets.map(asset => [asset.name, files[asset.given]])));
  const materials = Object.keys(scene.valueAt(['materials']) ?? {}), undo = () => scene.undo();
  for (const { name, given, kind, wanted, fit } of assets) {
    if (wanted) {
      toast(`The scene now has ${name}.`);
    } else if (kind === 'mesh') {
      const added = await scene.edit(() => [appended(scene, 'colliders', { mesh: { file: name, ...fit } })]);
      if (added) toast(`${name} is now a collider${fit ? ', scaled and moved to be in sight' : ''}.`, { undo });
    } else if (kind === 'table') {
      /** @type {Mapping} */
      const entry = materials.length > 0 ? { material: materials[0], file: name } : { file: name };
      if (await scene.edit(() => [appended(scene, 'particles', entry)])) toast(`The particles of ${name} are placed.`, { undo });
    } else {
      const material = materials.length > 1 ? await chooseMaterial(name, materials) : materials[0];
      if (material === undefined) showOpened(studio, (await studio.engine.ask('import', { files: { [given]: files[given] } })).body.scene);
      else if (await scene.edit(() => textured(scene, material, name))) toast(`${name} is now the texture of ${material}.`, { undo });
    }
  }
}

/** The edit that adds an entry to one of a scene's lists. @param {SceneDocument} scene @param {string} list @param {Value} value @returns {Edit} */
export function appended(scene, list, value) {
  const entries = scene.valueAt([list]);
  return { path: [list, String(Array.isArray(entries) ? entries.length : 0)], value };
}

/** @param {SceneDocument} scene @param {string} material @param {string} texture @returns {Edit[]} */
function textured(scene, material, texture) {
  const path = ['materials', material], hasSprite = childOf(scene.valueAt(path), 'sprite') !== undefined;
  return [{ path: [...path, 'texture'], value: texture }, ...hasSprite ? [{ path: [...path, 'sprite'], value: null }] : []];
}

/** @param {string} texture @param {string[]} materials @returns {Promise<string | undefined>} undefined for a new scene; it never resolves if the dialog is closed */
const chooseMaterial = (texture, materials) => new Promise(resolve => {
  /** @param {string} label @param {string | undefined} material */
  const choice = (label, material) => h('button', {
    'data-material': material ?? '',
    onclick() {
      dialog.close();
      resolve(material);
    },
  }, label);
  const dialog = openDialog('Use the texture', h('p', {}, `Which material is to be drawn with ${texture}?`),
    h('div', { class: 'choices' }, materials.slice(0, 100).map(name => choice(name, name)), choice('None: start a new scene', undefined)));
});

/** Lets files be dropped anywhere on the page. @param {(files: File[]) => void} onDrop */
export function acceptDrops(onDrop) {
  const { classList } = document.body;
  addEventListener('dragover', event => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    classList.add('dropping');
  });
  addEventListener('dragleave', event => { if (!event.relatedTarget) classList.remove('dropping'); });
  addEventListener('drop', event => {
    classList.remove('dropping');
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onDrop([...event.dataTransfer.files]);
  });
}
