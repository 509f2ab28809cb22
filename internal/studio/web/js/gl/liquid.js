import { dropInputs, dropVertex } from './liquid-common.js';
import { findNearest, paintDeep, smooth, smoothings, sumDeep } from './liquid-deep.js';
import { daylightCell, findSurface, paintFlat, spreadDaylight, sumFlat } from './liquid-flat.js';
import { outputs } from './particles.js';
import { newTexture, Program, wholePicture } from './program.js';

const paintDiscs = `${outputs}${dropInputs}
void main() { put(color * unit(drop.w - length(offset)), false); }`;

/** @typedef {import('./program.js').Uniforms} Uniforms */
/** @typedef {{width: number, height: number, textures: WebGLTexture[], buffer: WebGLFramebuffer}} Target */

/** Draws a frame's drops as a surface. It compiles and allocates nothing until there are some. */
export class Liquid {
  /** @type {Map<string, Program>} */ #programs = new Map();
  /** @type {Map<string, Target>} */ #targets = new Map();
  #shape = '';

  /** @param {WebGL2RenderingContext} gl @param {WebGLRenderbuffer} solids the film's depths */
  constructor(gl, solids) {
    this.gl = gl;
    this.solids = solids;
    this.floats = gl.getExtension('EXT_color_buffer_float') !== null;
    this.nearest = gl.createRenderbuffer();
    const blank = newTexture(gl, gl.NEAREST);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 1, 1);
    this.dry = { submerged: 0, surface: blank, amounts: blank };
  }

  /**
   * Paints on the film, and leaves the state of the context as it was.
   * @param {number[]} drops the count of each phase @param {Uniforms & {size: number[], eyeDistance: number}} view
   * @returns {Uniforms} what sprites need to be seen through it
   */
  draw([first, second, third], view) {
    const gl = this.gl, count = first + second + third, deep = view.eyeDistance > 0, [width, height] = view.size;
    if (count === 0) return this.dry;
    if (!this.floats) {
      this.#run(paintDiscs, { ...view, bare: 1 }, count);
      return this.dry;
    }
    const film = gl.getParameter(gl.FRAMEBUFFER_BINDING), tested = gl.isEnabled(gl.DEPTH_TEST);
    this.#fit(width, height, deep);
    const shared = { ...view, phaseEnds: [first, first + second] };
    const summed = deep ? this.#sumDeep(shared, count) : this.#sumFlat(shared, count);
    gl.bindFramebuffer(gl.FRAMEBUFFER, film);
    gl.viewport(0, 0, width, height);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    if (tested) gl.enable(gl.DEPTH_TEST);
    this.#run(deep ? paintDeep : paintFlat, { ...view, ...summed });
    return { ...this.dry, ...summed };
  }

  /** @param {Uniforms} view @param {number} count @returns {Uniforms} */
  #sumFlat(view, count) {
    const gl = this.gl, [sums, first, second, third] = this.#aim('sums');
    // Only the phases that are there cost time. The others have no weight, so their old colours count for nothing.
    const [one, two] = /** @type {number[]} */ (view.phaseEnds);
    gl.drawBuffers([true, one > 0, two > one, count > two].map((used, i) => used ? gl.COLOR_ATTACHMENT0 + i : gl.NONE));
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.blendFunc(gl.ONE, gl.ONE);
    this.#run(sumFlat, view, count);
    gl.disable(gl.BLEND);
    const [daylight] = this.#aim('front');
    this.#run(findSurface, { ...view, sums });
    this.#blur(spreadDaylight, view, daylight);
    return { sums, first, second, third, daylight };
  }

  /** @param {Uniforms} view @param {number} count @returns {Uniforms} */
  #sumDeep(view, count) {
    const gl = this.gl, [surface] = this.#aim('front');
    gl.disable(gl.BLEND);
    gl.enable(gl.DEPTH_TEST);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.#run(findNearest, view, count);
    gl.depthMask(false);
    const [sums, first] = this.#aim('sums');
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    this.#run(sumDeep, { ...view, surface }, count);
    gl.disable(gl.BLEND);
    gl.disable(gl.DEPTH_TEST);
    for (const reach of smoothings) this.#blur(smooth, { ...view, reach }, surface);
    return { sums, first, surface, amounts: sums, submerged: 1 };
  }

  /** Runs a shader across the front target, then down it. @param {string} shader @param {Uniforms} view @param {WebGLTexture} front */
  #blur(shader, view, front) {
    const [back] = this.#aim('back');
    this.#run(shader, { ...view, from: front, along: [1, 0] });
    this.#aim('front');
    this.#run(shader, { ...view, from: back, along: [0, 1] });
  }

  /** Runs a shader over some drops, or else the whole picture. @param {string} shader @param {Uniforms} values */
  #run(shader, values, drops = 0) {
    const program = this.#programs.get(shader) ?? new Program(this.gl, drops ? dropVertex : wholePicture, shader);
    this.#programs.set(shader, program);
    program.draw(values, drops || 1);
  }

  /** @param {string} name */
  #aim(name) {
    const target = /** @type {Target} */ (this.#targets.get(name));
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, target.buffer);
    this.gl.viewport(0, 0, target.width, target.height);
    return target.textures;
  }

  /** @param {number} width @param {number} height @param {boolean} deep */
  #fit(width, height, deep) {
    const gl = this.gl, shape = String([width, height, deep]), cell = deep ? 1 : daylightCell;
    if (shape === this.#shape) return;
    this.#shape = shape;
    this.#replace('sums', width, height, gl.RGBA16F, deep ? 2 : 4);
    if (deep) gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.solids);
    for (const name of ['back', 'front']) this.#replace(name, Math.ceil(width / cell), Math.ceil(height / cell), deep ? gl.RG32F : gl.R16F, 1);
    if (!deep) return;
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.nearest);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.nearest);
  }

  /** Makes a target anew, and leaves it bound. @param {string} name @param {number} width @param {number} height @param {number} format @param {number} count */
  #replace(name, width, height, format, count) {
    const gl = this.gl, old = this.#targets.get(name), buffer = gl.createFramebuffer();
    gl.deleteFramebuffer(old?.buffer ?? null);
    old?.textures.forEach(texture => gl.deleteTexture(texture));
    gl.bindFramebuffer(gl.FRAMEBUFFER, buffer);
    const textures = Array.from({ length: count }, (_, i) => {
      const texture = newTexture(gl, format === gl.R16F ? gl.LINEAR : gl.NEAREST);
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + i, gl.TEXTURE_2D, texture, 0);
      return texture;
    });
    gl.drawBuffers(textures.map((_, i) => gl.COLOR_ATTACHMENT0 + i));
    this.#targets.set(name, { width, height, textures, buffer });
  }
}
