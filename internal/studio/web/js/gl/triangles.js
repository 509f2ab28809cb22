// A frame's mesh: its bodies, joints, ropes and cloth. The engine has lit it already; see internal/raster/mesh.go.

import { vertexBytes } from './frame.js';
import { outputs } from './particles.js';
import { newTexture, Program, wholePicture } from './program.js';

/** @typedef {import('./program.js').Uniforms} Uniforms */

const vertex = `
layout(location = 0) in vec3 place;
layout(location = 1) in vec2 source;
layout(location = 2) in vec4 tint;
centroid out vec2 uv;
centroid out vec4 color;
out float depth;
void main() {
  vec3 p = place - center;
  vec2 seen = vec2(dot(p, right), dot(p, up)) * scale * 2. / size;
  uv = source;
  color = tint;
  depth = eyeDistance + dot(p, forward);
  gl_Position = eyeDistance > 0. ? vec4(seen * eyeDistance, depth - eyeDistance / 50., depth) : vec4(seen, 0, 1);
}`;

const surface = `
uniform bool textured;
uniform sampler2D picture;
centroid in vec2 uv;
centroid in vec4 color;
in float depth;
vec4 surface() {
  vec2 texels = vec2(textureSize(picture, 0));
  return textured ? color * texture(picture, (uv * (texels - 1.) + .5) / texels) : color;
}
`;

const blended = `${outputs}${surface}
void main() {
  gl_FragDepth = bufferDepth(depth);
  put(surface(), false);
}`;

const opaque = `${surface}
out vec4 result;
void main() {
  vec4 c = surface();
  if (c.a < .5) discard;
  result = c / c.a;
}`;

// Lays the multisampled solids over the film. A pixel at an edge may have the depth of a sample that missed, so it takes a neighbour's.
const composite = `${outputs}
uniform sampler2D colors, depths;
uniform bool covering;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  vec4 c = texelFetch(colors, at, 0);
  if (c.a == 0. || c.a > .6 != covering) discard;
  float z = texelFetch(depths, at, 0).x;
  for (int i = 0; i < 9 && c.a < 1.; i++) z = min(z, texelFetch(depths, clamp(at + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(size) - 1), 0).x);
  gl_FragDepth = bufferDepth(eyeDistance / 100. / max(1. - z, 1e-7));
  put(c, false);
}`;

/** @typedef {{width: number, height: number, sampled: WebGLFramebuffer, resolved: WebGLFramebuffer, stores: WebGLRenderbuffer[], textures: WebGLTexture[]}} Target */

export class Triangles {
  /** @type {Uint8Array | null} */ #bytes = null;
  /** @type {Map<Style, WebGLTexture>} */ #pictures = new Map();
  /** @type {{opaque: Program, composite: Program} | null} */ #deep = null;
  /** @type {Target | null} */ #target = null;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.blended = new Program(gl, vertex, blended);
    this.blank = newTexture(gl, gl.NEAREST);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 1, 1);
    this.vertices = gl.createBuffer();
    this.layout = gl.createVertexArray();
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    for (const [location, [count, type, offset]] of [[3, gl.FLOAT, 0], [2, gl.UNSIGNED_SHORT, 12], [4, gl.HALF_FLOAT, 16]].entries()) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, count, type, type === gl.UNSIGNED_SHORT, vertexBytes, offset);
    }
    gl.bindVertexArray(null);
  }

  /** Paints the mesh of a flat world, or the glass of a deep one, on the film. @param {import('./painter.js').Picture} picture @param {Uniforms} view */
  blend(picture, view) { this.#run(this.blended, picture, view, view.eyeDistance !== 0); }

  /** Paints what is opaque in a deep world on the film, and writes its depth there. @param {import('./painter.js').Picture} picture @param {Uniforms & {size: number[]}} view */
  cover(picture, view) {
    const gl = this.gl, [width, height] = view.size, film = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    const programs = this.#deep ??= { opaque: new Program(gl, vertex, opaque), composite: new Program(gl, wholePicture, composite) };
    const { sampled, resolved, textures: [colors, depths] } = this.#fit(width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, sampled);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.#run(programs.opaque, picture, view, false);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, film);
    for (const covering of [true, false]) { // A pixel that is mostly empty hides no particle.
      gl.depthMask(covering);
      programs.composite.draw({ ...view, colors, depths, covering: Number(covering) });
    }
  }

  /** @param {Program} program @param {import('./painter.js').Picture} picture @param {Uniforms} view @param {boolean} glass */
  #run(program, { frame, bytes, styles }, view, glass) {
    const gl = this.gl;
    gl.bindVertexArray(this.layout);
    if (bytes !== this.#bytes) {
      const split = frame.vertices * vertexBytes;
      gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
      gl.bufferData(gl.ARRAY_BUFFER, bytes.subarray(0, split), gl.STREAM_DRAW);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytes.subarray(split, split + 12 * frame.triangles), gl.STREAM_DRAW);
      this.#bytes = bytes;
      this.#forgetPicturesExcept(styles);
    }
    let first = 0;
    for (const run of frame.runs ?? []) {
      if (run.glass === glass) {
        program.use({ ...view, textured: Number(run.style >= 0), picture: this.#pictureOf(styles[run.style]) });
        gl.drawElements(gl.TRIANGLES, 3 * (run.end - first), gl.UNSIGNED_INT, 12 * first);
      }
      first = run.end;
    }
    gl.bindVertexArray(null);
  }

  /** @param {Style[]} styles */
  #forgetPicturesExcept(styles) {
    for (const [style, texture] of this.#pictures) {
      if (styles.includes(style)) continue;
      this.gl.deleteTexture(texture);
      this.#pictures.delete(style);
    }
  }

  /** @param {Style | undefined} style */
  #pictureOf(style) {
    if (!style?.picture) return this.blank;
    const gl = this.gl, { width, height, texels } = style.picture;
    let texture = this.#pictures.get(style);
    if (texture) return texture;
    texture = newTexture(gl, gl.LINEAR_MIPMAP_LINEAR);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.from(atob(texels), c => c.charCodeAt(0)));
    gl.generateMipmap(gl.TEXTURE_2D);
    this.#pictures.set(style, texture);
    return texture;
  }

  /** @param {number} width @param {number} height */
  #fit(width, height) {
    const gl = this.gl, old = this.#target, samples = 4; // Every WebGL2 has as many.
    if (old?.width === width && old.height === height) return old;
    for (const buffer of [old?.sampled, old?.resolved]) gl.deleteFramebuffer(buffer ?? null);
    old?.stores.forEach(store => gl.deleteRenderbuffer(store));
    old?.textures.forEach(texture => gl.deleteTexture(texture));
    /** @type {Target} */
    const target = { width, height, sampled: gl.createFramebuffer(), resolved: gl.createFramebuffer(), stores: [], textures: [] };
    for (const [attachment, format] of [[gl.COLOR_ATTACHMENT0, gl.SRGB8_ALPHA8], [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24]]) {
      const store = gl.createRenderbuffer(), texture = newTexture(gl, gl.NEAREST);
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
      gl.bindFramebuffer(gl.FRAMEBUFFER, target.resolved);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
      gl.bindRenderbuffer(gl.RENDERBUFFER, store);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
      gl.bindFramebuffer(gl.FRAMEBUFFER, target.sampled);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, store);
      target.stores.push(store);
      target.textures.push(texture);
    }
    return this.#target = target;
  }
}
