// Small things that the page remembers, and can do without: storage may be switched off, or full.

/** @param {() => Storage} storage */
const memoryIn = storage => ({
  /** @param {string} key @returns {any} null if there is nothing */
  get(key) {
    try {
      return JSON.parse(storage().getItem(`mote ${key}`) ?? 'null');
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      storage().setItem(`mote ${key}`, JSON.stringify(value));
    } catch { /* The page works without it. */ }
  },
});

/** Lasts through a reload. */
export const tabMemory = memoryIn(() => sessionStorage);
/** Lasts for good. */
export const browserMemory = memoryIn(() => localStorage);
