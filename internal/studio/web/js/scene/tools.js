import { toast } from '../notices.js';
import { distance, sub, written } from '../numbers.js';
import { gripAt, middle, mover } from './parts.js';

/** What a press goes on to do. @typedef {{move?(pixel: Vec): void, release?(pixel: Vec): void, cancel?(): void}} Gesture */

/** @type {{name: import('../icons.js').Icon, label: string, hint: string, hint3D?: string}[]} */
export const toolList = [
  {
    name: 'move', label: 'Move', hint: 'Drag walls and markers. Click a particle to follow it.',
    hint3D: 'Drag to orbit; Shift pans. Click a particle to follow it.',
  },
  { name: 'push', label: 'Push', hint: 'Hold to push particles away.' },
  { name: 'pull', label: 'Pull', hint: 'Hold to pull particles in.' },
  { name: 'spray', label: 'Spray', hint: 'Hold to add particles of' },
  { name: 'wall', label: 'Wall', hint: 'Drag to draw a wall.', hint3D: 'Drag to draw a rod.' },
  { name: 'circle', label: 'Circle', hint: 'Drag out from the centre to draw a circle.', hint3D: 'Drag out from the centre to draw a sphere.' },
  { name: 'erase', label: 'Erase', hint: 'Click a wall or a marker to remove it.' },
];

/** A press that stays within so many pixels is a click. */
const clickReach = 4;

/** What the pointer does to the scene. */
export class Tools {
  name = 'move';
  /** What is sprayed. */ material = '';
  /** @type {Vec | null} */ pointer = null;
  /** @type {Gesture | null} */ gesture = null;
  /** Where a wall or circle that is being drawn began. @type {Vec | null} */ drawnFrom = null;
  /** Called when a tool needs time to pass. */ onBrush = () => {};
  /** Called when a part is clicked. @type {(part: Part) => void} */ onPick = () => {};

  /** @param {import('./stage.js').Stage} stage @param {import('./document.js').SceneDocument} scene */
  constructor(stage, scene) {
    this.stage = stage;
    this.camera = stage.camera;
    this.scene = scene;
  }

  /** The radius of push, pull and spray, in pixels. */
  get brushRadius() { return Math.min(this.camera.width, this.camera.height) * (this.name === 'spray' ? 0.045 : 0.11); }

  get isBrush() { return ['push', 'pull', 'spray'].includes(this.name); }

  /** What a press would take hold of. */
  get grip() {
    const wanted = this.pointer && ['move', 'erase'].includes(this.name) && this.scene.outcome?.faults.length === 0;
    return wanted && this.pointer ? gripAt(this.stage.running?.parts ?? [], this.pointer, this.camera) : null;
  }

  /** @param {Vec} pixel @param {boolean} steers it only moves the camera @param {boolean} pans even in three dimensions */
  press(pixel, steers = false, pans = false) {
    this.cancel();
    if (!this.stage.picture) return;
    this.pointer = pixel;
    const grip = this.grip;
    if (steers || pans || this.name === 'move' && !grip) this.gesture = this.#look(pixel, pans);
    else if (this.isBrush) this.gesture = this.#brush(pixel);
    else if (this.scene.outcome?.faults.length) toast('Correct the errors in the scene first, or undo them.', 'bad');
    else if (grip && this.name === 'move') this.gesture = this.#drag(grip, pixel);
    else if (grip) this.scene.edit([{ path: [grip.part.list, String(grip.part.index)], value: null }]);
    else if (this.name !== 'erase') this.gesture = this.#draw(pixel);
    this.stage.redraw(true);
  }

  /** @param {Vec | null} pixel */
  move(pixel) {
    this.pointer = pixel;
    if (pixel) this.gesture?.move?.(pixel);
    this.stage.redraw(true);
  }

  release() {
    if (this.pointer) this.gesture?.release?.(this.pointer);
    this.cancel();
  }

  cancel() {
    this.gesture?.cancel?.();
    this.gesture = this.drawnFrom = null;
    this.stage.redraw(true);
  }

  /** @param {Vec} pixels */
  steer(pixels, pans = false) {
    if (pans || this.camera.distance === 0) this.camera.pan(pixels);
    else this.camera.orbit(pixels);
    this.stage.redraw();
  }

  /** @param {Vec} start @param {boolean} pans @returns {Gesture} */
  #look(start, pans) {
    let last = start;
    return {
      move: pixel => {
        if (last === start && distance(pixel, start) < clickReach) return;
        this.steer(sub(pixel, last), pans);
        last = pixel;
      },
      release: pixel => { if (last === start) this.stage.engine.tell('follow', { camera: this.camera.framing(), pixel }); },
    };
  }

  /** @param {Vec} start @returns {Gesture} */
  #brush(start) {
    const { engine } = this.stage;
    /** @param {Vec} pixel */
    const move = pixel => engine.tell('brush', {
      brush: { kind: this.name, at: this.camera.unproject(pixel), radius: this.brushRadius / this.camera.scale, material: this.material },
    });
    move(start);
    this.onBrush();
    return { move, cancel: () => engine.tell('brush') };
  }

  /** @param {import('./parts.js').Grip} grip @param {Vec} start @returns {Gesture} */
  #drag(grip, start) {
    const level = middle(grip.points), from = this.camera.unproject(start, level);
    const edits = mover(grip, this.scene, this.camera.distance > 0 ? 3 : 2);
    let dragged = false;
    return {
      move: pixel => {
        dragged ||= distance(pixel, start) >= clickReach;
        if (dragged) this.scene.edit(edits(sub(this.camera.unproject(pixel, level), from), 1 / this.camera.scale), grip, true);
      },
      release: () => { if (!dragged) this.onPick(grip.part); },
    };
  }

  /** @param {Vec} start @returns {Gesture} */
  #draw(start) {
    this.drawnFrom = start;
    return {
      release: end => {
        const { camera } = this, deep = camera.distance > 0, grain = 1 / camera.scale, pixels = distance(start, end);
        if (pixels < clickReach && this.name === 'wall') return toast('Press, drag and let go to draw a wall.');
        const [from, to] = [start, end].map(pixel => camera.unproject(pixel).slice(0, deep ? 3 : 2).map(value => written(value, grain)));
        const round = { center: from, radius: written((pixels < clickReach ? 30 : pixels) * grain, grain) };
        /** @type {Mapping[]} */
        const [flat, solid] = this.name === 'circle' ? [{ circle: round }, { sphere: round }]
          : [{ segment: { from, to } }, { cylinder: { from, to, radius: written(8 * grain, grain) } }];
        const colliders = this.scene.valueAt(['colliders']);
        this.scene.edit([{ path: ['colliders', String(Array.isArray(colliders) ? colliders.length : 0)], value: deep ? solid : flat }]);
      },
    };
  }
}
