// Where documents come from: the routes of the page, and files that the reader opens.

import { tabMemory } from '../memory.js';
import { SceneDocument } from './document.js';
import { unpackLink } from './link.js';
import { listDrafts, readDraft, readFiles } from './storage.js';

/** Every document that this tab has opened. One may have changes that the browser has not kept yet, or cannot. @type {Set<SceneDocument>} */
export const documents = new Set();

/** @param {Studio} studio @param {import('./document.js').Source} source */
function create(studio, source) {
  for (const scene of documents) {
    if (!scene.keeper.id && !scene.busy) documents.delete(scene);
  }
  const scene = new SceneDocument(studio, source);
  documents.add(scene);
  return scene;
}

/**
 * Returns the document that a fragment names, or undefined if it names none. A built-in scene, a starter
 * or a link always opens as it is, and becomes a draft of its own when it is changed, so it overwrites nothing.
 * @param {Studio} studio @param {string} fragment
 */
export async function documentAt(studio, fragment) {
  const [, kind, name] = fragment.split('/', 3), { groups, starters } = studio.catalog;
  if (kind === 'file') return fileDocument(studio);
  if (kind === 'draft') return draftDocument(studio, name);
  if (kind === 'link') {
    const scene = create(studio, { ...await unpackLink(fragment), name: '', origin: 'link' });
    scene.guarded = true;
    return scene;
  }
  const cards = kind === 'new' ? starters : kind === 'scene' ? groups.flatMap(group => group.scenes) : [];
  const card = cards.find(each => each.name === name);
  if (!card) return undefined;
  const named = kind === 'scene' ? { name: `${name}.yaml`, title: card.title } : { name: '' };
  return create(studio, { ...named, text: card.text, origin: `${kind}/${name}` });
}

/** @param {Studio} studio @param {string} id */
async function draftDocument(studio, id) {
  const draft = await readDraft(id), held = [...documents].find(scene => scene.keeper.id === id);
  if (held && (held.busy || held.keeper.failed || held.keeper.revision === draft?.revision)) return held;
  if (!draft) throw new Error('this browser has no such draft; a draft stays in the browser that made it, so use Share to pass a scene on');
  if (held) documents.delete(held);
  const files = await readFiles(id) ?? {}, scene = create(studio, { ...draft, files });
  scene.keeper.adopt(draft, files);
  return scene;
}

/** The studio's file: this tab's own draft of it, or else the latest that has changes, or else as it is on disk. @param {Studio} studio */
async function fileDocument(studio) {
  await studio.engine.greeted();
  const drafts = await listDrafts(), file = studio.engine.hello?.file;
  if (!file) return undefined;
  const own = tabMemory.get(`draft of ${file.id}`), ofFile = drafts.filter(draft => draft.file === file.id);
  const unkept = [...documents].find(scene => scene.file === file.id && (scene.busy || scene.keeper.failed));
  const draft = ofFile.find(each => each.id === own) ?? ofFile.find(each => each.listed);
  if (unkept) return unkept;
  if (draft) return draftDocument(studio, draft.id);
  return create(studio, { name: file.name, text: file.text, origin: 'file', file: file.id, base: { text: file.text, version: file.version } });
}

/** Makes a draft of a scene that was opened from the reader's files. @param {Studio} studio @param {Bundle} bundle */
export function openedDocument(studio, { name, text, files, snapshot }) {
  const scene = create(studio, { name, text, files: files ?? {}, snapshot, origin: 'opened' });
  scene.keeper.keep();
  return scene;
}

/** Forgets the document of a draft that has been deleted. @param {string} id */
export function forgetDocument(id) {
  for (const scene of documents) {
    if (scene.keeper.id === id) documents.delete(scene);
  }
}

/** The fragment that leads back to a document, if that is not the one that it was opened by. @param {SceneDocument} scene */
export function fragmentOf(scene) {
  if (scene.file && scene.file === scene.engine.hello?.file?.id) return '#/file';
  return scene.keeper.id ? `#/draft/${scene.keeper.id}` : undefined;
}

/** The name that a document is downloaded under. @param {SceneDocument} scene */
export function fileNameOf({ name, title }) {
  if (/\.(ya?ml|json)$/i.test(name)) return name;
  const stem = name.replace(/\.[^.]*$/, '') || title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '').slice(0, 60);
  return `${stem || 'scene'}.yaml`;
}
