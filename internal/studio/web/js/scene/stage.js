import { h, onResize, pixelRatio } from '../dom.js';
import { Painter } from '../gl/painter.js';
import { banner } from '../notices.js';
import { Camera } from './camera.js';

const longestSide = 4096;

/** The picture of the running world. It asks for a frame only when it has drawn the last, so it never falls behind. */
export class Stage {
  camera = new Camera();
  canvas = h('canvas', { class: 'world' });
  overlay = h('canvas', { class: 'overlay' });
  element = h('div', {
    class: 'stage', tabindex: 0, role: 'application',
    'aria-label': 'The scene. Arrow keys move the pointer, and Enter presses and releases it. Shift and the arrows move the camera.',
  }, this.canvas, this.overlay);

  /** @type {import('../gl/painter.js').Picture | null} */ picture = null;
  /** @type {Running | null} */ running = null;
  /** Called for every frame that arrives. @type {(frame: Frame) => void} */ onFrame = () => {};
  /** Called after every drawing. */ onDraw = () => {};

  /** @type {Painter | null} */ #painter = null;
  #begun = false;
  #scheduled = false;
  #outdated = false;
  /** The camera of the request that is unanswered, if there is one. */ #asked = '';

  /** @param {import('../engine.js').Engine} engine @param {AbortSignal} signal */
  constructor(engine, signal) {
    this.engine = engine;
    this.signal = signal;
    engine.on('frame', reply => this.#receive(reply.body, reply.bytes), signal);
    onResize(this.element, () => this.redraw(), signal);
    this.#startPainting();
    signal.addEventListener('abort', () => {
      banner('webgl');
      this.#painter?.gl.getExtension('WEBGL_lose_context')?.loseContext(); // browsers allow only a few
    });
  }

  #startPainting() {
    const gl = this.canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    if (!gl) {
      this.element.append(h('div', { class: 'no-webgl' }, h('h2', {}, 'This browser has no WebGL2'),
        h('p', {}, 'The scene is running, but cannot be drawn here. Turn on graphics acceleration in the browser’s settings, or try another browser. The lessons, the charts and the downloads work without it.')));
      return;
    }
    this.#painter = new Painter(gl);
    this.canvas.addEventListener('webglcontextlost', event => {
      event.preventDefault(); // asks for it back
      banner('webgl', 'The graphics card was reset. The picture returns when it is ready.');
    }, { signal: this.signal });
    this.canvas.addEventListener('webglcontextrestored', () => {
      banner('webgl');
      this.#painter = new Painter(gl);
      this.redraw();
    }, { signal: this.signal });
  }

  /** Starts the frames, after a scene has been opened. */
  begin() {
    this.#begun = true;
    this.#asked = '';
    this.redraw();
  }

  /** @param {Frame} frame @param {Uint8Array} bytes */
  #receive(frame, bytes) {
    const scenery = frame.scenery ?? this.picture?.scenery, known = !frame.fresh && this.picture?.styles || [];
    if (!scenery || !this.#begun) return; // It belongs to the scene before.
    scenery.meshes ??= this.picture?.scenery.meshes; // They come only when they change.
    if (frame.home) this.camera.setHome(frame.home);
    if (!this.picture) this.camera.rest(0); // A press may come before the first drawing.
    this.picture = { frame, bytes, scenery, styles: frame.styles ? [...known, ...frame.styles] : known };
    this.#asked = '';
    this.onFrame(frame);
    this.redraw();
  }

  /** Draws the world again soon, or with overlayOnly, just what lies over it. */
  redraw(overlayOnly = false) {
    this.#outdated ||= !overlayOnly;
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      if (!this.signal.aborted && this.running) this.#draw(this.running);
    });
  }

  /** Draws the world now, and reports whether it could. The canvas can be read until the page is next shown. */
  paint() {
    if (!this.#painter || this.#painter.gl.isContextLost() || !this.picture || !this.running) return false;
    this.#painter.draw(this.picture, this.camera, this.running.bloom);
    return true;
  }

  /** @param {Running} running */
  #draw(running) {
    const { camera, picture, element } = this;
    [camera.width, camera.height] = [element.clientWidth, element.clientHeight].map(side => Math.min(Math.max(side, 1), longestSide));
    // Whole pixels, or the browser would blur the picture to fit.
    Object.assign(this.canvas.style, { width: `${element.clientWidth}px`, height: `${element.clientHeight}px` });
    camera.rest(running.orbit * (picture?.frame.time ?? 0));
    const framing = camera.framing(), key = JSON.stringify(framing);
    if (key !== this.#asked && this.engine.tell('frame', { camera: framing, ratio: pixelRatio() })) this.#asked = key;
    if (!picture) return;
    if (this.#outdated) this.paint();
    this.#outdated = false;
    this.onDraw();
  }
}
