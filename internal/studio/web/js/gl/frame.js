import { newTexture } from './program.js';

const rowTexels = 2048, spriteWords = 8, strokeWords = 12;
export const vertexBytes = 24;

/** For vertex shaders: the frame's records, sixteen bytes at a time. */
export const records = `
uniform usampler2D records;
uvec4 record(int i) { return texelFetch(records, ivec2(i % ${rowTexels}, i / ${rowTexels}), 0); }
vec4 halves(uvec2 v) { return vec4(unpackHalf2x16(v.x), unpackHalf2x16(v.y)); }
`;

/** Holds a frame's sprites and strokes on the graphics card. The Go package frame has the format. */
export class Records {
  #words = new Uint32Array(0);

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.texture = newTexture(gl, gl.NEAREST);
  }

  /** @param {Frame} frame @param {Uint8Array} all its bytes, which start with its mesh */
  load(frame, all) {
    const bytes = all.subarray(frame.vertices * vertexBytes + frame.triangles * 12);
    const gl = this.gl, drops = frame.drops.reduce((sum, count) => sum + count);
    const needed = (frame.discs + frame.sprites + drops) * spriteWords + frame.strokes * strokeWords;
    const rows = Math.max(Math.ceil(needed / 4 / rowTexels), 1);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (rows * rowTexels * 4 > this.#words.length) {
      const room = Math.ceil(rows * 1.25);
      this.#words = new Uint32Array(room * rowTexels * 4);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, rowTexels, room, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, null);
    }
    if (frame.discs) discsAsSprites(frame, bytes, this.#words);
    else this.#words.set(new Uint32Array(bytes.buffer, bytes.byteOffset, needed));
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, rowTexels, rows, gl.RGBA_INTEGER, gl.UNSIGNED_INT, this.#words);
  }
}

/** @param {Frame} frame @param {Uint8Array} bytes @param {Uint32Array} words */
function discsAsSprites(frame, bytes, words) {
  const n = frame.discs, floats = new Float32Array(words.buffer), upright = 0x7fff;
  const swatches = new Uint32Array(bytes.buffer, bytes.byteOffset, 3 * frame.swatches);
  const columns = new Float32Array(bytes.buffer, endOf(swatches), (frame.radius ? 2 : 3) * n);
  const headings = new Uint32Array(bytes.buffer, endOf(columns), frame.turned ? n : 0);
  const picks = new Uint16Array(bytes.buffer, endOf(headings), n);
  for (let i = 0, at = 0; i < n; i++, at += spriteWords) {
    const swatch = 3 * picks[i];
    floats[at] = columns[i];
    floats[at + 1] = columns[n + i];
    floats[at + 2] = 0;
    floats[at + 3] = frame.radius || columns[2 * n + i];
    words[at + 4] = swatches[swatch];
    words[at + 5] = swatches[swatch + 1];
    words[at + 6] = frame.turned ? headings[i] : upright;
    words[at + 7] = swatches[swatch + 2];
  }
}

/** @param {ArrayBufferView} view */
function endOf(view) { return view.byteOffset + view.byteLength; }
