// A link holds a whole scene in its fragment, which a browser never sends to the host:
// #/link/1/ and then JSON of its text and files, compressed as zlib and written in base64url.
// Links that people have made must always open, so another form needs another number.

const version = '1';
/** Some browsers and mail programs cut longer links. */
const maxCharacters = 64_000;
/** What a link may unpack to, and the text alone. */
const maxBytes = 1 << 20, maxText = 256 << 10;
const maxFiles = 32;

const advice = 'download it, and send the file instead';

/**
 * @param {Uint8Array<ArrayBuffer>} bytes @param {CompressionStream | DecompressionStream} stream
 * @returns {Promise<Uint8Array<ArrayBuffer> | null>} null if there would be more than maxBytes
 */
async function through(bytes, stream) {
  const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader(), chunks = [];
  for (let size = 0; ;) {
    const { value, done } = await reader.read();
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
    if (size > maxBytes) return reader.cancel().then(() => null);
  }
}

/** @param {string} text @param {Files} files @returns {Promise<string>} the fragment */
export async function packLink(text, files) {
  const json = new TextEncoder().encode(JSON.stringify({ text, files }));
  const fits = json.length <= maxBytes && text.length <= maxText && Object.keys(files).length <= maxFiles;
  const packed = fits ? await through(json, new CompressionStream('deflate')) : null;
  if (!packed || packed.length * 4 / 3 > maxCharacters) {
    const holds = Object.keys(files).length > 0 ? 'the scene and its files are' : 'the scene is';
    throw new Error(`${holds} too large for a link, which holds about ${maxCharacters * 3 / 4000} kB after compression; ${advice}`);
  }
  const base64 = btoa(Array.from(packed, byte => String.fromCharCode(byte)).join(''));
  return `#/link/${version}/${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Reads a stranger's link. @param {string} fragment @returns {Promise<{text: string, files: Files}>} */
export async function unpackLink(fragment) {
  const [, kind, form, payload = ''] = fragment.split('/', 4);
  const tooLarge = new Error('this link holds more than the studio takes from a link; ask for the scene’s file instead');
  const damaged = new Error('this link is damaged, or was cut short on its way; ask for it again');
  if (kind !== 'link' || !/^\d+$/.test(form)) throw damaged;
  if (form !== version) throw new Error('this link was made by a newer studio; open it there');
  if (payload.length > maxCharacters) throw tooLarge;
  let content;
  try {
    const packed = Uint8Array.from(atob(payload.replaceAll('-', '+').replaceAll('_', '/')), character => character.charCodeAt(0));
    const json = await through(packed, new DecompressionStream('deflate'));
    content = json && JSON.parse(new TextDecoder().decode(json));
    if (!json) throw tooLarge;
  } catch (error) {
    throw error === tooLarge ? tooLarge : damaged;
  }
  const text = content?.text, files = Object.entries(content?.files ?? {});
  if (typeof text !== 'string' || !files.every(([, data]) => isBase64(data))) throw damaged;
  if (text.length > maxText || files.length > maxFiles) throw tooLarge;
  return { text: text.replace(/\r\n?/g, '\n'), files: Object.fromEntries(files) };
}

/** @param {unknown} data */
const isBase64 = data => typeof data === 'string' && data.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(data);
