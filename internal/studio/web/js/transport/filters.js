/**
 * The inverse of splitOperands in site/filter.go. Whatever follows the streams is kept as it is.
 * @param {Uint8Array} packed @param {OperandFilter[]} filters
 */
export function joinOperands(packed, filters) {
  const header = 4 * (filters.length + 1), lengths = new DataView(packed.buffer, packed.byteOffset, header);
  let next = header + lengths.getUint32(0, true);
  /** The streams whose markers end in each byte. @type {{marker: Uint8Array, delta: boolean, list: boolean, at: number, previous: Uint8Array}[][]} */
  const endingIn = Array.from({ length: 256 }, () => []);
  filters.forEach(({ marker: text, delta, list }, i) => {
    const marker = Uint8Array.from(atob(text), character => character.charCodeAt(0));
    endingIn[marker[marker.length - 1]].push({ marker, delta, list, at: next, previous: new Uint8Array(8) });
    next += lengths.getUint32(4 * (i + 1), true);
  });
  const code = new Uint8Array(packed.length - header), end = next - header;
  code.set(packed.subarray(next), end);
  for (let from = header, at = 0; at < end;) {
    const last = packed[from++];
    code[at++] = last;
    for (const stream of endingIn[last]) {
      if (!endsWith(code, at, stream.marker)) continue;
      const first = at;
      at = restore(packed, stream, code, at, end);
      const count = code[first] & 0x7f | (at > first + 1 ? (code[first + 1] & 0x7f) << 7 : 0);
      for (let i = 0; stream.list && i <= count; i++) at = restore(packed, stream, code, at, end);
      break;
    }
  }
  return code;
}

/** @param {Uint8Array} code @param {number} end @param {Uint8Array} marker */
function endsWith(code, end, marker) {
  const start = end - marker.length;
  for (let i = marker.length - 2; i >= 0; i--) if (start < 0 || code[start + i] !== marker[i]) return false;
  return true;
}

/**
 * Puts one number of a stream at a place in the code, and returns the place after it.
 * @param {Uint8Array} packed @param {{delta: boolean, at: number, previous: Uint8Array}} stream @param {Uint8Array} code @param {number} at @param {number} end
 */
function restore(packed, stream, code, at, end) {
  for (let i = 0, more = true; more && at < end; i = (i + 1) % stream.previous.length) {
    let byte = packed[stream.at++];
    if (stream.delta) byte = stream.previous[i] = byte & 0x80 | byte + stream.previous[i] & 0x7f;
    code[at++] = byte;
    more = byte >= 0x80;
  }
  return at;
}
