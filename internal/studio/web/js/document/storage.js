// What the browser keeps: drafts, their files and pictures, and the worlds of paused scenes.

/** @typedef {'drafts' | 'files' | 'pictures' | 'worlds'} StoreName */
/** A paused world, in base64, with the text and the step that it belongs to. @typedef {{text: string, steps: number, world: string}} Checkpoint */

/** @type {StoreName[]} */
const draftStores = ['drafts', 'files', 'pictures'];
const mostWorlds = 4;
/** A draft that holds nothing new is kept for so many milliseconds, for its history. */
const unlistedLife = 7 * 24 * 3600 * 1000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = request => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @type {Promise<IDBDatabase> | null} */
let database = null;

async function connect() {
  const request = indexedDB.open('mote', 1);
  request.onupgradeneeded = () => {
    for (const name of [...draftStores, 'worlds']) request.result.createObjectStore(name);
  };
  const opened = await result(request);
  opened.onclose = () => { database = null; }; // The reader may clear the site's data.
  return opened;
}

/**
 * Runs some work in one transaction, and resolves once that is committed.
 * @template T
 * @param {StoreName[]} names @param {IDBTransactionMode} mode @param {(...stores: IDBObjectStore[]) => T | Promise<T>} work
 */
async function transact(names, mode, work) {
  database ??= connect();
  const transaction = (await database).transaction(names, mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [value] = await Promise.all([work(...names.map(name => transaction.objectStore(name))), committed]);
  return value;
}

/** Reads a value. Without storage there is none. @param {StoreName} name @param {string} key */
const read = (name, key) => transact([name], 'readonly', store => result(store.get(key))).catch(() => undefined);

/** @param {string} id @returns {Promise<Draft | undefined>} */
export const readDraft = id => read('drafts', id);
/** @param {string} id @returns {Promise<Files | undefined>} */
export const readFiles = id => read('files', id);
/** @param {string} id @returns {Promise<string | undefined>} a data URL */
export const readPicture = id => read('pictures', id);
/** @param {string} key @returns {Promise<Checkpoint | undefined>} */
export const readWorld = key => read('worlds', key);

/** All the drafts, the latest first. @returns {Promise<Draft[]>} */
export async function listDrafts() {
  /** @type {Draft[]} */
  const all = await transact(['drafts'], 'readonly', store => result(store.getAll())).catch(() => []);
  return all.sort((a, b) => b.updated - a.updated);
}

/**
 * Writes a draft, unless another tab has written it since.
 * @param {Draft} draft @param {string} revision the last that this tab knows of @param {() => Files} files @param {boolean} filesChanged
 * @returns {Promise<boolean>} whether it was written
 */
export const writeDraft = (draft, revision, files, filesChanged) => transact(['drafts', 'files'], 'readwrite', async (drafts, filesStore) => {
  /** @type {Draft | undefined} */
  const kept = await result(drafts.get(draft.id));
  if (kept && kept.revision !== revision) return false;
  drafts.put(draft, draft.id);
  if (filesChanged || !kept) filesStore.put(files(), draft.id);
  return true;
});

/** @param {string} id @param {string} picture */
export const writePicture = (id, picture) => transact(['pictures'], 'readwrite', store => { store.put(picture, id); }).catch(() => {});

/** Deletes a draft. @param {string} id @returns {Promise<() => Promise<void>>} a function that brings it back */
export async function deleteDraft(id) {
  const values = await transact(draftStores, 'readwrite', (...stores) => Promise.all(stores.map(store => {
    const value = result(store.get(id));
    store.delete(id);
    return value;
  })));
  return () => transact(draftStores, 'readwrite', (...stores) => stores.forEach((store, i) => store.put(values[i], id)));
}

/** Deletes the old drafts that are the same as what they were made from. */
export async function pruneDrafts() {
  for (const draft of await listDrafts()) {
    if (!draft.listed && Date.now() - draft.updated > unlistedLife) await deleteDraft(draft.id);
  }
}

/** Keeps a world, and forgets the oldest. @param {string} key @param {Checkpoint} checkpoint */
export const writeWorld = (key, checkpoint) => transact(['worlds'], 'readwrite', async store => {
  const index = '';
  /** @type {string[]} */
  const earlier = await result(store.get(index)) ?? [];
  const keys = [key, ...earlier.filter(other => other !== key)];
  for (const old of keys.splice(mostWorlds)) store.delete(old);
  store.put(keys, index);
  store.put(checkpoint, key);
}).catch(() => {});
