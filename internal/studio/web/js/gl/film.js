// Paint and light are gathered apart, in linear light, then bloomed and developed as internal/raster does.

import { newTexture, Program, wholePicture } from './program.js';

const bloomCells = 150, bloomLayers = 5, bloomShare = 0.06, bloomDecay = 0.7, bloomLimit = 6;

const resample = `
uniform sampler2D from;
uniform vec2 spread;
uniform float share, perLimit;
in vec2 uv;
out vec4 result;
void main() {
  vec2 other = spread * vec2(1, -1);
  vec3 c = (texture(from, uv + spread) + texture(from, uv - spread) + texture(from, uv + other) + texture(from, uv - other)).rgb / 4.;
  result = vec4(c * share / (1. + max(c.r, max(c.g, c.b)) * perLimit), 0);
}`;

const develop = `
uniform sampler2D paint, light, halo;
uniform bool glows;
uniform float bloom;
in vec2 uv;
out vec4 result;
void main() {
  vec3 c = texelFetch(paint, ivec2(gl_FragCoord.xy), 0).rgb;
  if (glows) {
    vec3 l = min(texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb + bloom * texture(halo, uv).rgb, 1e4);
    float peak = max(l.r, max(l.g, l.b));
    l += .045 * peak * peak * peak / (4. + peak * peak);
    c += l / sqrt(1. + l * l) * (1. - c);
  }
  c = clamp(c, 0., 1.);
  result = vec4(mix(12.92 * c, 1.055 * pow(c, vec3(1. / 2.4)) - .055, step(.0031308, c)), 1);
}`;

/** @typedef {{width: number, height: number, texture: WebGLTexture, buffer: WebGLFramebuffer}} Layer */

export class Film {
  /** The paint, the light, and the light halved again and again. @type {Layer[]} */ #layers = [];
  #firstBloom = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    const floats = gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float');
    this.format = floats ? gl.RGBA16F : gl.SRGB8_ALPHA8;
    this.depth = gl.createRenderbuffer();
    this.resample = new Program(gl, wholePicture, resample);
    this.develop = new Program(gl, wholePicture, develop);
  }

  /** Directs drawing to a blank film. @param {number} width @param {number} height @param {boolean} glows */
  begin(width, height, glows) {
    const gl = this.gl;
    if (this.#layers[0]?.width !== width || this.#layers[0].height !== height) this.#resize(width, height);
    this.#target(this.#layers[0]);
    gl.drawBuffers([gl.COLOR_ATTACHMENT0, glows ? gl.COLOR_ATTACHMENT1 : gl.NONE]);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** Shows the film on the canvas. @param {boolean} glows @param {number} bloom */
  finish(glows, bloom) {
    const gl = this.gl, [paint, light] = this.#layers;
    gl.disable(gl.DEPTH_TEST);
    if (glows && bloom > 0) this.#spread();
    gl.disable(gl.BLEND);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, paint.width, paint.height);
    const halo = this.#layers[this.#firstBloom].texture;
    this.develop.draw({ paint: paint.texture, light: light.texture, halo, glows: Number(glows), bloom: bloom * bloomShare });
  }

  #spread() {
    const gl = this.gl, layers = this.#layers;
    gl.disable(gl.BLEND);
    for (let i = 2; i < layers.length; i++) {
      const from = layers[i - 1];
      this.#target(layers[i]);
      const perLimit = i === Math.max(this.#firstBloom - 1, 2) ? 1 / bloomLimit : 0;
      this.resample.draw({ from: from.texture, spread: [0.75 / from.width, 0.75 / from.height], share: 1, perLimit });
    }
    gl.enable(gl.BLEND);
    for (let i = layers.length - 2; i >= this.#firstBloom; i--) {
      this.#target(layers[i]);
      this.resample.draw({ from: layers[i + 1].texture, spread: [0, 0], share: bloomDecay, perLimit: 0 });
    }
  }

  /** @param {Layer} layer */
  #target(layer) {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, layer.buffer);
    this.gl.viewport(0, 0, layer.width, layer.height);
  }

  /** @param {number} width @param {number} height */
  #resize(width, height) {
    const gl = this.gl;
    for (const layer of this.#layers) {
      gl.deleteFramebuffer(layer.buffer);
      gl.deleteTexture(layer.texture);
    }
    this.#firstBloom = 2 + Math.max(Math.floor(Math.log2(Math.min(width, height) / bloomCells)), 0);
    this.#layers = Array.from({ length: this.#firstBloom + bloomLayers }, (_, i) => {
      const factor = 2 ** Math.max(i - 1, 0);
      return this.#newLayer(Math.ceil(width / factor), Math.ceil(height / factor));
    });
    this.#target(this.#layers[0]);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT1, gl.TEXTURE_2D, this.#layers[1].texture, 0);
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.depth);
  }

  /** @param {number} width @param {number} height @returns {Layer} */
  #newLayer(width, height) {
    const gl = this.gl, layer = { width, height, texture: newTexture(gl, gl.LINEAR), buffer: gl.createFramebuffer() };
    gl.texStorage2D(gl.TEXTURE_2D, 1, this.format, width, height);
    this.#target(layer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, layer.texture, 0);
    return layer;
  }
}
