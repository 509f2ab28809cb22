import { pixelRatio } from '../dom.js';
import { Bodies } from './bodies.js';
import { Film } from './film.js';
import { drawFlat } from './flat.js';
import { Records } from './frame.js';
import { Liquid } from './liquid.js';
import { outputs, spriteFragment, spriteVertex, strokeFragment, strokeVertex } from './particles.js';
import { newTexture, Program, wholePicture } from './program.js';
import { Styles } from './styles.js';
import { Triangles } from './triangles.js';

const backdropFragment = `${outputs}
uniform sampler2D backdrop;
in vec2 uv;
void main() { put(texture(backdrop, vec2(uv.x, 1. - uv.y)), false); }`;

/** @typedef {{frame: Frame, bytes: Uint8Array, styles: Style[], scenery: Scenery}} Picture */

/** Draws frames. It sends the graphics card only the parts of a picture that it has not seen. */
export class Painter {
  #flat = document.createElement('canvas');
  /** @type {Picture | null} */ #last = null;
  #lastView = '';
  /** @type {Bodies | null} */ #bodies = null;
  /** @type {Triangles | null} */ #triangles = null;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.film = new Film(gl);
    this.liquid = new Liquid(gl, this.film.depth);
    this.records = new Records(gl);
    this.styles = new Styles(gl);
    this.backdrop = newTexture(gl, gl.NEAREST);
    this.backdropProgram = new Program(gl, wholePicture, backdropFragment);
    this.sprites = new Program(gl, spriteVertex, spriteFragment);
    this.strokes = new Program(gl, strokeVertex, strokeFragment);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @param {Picture} picture @param {import('../scene/camera.js').Camera} camera @param {number} bloom */
  draw(picture, camera, bloom) {
    const gl = this.gl, { frame, scenery } = picture, ratio = pixelRatio();
    const width = Math.round(camera.width * ratio), height = Math.round(camera.height * ratio);
    if (gl.canvas.width !== width || gl.canvas.height !== height) [gl.canvas.width, gl.canvas.height] = [width, height];
    this.#load(picture, camera);
    this.film.begin(width, height, frame.glows);
    this.backdropProgram.draw({ backdrop: this.backdrop });

    const sprites = frame.discs + frame.sprites, behind = frame.strokes - frame.front;
    const view = {
      size: [width, height], center: camera.center, right: camera.right, up: camera.upward, forward: camera.forward,
      scale: camera.scale * ratio, eyeDistance: camera.distance,
      records: this.records.texture, styles: this.styles.table, pictures: this.styles.pictures, firstStroke: 2 * sprites,
    };
    gl.enable(gl.BLEND);
    const mesh = frame.triangles > 0 ? this.#triangles ??= new Triangles(gl) : null, deepMesh = camera.distance > 0 ? mesh : null;
    if (scenery.bodies.length > 0 || deepMesh) gl.enable(gl.DEPTH_TEST);
    if (scenery.bodies.length > 0) (this.#bodies ??= new Bodies(gl)).draw(scenery, camera, view);
    deepMesh?.cover(picture, view);
    gl.depthMask(false);
    deepMesh?.blend(picture, view);
    const wet = this.liquid.draw(frame.drops, { ...view, firstDrop: 2 * sprites + 3 * frame.strokes });
    if (!deepMesh) mesh?.blend(picture, view);
    if (behind) this.strokes.draw(view, behind);
    if (sprites) this.sprites.draw({ ...view, ...wet }, sprites);
    if (frame.front) this.strokes.draw(view, frame.front, behind);
    this.film.finish(frame.glows, bloom);
  }

  /** @param {Picture} picture @param {import('../scene/camera.js').Camera} camera */
  #load(picture, camera) {
    const gl = this.gl, last = this.#last;
    const view = JSON.stringify([pixelRatio(), camera.distance > 0 ? [camera.width, camera.height] : camera.framing()]);
    if (picture.bytes !== last?.bytes) this.records.load(picture.frame, picture.bytes);
    if (picture.styles !== last?.styles) this.styles.load(picture.styles);
    if (picture.scenery !== last?.scenery || view !== this.#lastView) {
      drawFlat(this.#flat, picture.scenery, camera);
      gl.bindTexture(gl.TEXTURE_2D, this.backdrop);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, this.#flat);
    }
    [this.#last, this.#lastView] = [picture, view];
  }
}
